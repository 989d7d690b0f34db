//! What the program could do about a request for a checkpoint, and what is known of its saves.

use std::time::Duration;

use muster_protocol::{Activity, Save, SaveRisks, SlowSave, Unsaved};

use super::{ProcessState, SILENCE, TrackedProcess};
use crate::link::message::{Beat, Unfinished};
use crate::shutdown::{Ability, Automatic, Saving, TIME_TO_ASK};
use crate::system::clock::{Time, whole_seconds};

/// These outlive the processes that saved.
#[derive(Default)]
pub struct Saves {
    pub unfinished: Option<Unfinished>,
    pub repeated_batches: Option<u64>,
    save_time: Duration,
    step_time: Duration,
    ephemeral_path: Option<String>,
}

impl Saves {
    /// The slowest process speaks, as the others may write nothing.
    pub(super) fn update<'a>(&mut self, beats: impl Iterator<Item = &'a Beat> + Clone) {
        let mut beats = beats.filter(|it| it.steps > 0 || it.saver);
        if beats.clone().next().is_none() {
            return;
        }
        self.repeated_batches = beats.clone().find_map(|it| it.repeated_batches);
        self.save_time = beats.clone().map(|it| it.save_time).max().unwrap_or_default();
        self.step_time = beats.clone().map(|it| it.step_time).max().unwrap_or_default();
        self.ephemeral_path = beats.find_map(|it| it.ephemeral_path.clone());
    }

    pub fn risks(&self, timeout: Option<Duration>) -> Option<SaveRisks> {
        let Self { save_time, step_time, .. } = *self;
        let is_too_short = |&timeout: &Duration| {
            let needed = TIME_TO_ASK + step_time + save_time * 5 / 4;
            step_time > timeout / 3 || !save_time.is_zero() && needed > timeout
        };
        let too_slow = timeout.filter(is_too_short).map(|timeout| SlowSave {
            save_seconds: whole_seconds(save_time),
            step_seconds: whole_seconds(step_time),
            timeout_seconds: whole_seconds(timeout),
        });
        let risks = SaveRisks { ephemeral_path: self.ephemeral_path.clone(), too_slow };
        (risks != SaveRisks::default()).then_some(risks)
    }
}

impl ProcessState {
    pub fn ability(&self, now: Time) -> Ability {
        let savers = || self.processes.values().filter(|it| it.beat.saver);
        let uses_module = savers().any(|it| it.beat.in_step);
        let automatic = savers().find_map(|it| it.beat.saver_world).map(|world| Automatic {
            world,
            save_time: self.saves.save_time,
            saving: self.pausing(now).saving,
        });
        let in_step = uses_module || self.declared.can_save || automatic.is_some();
        let has_saver = self.declared.can_save || savers().next().is_some();
        let has_work = uses_module || self.last_step.is_some();
        // A chief that has lost its ps waits for a new session, and can't save without one.
        let has_no_session =
            |it: &TrackedProcess| it.waiting_since.is_some_and(|at| now - at >= SILENCE);
        let is_stuck = self.frozen_for() >= 3 * SILENCE
            || !self.is_quiet() && savers().any(has_no_session)
            || savers().any(|it| it.is_stopped)
            || self.processes.is_empty() && self.stopped_since.is_some();
        let save = if is_stuck {
            Save::Impossible
        } else if self.has_own_handler() && !in_step {
            Save::OwnHandler
        } else if has_saver && has_work && self.phase() != Activity::Waiting {
            Save::Possible
        } else {
            Save::Impossible
        };
        let is_starting = |it: &TrackedProcess| {
            it.beat.expects_steps || it.beat.phase == Activity::Waiting || it.beat.idle_handler
        };
        let unsaved = match (has_saver, has_work) {
            (true, true) => Unsaved::NoCommonStep,
            (true, false) => Unsaved::NoStep,
            (false, false) if self.is_only(is_starting) => Unsaved::NoStep,
            (false, _) => Unsaved::NoSaver,
        };
        Ability { save, unsaved, in_step, automatic, savers: savers().count().max(1), is_stuck }
    }

    fn is_only(&self, test: impl Fn(&TrackedProcess) -> bool) -> bool {
        !self.processes.is_empty() && self.processes.values().all(test)
    }

