//! Who is waiting for whom. On a GPU a rank that waits spins, so CPU use says only whether the
//! rank that is waited for is at work.

use std::collections::HashMap;

use muster_protocol::{Doing, RankState};

use super::{
    words,
    world::{Member, World},
};
use crate::{snapshot::Snapshot, text};

/// A shorter wait is not worth a word, nor is one of fewer than [`MIN_STEPS`] usual steps.
const MIN_SECONDS: u32 = 60;
const MIN_STEPS: u32 = 10;

pub(crate) struct Hang<'a> {
    /// Never empty.
    pub waiting: Vec<Member<'a>>,
    /// The likeliest first. Empty if every rank waits in the same place.
    pub awaited: Vec<Member<'a>>,
    /// Those that neither wait nor have finished. Any of them may be what holds the rest up.
    absent: Vec<Member<'a>>,
    pub seconds: u32,
    suspicion: Suspicion,
    is_whole: bool,
    is_under_way: bool,
    step_seconds: u32,
}

/// From the most to the least likely to be what the others wait for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Suspicion {
    /// It is in no call that could be a collective.
    Elsewhere,
    BehindInNativeCall,
    /// Sends and receives are counted too, and a rank may poll for a collective.
    ElsewhereButAhead,
    BehindInCollective,
    InNativeCall,
    /// It waits like the others, so only its place can set it apart.
    Waiting,
}

impl<'a> Hang<'a> {
    /// The longest wait in the job, however short.
    pub fn of(job: &Snapshot<'a>) -> Option<Self> {
        World::all(job).iter().filter_map(Self::in_world).max_by_key(|it| it.seconds)
    }

