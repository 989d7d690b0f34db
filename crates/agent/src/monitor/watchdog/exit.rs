//! What is left of a program whose main module is over, and when that is to be ended.

use std::time::Duration;

use muster_protocol::{Activity, Stall, StallKind};
use nix::unistd::Pid;

use super::{Watchdog, exceeded};
use crate::monitor::process_state::{Ending, Relative};
use crate::system::clock::{Time, limit};
use crate::system::processes::Process;

/// For a program that did not say which code it wanted.
const UNKNOWN_CODE: u8 = 1;
/// A process that has raised has failed already, and its peers are waiting.
const AFTER_AN_EXCEPTION: Duration = Duration::from_secs(5);
/// The same, while it writes or computes: a save may be ending, or a thread may never end.
const AFTER_AN_EXCEPTION_AT_WORK: Duration = Duration::from_secs(30);

/// A process that has finished and sits idle, or a wrapper that has outlived the training.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leftover {
    pub pid: Pid,
    pub exit_code: u8,
    pub threads: Option<String>,
    /// What it waits in, if not for threads.
    pub place: String,
}

impl Watchdog<'_> {
    /// The processes that are to be ended, whatever the watchdog's action.
    pub fn leftovers(&self) -> Vec<Leftover> {
        let Some(timeout) = limit(self.timeouts.exit) else { return Vec::new() };
        let is_due = |&(pid, ending): &(Pid, &Ending)| {
            let is_saving = self.state.processes.get(&pid).is_some_and(|it| it.beat.saving);
            match ending.has_raised && !is_saving {
                true if self.now - ending.since >= AFTER_AN_EXCEPTION_AT_WORK => true,
                true => self.has_idled(
                    ending.since,
                    self.own_work(pid),
                    timeout.min(AFTER_AN_EXCEPTION),
                ),
                false => self.has_idled(self.quiet_after(ending), self.state.last_work(), timeout),
            }
        };
        let leftover = |(pid, ending): (Pid, &Ending)| Leftover {
            pid,
            exit_code: ending.code.unwrap_or(UNKNOWN_CODE),
            threads: ending.threads.clone(),
            place: "its exit handlers or destructors".to_owned(),
        };
        self.finished().filter(is_due).map(leftover).collect()
    }

    /// A shell or launcher that sits idle after the training, as when `tee` waits for an orphan
    /// that holds its pipe. The whole container is to be ended.
    pub fn idle_wrapper(&self) -> Option<Leftover> {
        let (timeout, last_exit) = (limit(self.timeouts.exit)?, self.state.last_exit);
        let exit = self.state.trainers_exit.or(last_exit.filter(|_| self.has_only_plumbing()))?;
        let since = last_exit.map_or(exit.time, |it| it.time.max(exit.time));
        let goes_on = self.relatives().any(|(relative, process)| {
            let is_python = relative.has_hook && !process.is_background();
            self.state.is_trainer(process.pid) || is_python && !self.is_orphan(process)
        });
        if goes_on || !self.has_idled(since, self.state.last_work(), timeout) {
            return None;
        }
        let in_front = self.relatives().map(|(_, it)| it).filter(|it| !self.is_orphan(it));
        let youngest = in_front.max_by_key(|it| it.birth)?;
        Some(Leftover {
            pid: youngest.pid,
            exit_code: exit.code.unwrap_or(UNKNOWN_CODE),
            threads: None,
            place: format!("`{}`", youngest.name),
        })
    }

    /// Only threads that were seen at work after the timeout. Others are about to be ended.
    pub(super) fn busy_leftovers(&self) -> Option<Stall> {
        let timeout = limit(self.timeouts.exit)?;
        self.finished().find_map(|(pid, ending)| {
            let (since, detail) = (self.quiet_after(ending), ending.threads.clone()?);
            let is_busy = self.state.family.get(pid)?.last_work > since + timeout;
            let stall = exceeded(StallKind::LeftoverThreads, self.now - since, self.timeouts.exit)?;
            // A script that uses no framework may well do all its work in threads.
            (is_busy && self.state.processes.contains_key(&pid))
                .then_some(Stall { detail: Some(detail), ..stall })
        })
    }

    fn has_idled(&self, since: Time, last_work: Time, timeout: Duration) -> bool {
        self.now - since >= timeout && self.now - last_work >= timeout / 2
    }

    /// Threads may train on after the main module.
    fn quiet_after(&self, ending: &Ending) -> Time {
        ending.since.max(self.state.last_quiet).max(self.state.last_step.unwrap_or_default())
    }

    /// Of the process and its helpers. Other ranks may spin while they wait for it.
    fn own_work(&self, pid: Pid) -> Time {
        let family = &self.state.family;
        let is_its_own = |other| {
            let mut lineage = family.lineage(other).map(|it| it.pid);
            lineage.find(|&it| it == pid || self.state.is_trainer(it)) == Some(pid)
        };
        let own = family.iter().filter(|&(other, _)| is_its_own(other)).map(|(_, it)| it.last_work);
        let last_step = self.state.processes.get(&pid).map(|it| it.last_step);
        own.chain(last_step).fold(self.state.last_quiet, Time::max)
    }

    /// Those whose main module is over, and that the rest of the program has no use for.
    fn finished(&self) -> impl Iterator<Item = (Pid, &Ending)> {
        let ended =
            self.relatives().filter_map(|(it, process)| Some((process, it.ending.as_ref()?)));
        let unused = ended.filter(|&(process, ending)| {
            let phase = self.state.processes.get(&process.pid).map(|it| it.beat.phase);
            let serves = matches!(phase, Some(Activity::Serving | Activity::Waiting));
            let lives_in_threads = ending.threads.is_some() && serves && !ending.has_raised;
            !lives_in_threads && (self.state.is_trainer(process.pid) || !self.may_help(process))
        });
        unused.map(|(process, ending)| (process.pid, ending))
    }

    /// A helper may live on in its threads, for a trainer or for whatever was started after it.
    fn may_help(&self, helper: &Process) -> bool {
        let lineage: Vec<_> = self.state.family.lineage(helper.pid).collect();
        self.relatives().filter(|(it, _)| it.ending.is_none()).any(|(_, other)| {
            let came_after = |it: &&Process| it.parent == other.parent && it.birth < other.birth;
            let is_next = !other.reads_pipe && !self.is_orphan(other);
            self.state.is_trainer(other.pid) || is_next && lineage.iter().any(came_after)
        })
    }

    /// Whether nothing is left but a pipeline's far end, with the shells that wait for it.
    fn has_only_plumbing(&self) -> bool {
        let commands = || {
            let processes = self.relatives().map(|(_, process)| process);
            processes.filter(|it| !it.is_shell && !self.is_orphan(it))
        };
        commands().next().is_some() && commands().all(|it| it.reads_pipe)
    }

    /// Whether it descends from a child that the agent has adopted, and not from the program.
    fn is_orphan(&self, process: &Process) -> bool {
        self.state.family.lineage(process.pid).last().is_some_and(|it| it.pid != self.program)
    }

    fn relatives(&self) -> impl Iterator<Item = (&Relative, &Process)> {
        self.state.family.iter().filter_map(|(_, it)| Some((it, it.process.as_ref()?)))
    }
}
