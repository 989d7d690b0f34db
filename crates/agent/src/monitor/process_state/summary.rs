//! One answer for the whole program, however many processes it has.

use std::time::Duration;

use muster_protocol::{Activity, Filters, Heartbeat, Ledger, Progress, Quiet};
use nix::unistd::Pid;

use super::{ProcessState, SILENCE, TrackedProcess};
use crate::system::clock::{Time, whole_seconds};

/// A script's own step is heard of a little after its optimizer's, and tells where the run began.
const SETTLING_SECONDS: u32 = 3;

impl ProcessState {
    /// The fields that are about the program.
    pub fn heartbeat(&self, now: Time) -> Heartbeat {
        Heartbeat {
            phase: self.phase(),
            detail: self.leader().and_then(|leader| leader.beat.detail.clone()),
            filters: self.filters(),
            has_server: self.processes.values().any(|it| it.beat.server),
            progress: self.progress(now),
            seconds_since_step: self.last_step.map(|it| whole_seconds(now - it)),
            ledger: self.ledger(now).filter(|it| it.seconds() >= SETTLING_SECONDS),
            starting: self.starting(now),
            awaits_framework: self.processes.is_empty() && self.last_step.is_none(),
            has_other_peers: self.processes.values().any(|it| it.beat.other_peers),
            is_under_way: self.is_under_way(),
            world_size: self.world_size,
            ranks: self.rank_states(now),
            loads: self.loads(),
            frozen_seconds: whole_seconds(self.frozen_for()),
            failing: self.failures.is_fresh(now),
            stopped: self.is_stopped(),
            missing_variables: self.processes.values().find_map(|it| it.missing_variables(now)),
            seconds_since_variables_made: self.variables_made.map(|it| whole_seconds(now - it)),
            quiet: self.quiet(now),
            seconds_since_work: Some(whole_seconds(now - self.last_work())),
            ..Heartbeat::default()
        }
    }

    pub fn ledger(&self, now: Time) -> Option<Ledger> {
        let has_succeeded = |(pid, _)| self.family.ending(pid).is_some_and(|it| it.code == Some(0));
        let is_over = self.participants().map(has_succeeded).min();
        self.books
            .ledger(now, is_over.unwrap_or(self.trainers_exit.is_some_and(|it| it.code == Some(0))))
    }

    /// A helper may be paused for good while the trainer steps on.
    fn is_stopped(&self) -> bool {
        match self.leader() {
            Some(leader) if !leader.has_stepped => leader.is_stopped,
            Some(_) => self.processes.values().any(|it| it.has_stepped && it.is_stopped),
            None => self.stopped_since.is_some(),
        }
    }

    /// The process that has got furthest, or else the one that has most to tell.
    pub fn leader(&self) -> Option<&TrackedProcess> {
        self.leading().map(|(_, tracked)| tracked)
    }

    fn leading(&self) -> Option<(&Pid, &TrackedProcess)> {
        self.processes.iter().max_by_key(|&(&pid, tracked)| {
            let interest = match self.phase_of(pid, tracked) {
                Activity::Exiting => 0,
                Activity::Starting => 1,
                Activity::Running => 2,
                Activity::Waiting => 3,
                Activity::Serving => 4,
            };
            (tracked.has_stepped.then(|| tracked.step()), interest)
        })
    }

    pub fn phase(&self) -> Activity {
        match self.leading().map(|(&pid, leader)| self.phase_of(pid, leader)) {
            Some(Activity::Starting) if self.last_step.is_some() => Activity::Running,
            phase => phase.unwrap_or(Activity::Running),
        }
    }

    /// A script may leave the training to a thread, which goes on after the main module.
    pub(super) fn phase_of(&self, pid: Pid, tracked: &TrackedProcess) -> Activity {
        let is_over = self.family.ending(pid).is_some_and(|ending| {
            let goes_on = matches!(tracked.beat.phase, Activity::Serving | Activity::Waiting)
                || self.last_step > Some(ending.since + SILENCE);
            ending.threads.is_none() || !goes_on
        });
        if is_over { Activity::Exiting } else { tracked.beat.phase }
    }

    pub fn filters(&self) -> Filters {
        let otherwise = if self.has_hook { Filters::NotNeeded } else { Filters::HookNotLoaded };
        self.filters.unwrap_or(otherwise)
    }

    pub fn progress(&self, now: Time) -> Option<Progress> {
        let progress = self.progress.clone()?.with_metrics(self.metrics.latest());
        Some(Progress { steps_per_second: self.pace.rate(now), ..progress })
    }

    fn quiet(&self, now: Time) -> Option<Quiet> {
        let end = if self.is_quiet() { now } else { self.last_quiet };
        let seconds = whole_seconds(end - self.quiet_began?);
        Some(Quiet { seconds, seconds_since_end: whole_seconds(now - end) })
    }

    pub fn is_quiet(&self) -> bool {
        // A save at exit may wait for ever for a peer, so it is judged by what it does.
        let is_quiet = |(pid, TrackedProcess { beat, .. }): (Pid, &TrackedProcess)| {
            beat.quiet && !(beat.saving && self.family.ending(pid).is_some())
        };
        self.declared.quiet_sections > 0 || self.reporting_processes().any(is_quiet)
    }

