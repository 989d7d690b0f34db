//! One process of the program that sends beats.

use muster_protocol::{Activity, MissingVariables};

use super::motion::Motion;
use crate::link::message::Beat;
use crate::system::clock::{Time, whole_seconds};
use crate::system::processes::Process;
use crate::system::signals::Signal;

#[derive(Default)]
pub struct TrackedProcess {
    pub beat: Beat,
    pub last_beat: Time,
    pub has_stepped: bool,
    pub last_step: Time,
    /// When it last went back to training, after a time in which it owed no steps.
    pub resumed: Time,
    pub is_stopped: bool,
    pub handles_sigterm: bool,
    /// When its launcher told it to end, since another rank had failed.
    pub signalled: Option<Time>,
    pub expecting_steps_since: Option<Time>,
    pub waiting_since: Option<Time>,
    pub closing_since: Option<Time>,
    pub motion: Motion,
}

impl TrackedProcess {
    /// Returns whether it has made a step since its last beat.
    pub fn record(&mut self, now: Time, beat: Beat) -> bool {
        let global_steps = self.beat.global_step.zip(beat.global_step);
        let stepped =
            beat.steps > self.beat.steps || global_steps.is_some_and(|(old, new)| new > old);
        for (since, holds) in [
            (&mut self.expecting_steps_since, beat.expects_steps),
            (&mut self.waiting_since, beat.phase == Activity::Waiting),
            (&mut self.closing_since, beat.closing),
        ] {
            *since = holds.then(|| since.unwrap_or(now));
        }
        if self.beat.finished && !beat.finished {
            self.resumed = now;
        }
        self.motion.record_beat(now, &beat, stepped);
        (self.beat, self.last_beat) = (beat, now);
        if stepped {
            (self.has_stepped, self.last_step) = (true, now);
        }
        stepped
    }

    /// Returns whether this is still the process that sent the beats. `exec` keeps the pid and
    /// resets every signal handler, the hook's among them.
    pub fn examine(&mut self, now: Time, process: &Process) -> bool {
        self.is_stopped = process.is_stopped;
        self.handles_sigterm = process.handles(Signal::TERMINATE);
        self.beat.stacks_signal.is_none_or(|signal| process.handles(signal))
            || self.beat.phase == Activity::Exiting
            || now - self.last_beat < super::SILENCE
    }

    /// Whether it has shown that it takes part in the training.
    pub fn has_trained(&self) -> bool {
        self.has_stepped || self.beat.rank.is_some()
    }

    /// The same, or that it is about to.
    pub fn is_trainer(&self) -> bool {
        self.has_trained() || self.beat.expects_steps || self.beat.server
    }

    /// The same, in a framework that has no ranks of its own too.
    pub fn takes_part(&self) -> bool {
        self.is_trainer() || self.beat.world.is_some() || self.beat.has_compiled
    }

    /// Whether the step is the model's own, and the step.
    pub fn step(&self) -> (bool, u64) {
        self.beat.global_step.map_or((false, self.beat.steps), |step| (true, step))
    }

    pub fn missing_variables(&self, now: Time) -> Option<MissingVariables> {
        let missing = self.beat.missing.as_ref()?;
        let age = |then: Time| whole_seconds(then.saturating_add(now - self.last_beat));
        Some(MissingVariables {
            names: missing.names.clone(),
            seconds_waiting: age(missing.waiting),
            seconds_since_check: age(missing.since_check),
        })
    }
}
