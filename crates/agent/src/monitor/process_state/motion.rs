//! Whether one process is getting anywhere, from its beats and from the sightings of its thread.

use std::collections::VecDeque;
use std::time::Duration;

use muster_protocol::{Doing, RankState};

use super::SILENCE;
use crate::link::message::Beat;
use crate::link::sighting::Sighting;
use crate::system::clock::Time;

pub const LONG_CALL: Duration = Duration::from_secs(RankState::LONG_SECONDS as u64);
/// A loop that only sleeps is now and then seen between two sleeps, but not so often in a row.
const SIGHTINGS_OF_WORK: u8 = 3;
/// The hook takes five a second.
const MIN_SAMPLES: u64 = 100;
const MAX_SAMPLES: u64 = 300;

#[derive(Default)]
pub struct Motion {
    pub seen: Sighting,
    seen_at: Option<Time>,
    last_beat: Option<Time>,
    /// When it began to do what it was last seen doing.
    pub doing_since: Time,
    /// What its stack showed while it held Python's lock.
    pub dumped: Option<Sighting>,
    pub longest_silence: Duration,
    pub is_flushing: bool,
    /// When a process that it had started last worked.
    pub helpers_effort: Time,
    /// Its last step or collective.
    pub moved: Time,
    /// When it was last seen to go from one call to the next, as when it drives a GPU.
    computed: Time,
    sightings_of_work: u8,
    /// When it last entered or left a save, a restore or a quiet section.
    section_edge: Time,
    storage_since: Option<Time>,
    pub longest_storage: Duration,
    is_quiet: bool,
    /// The counts of samples at the last step, and what each of the last steps added to them.
    samples_at_step: Option<(u64, u64)>,
    samples: VecDeque<(u64, u64)>,
    has_new_step: bool,
}

impl Motion {
    pub fn record_beat(&mut self, now: Time, beat: &Beat, stepped: bool) {
        match self.last_beat.replace(now) {
            Some(last) => self.longest_silence = self.longest_silence.max(now - last),
            None => self.moved = now,
        }
        self.dumped = None;
        if stepped {
            (self.moved, self.has_new_step) = (now, true);
        }
        if std::mem::replace(&mut self.is_quiet, beat.quiet) != beat.quiet {
            self.section_edge = now;
        }
        if beat.saving || beat.restoring {
            self.storage_since.get_or_insert(now);
        } else if let Some(since) = self.storage_since.take() {
            self.longest_storage = self.longest_storage.max(now - since);
        }
    }

    pub fn record_sighting(&mut self, now: Time, seen: Sighting) {
        if !self.seen.counts.is_empty() && seen.counts != self.seen.counts {
            self.moved = now;
        }
        let computes = |it: &Sighting| matches!(it.doing, Doing::Working | Doing::Collective);
        let is_work = seen.in_call.is_zero() && computes(&seen);
        self.sightings_of_work = if is_work { self.sightings_of_work.saturating_add(1) } else { 0 };
        let has_returned =
            seen.in_call < self.seen.in_call && computes(&seen) && computes(&self.seen);
        if self.sightings_of_work >= SIGHTINGS_OF_WORK || has_returned {
            self.computed = now;
        }
        if seen.doing != self.seen.doing {
            self.doing_since = now;
        }
        if std::mem::take(&mut self.has_new_step) {
            self.record_samples(seen.samples, seen.own_samples);
        }
        (self.seen, self.seen_at) = (seen, Some(now));
    }

    /// An evaluation or a save between two steps says nothing of how fast a rank is.
    fn record_samples(&mut self, all: u64, own: u64) {
        let Some((all_before, own_before)) = self.samples_at_step.replace((all, own)) else {
            return;
        };
        let all = all.saturating_sub(all_before).min(u32::MAX.into());
        self.samples.push_back((all, own.saturating_sub(own_before).min(all)));
        while self.samples.len() > MAX_SAMPLES as usize / 5 {
            self.samples.pop_front();
        }
    }

    /// The share of its usual steps that it spends outside collectives, once that is known.
    pub fn load(&self) -> Option<u8> {
        let mut lengths: Vec<_> = self.samples.iter().map(|&(all, _)| all).collect();
        lengths.sort_unstable();
        let longest = lengths.get(lengths.len() / 4)? * 2;
        let (mut all, mut own) = (0, 0);
        for (samples, own_samples) in self.samples.iter().rev().filter(|it| it.0 <= longest) {
            (all, own) = (all + samples, own + own_samples);
            if all >= MAX_SAMPLES {
                break;
            }
        }
        (all >= MIN_SAMPLES && lengths.len() >= 5).then(|| (own * 100 / all) as u8)
    }

    /// How long its thread has been in one native call.
    pub fn in_call(&self, now: Time) -> Duration {
        let Some(seen_at) = self.seen_at.filter(|&it| it >= self.moved || now - it >= SILENCE)
        else {
            return Duration::ZERO;
        };
        let since_seen = now - seen_at.max(self.moved);
        match self.seen.in_call {
            _ if seen_at < self.moved => since_seen,
            call if call.is_zero() && since_seen < SILENCE => call,
            call => call + since_seen,
        }
    }

    /// The last sign of work, other than its own use of the CPU or of storage.
    pub fn last_sign(&self) -> Time {
        self.moved.max(self.computed).max(self.section_edge).max(self.helpers_effort)
    }
}
