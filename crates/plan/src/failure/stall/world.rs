//! The ranks that wait for each other, as their agents last saw them.

use std::collections::HashMap;

use muster_protocol::{Doing, Heartbeat, RankState};

use crate::{observed::PodView, snapshot::Snapshot};

pub(crate) struct World<'a> {
    pub members: Vec<Member<'a>>,
    has_every_pod: bool,
    /// How many ranks it has, by their own account, and how many of them are seen.
    size: usize,
    ranks_seen: usize,
    pub is_under_way: bool,
    /// The usual time between two steps.
    pub step_seconds: u32,
}

/// Ranks of one pod that stand alike.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub pod: &'a PodView,
    pub ranks: &'a [u32],
    pub state: &'a RankState,
    /// In some group it has begun a collective that another rank has not, or the other way round.
    pub is_ahead: bool,
    pub is_behind: bool,
}

static FINISHED: RankState = RankState {
    ranks: Vec::new(),
    doing: Doing::Left,
    place: None,
    seconds: u32::MAX,
    idle_seconds: u32::MAX,
    longest_seconds: None,
    counts: Vec::new(),
};

impl<'a> World<'a> {
    /// One for the job, or one for each pod that holds a whole group by itself.
    pub fn all(job: &Snapshot<'a>) -> Vec<Self> {
        let (mut worlds, mut shared) = (Vec::new(), Self::empty());
        for replica in job.spec.replicas().filter(|it| it.role.trains()) {
            let Some(pod) = job.last_pod(replica) else {
                shared.has_every_pod = false;
                continue;
            };
            let last = job.observed.heartbeats(pod).and_then(|it| it.last.as_ref());
            let fresh = job.heartbeat(pod).map(|it| &*it.heartbeat);
            match fresh.or(last.map(|it| &*it.heartbeat).filter(|_| pod.has_succeeded())) {
                Some(heartbeat) if is_alone(heartbeat) => {
                    let is_live = pod.is_running() && !heartbeat.lame;
                    worlds.extend(is_live.then(|| Self::empty().with(pod, heartbeat)));
                }
                heartbeat if pod.has_succeeded() => {
                    let ranks = heartbeat.and_then(|it| it.ranks.first());
                    shared.members.push(Member::new(pod, ranks.unwrap_or(&FINISHED), &FINISHED));
                }
                Some(heartbeat) => shared = shared.with(pod, heartbeat),
                None => shared.has_every_pod = false,
            }
        }
        worlds.push(shared);
        worlds.iter_mut().for_each(Self::compare_counts);
        worlds
    }

    fn empty() -> Self {
        Self {
            members: Vec::new(),
            has_every_pod: true,
            size: 0,
            ranks_seen: 0,
            is_under_way: false,
            step_seconds: 0,
        }
    }

    fn with(mut self, pod: &'a PodView, heartbeat: &'a Heartbeat) -> Self {
        let joined = heartbeat.ranks.iter().filter(|it| !it.ranks.is_empty());
        self.ranks_seen += joined.clone().map(|it| it.ranks.len()).sum::<usize>();
        self.size = self.size.max(heartbeat.world_size.unwrap_or_default() as usize);
        self.members.extend(joined.map(|state| Member::new(pod, state, state)));
        self.is_under_way |= heartbeat.is_under_way;
        self.step_seconds = self.step_seconds.max(heartbeat.ledger.map_or(0, |it| it.step_seconds));
        self
    }

    /// A pod without the hook answers, and shows no ranks.
    pub fn has_every_rank(&self) -> bool {
        self.ranks_seen >= self.size.max(1)
    }

    /// Otherwise the rank that is missing may be in a pod that hasn't been heard from. An elastic
    /// job has all of its ranks without all of its pods.
    pub fn is_whole(&self) -> bool {
        self.has_every_pod || self.has_every_rank()
    }

    fn compare_counts(&mut self) {
        let mut ranges = HashMap::new();
        for &(group, count) in self.members.iter().flat_map(|it| &it.state.counts) {
            let (lowest, highest) = ranges.entry(group).or_insert((count, count));
            (*lowest, *highest) = (count.min(*lowest), count.max(*highest));
        }
        for member in &mut self.members {
            for (group, count) in &member.state.counts {
                let Some((lowest, highest)) = ranges.get(group) else { continue };
                member.is_ahead |= count > lowest;
                member.is_behind |= count < highest;
            }
        }
    }

    /// Whether some rank makes no steps and is not idle, so that the others may be waiting for it.
    pub fn has_rank_at_work(&self, timeout: u32, step_timeout: u32) -> bool {
        self.members.iter().map(|it| it.state).any(|state| {
            let patience = state.patience(timeout, step_timeout);
            let is_in_time = patience.is_none_or(|it| state.idle_seconds < it);
            is_in_time && state.doing != Doing::Left && state.seconds >= timeout / 2
        })
    }
}

fn is_alone(heartbeat: &Heartbeat) -> bool {
    let ranks: usize = heartbeat.ranks.iter().map(|it| it.ranks.len()).sum();
    heartbeat.world_size.is_some_and(|size| ranks >= size as usize)
}

impl<'a> Member<'a> {
    fn new(pod: &'a PodView, named: &'a RankState, state: &'a RankState) -> Self {
        Self { pod, ranks: &named.ranks, state, is_ahead: false, is_behind: false }
    }
}
