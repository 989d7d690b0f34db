//! Readings, gathered over runs.

use std::fmt;

pub const LAUNCH: &str = "Launch (s)";
pub const RELEASE: &str = "Release (s)";

/// What one run of a trial measured.
pub type Readings = Vec<(&'static str, f64)>;

#[derive(Default)]
pub struct Figures(Vec<Series>);

struct Series {
    trial: String,
    measure: &'static str,
    values: Vec<f64>,
}

#[derive(Debug, PartialEq)]
pub struct Summary {
    pub least: f64,
    pub median: f64,
    pub most: f64,
}

impl Summary {
    fn of(values: &[f64]) -> Option<Self> {
        let mut values = values.to_vec();
        values.sort_by(f64::total_cmp);
        let (&least, &most) = (values.first()?, values.last()?);
        let median = values.get((values.len() - 1) / 2)?.midpoint(*values.get(values.len() / 2)?);
        Some(Self { least, median, most })
    }
}

impl Figures {
    pub fn add(&mut self, trial: &impl fmt::Display, readings: Readings) {
        let trial = trial.to_string();
        for (measure, value) in readings {
            match self.0.iter_mut().find(|it| it.trial == trial && it.measure == measure) {
                Some(series) => series.values.push(value),
                None => self.0.push(Series { trial: trial.clone(), measure, values: vec![value] }),
            }
        }
    }

    pub fn get(&self, trial: &impl fmt::Display, measure: &str) -> Option<Summary> {
        let trial = trial.to_string();
        Summary::of(&self.0.iter().find(|it| it.trial == trial && it.measure == measure)?.values)
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            out,
            "| Trial | Measure | Median | Least | Most |\n| --- | --- | --- | --- | --- |"
        )?;
        for Series { trial, measure, values } in &self.0 {
            if let Some(Summary { least, median, most }) = Summary::of(values) {
                writeln!(out, "| {trial} | {measure} | {median:.3} | {least:.3} | {most:.3} |")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_is_the_middle_reading_or_between_the_middle_two() {
        assert_eq!(
            Summary::of(&[9.0, 1.0, 2.0]),
            Some(Summary { least: 1.0, median: 2.0, most: 9.0 })
        );
        assert_eq!(Summary::of(&[9.0, 1.0, 2.0, 4.0]).map(|it| it.median), Some(3.0));
        assert_eq!(Summary::of(&[]), None);
    }
}
