use muster_protocol::StallKind::*;

use super::*;
use crate::monitor::process_state::scenario::Scenario;
use crate::system::processes::Usage;

const TIMEOUTS: Timeouts = Timeouts { heartbeat: 30, first_step: 100, step: 60, exit: 20 };
const AGES: u32 = 500;

impl Scenario {
    fn watchdog(&self) -> Watchdog<'_> {
        let program = Pid::from_raw(1);
        Watchdog { state: &self.state, timeouts: TIMEOUTS, now: self.now, program }
    }

    /// The pid and code of each process that is to be ended.
    fn ended(&self) -> Vec<(i32, u8)> {
        let all = self.watchdog().leftovers().into_iter().chain(self.watchdog().idle_wrapper());
        all.map(|it| (it.pid.as_raw(), it.exit_code)).collect()
    }

    #[track_caller]
    fn assert_left_alone(&mut self, seconds: u32) -> &mut Self {
        for _ in 0..seconds {
            assert_eq!(self.wait(1).ended(), [], "at {:?}", self.now);
        }
        self
    }

    #[track_caller]
    fn assert_ended_after(&mut self, seconds: u32, pid: i32, code: u8) {
        assert_eq!(self.assert_left_alone(seconds - 1).wait(1).ended(), [(pid, code)]);
    }

    /// A shell and its children.
    fn behind_a_shell(processes: i32) -> Self {
        let mut scenario = Self::of(processes);
        scenario.process(1).is_shell = true;
        (2..=processes).for_each(|pid| scenario.process(pid).parent = Pid::from_raw(1));
        scenario
    }

    fn stall(&self) -> Option<StallKind> {
        self.watchdog().stall(|| false).map(|stall| stall.kind)
    }

    #[track_caller]
    fn stays_healthy(&mut self, seconds: u32) -> &mut Self {
        for _ in 0..seconds {
            assert_eq!(self.wait(1).stall(), None, "at {:?}", self.now);
        }
        self
    }

    #[track_caller]
    fn stalls_after(&mut self, seconds: u32, kind: StallKind) -> &mut Self {
        assert_eq!(self.stays_healthy(seconds - 1).wait(1).stall(), Some(kind));
        self
    }
}

