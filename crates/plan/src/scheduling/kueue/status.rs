//! What Kueue leaves to a job's controller to write in the Workload's status.

use muster_api::{Phase, Role};
use serde_json::{Map, json};

use crate::{
    observed::{Reclaimable, RelatedKind, Request, Verb, Workload, WorkloadCondition},
    snapshot::Snapshot,
};

pub(super) fn progress(job: &Snapshot, workload: &Workload) -> Option<Request> {
    let mut patch = Patch::of(job, workload);
    let was_ready = workload.holding("PodsReady").is_some();
    match (matches!(job.status.phase, Phase::Running | Phase::Finishing), was_ready) {
        (true, false) => {
            let reason = if workload.has_started() { "Recovered" } else { "Started" };
            patch.set("PodsReady", true, reason, "The job is running");
        }
        (false, true) => patch.set("PodsReady", false, "WaitForRecovery", "The job is restarting"),
        _ => {}
    }
    if job.attempt().is_under_way() {
        patch.reclaim(job);
    }
    patch.request()
}

/// Gives back the quota of a Workload that was evicted.
pub(super) fn stopped(job: &Snapshot, workload: &Workload) -> Option<Request> {
    let evicted = workload.holding("Evicted").filter(|_| workload.status.admission.is_some());
    let WorkloadCondition { reason, message, .. } = evicted?;
    let mut patch = Patch::of(job, workload);
    patch.set("QuotaReserved", false, "Pending", message);
    patch.set("Admitted", false, "NoReservation", "The workload has no reservation");
    patch.set("PodsReady", false, "WaitForStart", "The job has no pods");
    patch.set("Requeued", workload.requeues_at_once(), reason, message);
    patch.status.insert("admission".to_owned(), json!(null));
    patch.status.insert("reclaimablePods".to_owned(), json!(null));
    patch.request()
}

pub(super) fn finished(job: &Snapshot) -> Option<Request> {
    let workload = job.observed.workload().filter(|it| !it.is_over())?;
    let mut patch = Patch::of(job, workload);
    if job.observed.is_idle() {
        let reason = if job.status.phase == Phase::Succeeded { "Succeeded" } else { "Failed" };
        patch.set("Finished", true, reason, &job.status.message);
    } else if workload.is_admitted() {
        patch.reclaim(job);
    }
    patch.request()
}

struct Patch<'a> {
    workload: &'a Workload,
    conditions: Vec<WorkloadCondition>,
    status: Map<String, serde_json::Value>,
    now: String,
}

impl<'a> Patch<'a> {
    fn of(job: &Snapshot, workload: &'a Workload) -> Self {
        let conditions = workload.status.conditions.clone();
        Self { workload, conditions, status: Map::new(), now: format!("{:.0}", job.now) }
    }

    fn set(&mut self, kind: &str, holds: bool, reason: &str, message: &str) {
        let generation = self.workload.metadata.generation.unwrap_or_default();
        let rest =
            [("lastTransitionTime", json!(self.now)), ("observedGeneration", json!(generation))];
        self.conditions.retain(|it| it.kind != kind);
        self.conditions.push(WorkloadCondition {
            kind: kind.to_owned(),
            status: if holds { "True" } else { "False" }.to_owned(),
            reason: reason.to_owned(),
            message: message.to_owned(),
            rest: rest.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
        });
        self.status.insert("conditions".to_owned(), json!(self.conditions));
    }

    /// Offers the quota of replicas that will not run again. Kueue refuses a count that falls.
    fn reclaim(&mut self, job: &Snapshot) {
        let counts = job.spec.roles.keys().map(|&role| Reclaimable {
            name: role.name().to_owned(),
            count: spent(job, role).max(self.workload.reclaimed(role.name())),
        });
        let counts: Vec<_> = counts.filter(|it| it.count > 0).collect();
        if counts.iter().any(|it| it.count > self.workload.reclaimed(&it.name)) {
            self.status.insert("reclaimablePods".to_owned(), json!(counts));
        }
    }

    fn request(self) -> Option<Request> {
        (!self.status.is_empty()).then(|| {
            let version = &self.workload.metadata.resource_version;
            let patch = json!({"metadata": {"resourceVersion": version}, "status": self.status});
            let name = self.workload.name().to_owned();
            Request::new(RelatedKind::Workload, Verb::PatchStatus { name, patch })
        })
    }
}

fn spent(job: &Snapshot, role: Role) -> u32 {
    let phase = job.status.phase;
    let role_is_over = phase.is_final() || phase == Phase::Finishing && role != Role::Evaluator;
    let is_spent = |&replica: &_| {
        (role_is_over || job.attempt().is_done(replica))
            && job.observed.pod(replica).is_none_or(|it| it.terminal)
    };
    u32::try_from(job.spec.replicas_of(role).filter(is_spent).count()).unwrap_or_default()
}
