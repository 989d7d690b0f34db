//! What the agents have said. It comes from inside users' pods, so it is bounded and never trusted
//! with more than that pod's own job.

use std::net::SocketAddr;

use jiff::{SignedDuration, Timestamp};
use muster_api::{Replica, Stored};
use muster_protocol::{Heartbeat, Load, Progress, RankState};

use super::{Observed, PodView, Termination, arrival};
use crate::text;

/// An older heartbeat no longer says how things stand.
const FRESH: SignedDuration = SignedDuration::from_secs(45);
/// Between two questions to an agent that has yet to show that it was halted.
const WHILE_HALTING: SignedDuration = SignedDuration::from_secs(1);
const MAX_METRICS: usize = 8;
const MAX_METRIC_NAME_LEN: usize = 63;
const MAX_PLACE_LEN: usize = 160;

/// An agent to ask for its heartbeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeartbeatTarget {
    pub replica: Replica,
    pub pod_uid: String,
    pub address: SocketAddr,
    /// Of the pod's latest orders.
    pub orders_serial: u32,
    /// The attempt whose end is to be heard of at once.
    pub awaits_exit: Option<u32>,
    /// So is its first step, since only an attempt that has made one keeps its pods.
    pub awaits_step: bool,
    /// When to ask it, if a start or a restart can't wait for the next round.
    pub due: Option<Timestamp>,
}

#[derive(Clone, Debug)]
pub enum HeartbeatReply {
    Heartbeat(Box<Heartbeat>),
    /// The pod can be reached, and nothing listens on the port.
    Refused,
    /// No answer in time, or not a heartbeat.
    None,
}

/// What one pod has answered.
#[derive(Clone, Debug)]
pub(crate) struct Heartbeats {
    pod_uid: String,
    pub last: Option<LastHeartbeat>,
    /// Since when every try has failed.
    pub silent_since: Option<Timestamp>,
    pub refuses: bool,
    asked: Timestamp,
}

#[derive(Clone, Debug)]
pub(crate) struct LastHeartbeat {
    pub heartbeat: Box<Heartbeat>,
    pub time: Timestamp,
}

impl LastHeartbeat {
    /// The moment that was `seconds` old when the heartbeat was made.
    pub fn ago(&self, seconds: u32) -> Timestamp {
        self.time - SignedDuration::from_secs(seconds.into())
    }
}

impl Heartbeats {
    pub fn fresh(&self, now: Timestamp) -> Option<&LastHeartbeat> {
        self.last.as_ref().filter(|latest| now.duration_since(latest.time) < FRESH)
    }

    pub fn silence(&self, now: Timestamp) -> SignedDuration {
        self.silent_since.map(|since| now.duration_since(since)).unwrap_or_default()
    }
}

impl Observed {
    /// Whom to ask for heartbeats now. `None` once there will never be anyone.
    pub fn heartbeat_targets(&self, stored: Option<&Stored>) -> Option<Vec<HeartbeatTarget>> {
        if stored.and_then(|it| it.status.as_ref()).is_some_and(|it| it.phase.is_final()) {
            return None;
        }
        let job = stored.and_then(|stored| stored.job.as_ref().ok());
        let Some(job) = job.filter(|job| job.agent) else { return Some(Vec::new()) };
        let is_judging =
            stored.and_then(|it| it.status.as_ref()).is_some_and(|it| it.stopping.is_none());
        let fault = self.pods().filter(|_| is_judging).filter_map(|pod| match &pod.termination {
            Some(Termination::Fault(cause)) => cause.heard,
            _ => None,
        });
        let fault = fault.min();
        let is_small = job.size() <= arrival::MAX_REPLICAS;
        let target = |pod: &PodView| {
            let due = match pod.has_agent_running() {
                true => self.due(pod, fault).filter(|_| pod.is_running()),
                false if is_small && !pod.orders.start => Some(self.arrival(pod)?.next_question()?),
                false => return None,
            };
            let has_begun = pod.is_running() && (pod.orders.start || job.size() == 1);
            Some(HeartbeatTarget {
                replica: pod.replica,
                pod_uid: pod.uid.clone(),
                address: pod.agent_address(job)?,
                orders_serial: pod.orders.serial,
                awaits_exit: pod.orders.attempt.filter(|_| has_begun),
                awaits_step: pod.replica == job.chief,
                due,
            })
        };
        Some(self.pods().filter_map(target).collect())
    }

    /// A fault is judged as soon as every peer has been asked how it fares.
    fn due(&self, pod: &PodView, fault: Option<Timestamp>) -> Option<Timestamp> {
        let known = self.heartbeats(pod);
        let asked = known.map(|it| it.asked);
        let Some(halt) = pod.orders.halt else { return fault.filter(|_| asked < fault) };
        let is_lame = known.and_then(|it| it.last.as_ref()).is_some_and(|it| it.heartbeat.lame);
        let since = asked.max(Timestamp::from_second(halt.time.saturating_add(1)).ok());
        Some(since.filter(|_| !is_lame && !pod.is_told_to_go())? + WHILE_HALTING)
    }

