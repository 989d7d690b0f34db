//! What is known of the program: what its processes say, and what `/proc` says of them.
//!
//! It does no I/O, and is told the time.

mod failures;
mod family;
mod ledger;
mod meter;
mod metrics;
mod motion;
mod pace;
mod ranks;
mod saves;
#[cfg(test)]
pub mod scenario;
mod summary;
mod survivors;
mod tracked;
mod traffic;
mod work;
mod writes;

use std::collections::BTreeMap;
use std::time::Duration;

use muster_protocol::{Filters, Progress, RankState};
use nix::unistd::Pid;

use self::failures::Failures;
pub use self::family::{Ending, Family, Relative};
use self::ledger::{Bookkeeper, Use};
use self::metrics::Metrics;
use self::pace::Pace;
use self::saves::Saves;
pub use self::tracked::TrackedProcess;
use self::traffic::Traffic;
use crate::link::message::{Beat, Failed, Message};
use crate::system::clock::Time;
use crate::system::open_files::OpenFile;
use crate::system::processes::Process;
use crate::system::signals::Signal;

/// A few beats in a row have been missed.
const SILENCE: Duration = Duration::from_secs(3);
const MAX_PROCESSES: usize = RankState::MAX_RANKS;
/// Between two looks at `/proc`.
pub const MAX_LOOK_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct ProcessState {
    pub processes: BTreeMap<Pid, TrackedProcess>,
    pub declared: Declared,
    pub family: Family,
    pub failures: Failures,
    pub saves: Saves,
    pub uploads: Traffic,
    pub downloads: Traffic,
    /// The last Python process to have gone, and the last trainers.
    pub last_exit: Option<Exit>,
    pub trainers_exit: Option<Exit>,
    /// When any process last used the CPU or moved data.
    pub last_busy: Time,
    pub last_step: Option<Time>,
    pub last_quiet: Time,
    /// Work that was done since then has not been seen yet.
    last_examined: Time,
    filters: Option<Filters>,
    has_hook: bool,
    variables_made: Option<Time>,
    /// Sections with no step between them are one spell.
    quiet_began: Option<Time>,
    /// It outlives the process that made the steps.
    progress: Option<Progress>,
    metrics: Metrics,
    pace: Pace,
    books: Bookkeeper,
    /// Of the group that was joined last. It outlives the ranks, as their steps do.
    world_size: Option<u32>,
    /// The ranks that have finished and gone, and when.
    ranks_gone: BTreeMap<u32, Time>,
    /// Since when some process has been stopped by a signal.
    stopped_since: Option<Time>,
    /// Some process, other than a shell or a launcher, has a handler for SIGTERM.
    handles_sigterm: bool,
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub time: Time,
    /// `None` if the process didn't say.
    pub code: Option<u8>,
}

/// What the program has said in the file protocol, whose lines name no process.
#[derive(Default)]
pub struct Declared {
    pub step: Option<u64>,
    total: Option<u64>,
    quiet_sections: u32,
    can_save: bool,
}

impl ProcessState {
    pub fn record(&mut self, now: Time, message: Message) {
        self.note_quiet(now);
        let mut stepped = false;
        match message {
            Message::Filters(outcome) => {
                self.has_hook = true;
                self.filters = self.filters.into_iter().chain([outcome]).max_by_key(weight);
            }
            Message::Beat(pid, beat) => stepped = self.record_beat(now, pid, *beat),
            Message::Seen(pid, seen) => {
                if let Some(tracked) = self.processes.get_mut(&pid) {
                    tracked.motion.record_sighting(now, *seen);
                }
            }
            Message::Importing(pid) => {
                self.family.entry(pid).into_iter().for_each(|it| it.importing = Some(now));
            }
            Message::Started { pid, parent } => {
                self.family.entry(pid).into_iter().for_each(|it| it.has_hook = true);
                // A rank's loader is no new stage of the program.
                if !self.is_trainer(parent) {
                    self.failures.note_start(parent);
                }
            }
            Message::Ended { pid, code, threads } => {
                if let Some(ending) = self.ending(now, pid) {
                    (ending.code, ending.threads) = (code, threads);
                }
                if code == Some(0) {
                    self.failures.note_success(pid);
                }
            }
            Message::Failed(failed) => self.record_failure(now, *failed),
            Message::Teardown(launcher) => self.note_teardown(now, launcher),
            Message::Step(step) => stepped = self.declared.step.replace(step) != Some(step),
            Message::Total(total) => self.declared.total = Some(total),
            Message::Metric(name, value) => self.metrics.record(&name, value, None),
            Message::QuietStart => {
                self.declared.quiet_sections = self.declared.quiet_sections.saturating_add(1);
            }
            Message::QuietEnd => {
                self.declared.quiet_sections = self.declared.quiet_sections.saturating_sub(1);
            }
            Message::CanSave => self.declared.can_save = true,
            Message::Unfinished(checkpoint) => self.saves.unfinished = Some(checkpoint),
            Message::Answer(_) => {}
        }
        if stepped {
            self.last_step = Some(now);
            self.failures.note_step(now);
        }
        self.note_quiet(now);
        self.note_progress(now);
    }

