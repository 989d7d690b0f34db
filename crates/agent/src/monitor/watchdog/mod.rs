//! The watchdog's clocks. The agent keeps the time, and the operator decides what follows.
//!
//! A false alarm can fail a healthy job, so every doubt goes the program's way.

mod exit;
#[cfg(test)]
mod tests;

use std::time::Duration;

use muster_protocol::{Activity, Doing, Filters, RankState, Stall, StallKind, Timeouts};
use nix::unistd::Pid;

pub use self::exit::Leftover;
use crate::monitor::process_state::{ProcessState, TrackedProcess};
use crate::system::clock::{Time, limit, whole_seconds};

pub struct Watchdog<'a> {
    pub state: &'a ProcessState,
    pub timeouts: Timeouts,
    pub now: Time,
    /// The process that the agent started.
    pub program: Pid,
}

impl Watchdog<'_> {
    /// The most telling timeout that is exceeded. `has_framework` is costly, and seldom asked.
    pub fn stall(&self, has_framework: impl FnOnce() -> bool) -> Option<Stall> {
        self.frozen().or_else(|| self.storage()).or_else(|| {
            if self.is_excused() {
                return None;
            }
            (self.session_closing())
                .or_else(|| self.busy_leftovers())
                .or_else(|| self.hook_not_loaded().filter(|_| has_framework()))
                .or_else(|| self.no_first_step())
                .or_else(|| self.no_step())
        })
    }

    fn is_excused(&self) -> bool {
        let is_flushing = self.processes().any(|it| it.motion.is_flushing);
        is_flushing || self.state.is_quiet() || self.state.phase() == Activity::Serving
    }

    fn frozen(&self) -> Option<Stall> {
        exceeded(StallKind::Frozen, self.state.frozen_for(), self.timeouts.heartbeat)
    }

    /// A save on another thread may hang for ever while the steps go on.
    fn storage(&self) -> Option<Stall> {
        let states =
            self.state.participants().map(|(pid, it)| self.state.rank_state(self.now, pid, it));
        let states: Vec<_> = states.collect();
        let is_overdue = |it: &RankState| {
            it.patience(self.timeouts.step, self.timeouts.step)
                .is_some_and(|limit| it.idle_seconds >= limit)
        };
        let stuck = states.iter().filter(|it| it.doing.is_storage());
        let seconds = stuck.clone().map(|it| it.idle_seconds).min()?;
        let since_step = self.now - self.state.last_step.unwrap_or_default();
        exceeded(StallKind::Storage, since_step, self.timeouts.step)
            .filter(|_| stuck.clone().all(is_overdue) && !self.processes().any(|it| it.beat.marked))
            .map(|stall| Stall { seconds, ..stall })
    }

    fn session_closing(&self) -> Option<Stall> {
        let since = self.processes().filter_map(|it| it.closing_since).min()?;
        exceeded(StallKind::SessionClosing, self.idle_after(since), self.timeouts.exit)
    }

    fn hook_not_loaded(&self) -> Option<Stall> {
        let is_unseen =
            self.state.filters() == Filters::HookNotLoaded && self.state.last_step.is_none();
        exceeded(StallKind::HookNotLoaded, self.idle_after(Time::ZERO), self.timeouts.first_step)
            .filter(|_| is_unseen)
    }

    /// A busy program may be making steps of a kind that the hook can't see.
    fn no_first_step(&self) -> Option<Stall> {
        let waits = self.processes().filter(|it| is_in_training(it)).filter_map(|tracked| {
            let since = tracked.expecting_steps_since?.max(tracked.resumed);
            let waiting = tracked.waiting_since.map(|since| self.time_after(since));
            Some(self.idle_after(since).max(waiting.unwrap_or_default()))
        });
        exceeded(StallKind::NoFirstStep, waits.max()?, self.timeouts.first_step)
            .filter(|_| self.state.last_step.is_none())
    }

    /// Work may be an evaluation or an export. But a hung collective spins, and a program that has
    /// no hook can't show which it is, so there work is no excuse if more steps are known to be due.
    fn no_step(&self) -> Option<Stall> {
        let (last_step, progress) = (self.state.last_step?, self.state.progress(self.now)?);
        let is_training = self.state.phase() != Activity::Exiting
            && match self.state.leader() {
                Some(leader) if leader.has_stepped => is_in_training(leader),
                leader => self.state.declared.step.is_some() && leader.is_none_or(is_in_training),
            };
        let since = self.processes().map(|it| it.resumed).fold(last_step, Time::max);
        let lasted = match progress.total {
            _ if self.processes().next().is_none() && self.state.declared.step.is_none() => {
                return None;
            }
            _ if !is_training => return None,
            Some(total) if progress.step.saturating_add(1) >= total => return None,
            Some(_) if self.processes().next().is_none() => self.time_after(since),
            _ => self.idle_after(since),
        };
        exceeded(StallKind::NoStep, lasted, self.timeouts.step)
    }

    /// Those whose main module is still running.
    fn processes(&self) -> impl Iterator<Item = &TrackedProcess> {
        let processes = self.state.processes.iter();
        processes.filter(|&(&pid, _)| self.state.family.ending(pid).is_none()).map(|(_, it)| it)
    }

    /// A quiet section restarts the count.
    fn time_after(&self, start: Time) -> Duration {
        self.now - start.max(self.state.last_quiet)
    }

    fn idle_after(&self, start: Time) -> Duration {
        self.time_after(start.max(self.last_effort()))
    }

    /// The CPU time of a rank that PyTorch has in a collective is none.
    fn last_effort(&self) -> Time {
        let state = self.state;
        let spins = |&(pid, tracked): &(Pid, &TrackedProcess)| {
            let has_counts = !tracked.motion.seen.counts.is_empty();
            has_counts && state.doing(self.now, pid, tracked) == Doing::Collective
        };
        let efforts = state.participants().map(|it| state.last_effort(it.0, it.1, !spins(&it)));
        let others = Some(state.last_busy).filter(|_| !state.participants().any(|it| spins(&it)));
        efforts.chain(others).max().unwrap_or_default()
    }
}

fn is_in_training(TrackedProcess { beat, .. }: &TrackedProcess) -> bool {
    !(beat.finished || beat.closing || beat.phase == Activity::Exiting)
}

fn exceeded(kind: StallKind, lasted: Duration, timeout: u32) -> Option<Stall> {
    (lasted >= limit(timeout)?).then(|| Stall {
        kind,
        seconds: whole_seconds(lasted),
        detail: None,
    })
}

/// The stall's line in the log.
pub fn describe(stall: &Stall) -> String {
    let what = match stall.kind {
        StallKind::Frozen => "the program has given no sign of life",
        StallKind::SessionClosing => "a session has been closing",
        StallKind::LeftoverThreads => "the program has finished, and threads have kept it busy",
        StallKind::HookNotLoaded => "the hook is not loaded, and the program has been idle",
        StallKind::Storage => "a save or a restore has shown no I/O",
        StallKind::NoFirstStep => "the program has made no first step",
        StallKind::NoStep => "the program has made no step",
    };
    let detail = stall.detail.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    format!("stalled: {what} for {}s{detail}", stall.seconds)
}
