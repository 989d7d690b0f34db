//! Where a run's time went, by the script's own log.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::schedule::{Kind, STEPS, Schedule};

/// An eviction takes a few steps to arrive, and so many steps on, its cost has been paid.
const AFTERMATH: u32 = 40;

/// For each step, the seconds from the job's submission until it was first made.
pub struct Log(BTreeMap<u32, f64>);

impl Log {
    pub fn parse(text: &str, submitted: f64) -> Self {
        let entry = |line: &str| {
            let (step, time) = line.split_once(' ')?;
            Some((step.parse().ok()?, time.parse::<f64>().ok()? - submitted))
        };
        // Of equal keys, the last that is collected stays.
        Self(text.lines().rev().filter_map(entry).collect())
    }

    pub fn reached(&self, step: u32) -> Result<f64> {
        self.0.get(&step).copied().with_context(|| format!("the log lacks step {step}"))
    }

    /// How much longer than the undisturbed run it took to get past the fault at `step`.
    fn lost_at(&self, step: u32, undisturbed: &Self) -> Result<f64> {
        let span = |log: &Self| anyhow::Ok(log.reached(step + AFTERMATH)? - log.reached(step)?);
        Ok(span(self)? - span(undisturbed)?)
    }

    pub fn account(&self, faults: &Schedule, undisturbed: &Self) -> Result<Account> {
        let lost = |kind| faults.steps_of(kind).map(|it| self.lost_at(it, undisturbed)).sum();
        let lost = Kind::ALL.into_iter().map(lost).collect::<Result<_>>()?;
        Ok(Account { total: self.reached(STEPS)?, lost })
    }
}

/// In seconds.
pub struct Account {
    pub total: f64,
    /// In the order of [`Kind::ALL`].
    pub lost: Vec<f64>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_that_are_made_again_count_as_lost_along_with_the_pause() -> Result<()> {
        let steps = |range: std::ops::RangeInclusive<u32>, delay: u32| {
            String::from_iter(range.map(|step| format!("{step} {}\n", 1000 + step + delay)))
        };
        let undisturbed = Log::parse(&steps(1..=100, 0), 1000.0);
        // After step 30 it pauses for 7 s, and goes back to its save at step 20.
        let crashed = Log::parse(&(steps(1..=30, 0) + &steps(21..=100, 17)), 1000.0);
        assert_eq!((crashed.reached(25)?, crashed.lost_at(30, &undisturbed)?), (25.0, 17.0));
        assert!(crashed.reached(101).is_err());
        Ok(())
    }
}
