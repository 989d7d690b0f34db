//! Which of the processes that failed is to blame for the container's end.
//!
//! A launcher's own code and error only say that a rank failed. A failure that the container
//! outlived, as in `python probe.py || true` or an elastic restart, is not to blame at all.

use std::time::Duration;

use muster_protocol::FailureCause;
use nix::unistd::Pid;

use crate::link::message::Failed;
use crate::system::clock::Time;

/// Time for a wrapper to notice that its child has gone, and to exit.
const REACTION: Duration = Duration::from_secs(10);
const MAX_RECORDS: usize = 256;

#[derive(Default)]
pub struct Failures(Vec<Record>);

struct Record {
    failed: Failed,
    /// When it, or a launcher that passes its failure on, was last known to live.
    last_alive: Time,
    is_trainer: bool,
    /// Another Python has started since.
    is_followed: bool,
}

#[derive(Debug, PartialEq)]
pub struct RootCause<'a> {
    pub failed: &'a Failed,
    /// The code for the container.
    pub code: u8,
}

impl Failures {
    pub fn record(&mut self, now: Time, failed: Failed, is_trainer: bool) {
        if let Some(known) = self.0.iter_mut().find(|it| it.failed.pid == failed.pid) {
            (known.last_alive, known.is_followed) = (now, false);
            return;
        }
        let (pid, failure) = (failed.pid, &failed.failure);
        let blames_itself = failure.exception.is_some() && failure.cause <= FailureCause::Own;
        self.0.retain_mut(|earlier| {
            let is_child = earlier.failed.ancestors.contains(&pid);
            // A launcher may take long to end the other ranks.
            let is_recent = now - earlier.last_alive <= REACTION
                || is_child && failure.cause == FailureCause::Child;
            if is_child {
                earlier.last_alive = now;
            }
            is_recent && !earlier.is_followed && !(is_child && blames_itself)
        });
        if self.0.len() == MAX_RECORDS {
            self.0.pop();
        }
        self.0.push(Record { failed, last_alive: now, is_trainer, is_followed: false });
    }

    pub fn note_start(&mut self, parent: Pid) {
        for record in self.0.iter_mut().filter(|it| it.failed.pid != parent) {
            record.is_followed = true;
        }
    }

    /// Whoever succeeds has dealt with its children's failures.
    pub fn note_success(&mut self, pid: Pid) {
        self.0.retain(|it| !it.failed.ancestors.contains(&pid));
    }

    pub fn note_step(&mut self, now: Time) {
        self.0.retain(|it| !it.is_followed && now - it.last_alive <= REACTION);
    }

    pub fn note_living(&mut self, now: Time, is_alive: impl Fn(Pid) -> bool) {
        for record in self.0.iter_mut().filter(|it| is_alive(it.failed.pid)) {
            record.last_alive = now;
        }
    }

    /// Whether the program's end, if it came now, would be put down to a failure that is known.
    pub fn is_fresh(&self, now: Time) -> bool {
        self.0.iter().any(|it| !it.is_followed && now - it.last_alive <= REACTION)
    }

    pub fn knows(&self, pid: Pid) -> bool {
        self.0.iter().any(|it| it.failed.pid == pid)
    }

    /// For a program that has ended with `code`, which is not 0.
    pub fn root_cause(&self, now: Time, code: u8) -> Option<RootCause<'_>> {
        let last = self.0.last()?;
        let has_code = |it: &Record| it.failed.failure.exit_code == Some(code);
        // A script may tidy up after its trainer, and then exit with that trainer's code.
        let is_passed_on = has_code(last) && self.0.iter().any(|it| it.is_trainer);
        // A shell gives such a code for a command of its own: one that is missing, or was killed.
        let is_anothers = code >= 126 && !self.0.iter().any(has_code);
        if is_anothers || !(self.is_fresh(now) || is_passed_on) {
            return None;
        }
        let failures = self.0.iter().map(|it| &it.failed);
        let first = failures.min_by_key(|it| (it.failure.cause, it.failure.time))?;
        let is_generic = self.0.iter().any(|it| {
            first.ancestors.contains(&it.failed.pid)
                && it.failed.failure.cause > FailureCause::Own
                && has_code(it)
        });
        let code = first.failure.exit_code.filter(|_| is_generic).unwrap_or(code);
        Some(RootCause { failed: first, code })
    }
}

