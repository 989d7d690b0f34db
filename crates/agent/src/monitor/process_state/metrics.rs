//! The latest value of each metric. They outlive the processes that reported them.

use std::collections::BTreeMap;

use crate::link::message::MAX_METRICS;

#[derive(Default)]
pub struct Metrics {
    values: BTreeMap<String, (Option<u32>, f64)>,
    /// What some rank's loss really is, while that is not finite.
    pub bad_loss: Option<f64>,
}

impl Metrics {
    /// Where several ranks report the same metric, the lowest speaks.
    pub fn record(&mut self, name: &str, value: f64, rank: Option<u32>) {
        let has_room = self.values.len() < MAX_METRICS;
        if self
            .values
            .get(name)
            .map_or(has_room, |&(by, _)| by.zip(rank).is_none_or(|(a, b)| b <= a))
        {
            self.values.insert(name.to_owned(), (rank, value));
        }
    }

    pub fn latest(&self) -> impl Iterator<Item = (String, f64)> {
        let bad_loss = self.bad_loss.map(|it| ("loss".to_owned(), it));
        let values =
            self.values.iter().filter(|(name, _)| self.bad_loss.is_none() || *name != "loss");
        let values = values.map(|(name, &(_, value))| (name.clone(), value));
        bad_loss.into_iter().chain(values).take(MAX_METRICS)
    }
}
