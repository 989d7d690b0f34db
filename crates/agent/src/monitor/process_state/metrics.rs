//! The latest value of each metric. They outlive the processes that reported them.

use std::collections::BTreeMap;

use crate::link::message::MAX_METRICS;

#[derive(Default)]
pub struct Metrics(BTreeMap<String, (Option<u32>, f64)>);

impl Metrics {
    /// Where several ranks report the same metric, the lowest speaks.
    pub fn record(&mut self, name: &str, value: f64, rank: Option<u32>) {
        let has_room = self.0.len() < MAX_METRICS;
        if self.0.get(name).map_or(has_room, |&(by, _)| by.zip(rank).is_none_or(|(a, b)| b <= a)) {
            self.0.insert(name.to_owned(), (rank, value));
        }
    }

    pub fn latest(&self) -> impl Iterator<Item = (String, f64)> {
        self.0.iter().map(|(name, &(_, value))| (name.clone(), value))
    }
}