    /// Missing beats alone prove nothing: long C code holds Python's lock, and the hook with it.
    pub fn frozen_for(&self) -> Duration {
        let signs_of_life = self.processes.iter().filter_map(|(&pid, tracked)| {
            let relative = self.family.get(pid).filter(|it| it.ending.is_none())?;
            // A helper may be paused or blocked for good while the trainer steps on.
            let trainers_step = self.last_step.filter(|_| !tracked.has_stepped).unwrap_or_default();
            let last = tracked.last_beat.max(relative.last_busy).max(trainers_step);
            match tracked.is_stopped {
                true => Some(last),
                false => (!self.is_quiet()).then(|| last.max(self.last_quiet)),
            }
        });
        // Of a program that sends no beats, only a stop can be seen.
        let stop = self
            .stopped_since
            .filter(|_| self.processes.is_empty())
            .map(|since| since.max(self.last_busy).max(self.last_step.unwrap_or_default()));
        let silence =
            signs_of_life.chain(stop).min().map(|last| self.last_examined.saturating_sub(last));
        silence.filter(|&it| it >= SILENCE).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::monitor::process_state::scenario::Scenario;

    #[test]
    fn the_rank_that_is_furthest_speaks_and_its_step_outlives_it() {
        let mut scenario = Scenario::of(3);
        scenario.beats(1, r#""phase":"starting""#).beats(2, r#""steps":5,"global_step":105"#);
        scenario.beats(3, r#""steps":6,"global_step":106,"total":200,"metrics":{"loss":0.5}"#);
        scenario.wait(1).exits(3).exits(2).wait(4);
        let progress = scenario.state.progress(scenario.now).unwrap();
        assert_eq!((progress.step, progress.is_global, progress.total), (106, true, Some(200)));
        assert_eq!(progress.metrics["loss"], 0.5);
    }

    #[test]
    fn steps_that_a_launchers_restart_loses_are_repeated_but_a_second_stage_repeats_none() {
        for (code, expected) in [(1, (30, 10, 10, 100)), (0, (40, 0, 0, 0))] {
            let mut scenario = Scenario::of(3);
            let train = |scenario: &mut Scenario, pid, from| {
                for steps in (10..=200).step_by(10) {
                    let step = from + steps;
                    scenario
                        .wait(1)
                        .beats(pid, &format!(r#""steps":{steps},"global_step":{step}"#));
                }
            };
            train(&mut scenario, 2, 0);
            scenario.says(&format!("ended 2 {code}")).exits(2).wait(10);
            scenario.beats(3, r#""phase":"waiting""#);
            assert_eq!(scenario.state.starting(scenario.now).is_some(), code == 1);
            train(&mut scenario, 3, 100);
            let it = scenario.state.heartbeat(scenario.now).ledger.unwrap();
            assert!(it.training.abs_diff(expected.0) <= 2, "{it:?}");
            let lost = (it.recovering, it.repeated, it.repeated_steps);
            assert_eq!(lost, (expected.1, expected.2, expected.3));
        }
    }

    #[test]
    fn a_rank_that_has_finished_had_joined_its_peers_and_its_last_pause_was_no_stall() {
        let mut scenario = Scenario::of(2);
        for steps in 1..=20 {
            scenario.beats(2, &format!(r#""steps":{steps},"rank":0,"world":[0,8]"#)).wait(1);
        }
        let pause =
            |it: &Scenario| it.state.ledger(it.now).map(|it| (it.stalled > 25, it.other > 25));
        assert_eq!(pause(scenario.shows(2, r#""doing":"blocked""#).wait(30)), Some((true, false)));
        assert_eq!(pause(scenario.says("ended 2 0")), Some((false, true)));
        assert_eq!(pause(scenario.exits(2).wait(1)), Some((false, true)));
        assert_eq!(scenario.state.heartbeat(scenario.now).world_size, Some(8));
    }

    #[test]
    fn a_rank_is_not_idle_while_it_drives_a_gpu_or_downloads_a_checkpoint() {
        let idle = |it: &Scenario| it.state.heartbeat(it.now).ranks[0].idle_seconds;
        let mut scenario = Scenario::of(1);
        scenario.beats(1, r#""steps":1"#);
        for in_call in [0, 1, 2, 3].repeat(25) {
            scenario.shows(1, &format!(r#""doing":"collective","in_call":{in_call}"#)).wait(1);
        }
        assert!(idle(&scenario) < 5);

        scenario.beats(1, r#""steps":1,"restoring":true"#).shows(1, r#""doing":"blocked""#);
        for second in 0..100 {
            scenario.wait(1).state.downloads.record(Time::from_secs(101 + second), second << 20);
        }
        assert_eq!([idle(&scenario), idle(scenario.wait(50))], [0, 50]);
    }

    #[test]
    fn a_loop_of_collectives_with_no_optimizer_is_not_starting_for_ever() {
        let mut scenario = Scenario::of(1);
        scenario.beats(1, r#""rank":0"#).shows(1, r#""counts":[[1,500]]"#);
        let is_starting = |it: &Scenario| it.state.starting(it.now).is_some();
        assert_eq!([is_starting(scenario.wait(599)), is_starting(scenario.wait(1))], [true, false]);
    }

    #[test]
    fn each_metric_keeps_its_last_value_whichever_rank_reported_it() {
        let mut scenario = Scenario::of(2);
        scenario.beats(1, r#""rank":0,"steps":5,"metrics":{"loss":"nan","val_loss":0.25}"#);
        scenario.beats(2, r#""rank":1,"steps":6,"metrics":{"loss":0.5}"#).wait(1).exits(1).wait(1);
        let progress = scenario.state.progress(scenario.now).unwrap();
        assert_eq!(progress.metrics, [("val_loss".to_owned(), 0.25)].into());
        assert_eq!(progress.not_finite, [("loss".to_owned(), "NaN".to_owned())].into());
    }

    #[test]
    fn quiet_sections_with_no_step_between_them_are_one_spell() {
        let mut scenario = Scenario::of(1);
        scenario.says("quiet start").wait(9).says("quiet end").wait(1).says("step 1").wait(1);
        scenario.says("quiet start").wait(20).says("quiet end").says("quiet start").wait(10);
        scenario.says("quiet end").wait(4);
        let quiet = scenario.state.heartbeat(scenario.now).quiet;
        assert_eq!(quiet, Some(Quiet { seconds: 30, seconds_since_end: 4 }));
    }

    #[test]
    fn a_stopped_helper_is_not_frozen_while_the_trainer_steps() {
        let mut scenario = Scenario::of(2);
        scenario.beats(2, r#""phase":"starting""#).suspend(2);
        for step in 1..10 {
            scenario.beats(1, &format!(r#""steps":{step}"#)).wait(1);
        }
        assert_eq!(scenario.state.frozen_for(), Duration::ZERO);
    }

    #[test]
    fn a_stopped_trainer_is_told_from_a_stopped_helper() {
        let mut scenario = Scenario::of(2);
        scenario.beats(1, r#""steps":1"#).beats(2, r#""steps":0"#).suspend(2).wait(1);
        assert!(!scenario.state.heartbeat(scenario.now).stopped);
        scenario.suspend(1).wait(1);
        assert!(scenario.state.heartbeat(scenario.now).stopped);
    }

    #[test]
    fn a_restored_step_is_not_progress() {
        let mut scenario = Scenario::of(1);
        scenario.beats(1, r#""global_step":500"#).wait(5);
        assert_eq!(scenario.state.progress(scenario.now), None);
    }

    #[test]
    fn the_longest_heartbeat_is_within_the_limit() {
        let (mut scenario, long) = (Scenario::of(257), r#"\""#.repeat(400));
        let missing = format!(r#"{{"names":"{long}","since_check":1e18,"waiting":1}}"#);
        scenario.beats(1, &format!(r#""steps":1,"detail":"{long}","missing":{missing}"#));
        for index in 0..1000 {
            scenario.says(&format!("metric {index}{} 1", "\"".repeat(60)));
        }
        for pid in 2..258 {
            let (rank, counts) =
                (79_000 + pid, format!("[4000000000,{}0000000],", 100 + pid).repeat(12));
            let place = format!(r#"{{"function":"{long}","file":"{long}","line":1000}}"#);
            scenario.beats(pid, &format!(r#""world":[{rank},80000]"#));
            scenario
                .shows(pid, &format!(r#""in_call":9,"place":{place},"counts":[{counts}[1,1]]"#));
        }
        let heartbeat = scenario.state.heartbeat(scenario.now);
        assert!(heartbeat.missing_variables.is_some() && heartbeat.ranks[11].counts.len() == 12);
        assert!(heartbeat.encode().len() < Heartbeat::MAX_BYTES * 3 / 4);
    }

    #[test]
    fn the_heartbeat_passes_on_what_the_hook_said_and_how_long_ago() {
        let mut scenario = Scenario::of(1);
        let fields = r#""phase":"waiting","detail":"for a session","server":true,
            "missing":{"names":"w","since_check":2,"waiting":60}"#;
        scenario.says("filters Applied").beats(1, fields).falls_silent(1).wait(5);
        let missing = muster_protocol::MissingVariables {
            names: "w".into(),
            seconds_waiting: 65,
            seconds_since_check: 7,
        };
        let expected = Heartbeat {
            phase: Activity::Waiting,
            detail: Some("for a session".into()),
            filters: Filters::Applied,
            has_server: true,
            starting: Some(muster_protocol::Doing::Rendezvous),
            frozen_seconds: 5,
            seconds_since_work: Some(5),
            missing_variables: Some(missing),
            ..Heartbeat::default()
        };
        let heartbeat = Heartbeat { ranks: Vec::new(), ..scenario.state.heartbeat(scenario.now) };
        assert_eq!(heartbeat, expected);
        scenario.beats(1, r#""phase":"exiting""#);
        assert_eq!(scenario.state.heartbeat(scenario.now).phase, Activity::Exiting);
    }
}
