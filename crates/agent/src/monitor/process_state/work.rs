//! Whether the program is at work, and whether it could be stopped without harm.

use std::time::Duration;

use muster_protocol::Activity;
use nix::unistd::Pid;

use super::{ProcessState, SILENCE, TrackedProcess};
use crate::shutdown::{Pausing, Saving};
use crate::system::clock::Time;

/// The longest gap between two writes of one save.
const WRITE_GAP: Duration = Duration::from_secs(2);
/// The same, where the save began after the last step and the next step has not come.
const WRITE_GAP_IN_A_STEP: Duration = Duration::from_secs(10);
/// Steps go on during an asynchronous save, so only its age tells its file from a table of results.
const NEW_FILE: Duration = Duration::from_secs(30);

impl ProcessState {
    /// When any process last made a step, wrote a file, moved data or computed.
    pub fn last_work(&self) -> Time {
        let processes = self.family.iter().map(|(_, it)| it.last_work);
        processes.chain(self.last_step).fold(self.last_quiet, Time::max)
    }

    /// Those whose beats still say how they stand. Teardown ends the thread that sends them.
    pub fn reporting_processes(&self) -> impl Iterator<Item = (Pid, &TrackedProcess)> {
        let processes = self.processes.iter().map(|(&pid, tracked)| (pid, tracked));
        processes.filter(|&(pid, tracked)| {
            !self.family.get(pid).is_some_and(|it| it.is_in_teardown())
                || self.last_examined.saturating_sub(tracked.last_beat) < SILENCE
        })
    }

    pub fn pausing(&self, now: Time) -> Pausing {
        let steppers = || {
            let processes = self.processes.iter().filter(|&(&pid, TrackedProcess { beat, .. })| {
                let is_over = beat.finished || beat.closing || beat.phase != Activity::Running;
                let is_in_teardown = self.family.get(pid).is_some_and(|it| it.is_in_teardown());
                beat.paused || !is_over && !is_in_teardown
            });
            processes.map(|(_, tracked)| tracked).filter(|it| it.has_stepped && !it.is_stopped)
        };
        let fences: Option<Vec<u64>> = steppers().map(|it| it.beat.fence).collect();
        Pausing {
            fence: fences.map(|all| all.into_iter().max().unwrap_or(0)),
            stepping: steppers().any(|it| !it.beat.paused),
            paused: steppers().any(|it| it.beat.paused),
            saving: self.saving(now, steppers().any(|it| !it.beat.paused)),
            has_handler: self.processes.values().any(|it| it.has_stepped && it.handles_sigterm),
        }
    }

    fn saving(&self, now: Time, is_in_a_step: bool) -> Saving {
        if self.reporting_processes().any(|(_, it)| it.beat.saving && !it.is_stopped) {
            return Saving::Known;
        }
        let since = self.last_step.map(|step| step.min(now.saturating_sub(NEW_FILE)));
        let gap = |write| match is_in_a_step && Some(write) > self.last_step {
            true => WRITE_GAP_IN_A_STEP,
            false => WRITE_GAP,
        };
        let is_writing = self.family.iter().any(|(_, it)| {
            it.writes.last.is_some_and(|last| now - last < gap(last))
                || since.is_some_and(|since| it.writes.has_opened_since(since))
        });
        // A program that shows no steps may write all the time, and ask for SIGTERM to end that.
        let may_checkpoint =
            self.last_step.is_some() || !self.processes.is_empty() && !self.handles_sigterm;
        if is_writing && may_checkpoint { Saving::Writing } else { Saving::No }
    }
}