#[cfg(test)]
mod tests {
    use crate::monitor::process_state::scenario::Scenario;

    const RAISES: &str = r#""code":1,"exception":"KeyError: 'x'""#;
    const EXITS: &str = r#""code":42"#;
    const LOSES_A_PEER: &str = r#""code":1,"cause":"LostPeer","exception":"RuntimeError""#;
    const LAUNCHER: &str = r#""code":1,"cause":"Child","exception":"ChildFailedError""#;

    /// Process 1 is a shell, 2 a launcher, and the rest its ranks.
    impl Scenario {
        fn fails(&mut self, pid: i32, how: &str) -> &mut Self {
            let (time, ancestors) = (self.now.as_millis(), if pid > 2 { "2,1" } else { "1" });
            let line = format!(r#"failed {{"pid":{pid},"ancestors":[{ancestors}],"time":{time},"#);
            self.says(&format!("{line}{how}}}")).exits(pid)
        }

        fn blames(&self, code: u8) -> Option<(i32, u8)> {
            let root_cause = self.state.failures.root_cause(self.now, code)?;
            Some((root_cause.failed.pid.as_raw(), root_cause.code))
        }
    }

    #[test]
    fn the_first_rank_is_blamed_and_its_code_replaces_only_the_launchers() {
        let mut scenario = Scenario::of(4);
        scenario.fails(3, EXITS).wait(1).fails(4, RAISES).wait(30).fails(2, LAUNCHER);
        assert_eq!([scenario.blames(1), scenario.blames(7)], [Some((3, 42)), Some((3, 7))]);
    }

    #[test]
    fn a_rank_that_lost_its_peer_is_not_blamed_for_being_quicker() {
        let mut scenario = Scenario::of(4);
        scenario.fails(3, LOSES_A_PEER).wait(1).fails(4, EXITS).fails(2, LAUNCHER);
        assert_eq!(scenario.blames(1), Some((4, 42)));
    }

    #[test]
    fn a_code_that_a_python_wrapper_chose_stands() {
        assert_eq!(Scenario::of(3).fails(3, EXITS).fails(2, r#""code":1"#).blames(1), Some((3, 1)));
    }

    #[test]
    fn a_failure_that_the_container_outlived_is_not_blamed() {
        assert_eq!(Scenario::of(2).fails(2, RAISES).wait(11).blames(1), None);
        assert_eq!(Scenario::of(2).fails(2, RAISES).says("started 5 1").blames(1), None);
        assert_eq!(Scenario::of(2).fails(2, RAISES).blames(139), None);
        assert_eq!(Scenario::of(3).fails(3, RAISES).says("ended 2 0").blames(1), None);
        assert_eq!(Scenario::of(3).fails(3, EXITS).fails(2, RAISES).blames(1), Some((2, 1)));
    }

    #[test]
    fn after_an_elastic_restart_only_the_new_ranks_are_blamed() {
        let mut scenario = Scenario::of(4);
        scenario.beats(3, r#""steps":1"#).fails(3, EXITS).says("started 4 2").wait(1);
        assert_eq!(scenario.fails(4, RAISES).fails(2, LAUNCHER).blames(1), Some((4, 1)));
    }

    #[test]
    fn a_trainer_is_still_blamed_by_a_script_that_tidies_up_and_exits_with_its_code() {
        let mut scenario = Scenario::of(2);
        scenario.beats(2, r#""steps":1"#).fails(2, EXITS).says("started 5 1").wait(60);
        assert_eq!([scenario.blames(42), scenario.blames(1)], [Some((2, 42)), None]);
    }
}
