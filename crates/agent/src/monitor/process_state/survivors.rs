//! Whether a program that has had its signal, and has lost its peers, is still doing any good.

use std::time::Duration;

use muster_protocol::{Activity, Timeouts};
use nix::unistd::Pid;

use super::{ProcessState, TrackedProcess};
use crate::shutdown::Saving;
use crate::system::clock::{Time, limit};

const BLOCKED_AFTER: Duration = Duration::from_secs(2);
/// On a GPU, a rank that waits spins. So past this, CPU use counts only in the script's handler.
const TIME_TO_BEGIN_A_SAVE: Duration = Duration::from_secs(5);
/// For a store to answer an upload.
const UPLOAD_GAP: Duration = Duration::from_secs(10);

impl ProcessState {
    /// Whether a trainer that got its signal at `signalled` does nothing that could be a save.
    pub fn is_blocked(&self, now: Time, signalled: Time) -> bool {
        let is_uploading =
            self.uploads.last().is_some_and(|it| it > signalled && now - it < UPLOAD_GAP);
        let may_compute = now - signalled < TIME_TO_BEGIN_A_SAVE
            || self.processes.values().any(|it| it.beat.in_handler)
            // Its writes are not judged as saves.
            || self.last_step.is_none();
        let last_work = match may_compute {
            true => self.last_work(),
            false => self.last_quiet.max(self.last_step.unwrap_or_default()),
        };
        let trains = self.last_step.is_some()
            || self.processes.values().any(TrackedProcess::is_trainer)
            || self.is_at_the_rendezvous();
        trains
            && !is_uploading
            && now - last_work.max(signalled) >= BLOCKED_AFTER
            && self.pausing(now).saving == Saving::No
    }

    /// Whether it has made no step for most of the time in which a peer is found to be hung.
    pub fn is_overdue(&self, now: Time, timeouts: Timeouts) -> bool {
        let shortest = [timeouts.heartbeat, timeouts.step].into_iter().filter_map(limit).min();
        self.last_step.zip(shortest).is_some_and(|(step, timeout)| now - step >= timeout / 2)
    }

    pub fn is_idle(&self, now: Time) -> bool {
        now - self.last_work() >= BLOCKED_AFTER
    }

    /// Before any step, so it has nothing to save, and its peers may never come.
    pub fn is_at_the_rendezvous(&self) -> bool {
        self.last_step.is_none()
            && self.processes.values().any(|it| it.beat.phase == Activity::Waiting)
    }

    /// A rank has failed, so the launcher signals the others and waits for them.
    pub(super) fn note_teardown(&mut self, now: Time, launcher: Pid) {
        for (&pid, tracked) in &mut self.processes {
            if self.family.lineage(pid).any(|it| it.parent == launcher) && tracked.is_trainer() {
                tracked.signalled.get_or_insert(now);
            }
        }
    }

    /// The ranks that their launcher waits for in vain. Those that have ended have other limits.
    pub fn blocked_ranks(&self, now: Time) -> impl Iterator<Item = Pid> {
        self.processes.iter().filter_map(move |(&pid, tracked)| {
            let is_blocked = self.is_blocked(now, tracked.signalled?);
            (is_blocked && self.family.ending(pid).is_none()).then_some(pid)
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::monitor::process_state::scenario::Scenario;

    /// The second after the signal at which it is first taken for blocked, within a minute.
    fn blocked_after(beat: &str, each_second: impl Fn(&mut Scenario, u64)) -> Option<u64> {
        let mut scenario = Scenario::of(1);
        let signalled = scenario.beats(1, beat).wait(5).now;
        scenario.state.uploads.record(signalled, 0);
        (1..60).find(|&second| {
            each_second(scenario.wait(1), second);
            scenario.state.is_blocked(scenario.now, signalled)
        })
    }

    #[test]
    fn an_idle_trainer_is_blocked_with_or_without_a_step_and_another_program_is_not() {
        for (beat, expected) in [
            (r#""steps":1"#, Some(2)),
            (r#""phase":"waiting""#, Some(2)),
            (r#""rank":1"#, Some(2)),
            (r#""steps":0"#, None),
        ] {
            assert_eq!(blocked_after(beat, |_, _| {}), expected, "{beat}");
        }
    }

    #[test]
    fn spinning_is_work_only_for_a_while_or_in_the_handler() {
        let spins = |scenario: &mut Scenario, _| _ = scenario.works(1);
        assert_eq!(blocked_after(r#""steps":1"#, spins), Some(5));
        assert_eq!(blocked_after(r#""steps":1,"in_handler":true"#, spins), None);
    }

    #[test]
    fn an_upload_has_its_time_and_more_for_the_answer() {
        let sends = |bytes: u64| {
            move |it: &mut Scenario, second: u64| {
                it.state.uploads.record(it.now, bytes * second.min(20))
            }
        };
        assert_eq!(blocked_after(r#""steps":1"#, sends(1 << 20)), Some(30));
        assert_eq!(blocked_after(r#""steps":1"#, sends(50_000)), Some(2));
    }

    #[test]
    fn only_the_ranks_of_a_launcher_that_has_signalled_them_are_given_up() {
        let mut scenario = Scenario::of(3);
        scenario.set_parent(2, 1).beats(2, r#""steps":1"#).beats(3, r#""steps":1"#).wait(9);
        assert_eq!(scenario.state.blocked_ranks(scenario.now).count(), 0);
        scenario.says("teardown 1").wait(2);
        let blocked = scenario.state.blocked_ranks(scenario.now).map(|it| it.as_raw());
        assert_eq!(blocked.collect::<Vec<_>>(), [2]);
    }
}
