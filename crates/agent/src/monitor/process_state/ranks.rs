//! How each process stands, judged apart from its neighbours in the pod.

use std::time::Duration;

use muster_protocol::{Activity, Doing, Load, RankState};
use nix::unistd::Pid;

use super::ledger::Use;
use super::motion::LONG_CALL;
use super::{MAX_LOOK_INTERVAL, ProcessState, SILENCE, TrackedProcess};
use crate::system::clock::{Time, whole_seconds};

/// Setting up takes a few collectives. So many, with no optimizer, are a loop.
const LOOP_COLLECTIVES: u64 = 10;
/// A process that only looked whether a framework is installed never finishes importing it.
const MAX_IMPORT: Duration = Duration::from_secs(600);
/// Spreading a large model over the ranks takes many collectives too, before its optimizer is made.
const MAX_SHARDING: Duration = Duration::from_secs(600);
/// Once the start is old, shorter activities would only make the job's message flicker.
const LASTING: Duration = Duration::from_secs(10);

impl ProcessState {
    /// Those that train or are about to. A launcher and a data loader are not.
    pub fn participants(&self) -> impl Iterator<Item = (Pid, &TrackedProcess)> {
        let has_ranks = self.processes.values().any(|it| it.beat.world.is_some());
        let processes = self.processes.iter().map(|(&pid, tracked)| (pid, tracked));
        processes.filter(move |(_, it)| match has_ranks {
            true => it.beat.world.is_some(),
            false => it.takes_part() || it.beat.quiet,
        })
    }

    pub(super) fn rank_states(&self, now: Time) -> Vec<RankState> {
        let living = self.participants().filter(|&(pid, _)| !self.has_failed(pid));
        let gone = self.ranks_gone.iter().map(|(&rank, &since)| RankState {
            ranks: vec![rank],
            doing: Doing::Left,
            seconds: whole_seconds(now - since),
            idle_seconds: whole_seconds(now - since),
            ..RankState::default()
        });
        let mut states: Vec<_> =
            living.map(|(pid, tracked)| self.rank_state(now, pid, tracked)).chain(gone).collect();
        states.sort_by(|one, other| one.ranks.cmp(&other.ranks));
        let mut merged = Vec::<RankState>::new();
        for state in states {
            match merged.iter_mut().find(|it| stand_alike(it, &state)) {
                Some(alike) => {
                    alike.ranks.extend(state.ranks);
                    alike.seconds = alike.seconds.min(state.seconds);
                    alike.idle_seconds = alike.idle_seconds.min(state.idle_seconds);
                }
                None => merged.push(state),
            }
        }
        merged.sort_by_key(|it| (it.doing == Doing::Collective, it.ranks.len()));
        merged.truncate(RankState::MAX);
        merged
    }

    pub fn rank_state(&self, now: Time, pid: Pid, tracked: &TrackedProcess) -> RankState {
        let (motion, doing) = (&tracked.motion, self.doing(now, pid, tracked));
        let seen =
            if is_silent(now, tracked) { motion.dumped.as_ref() } else { Some(&motion.seen) };
        let seconds = match doing {
            Doing::Collective | Doing::NativeCall => motion.in_call(now),
            _ => now - motion.moved,
        };
        let is_moving = seconds < LONG_CALL;
        RankState {
            ranks: tracked.beat.world.map(|it| it.rank).into_iter().collect(),
            doing: if is_moving && doing >= Doing::LoadingData { Doing::Working } else { doing },
            place: seen.filter(|_| doing != Doing::Left).and_then(|it| it.place.clone()),
            seconds: whole_seconds(seconds),
            idle_seconds: whole_seconds(
                self.last_examined.saturating_sub(self.last_effort(pid, tracked, true)),
            ),
            longest_seconds: doing.is_storage().then(|| whole_seconds(motion.longest_storage)),
            counts: seen.filter(|_| !is_moving).map(|it| it.counts.clone()).unwrap_or_default(),
        }
    }

    pub fn doing(&self, now: Time, pid: Pid, tracked: &TrackedProcess) -> Doing {
        let TrackedProcess { beat, motion, .. } = tracked;
        let is_long = motion.in_call(now) >= LONG_CALL;
        let seen = match is_silent(now, tracked) {
            true => motion.dumped.as_ref().map_or(Doing::NativeCall, |it| it.doing),
            false => motion.seen.doing,
        };
        match seen {
            _ if tracked.is_stopped => Doing::Stopped,
            _ if self.phase_of(pid, tracked) == Activity::Exiting => Doing::Left,
            _ if beat.marked || self.declared.quiet_sections > 0 => Doing::Quiet,
            _ if motion.is_flushing => Doing::Flushing,
            // Ranks that save together wait for each other too.
            Doing::Collective if is_long && !motion.seen.counts.is_empty() => Doing::Collective,
            _ if beat.saving => Doing::Saving,
            _ if beat.restoring => Doing::Restoring,
            _ if beat.phase == Activity::Waiting => Doing::Rendezvous,
            Doing::Collective if !is_long => Doing::Working,
            Doing::Working if is_long => Doing::NativeCall,
            seen => seen,
        }
    }