#[test]
fn a_server_is_healthy_for_ever_unless_it_freezes() {
    let (mut scenario, serving) = (Scenario::of(1), r#""phase":"serving","expects_steps":true"#);
    scenario.beats(1, serving).stays_healthy(AGES).suspend(1).stalls_after(30, Frozen);
    assert_eq!(scenario.beats(1, serving).stall(), None);
}

#[test]
fn silence_is_frozen_only_without_work_and_outside_a_quiet_section() {
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""phase":"running""#).falls_silent(1).works(1).stays_healthy(AGES);
    scenario.rests(1).says("quiet start").stays_healthy(AGES);
    scenario.says("quiet end").stalls_after(30, Frozen);
}

#[test]
fn one_frozen_rank_among_busy_ones_is_found_even_in_a_quiet_section() {
    let mut scenario = Scenario::of(2);
    scenario.beats(1, r#""quiet":true"#).beats(2, r#""quiet":true"#).works(1);
    scenario.suspend(2).stalls_after(30, Frozen);
}

#[test]
fn a_program_that_never_spoke_is_frozen_only_when_stopped_and_idle() {
    let mut scenario = Scenario::of(2);
    scenario.stays_healthy(AGES).works(1).suspend(2).stays_healthy(AGES);
    scenario.rests(1).stalls_after(30, Frozen);
}

#[test]
fn a_process_that_has_exited_or_become_another_program_is_forgotten() {
    Scenario::of(2).beats(2, r#""steps":1,"total":9"#).wait(1).exits(2).stays_healthy(AGES);
    Scenario::of(1).beats(1, r#""steps":1,"stacks_signal":60"#).falls_silent(1).stays_healthy(AGES);
}

#[test]
fn training_that_begins_again_gets_its_whole_time_again() {
    for (training, timeout, kind) in
        [(r#""steps":1,"total":9"#, 60, NoStep), (r#""expects_steps":true"#, 100, NoFirstStep)]
    {
        let mut scenario = Scenario::of(1);
        scenario.beats(1, &format!(r#"{training},"finished":true"#)).stays_healthy(AGES);
        scenario.beats(1, training).stalls_after(timeout, kind);
    }
}

#[test]
fn a_first_step_is_due_only_from_an_idle_or_waiting_program_that_expects_one() {
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""phase":"running""#).stays_healthy(AGES);
    scenario.beats(1, r#""expects_steps":true"#).works(1).stays_healthy(AGES);
    scenario.rests(1).stalls_after(100, NoFirstStep);

    let waiting = r#""expects_steps":true,"phase":"waiting""#;
    Scenario::of(1).beats(1, waiting).works(1).stalls_after(100, NoFirstStep);
}

#[test]
fn a_stall_clears_with_the_next_step() {
    let mut scenario = Scenario::of(1);
    scenario.says("step 1").stalls_after(60, NoStep).says("step 2").stalls_after(60, NoStep);
}

#[test]
fn work_excuses_a_missing_step_unless_it_may_be_a_spin() {
    Scenario::of(2).beats(1, r#""steps":5"#).works(2).stays_healthy(AGES);
    Scenario::of(1).beats(1, r#""steps":5,"total":9"#).works(1).stays_healthy(AGES);
    Scenario::of(1).says("step 5").says("total 9").works(1).stalls_after(60, NoStep);

    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""steps":5,"world":[0,2]"#).works(1);
    scenario
        .shows(1, r#""doing":"collective","in_call":9,"counts":[[1,46]]"#)
        .stalls_after(60, NoStep);
}

#[test]
fn a_thread_that_drives_a_gpu_is_at_work_and_one_that_sleeps_in_a_loop_is_not() {
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""steps":5"#).shows(1, r#""doing":"collective""#).stays_healthy(AGES);
    scenario.shows(1, r#""doing":"blocked""#).stalls_after(60, NoStep);
}

#[test]
fn a_save_may_be_idle_for_the_step_timeout_and_three_times_its_longest() {
    let (training, saving) = (r#""steps":5"#, r#""steps":5,"quiet":true,"saving":true"#);
    let mut scenario = Scenario::of(1);
    scenario.beats(1, training).shows(1, r#""doing":"blocked""#);
    scenario.beats(1, saving).writes(1, false).stays_healthy(100).rests(1).beats(1, training);
    scenario.beats(1, saving).stalls_after(300, Storage);

    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""quiet":true,"restoring":true"#).shows(1, r#""doing":"blocked""#);
    scenario.stalls_after(60, Storage);
    scenario.beats(1, r#""quiet":true,"restoring":true,"marked":true"#).stays_healthy(AGES);
}

#[test]
fn no_step_is_due_after_the_last() {
    for beat in [
        r#""steps":9,"total":9"#,
        r#""steps":9,"global_step":8,"total":9"#,
        r#""steps":5,"total":9,"finished":true"#,
    ] {
        Scenario::of(1).beats(1, beat).stays_healthy(AGES);
    }
}

#[test]
fn quiet_sections_nest_and_the_step_clock_starts_again_after_them() {
    let mut scenario = Scenario::of(1);
    scenario.says("quiet end").says("step 1").says("quiet start").says("quiet start");
    scenario.says("quiet end").stays_healthy(AGES).says("quiet end").stalls_after(60, NoStep);
}

#[test]
fn a_closing_session_may_save_and_export_but_not_sit_idle() {
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""steps":1,"closing":true,"quiet":true"#).stays_healthy(AGES);
    scenario.beats(1, r#""steps":1,"closing":true"#).works(1).stays_healthy(AGES);
    scenario.rests(1).stalls_after(20, SessionClosing);
}

#[test]
fn idle_leftovers_are_ended_with_no_stall_and_an_unknown_code_is_a_failure() {
    for (code, exit_code) in [("0", 0), ("3", 3), ("unknown", 1)] {
        let mut scenario = Scenario::of(1);
        scenario.beats(1, r#""steps":0"#).says(&format!("ended 1 {code} feeder"));
        assert_eq!(scenario.works(1).stays_healthy(5).rests(1).stays_healthy(14).ended(), []);
        assert_eq!(scenario.stays_healthy(1).ended(), [(1, exit_code)]);
        assert_eq!(scenario.watchdog().leftovers()[0].threads.as_deref(), Some("feeder"));
    }
}

#[test]
fn busy_leftovers_are_named_and_left_running() {
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""steps":0"#).says("ended 1 0 uploader").works(1);
    let watchdog = scenario.stalls_after(21, LeftoverThreads).watchdog();
    assert_eq!(watchdog.stall(|| false).unwrap().detail.as_deref(), Some("uploader"));
    assert_eq!(watchdog.leftovers(), []);
}

#[test]
fn threads_that_train_serve_or_help_a_trainer_are_not_left_over() {
    let mut training = Scenario::of(1);
    training.says("ended 1 0 trainer");
    for steps in 1..20 {
        training.beats(1, &format!(r#""steps":{steps}"#)).stays_healthy(10);
    }
    let (mut serving, mut helping) = (Scenario::of(1), Scenario::of(2));
    serving.beats(1, r#""phase":"serving""#).says("ended 1 0 server").stays_healthy(AGES);
    helping.beats(1, r#""steps":1"#).says("ended 2 0 helper").stays_healthy(50);
    for scenario in [training, serving, helping] {
        assert_eq!(scenario.ended(), []);
    }
}

#[test]
fn a_teardown_that_is_silent_or_spins_is_ended_and_is_not_frozen() {
    let mut scenario = Scenario::of(1);
    scenario
        .beats(1, r#""steps":1,"quiet":true,"phase":"serving""#)
        .falls_silent(1)
        .says("ended 1 0");
    scenario.works(1).assert_ended_after(23, 1, 0);
    scenario.rests(1).stays_healthy(AGES);
}

#[test]
fn a_thread_that_spins_in_a_collective_is_not_at_work() {
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""rank":0,"in_collective":true"#).says("ended 1 0 sync").works(1);
    scenario.assert_ended_after(20, 1, 0);
}

#[test]
fn writing_files_is_work_however_slow_and_writing_a_log_is_not() {
    let mut scenario = Scenario::of(1);
    scenario
        .says("ended 1 0")
        .writes(1, false)
        .assert_left_alone(AGES)
        .rests(1)
        .assert_ended_after(10, 1, 0);
    Scenario::of(1).says("ended 1 0").writes(1, true).assert_ended_after(20, 1, 0);
}

#[test]
fn what_the_hooks_thread_does_is_no_work_and_hides_none() {
    let dumps = |count: u64| Usage {
        cpu: Duration::from_secs(count),
        bytes: count << 16,
        stored: count << 12,
    };
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""phase":"running","steps":1"#).stalls_after(60, NoStep);
    // The thread's count runs ahead, the process's catches up, and the thread ends.
    for (all, hooks) in [(4, Some(4)), (4, Some(8)), (8, Some(8)), (8, None)] {
        let process = scenario.process(1);
        (process.usage, process.hooks_usage) = (dumps(all), hooks.map(dumps));
        assert_eq!(scenario.wait(1).stall(), Some(NoStep), "{all} {hooks:?}");
    }
    scenario.process(1).usage = dumps(9);
    assert_eq!(scenario.wait(1).stall(), None);
}

const RAISES: &str = r#"failed {"pid":2,"ancestors":[1],"code":1,"time":0,"exception":"KeyError"}"#;

#[test]
fn a_rank_that_has_raised_gets_a_few_seconds_though_its_peers_spin() {
    let mut scenario = Scenario::behind_a_shell(3);
    scenario
        .beats(2, r#""rank":0"#)
        .beats(3, r#""rank":1"#)
        .works(3)
        .says(RAISES)
        .says("ended 2 1");
    scenario.assert_ended_after(5, 2, 1);
}

#[test]
fn a_rank_that_has_raised_may_still_save() {
    let mut scenario = Scenario::behind_a_shell(2);
    scenario.beats(2, r#""rank":0,"quiet":true,"saving":true"#).says(RAISES).says("ended 2 1");
    scenario.assert_ended_after(20, 2, 1);
}

#[test]
fn a_python_with_no_framework_is_ended_unless_the_script_has_gone_on_beside_it() {
    Scenario::behind_a_shell(3).says("ended 3 0 feeder").assert_ended_after(20, 3, 0);
    Scenario::behind_a_shell(3).says("ended 2 0 proxy").assert_left_alone(AGES);
}

#[test]
fn a_wrapper_that_idles_after_the_training_is_ended_with_the_trainers_code() {
    let mut scenario = Scenario::behind_a_shell(3);
    scenario.beats(2, r#""steps":1"#).says("ended 2 3").exits(2).works(3).assert_left_alone(AGES);
    scenario.rests(3).assert_ended_after(10, 3, 3);
}

#[test]
fn a_wrapper_is_left_alone_before_the_training_and_while_another_python_runs() {
    let mut scenario = Scenario::behind_a_shell(3);
    scenario.says("started 2 1").beats(2, r#""steps":0"#).says("ended 2 1").exits(2);
    scenario.assert_left_alone(AGES);

    let mut scenario = Scenario::behind_a_shell(3);
    scenario.beats(2, r#""steps":1"#).says("ended 2 0").exits(2).says("started 3 1");
    scenario.assert_left_alone(AGES);
}

#[test]
fn a_pipeline_that_an_orphan_holds_open_is_ended() {
    let mut scenario = Scenario::behind_a_shell(4);
    scenario.process(3).reads_pipe = true;
    scenario.set_parent(4, 0).says("started 2 1").says("started 4 2").says("ended 2 0").exits(2);
    scenario.assert_ended_after(21, 3, 0);
}

#[test]
fn a_framework_without_the_hook_is_suspect_only_when_idle() {
    let kind = |scenario: &mut Scenario| scenario.watchdog().stall(|| true).map(|stall| stall.kind);
    let mut scenario = Scenario::of(1);
    assert_eq!(kind(scenario.works(1).wait(AGES)), None);
    assert_eq!(kind(scenario.rests(1).wait(100)), Some(HookNotLoaded));
    assert_eq!(kind(scenario.says("filters NotNeeded")), None);
}

#[test]
fn a_timeout_of_zero_is_off() {
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""steps":1"#).says("ended 1 0 feeder").suspend(1).wait(AGES);
    let watchdog = Watchdog { timeouts: Timeouts::default(), ..scenario.watchdog() };
    assert_eq!((watchdog.stall(|| true), watchdog.leftovers()), (None, vec![]));
}

#[test]
fn a_thread_that_waits_for_a_session_is_not_a_leftover() {
    let mut scenario = Scenario::of(1);
    scenario.beats(1, r#""phase":"waiting""#).says("ended 1 0 trainer").assert_left_alone(90);
}
