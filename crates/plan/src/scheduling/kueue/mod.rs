//! Kueue: a job that names a queue has pods only while its Workload is admitted.
//!
//! ```text
//! create the Workload ─▶ admitted ─▶ attempts ─▶ Finished, once the pods have ended
//!        ▲                  ▲           │
//!        │                  └─ evicted ─┤  stop, then give the quota back
//!        └── deleted ◀── suspended, resized, or half started for too long
//! ```

mod placement;
mod status;
mod topology;
mod workload;

use muster_api::{Admission, Phase, StopCause, labels};

pub(crate) use self::{
    placement::{Placement, placement},
    workload::manifest,
};
use crate::{
    observed::{Observed, RelatedKind, Request, Subject, Verb, Workload},
    snapshot::Snapshot,
    text::{self, Reason},
};

enum QueueState<'a> {
    /// The job needs no Workload of its own.
    Free,
    /// The operator requires a queue, and the job names none.
    Unlabelled,
    /// There is no Workload for this queue, or none that is known yet.
    Absent(String),
    /// It no longer says what the job needs.
    Outdated(&'a Workload),
    Waiting(&'a Workload),
    Admitted(&'a Workload),
}

fn state<'a>(job: &Snapshot<'a>) -> QueueState<'a> {
    let workload = job.observed.workload();
    // An attempt keeps the terms that it began on, whatever becomes of labels and settings.
    if job.attempt().is_under_way() {
        return match (&job.status.admission, workload) {
            (None, None) => QueueState::Free,
            (None, Some(it)) => QueueState::Outdated(it),
            (Some(admission), None) => QueueState::Absent(admission.queue.clone()),
            (Some(_), Some(it)) if it.is_admitted() && was_used(job, it) => {
                QueueState::Admitted(it)
            }
            (Some(_), Some(it)) => QueueState::Waiting(it),
        };
    }
    match (&job.spec.queue, workload) {
        (_, Some(it)) if is_outdated(job, it) => QueueState::Outdated(it),
        (_, Some(it)) if it.is_admitted() => QueueState::Admitted(it),
        (_, Some(it)) => QueueState::Waiting(it),
        (None, None) if job.observed.settings.require_queue => QueueState::Unlabelled,
        (Some(queue), None) if job.observed.related.owner_is_queued != Some(true) => {
            QueueState::Absent(queue.clone())
        }
        (_, None) => QueueState::Free,
    }
}

fn was_used(job: &Snapshot, workload: &Workload) -> bool {
    job.status.admission.as_ref().is_some_and(|it| it.workload_uid == workload.uid())
}

fn is_outdated(job: &Snapshot, workload: &Workload) -> bool {
    let cause = job.attempt().stop_cause();
    let gave_up = cause == Some(StopCause::StartupTimeout) && was_used(job, workload);
    // A new attempt reruns finished replicas, and Kueue never returns what it has reclaimed.
    let has_shrunk = workload.status.reclaimable_pods.iter().any(|it| it.count > 0);
    job.spec.suspend
        || workload.is_over()
        || !workload::is_current(job.spec, workload)
        || workload.is_admitted() && (gave_up || has_shrunk)
}

/// The terms on which the next attempt may begin: `Some(None)` if it needs no Workload.
pub(crate) fn admission(job: &Snapshot) -> Option<Option<Admission>> {
    match (state(job), job.spec.queue.clone()) {
        (QueueState::Free, _) => Some(None),
        (QueueState::Admitted(workload), Some(queue)) => {
            Some(Some(Admission { queue, workload_uid: workload.uid().to_owned() }))
        }
        _ => None,
    }
}

/// Why the pods must go, if Kueue no longer allows them.
pub(crate) fn eviction(job: &Snapshot) -> Option<String> {
    let workload = job.observed.workload().filter(|_| job.status.admission.is_some())?;
    match workload.holding("Evicted") {
        Some(evicted) => Some(format!("Kueue evicted it: {}.", text::quote(&evicted.message))),
        None if workload.is_admitted() && was_used(job, workload) => None,
        None => Some("Its Workload was deleted, or is no longer admitted.".to_owned()),
    }
}

pub(crate) fn wants_quota_back(observed: &Observed) -> bool {
    observed.workload().is_some_and(|workload| workload.holding("Evicted").is_some())
}

/// Keeps the Workload in step with the job. No quota goes back while a pod may still use it.
pub(crate) fn sync(job: &Snapshot) -> Option<Request> {
    if job.status.phase.is_final() {
        return status::finished(job);
    }
    let (is_under_way, is_idle) = (job.attempt().is_under_way(), job.observed.is_idle());
    match state(job) {
        // Under way, this finds the Workload, or else makes one whose wait stops the job.
        QueueState::Absent(queue) if is_under_way || job.is_due_for_attempt() => {
            Some(workload::creation(job, &queue))
        }
        QueueState::Outdated(it) if is_under_way || is_idle => {
            it.metadata.deletion_timestamp.is_none().then(|| deletion(it))
        }
        QueueState::Waiting(it) if !is_under_way && is_idle => status::stopped(job, it),
        QueueState::Admitted(it) => status::progress(job, it),
        _ => None,
    }
}

pub(crate) fn deletion(workload: &Workload) -> Request {
    let (name, uid) = (workload.name().to_owned(), Some(workload.uid().to_owned()));
    Request::new(RelatedKind::Workload, Verb::Delete { name, uid })
}

/// What keeps the next attempt in the queue, if anything does.
pub(crate) fn wait(job: &Snapshot) -> Option<(Reason, String)> {
    let queue = text::quote(job.spec.queue.as_deref().unwrap_or_default());
    let message = match state(job) {
        QueueState::Free | QueueState::Admitted(_) => return None,
        QueueState::Unlabelled => {
            let (name, label) = (&job.spec.name, labels::QUEUE);
            let cure = format!("kubectl label tj {name} {label}=QUEUE");
            return Some((Reason::QueueRequired, format!("Jobs here need a queue. Run: {cure}")));
        }
        QueueState::Absent(_) => format!("Joining queue {queue}."),
        QueueState::Outdated(workload) => {
            format!("Waiting for Workload {} to go.", workload.name())
        }
        QueueState::Waiting(workload) => match holdup(workload) {
            Some(why) => format!("Waiting in queue {queue}: {}.", text::quote(&why)),
            None => format!("Waiting in queue {queue}. Kueue has not answered yet."),
        },
    };
    refusal(job).or(Some((Reason::Queued, message)))
}

pub(crate) fn refusal(job: &Snapshot) -> Option<(Reason, String)> {
    let is_needed = !matches!(state(job), QueueState::Free);
    job.refusal(Subject::Queue).filter(|_| is_needed).map(|it| it.explain(Subject::Queue))
}

fn holdup(workload: &Workload) -> Option<String> {
    let reserved = workload.condition("QuotaReserved")?;
    let check = workload.status.admission_checks.iter().find(|it| it.state != "Ready");
    Some(match check.filter(|_| reserved.status == "True") {
        Some(it) => format!("admission check {} is {}. {}", it.name, it.state, it.message),
        None => reserved.message.clone(),
    })
}

/// Whether a job is, or may lately have been, in a queue. Only then need Workloads be watched.
pub fn concerns_kueue(stored: &muster_api::Stored) -> bool {
    stored.job.as_ref().is_ok_and(|job| job.queue.is_some())
        || stored.status.iter().any(|it| it.admission.is_some() || it.phase == Phase::Queued)
}