    /// Returns whether the process has made a step.
    fn record_beat(&mut self, now: Time, pid: Pid, beat: Beat) -> bool {
        self.has_hook = true;
        self.variables_made = self.variables_made.or(beat.made_variables.then_some(now));
        if self.processes.len() >= MAX_PROCESSES && !self.processes.contains_key(&pid) {
            return false;
        }
        self.family.entry(pid);
        let tracked = self.processes.entry(pid).or_default();
        for (name, value) in &beat.metrics {
            if tracked.beat.metrics.get(name).map(|it| it.to_bits()) != Some(value.to_bits()) {
                self.metrics.record(name, *value, beat.rank);
            }
        }
        if tracked.beat.world.is_none() && beat.world.is_some() {
            self.ranks_gone.clear();
        }
        self.world_size = beat.world.map(|it| it.size).or(self.world_size);
        self.books.has_restored |= beat.restoring;
        let is_new = !tracked.has_stepped;
        let stepped = tracked.record(now, beat);
        if stepped {
            self.books.has_restarted |= is_new && self.has_lost_trainers();
            self.trainers_exit = None;
            self.metrics.bad_loss = self.processes.values().find_map(|it| it.beat.bad_loss);
        }
        self.saves.update(self.processes.values().map(|it| &it.beat));
        stepped
    }

    fn record_failure(&mut self, now: Time, failed: Failed) {
        let has_trained = self.processes.get(&failed.pid).is_some_and(TrackedProcess::has_trained);
        if let Some(ending) = self.ending(now, failed.pid) {
            ending.code = failed.failure.exit_code;
            ending.has_raised |= failed.failure.exception.is_some();
        }
        self.failures.record(now, failed, has_trained);
    }

    fn ending(&mut self, since: Time, pid: Pid) -> Option<&mut Ending> {
        Some(self.family.entry(pid)?.ending.get_or_insert(Ending { since, ..Ending::default() }))
    }

    /// Trainers have died, and no step has come since. A launcher may yet start others.
    fn has_lost_trainers(&self) -> bool {
        self.trainers_exit.is_some_and(|it| it.code != Some(0))
    }

    pub fn is_trainer(&self, pid: Pid) -> bool {
        self.processes.get(&pid).is_some_and(TrackedProcess::is_trainer)
    }

    /// Takes in the program's processes as they are now. Returns those that have gone.
    pub fn examine(
        &mut self,
        now: Time,
        processes: &[Process],
        open_files: impl Fn(Pid) -> Vec<OpenFile>,
    ) -> Vec<Pid> {
        self.note_quiet(now);
        self.last_examined = now;
        let living = || processes.iter().filter(|process| !process.is_zombie);
        let is_waiting = |pid| self.processes.get(&pid).is_some_and(|it| it.beat.in_collective);
        let gone = self.family.examine(now, living(), open_files, is_waiting);
        gone.iter().for_each(|(&pid, relative)| self.note_exit(now, pid, relative));
        self.failures.note_living(now, |pid| self.family.get(pid).is_some());
        self.processes.retain(|&pid, tracked| {
            living().find(|it| it.pid == pid).is_some_and(|it| tracked.examine(now, it))
        });
        let busy = self.family.iter().map(|(_, it)| it.last_busy);
        self.last_busy = busy.fold(self.last_busy, Time::max);
        self.stopped_since =
            living().any(|it| it.is_stopped).then(|| self.stopped_since.unwrap_or(now));
        let is_idle = |pid| self.processes.get(&pid).is_some_and(|it| it.beat.idle_handler);
        self.handles_sigterm =
            living().any(|it| !it.is_shell && it.handles(Signal::TERMINATE) && !is_idle(it.pid));
        self.credit_helpers();
        let writers = self.participants().filter_map(|(pid, _)| self.family.get(pid));
        if writers.map(|it| it.writes.last).max() == Some(Some(now)) {
            self.books.record_write();
        }
        self.books.pass(now, self.present_use(now));
        gone.into_keys().collect()
    }

    fn note_exit(&mut self, time: Time, pid: Pid, relative: &Relative) {
        let code = relative.ending.as_ref().and_then(|it| it.code);
        if relative.has_hook {
            self.last_exit = Some(Exit { time, code });
        }
        let world = self.processes.get(&pid).and_then(|it| it.beat.world);
        if let Some(world) = world.filter(|_| code == Some(0)) {
            self.ranks_gone.insert(world.rank, time);
        }
        if self.processes.get(&pid).is_some_and(TrackedProcess::has_trained) {
            // One rank's failure is not undone by another's success.
            let earlier = self.trainers_exit.map(|it| it.code).filter(|&it| it != Some(0));
            self.trainers_exit = Some(Exit { time, code: earlier.unwrap_or(code) });
        }
    }

    fn note_quiet(&mut self, now: Time) {
        if self.is_quiet() {
            if self.quiet_began.is_none() || self.last_step > Some(self.last_quiet) {
                self.quiet_began = Some(now);
            }
            self.last_quiet = now;
        }
    }

    fn note_progress(&mut self, now: Time) {
        let leader = self.leader().filter(|it| it.has_stepped);
        let declared_step = self.declared.step.map(|step| (true, step));
        let Some((is_global, step)) = declared_step.or(leader.map(TrackedProcess::step)) else {
            return;
        };
        let total = self.declared.total.or(leader.and_then(|it| it.beat.total));
        let (own_steps, present_use) =
            (leader.map_or(1, |it| it.beat.steps), self.present_use(now));
        self.books.pass(now, present_use);
        self.books.record_step(now, is_global, step, own_steps);
        self.books.record_saving(present_use <= Use::SavingAside);
        if self.progress.as_ref().is_some_and(|before| before.is_global != is_global) {
            self.pace = Pace::default();
        }
        self.pace.record(now, step);
        self.progress = Some(Progress { step, is_global, total, ..Progress::default() });
    }
}

/// A program has many sessions and processes. The weightiest outcome speaks for them all.
fn weight(outcome: &Filters) -> u8 {
    match outcome {
        Filters::Applied => 4,
        Filters::Unsupported => 3,
        Filters::UsersOwn => 2,
        Filters::NotNeeded => 1,
        Filters::HookNotLoaded | Filters::Unknown => 0,
    }
}
