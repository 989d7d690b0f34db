//! How long each replica may run on once the job's work is done.

use jiff::{SignedDuration, Timestamp};
use muster_api::{Replica, Role};

use crate::{observed::PodView, scheduling::kueue, snapshot::Snapshot};

/// A replica that was at work after the chief has this long to show more work. A file that is only
/// ever appended to shows it about every 35 s, when its page has been written back.
const AFTER_WORK: SignedDuration = SignedDuration::from_secs(40);
/// An agent looks at its program this often, so work that it dates earlier may precede the chief's end.
const AGENTS_LOOK: SignedDuration = SignedDuration::from_secs(7);
/// By when a new operator has asked every agent.
const FIRST_HEARTBEATS: SignedDuration = SignedDuration::from_secs(10);

pub(crate) fn is_open(job: &Snapshot, replica: Replica) -> bool {
    end(job, replica).is_some()
}

pub(crate) fn is_open_for(job: &Snapshot, role: Role) -> bool {
    job.spec.replicas_of(role).any(|replica| is_open(job, replica))
}

/// `None` if the replica has no grace, or it is over.
pub(super) fn end(job: &Snapshot, replica: Replica) -> Option<Timestamp> {
    let role = job.spec.roles.get(&replica.role).filter(|it| !it.finish_grace.is_zero())?;
    let began = began(job);
    let plain = began + role.finish_grace;
    let end = extension(job, replica).map_or(plain, |it| it.max(plain));
    let end = end.min(began + role.max_finish_grace);
    let is_open = !job.attempt().is_done(replica)
        && (replica.role == Role::Evaluator || !job.attempt().is_replacing(replica))
        && interruption(job).is_none()
        && !job.is_past(end);
    is_open.then_some(end)
}

/// When the workers' grace would end, were none of them at work.
pub(super) fn plain_end_for_workers(job: &Snapshot) -> Option<Timestamp> {
    Some(began(job) + job.spec.roles.get(&Role::Worker)?.finish_grace)
}

/// What ends every grace early, if anything.
pub(super) fn interruption(job: &Snapshot) -> Option<&'static str> {
    if job.spec.suspend {
        Some("suspend")
    } else if job.status.stopping.is_some() {
        Some("the end of the attempt")
    } else if kueue::eviction(job).is_some() {
        Some("Kueue")
    } else {
        job.deadline().is_some_and(|it| job.is_past(it)).then_some("activeDeadlineSeconds")
    }
}

fn began(job: &Snapshot) -> Timestamp {
    job.status.finishing_time.unwrap_or(job.now)
}

/// Until when a replica may be taken to be at work.
fn extension(job: &Snapshot, replica: Replica) -> Option<Timestamp> {
    let is_left = |pod: &&PodView| pod.is_running() && pod.termination.is_none() && !pod.stopped;
    let pod = job.pod(replica).filter(is_left).filter(|it| job.spec.agent && it.ip.is_some())?;
    let Some(heartbeats) = job.observed.heartbeats(pod) else {
        return Some(job.observed.status_stored.unwrap_or(job.now) + FIRST_HEARTBEATS);
    };
    let last = heartbeats.last.as_ref()?;
    let last_work = last.ago(last.heartbeat.seconds_since_work?);
    (last_work > began(job) + AGENTS_LOOK).then(|| last_work + AFTER_WORK)
}
