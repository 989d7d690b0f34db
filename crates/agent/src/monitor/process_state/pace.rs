//! Steps per second, over about the last minute.

use std::collections::VecDeque;
use std::time::Duration;

use crate::system::clock::Time;

const WINDOW: Duration = Duration::from_secs(60);
const SPACING: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Pace {
    samples: VecDeque<(Time, u64)>,
}

impl Pace {
    pub fn record(&mut self, now: Time, step: u64) {
        match self.samples.back() {
            Some(&(_, last)) if step < last => self.samples.clear(),
            Some(&(time, last)) if step == last || now - time < SPACING => return,
            _ => {}
        }
        self.samples.push_back((now, step));
        while self.samples.get(1).is_some_and(|&(time, _)| now - time >= WINDOW) {
            self.samples.pop_front();
        }
    }

    /// `None` before there are two steps to compare, and once the steps have stopped coming.
    pub fn rate(&self, now: Time) -> Option<f64> {
        let (&(began, first), &(ended, last)) = (self.samples.front()?, self.samples.back()?);
        let span = ended - began;
        (last > first && now - ended <= span.max(WINDOW))
            .then(|| (last - first) as f64 / span.as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(steps: impl IntoIterator<Item = (u64, u64)>) -> Pace {
        let mut pace = Pace::default();
        for (second, step) in steps {
            pace.record(Time::from_secs(second), step);
        }
        pace
    }

    #[test]
    fn the_rate_is_that_of_the_last_minute_and_lapses() {
        let pace = after((0..=200).map(|second| (second, second.min(100) * 50 + second * 2)));
        assert_eq!(pace.rate(Time::from_secs(200)), Some(2.0));
        assert_eq!(pace.rate(Time::from_secs(261)), None);
    }

    #[test]
    fn steps_that_take_minutes_have_a_rate() {
        assert_eq!(after([(0, 1), (200, 2), (400, 3)]).rate(Time::from_secs(590)), Some(0.005));
    }

    #[test]
    fn a_step_that_goes_back_resets_the_rate() {
        assert_eq!(after([(0, 50), (1, 90), (2, 10), (4, 12)]).rate(Time::from_secs(4)), Some(1.0));
    }
}
