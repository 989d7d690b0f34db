//! What the agents have said. It comes from inside users' pods, so it is bounded and never trusted
//! with more than that pod's own job.

use std::net::SocketAddr;

use jiff::{SignedDuration, Timestamp};
use muster_api::{Replica, Stored};
use muster_protocol::{Heartbeat, Progress};

use crate::{Observed, PodView, text};

/// An older heartbeat no longer says how things stand.
const FRESH: SignedDuration = SignedDuration::from_secs(45);
const MOST_METRICS: usize = 8;
const LONGEST_METRIC_NAME: usize = 63;

/// An agent to ask for its heartbeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listener {
    pub replica: Replica,
    pub pod_uid: String,
    pub address: SocketAddr,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Heartbeat(Box<Heartbeat>),
    /// The pod can be reached, and nothing listens on the port.
    Refused,
    /// No answer in time, or not a heartbeat.
    None,
}

/// What has been heard from one pod.
#[derive(Clone, Debug)]
pub(crate) struct Hearing {
    pod_uid: String,
    pub last: Option<Heard>,
    /// Since when every try has failed.
    pub silent_since: Option<Timestamp>,
    pub refuses: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Heard {
    pub heartbeat: Box<Heartbeat>,
    pub time: Timestamp,
}

impl Heard {
    /// The moment that was `seconds` old when the heartbeat was made.
    pub fn ago(&self, seconds: u32) -> Timestamp {
        self.time - SignedDuration::from_secs(seconds.into())
    }
}

impl Hearing {
    pub fn fresh(&self, now: Timestamp) -> Option<&Heard> {
        self.last.as_ref().filter(|heard| now.duration_since(heard.time) < FRESH)
    }

    pub fn silence(&self, now: Timestamp) -> SignedDuration {
        self.silent_since.map(|since| now.duration_since(since)).unwrap_or_default()
    }
}

impl Observed {
    /// Whom to ask for heartbeats now. `None` once there will never be anyone.
    pub fn listeners(&self, stored: Option<&Stored>) -> Option<Vec<Listener>> {
        if stored.and_then(|it| it.status.as_ref()).is_some_and(|it| it.phase.is_final()) {
            return None;
        }
        let job = stored.and_then(|stored| stored.job.as_ref().ok());
        let Some(job) = job.filter(|job| job.agent) else { return Some(Vec::new()) };
        let listener = |pod: &PodView| {
            let address = pod.agent_address(job)?;
            Some(Listener { replica: pod.replica, pod_uid: pod.uid.clone(), address })
        };
        Some(self.pods().filter(|pod| pod.is_running()).filter_map(listener).collect())
    }

    pub fn hear(&mut self, from: Listener, answer: Answer, now: Timestamp) {
        let Listener { replica, pod_uid, .. } = from;
        let known = self.hearings.remove(&replica).filter(|known| known.pod_uid == pod_uid);
        let (last, silent_since) = known.map(|it| (it.last, it.silent_since)).unwrap_or_default();
        let hearing = match answer {
            Answer::Heartbeat(mut heartbeat) if heartbeat.pod_uid == pod_uid => {
                trim(&mut heartbeat);
                let last = Some(Heard { heartbeat, time: now });
                Hearing { pod_uid, last, silent_since: None, refuses: false }
            }
            other => {
                let refuses = matches!(other, Answer::Refused);
                Hearing { pod_uid, last, silent_since: silent_since.or(Some(now)), refuses }
            }
        };
        self.hearings.insert(replica, hearing);
    }

    pub(crate) fn hearing(&self, pod: &PodView) -> Option<&Hearing> {
        self.hearings.get(&pod.replica).filter(|hearing| hearing.pod_uid == pod.uid)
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
    let metrics = progress.all_metrics().filter(|(name, _)| name.len() <= LONGEST_METRIC_NAME);
    let metrics: Vec<_> =
        metrics.take(MOST_METRICS).map(|(name, value)| (text::quote(name), value)).collect();
    progress.with_metrics(metrics)
}