    /// A launcher's handler only passes the signal on, and a data loader's only exits.
    fn has_own_handler(&self) -> bool {
        let among = |test: fn(&TrackedProcess) -> bool| {
            let mut processes = self.processes.values().filter(|it| test(it)).peekable();
            processes.peek()?;
            Some(processes.any(|it| it.handles_sigterm && !it.beat.idle_handler))
        };
        (among(|it| it.beat.saver).or_else(|| among(TrackedProcess::is_trainer)))
            .unwrap_or(self.handles_sigterm)
    }

    /// Whether all that is left is a launcher whose ranks have finished. It waits for other pods.
    pub fn is_at_the_exit_barrier(&self) -> bool {
        self.is_only(|it| it.beat.idle_handler && !it.is_trainer())
            && self.processes.keys().all(|&pid| self.family.ending(pid).is_some())
    }

    /// Whether those that train would do nothing with more time after the signal.
    pub fn has_nothing_to_finish(&self, now: Time) -> bool {
        let mut trainers = self.processes.values().filter(|it| it.has_stepped).peekable();
        trainers.peek().is_some()
            && trainers.all(|it| it.beat.idle_handler)
            && self.pausing(now).saving == Saving::No
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::process_state::scenario::Scenario;

    fn after(beat: &str, handles_sigterm: bool) -> Scenario {
        let mut scenario = Scenario::of(1);
        scenario.process(1).handled_signals = u64::from(handles_sigterm) << 14;
        scenario.beats(1, beat).wait(1);
        scenario
    }

    #[test]
    fn a_save_takes_a_saver_that_has_work_to_lose_and_no_handler_of_its_own() {
        for (beat, handles_sigterm, expected) in [
            (r#""saver":true,"steps":1"#, false, Save::Possible),
            (r#""saver":true"#, false, Save::Impossible),
            (r#""steps":1"#, false, Save::Impossible),
            (r#""saver":true,"steps":1,"phase":"waiting""#, false, Save::Impossible),
            (r#""saver":true,"steps":1"#, true, Save::OwnHandler),
            (r#""saver":true,"in_step":true"#, true, Save::Possible),
            (r#""saver":true,"saver_world":1,"steps":1"#, true, Save::Possible),
            (r#""saver":true,"saver_world":1"#, false, Save::Impossible),
            (r#""idle_handler":true,"steps":1"#, true, Save::Impossible),
        ] {
            let scenario = after(beat, handles_sigterm);
            assert_eq!(scenario.state.ability(scenario.now).save, expected, "{beat}");
        }
    }

    #[test]
    fn a_launchers_handler_is_not_the_scripts() {
        let mut scenario = Scenario::of(2);
        scenario.process(1).handled_signals = 1 << 14;
        scenario.beats(2, r#""steps":1"#).wait(1);
        let Ability { save, unsaved, .. } = scenario.state.ability(scenario.now);
        assert_eq!((save, unsaved), (Save::Impossible, Unsaved::NoSaver));
    }

    #[test]
    fn a_program_that_has_yet_to_step_is_told_from_one_that_shows_no_steps() {
        for (beat, expected) in [
            (r#""expects_steps":true"#, Unsaved::NoStep),
            (r#""phase":"waiting""#, Unsaved::NoStep),
            (r#""rank":0"#, Unsaved::NoSaver),
        ] {
            let scenario = after(beat, false);
            assert_eq!(scenario.state.ability(scenario.now).unsaved, expected, "{beat}");
        }
    }

    #[test]
    fn a_risk_is_known_from_the_first_save_and_outlives_the_process() {
        let timeout = Some(Duration::from_secs(28));
        for (beat, expected) in [
            (r#""steps":1,"save_seconds":19,"step_seconds":1"#, None),
            (r#""steps":1,"save_seconds":21,"step_seconds":1"#, Some((21, 1))),
            (r#""steps":1,"step_seconds":10"#, Some((0, 10))),
        ] {
            let risks = after(beat, false).exits(1).wait(2).state.saves.risks(timeout);
            let slow = risks.and_then(|it| it.too_slow);
            assert_eq!(slow.map(|it| (it.save_seconds, it.step_seconds)), expected, "{beat}");
        }
        let risks = after(r#""steps":1,"ephemeral_path":"/out""#, false).state.saves.risks(None);
        assert_eq!(risks.unwrap().ephemeral_path.unwrap(), "/out");
    }
}