    /// When the process or a helper of its own last worked. Its CPU use may be a wait that spins.
    pub fn last_effort(&self, pid: Pid, tracked: &TrackedProcess, counts_cpu: bool) -> Time {
        let own = self
            .family
            .get(pid)
            .map(|it| if counts_cpu { it.last_io.max(it.last_busy) } else { it.last_io });
        let upload = self.uploads.last().filter(|_| tracked.beat.saving);
        let download = self.downloads.last().filter(|_| tracked.beat.restoring);
        own.into_iter().chain(upload).chain(download).fold(tracked.motion.last_sign(), Time::max)
    }

    /// A data loader's work is its rank's.
    pub(super) fn credit_helpers(&mut self) {
        for (pid, helper) in self.family.iter() {
            for ancestor in self.family.lineage(pid).skip(1) {
                if let Some(TrackedProcess { motion, .. }) = self.processes.get_mut(&ancestor.pid) {
                    motion.helpers_effort =
                        motion.helpers_effort.max(helper.last_io).max(helper.last_busy);
                }
            }
        }
    }

    /// The pod waits only if none of its ranks has anything to do.
    pub(super) fn present_use(&self, now: Time) -> Use {
        if self.has_lost_trainers() {
            return Use::Recovering;
        }
        let uses = self.participants().map(|(pid, tracked)| {
            let TrackedProcess { beat, motion, .. } = tracked;
            let is_in_a_call = motion.in_call(now) >= Duration::from_secs(1);
            let is_idle = || now - self.last_effort(pid, tracked, true) > MAX_LOOK_INTERVAL;
            match self.doing(now, pid, tracked) {
                _ if beat.saving && beat.saving_aside => Use::SavingAside,
                _ if beat.saving => Use::Saving,
                Doing::Stopped | Doing::Blocked | Doing::LoadingData => Use::Waiting,
                Doing::Working | Doing::Collective
                    if is_in_a_call
                        && motion.seen.doing == Doing::Collective
                        && beat.world.is_some() =>
                {
                    Use::Waiting
                }
                Doing::NativeCall | Doing::Collective if is_idle() => Use::Waiting,
                _ => Use::Working,
            }
        });
        let is_idle = || !self.is_quiet() && now - self.last_busy > MAX_LOOK_INTERVAL;
        uses.min().unwrap_or(if is_idle() { Use::Waiting } else { Use::Working })
    }

    fn has_failed(&self, pid: Pid) -> bool {
        self.family.ending(pid).is_some_and(|it| it.code != Some(0))
    }

    /// The lowest rank whose program has finished.
    pub fn rank_that_left(&self) -> Option<u32> {
        let is_over = |pid| self.family.ending(pid).is_some_and(|it| it.code == Some(0));
        let leaving = self.participants().filter(|&(pid, _)| is_over(pid));
        let leaving = leaving.filter_map(|(_, it)| Some(it.beat.world?.rank));
        leaving.chain(self.ranks_gone.keys().copied()).min()
    }

    pub(super) fn loads(&self) -> Vec<Load> {
        let load = |(_, it): (Pid, &TrackedProcess)| {
            Some(Load { rank: it.beat.world?.rank, percent: it.motion.load()? })
        };
        let mut loads: Vec<_> = self.participants().filter_map(load).collect();
        loads.sort_by_key(|it| std::cmp::Reverse(it.percent));
        loads.truncate(Load::MAX);
        loads
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.last_step.is_some() || self.processes.values().any(loops)
    }

    /// What keeps the program from its first step, or the first after a failure. `None` for one that will show none.
    pub(super) fn starting(&self, now: Time) -> Option<Doing> {
        if self.last_step.is_some() && !self.has_lost_trainers()
            || self.phase() == Activity::Serving
        {
            return None;
        }
        let imports = self.family.iter().filter(|(pid, _)| !self.processes.contains_key(pid));
        let imports = imports.filter_map(|(_, it)| it.importing).any(|it| now - it < MAX_IMPORT);
        let has_participants = self.participants().next().is_some();
        let processes =
            self.processes.iter().filter(|(_, it)| it.takes_part() || !has_participants);
        let doings = processes.filter_map(|(&pid, tracked)| {
            let lasted = now - tracked.motion.doing_since;
            match self.doing(now, pid, tracked) {
                doing @ (Doing::Rendezvous | Doing::Restoring | Doing::Quiet) => Some(doing),
                doing @ (Doing::Importing | Doing::LoadingData | Doing::Compiling)
                    if lasted >= LASTING.min(now / 20) =>
                {
                    Some(doing)
                }
                Doing::Left => None,
                _ if loops(tracked) && (tracked.beat.has_compiled || now >= MAX_SHARDING) => None,
                _ => Some(Doing::Working),
            }
        });
        doings.chain(imports.then_some(Doing::Importing)).min()
    }
}

fn loops(TrackedProcess { beat, motion, .. }: &TrackedProcess) -> bool {
    let has_collectives = motion.seen.counts.iter().any(|it| it.1 >= LOOP_COLLECTIVES);
    !beat.expects_steps && (beat.has_compiled || has_collectives)
}

/// The hook can't run while some native call holds Python's lock.
fn is_silent(now: Time, tracked: &TrackedProcess) -> bool {
    now - tracked.last_beat >= SILENCE
}

fn stand_alike(one: &RankState, other: &RankState) -> bool {
    let is_moving = |it: &RankState| it.seconds < RankState::LONG_SECONDS;
    (one.doing, &one.counts, is_moving(one)) == (other.doing, &other.counts, is_moving(other))
        && (is_moving(one) || one.place == other.place)
}
