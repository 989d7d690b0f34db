//! `logs --previous`: the part of each log that belongs to the last attempt that failed.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};
use muster_api::Status;
use muster_protocol::InPlace;

use super::{
    lines::Line,
    trainers::{State, Trainer},
};

/// Between the clocks of a node and of the operator.
const MAX_SKEW: SignedDuration = SignedDuration::from_secs(30);

#[derive(Clone, Copy)]
pub struct Failed {
    pub attempt: u32,
    time: Timestamp,
    /// When the attempt after it began.
    next_began: Option<Timestamp>,
}

impl Failed {
    pub fn last(job: &str, status: &Status) -> Result<Self> {
        let failure = status.failures.last();
        let failure = failure
            .with_context(|| format!("no attempt of {job} has failed: leave out --previous"))?;
        let earlier = status.earlier_attempts.iter().map(|it| (it.attempt, it.start_time));
        let mut starts = earlier.chain(status.attempt_time.map(|time| (status.attempt, time)));
        let next = starts.find(|&(attempt, _)| attempt > failure.attempt);
        Ok(Self {
            attempt: failure.attempt,
            time: failure.time,
            next_began: next.map(|(_, time)| time),
        })
    }

    /// A pod's age is known only to the second.
    pub fn ran_in(self, trainer: &Trainer) -> bool {
        let is_older = trainer.created.is_some_and(|it| it.as_second() < self.time.as_second());
        is_older || trainer.attempt == self.attempt && trainer.state == State::Ended
    }
}

/// Takes in one log, which has several attempts if its pod was reused.
pub struct Excerpt {
    failed: Failed,
    max_lines: usize,
    is_over: bool,
    pub lines: VecDeque<Line>,
}

impl Excerpt {
    pub fn new(failed: Failed, tail: i64) -> Self {
        let max_lines = tail.try_into().unwrap_or(usize::MAX);
        Self { failed, max_lines, is_over: false, lines: VecDeque::new() }
    }

    pub fn push(&mut self, line: Line) {
        // The kubelet may have rotated the banner away.
        let times = line.time.zip(self.failed.next_began);
        self.is_over |= times.is_some_and(|(time, next)| time.duration_since(next) > MAX_SKEW);
        match attempt_begun_by(&line.text) {
            _ if self.is_over => {}
            Some(attempt) if attempt > self.failed.attempt => self.is_over = true,
            Some(_) => self.lines.clear(),
            None => self.lines.push_back(line),
        }
        self.lines.drain(..self.lines.len().saturating_sub(self.max_lines));
    }
}

fn attempt_begun_by(line: &str) -> Option<u32> {
    let (before, after) = line.split_once(InPlace::BANNER)?;
    after.split_once(' ').filter(|_| before.ends_with("muster: "))?.0.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excerpt(attempt: u32, tail: i64, log: &[(i64, &str)]) -> Vec<String> {
        let time = Timestamp::UNIX_EPOCH;
        let mut excerpt = Excerpt::new(Failed { attempt, time, next_began: Some(time) }, tail);
        for &(second, text) in log {
            excerpt.push(Line { time: Timestamp::from_second(second).ok(), text: text.into() });
        }
        excerpt.lines.into_iter().map(|it| it.text).collect()
    }

    #[test]
    fn only_the_failed_attempts_lines_are_taken_from_a_reused_pod() {
        let log = [
            "a",
            "muster: ===== attempt 2 begins",
            "b",
            "===== attempt 9 of mine",
            "c",
            "muster: ===== attempt 3 begins",
            "d",
        ]
        .map(|it| (0, it));
        assert_eq!(excerpt(1, -1, &log), ["a"]);
        assert_eq!(excerpt(2, -1, &log), ["b", "===== attempt 9 of mine", "c"]);
        assert_eq!(excerpt(2, 1, &log), ["c"]);
        assert_eq!(excerpt(1, -1, &[(3600, "long after the banner")]), [""; 0]);
    }
}