    pub fn record_heartbeat(
        &mut self,
        from: HeartbeatTarget,
        answer: HeartbeatReply,
        now: Timestamp,
    ) {
        let HeartbeatTarget { replica, pod_uid, .. } = from;
        // Its silence means nothing yet, and its answer only that it is there.
        let entry = self.pods.get_mut(&replica).filter(|it| it.pod.uid == pod_uid);
        if let Some(arrival) = entry.and_then(|it| it.arrival.as_mut()) {
            let is_its_own =
                matches!(answer, HeartbeatReply::Heartbeat(it) if it.pod_uid == pod_uid);
            return arrival.record(is_its_own, now);
        }
        let known = self.heartbeats.remove(&replica).filter(|known| known.pod_uid == pod_uid);
        let (mut last, silent_since) =
            known.map(|it| (it.last, it.silent_since)).unwrap_or_default();
        let (silent_since, refuses) = match answer {
            HeartbeatReply::Heartbeat(mut heartbeat) if heartbeat.pod_uid == pod_uid => {
                // Two replies may pass each other, and a program that has ended stays so.
                let stage = |it: &Heartbeat| (it.attempt, it.exit.is_some());
                if last.as_ref().is_none_or(|last| stage(&last.heartbeat) <= stage(&heartbeat)) {
                    trim(&mut heartbeat);
                    keep_ranks(&mut heartbeat, last.take());
                    last = Some(LastHeartbeat { heartbeat, time: now });
                }
                (None, false)
            }
            other => (silent_since.or(Some(now)), matches!(other, HeartbeatReply::Refused)),
        };
        let entry = self.pods.get_mut(&replica).filter(|it| it.pod.uid == pod_uid);
        if let Some((entry, last)) = entry.zip(last.as_ref()) {
            entry.pod.stand_by(last);
        }
        self.heartbeats
            .insert(replica, Heartbeats { pod_uid, last, silent_since, refuses, asked: now });
    }

    pub(crate) fn heartbeats(&self, pod: &PodView) -> Option<&Heartbeats> {
        self.heartbeats.get(&pod.replica).filter(|heartbeats| heartbeats.pod_uid == pod.uid)
    }
}

/// Leaves it small enough to keep for each of thousands of pods, and its text fit for status.
fn trim(heartbeat: &mut Heartbeat) {
    let Heartbeat { detail, progress, missing_variables, stall, ranks, loads, .. } = heartbeat;
    *detail = None;
    shorten(loads, Load::MAX);
    shorten(ranks, RankState::MAX);
    let mut room = RankState::MAX_RANKS;
    for RankState { ranks, place, counts, .. } in ranks {
        shorten(ranks, room);
        room -= ranks.len();
        shorten(counts, RankState::MAX_COUNTS);
        *place = place
            .as_deref()
            .map(|it| text::quote(it.split_at(it.floor_char_boundary(MAX_PLACE_LEN)).0));
    }
    if let Some(missing) = missing_variables {
        missing.names = text::quote(&missing.names);
    }
    if let Some(stall) = stall {
        stall.detail = stall.detail.as_deref().map(text::quote);
    }
    *progress = progress.take().map(trim_progress);
}

fn shorten<T>(list: &mut Vec<T>, length: usize) {
    list.truncate(length);
    list.shrink_to_fit();
}

/// Once a process has failed, what tells the cause is how the ranks stood before.
fn keep_ranks(heartbeat: &mut Heartbeat, before: Option<LastHeartbeat>) {
    let is_ending = heartbeat.failing || heartbeat.exit.is_some();
    if let Some(before) = before.filter(|it| is_ending && it.heartbeat.attempt == heartbeat.attempt)
    {
        let Heartbeat { ranks, world_size, is_under_way, .. } = *before.heartbeat;
        let has_waited = ranks.iter().any(|it| it.seconds >= RankState::LONG_SECONDS);
        // A helper's failure must not leave the ranks as they were for ever.
        if heartbeat.exit.is_some() || has_waited && heartbeat.seconds_since_step != Some(0) {
            (heartbeat.ranks, heartbeat.world_size, heartbeat.is_under_way) =
                (ranks, world_size, is_under_way);
        }
    }
}

pub(crate) fn trim_progress(progress: Progress) -> Progress {
    let metrics = progress.all_metrics().filter(|(name, _)| name.len() <= MAX_METRIC_NAME_LEN);
    let metrics: Vec<_> =
        metrics.take(MAX_METRICS).map(|(name, value)| (text::quote(name), value)).collect();
    progress.with_metrics(metrics)
}
