//! What the agents have said. It comes from inside users' pods, so it is bounded and never trusted
//! with more than that pod's own job.

use std::net::SocketAddr;

use jiff::{SignedDuration, Timestamp};
use muster_api::{Replica, Stored};
use muster_protocol::{Heartbeat, Progress};

use super::{Observed, PodView};
use crate::text;

/// An older heartbeat no longer says how things stand.
const FRESH: SignedDuration = SignedDuration::from_secs(45);
const MAX_METRICS: usize = 8;
const MAX_METRIC_NAME_LEN: usize = 63;

/// An agent to ask for its heartbeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeartbeatTarget {
    pub replica: Replica,
    pub pod_uid: String,
    pub address: SocketAddr,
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
        let target = |pod: &PodView| {
            let address = pod.agent_address(job)?;
            Some(HeartbeatTarget { replica: pod.replica, pod_uid: pod.uid.clone(), address })
        };
        Some(self.pods().filter(|pod| pod.is_running()).filter_map(target).collect())
    }

    pub fn record_heartbeat(
        &mut self,
        from: HeartbeatTarget,
        answer: HeartbeatReply,
        now: Timestamp,
    ) {
        let HeartbeatTarget { replica, pod_uid, .. } = from;
        let known = self.heartbeats.remove(&replica).filter(|known| known.pod_uid == pod_uid);
        let (last, silent_since) = known.map(|it| (it.last, it.silent_since)).unwrap_or_default();
        let heartbeats = match answer {
            HeartbeatReply::Heartbeat(mut heartbeat) if heartbeat.pod_uid == pod_uid => {
                trim(&mut heartbeat);
                let last = Some(LastHeartbeat { heartbeat, time: now });
                Heartbeats { pod_uid, last, silent_since: None, refuses: false }
            }
            other => {
                let refuses = matches!(other, HeartbeatReply::Refused);
                Heartbeats { pod_uid, last, silent_since: silent_since.or(Some(now)), refuses }
            }
        };
        self.heartbeats.insert(replica, heartbeats);
    }

    pub(crate) fn heartbeats(&self, pod: &PodView) -> Option<&Heartbeats> {
        self.heartbeats.get(&pod.replica).filter(|heartbeats| heartbeats.pod_uid == pod.uid)
    }
}

/// Leaves it small enough to keep for each of thousands of pods, and its text fit for status.
fn trim(Heartbeat { detail, progress, missing_variables, stall, .. }: &mut Heartbeat) {
    *detail = None;
    if let Some(missing) = missing_variables {
        missing.names = text::quote(&missing.names);
    }
    if let Some(stall) = stall {
        stall.detail = stall.detail.as_deref().map(text::quote);
    }
    *progress = progress.take().map(trim_progress);
}

pub(crate) fn trim_progress(progress: Progress) -> Progress {
    let metrics = progress.all_metrics().filter(|(name, _)| name.len() <= MAX_METRIC_NAME_LEN);
    let metrics: Vec<_> =
        metrics.take(MAX_METRICS).map(|(name, value)| (text::quote(name), value)).collect();
    progress.with_metrics(metrics)
}