    pub(super) fn in_world(world: &World<'a>) -> Option<Self> {
        if !world.members.iter().any(waits) {
            return None;
        }
        let suspicion = world.members.iter().map(Suspicion::of).min()?;
        let is_suspect = |it: &Member| Suspicion::of(it) == suspicion;
        let (mut awaited, mut waiting): (Vec<_>, Vec<_>) = match suspicion {
            Suspicion::Waiting => odd_ones_out(&world.members),
            _ => world.members.iter().copied().partition(is_suspect),
        };
        if suspicion != Suspicion::Waiting {
            awaited.sort_by_key(|it| (!it.is_behind, it.state.doing == Doing::Working));
        }
        waiting.retain(|it| waits(it) || it.state.doing == Doing::NativeCall);
        let seconds = waiting.iter().filter(|it| waits(it)).map(|it| it.state.seconds).max()?;
        let has_peers = world.members.iter().map(|it| it.ranks.len().max(1)).sum::<usize>() > 1;
        let (is_whole, &World { is_under_way, step_seconds, .. }) = (world.is_whole(), world);
        // The suspects may themselves be waiting, for a rank that is not seen.
        if is_whole && suspicion >= Suspicion::ElsewhereButAhead && !world.has_every_rank() {
            return None;
        }
        let is_absent = |it: &&Member| {
            !it.is_ahead && !matches!(it.state.doing, Doing::Collective | Doing::Left)
        };
        let absent = world.members.iter().filter(is_absent).copied().collect();
        // In JAX and TensorFlow, ranks that are all in one call may be filling a shuffle buffer.
        let is_known = !awaited.is_empty() || !is_whole || waiting.iter().all(has_counts);
        let hang = Self {
            waiting,
            awaited,
            absent,
            seconds,
            suspicion,
            is_whole,
            is_under_way,
            step_seconds,
        };
        (is_known && (has_peers || !is_whole)).then_some(hang)
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn timeout(&self, job: &Snapshot) -> u32 {
        let watchdog = job.spec.watchdog;
        if self.is_under_way { watchdog.step_timeout } else { watchdog.first_step_timeout }
    }

    /// Whether it has lasted long enough to be the job's message.
    pub fn is_notable(&self, job: &Snapshot) -> bool {
        self.is_whole && self.seconds >= notable_seconds(job, self.step_seconds)
    }

    /// Whether it is a stall: the wait is too long, and nobody is at work on ending it.
    pub fn is_overdue(&self, job: &Snapshot) -> bool {
        let timeout = self.timeout(job);
        let is_idle = |it: &Member| self.is_idle(job, it);
        let spins = |it: &Member| it.state.doing == Doing::Collective && has_counts(it);
        let is_stuck = |it: &Member| spins(it) && it.state.seconds >= timeout || is_idle(it);
        let has_waited = timeout > 0 && self.seconds >= timeout;
        let is_hung = match self.suspicion {
            Suspicion::Waiting => {
                has_waited && self.awaited.iter().chain(&self.waiting).all(is_stuck)
            }
            // It spins too if it waits for a GPU that has hung.
            Suspicion::BehindInCollective => has_waited && self.awaited.iter().all(is_stuck),
            // What looks like a wait for a rank that has finished may be a last long computation.
            _ if self.awaited.iter().all(|it| it.state.doing == Doing::Left) => {
                has_waited && self.waiting.iter().any(|it| has_counts(it) || is_idle(it))
            }
            _ => self.awaited.iter().all(is_idle),
        };
        self.is_whole && is_hung && !self.is_explained(job)
    }

    /// Whether some rank is at work, or in a section that the script has marked.
    pub fn is_explained(&self, job: &Snapshot) -> bool {
        self.absent.iter().any(|it| !self.is_idle(job, it))
            || self.waiting.iter().chain(&self.awaited).any(|it| it.state.doing == Doing::Quiet)
    }

    fn is_idle(&self, job: &Snapshot, member: &Member) -> bool {
        let patience = member.state.patience(self.timeout(job), job.spec.watchdog.step_timeout);
        patience.is_some_and(|limit| self.seconds.min(member.state.idle_seconds) >= limit)
    }

    /// "Ranks 0-6 have waited 70s for rank 7 (worker-1, on node-b), which is in ..."
    pub fn describe(&self) -> String {
        let ranks = || self.waiting.iter().flat_map(|it| it.ranks).copied();
        let have = if ranks().nth(1).is_some() { "have" } else { "has" };
        let waited =
            format!("{} {have} waited {}", text::ranks(ranks()), text::duration(self.seconds));
        let place = self.waiting.iter().find_map(|it| it.state.place.as_ref());
        let place = place.map(|it| format!(" {it}")).unwrap_or_default();
        let sentence = match words::members(&self.awaited) {
            None => format!(
                "{waited} in a collective{place}, and no rank is missing. Check the network and the GPUs."
            ),
            Some(awaited) if self.suspicion == Suspicion::Waiting => {
                format!("{waited}{place} for {awaited}. Every rank must make the same collectives.")
            }
            Some(awaited) => format!("{waited} for {awaited}."),
        };
        text::capitalized(&sentence)
    }
}

/// How long steps must have paused for the job's message to say so.
pub(crate) fn notable_seconds(job: &Snapshot, step_seconds: u32) -> u32 {
    let usual = MIN_SECONDS.max(step_seconds.saturating_mul(MIN_STEPS));
    Some(job.spec.watchdog.step_timeout).filter(|&it| it > 0).map_or(usual, |it| it.min(usual))
}

impl Suspicion {
    fn of(member: &Member) -> Self {
        let is_last = member.is_behind && !member.is_ahead;
        match member.state.doing {
            // One that holds Python's lock can't give its counts.
            Doing::NativeCall if is_last || !has_counts(member) => Self::BehindInNativeCall,
            Doing::Collective if is_last => Self::BehindInCollective,
            Doing::NativeCall if !member.is_ahead => Self::InNativeCall,
            Doing::NativeCall | Doing::Collective => Self::Waiting,
            _ if member.is_ahead => Self::ElsewhereButAhead,
            _ => Self::Elsewhere,
        }
    }
}

fn waits(member: &Member) -> bool {
    member.state.seconds >= RankState::LONG_SECONDS
        && (member.is_ahead || member.state.doing == Doing::Collective)
}

fn has_counts(member: &Member) -> bool {
    !member.state.counts.is_empty()
}

/// Parts ranks that all seem to wait: those in some other call than most, and then the rest.
fn odd_ones_out<'a>(members: &[Member<'a>]) -> (Vec<Member<'a>>, Vec<Member<'a>>) {
    let call = |it: &Member<'a>| (it.state.doing == Doing::Collective, it.state.place.as_deref());
    let mut sizes = HashMap::<_, usize>::new();
    members.iter().for_each(|it| *sizes.entry(call(it)).or_default() += it.ranks.len());
    let size = |it: &Member<'a>| sizes.get(&call(it)).copied();
    // The last of equals is the greatest, and a tie goes to the lowest rank.
    let usual = members.iter().rev().max_by_key(|it| (waits(it), size(it))).map(call);
    // Ranks that are each behind in one group and ahead in another wait for each other.
    let is_odd = |it: &Member<'a>| Some(call(it)) != usual || it.is_behind;
    let (mut odd, rest): (Vec<_>, Vec<_>) = members.iter().copied().partition(is_odd);
    odd.sort_by_key(|it| (size(it), !it.is_behind));
    match rest.is_empty() {
        true => odd.into_iter().partition(|it| Some(call(it)) != usual),
        false => (odd, rest),
    }
}
