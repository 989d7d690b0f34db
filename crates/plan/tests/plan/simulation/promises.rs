//! Muster's promises, checked against what really happened.

use k8s_openapi::api::core::v1::Pod;
use muster_api::{Cleanup, ConditionKind, Phase, Replica, Role, Status};
use muster_plan::{Change, PodWrite};

use super::{Cluster, cluster::attempt_of};
use crate::world::kubelet;

fn work_is_done(cluster: &Cluster, attempt: u32) -> bool {
    let job = cluster.job();
    job.replicas().filter(|&it| job.decides(it)).all(|it| cluster.finished.contains(&(attempt, it)))
}

pub fn status_is_true(cluster: &Cluster, next: &Status) {
    let before = &cluster.server.status;
    assert!(!next.message.is_empty(), "every wait has a name");
    if before.phase.is_final() {
        return assert_eq!(
            (next.phase, next.attempt),
            (before.phase, before.attempt),
            "a verdict is final"
        );
    }
    if matches!(next.phase, Phase::Finishing | Phase::Succeeded) {
        assert!(work_is_done(cluster, next.attempt), "success needs the work to be done");
    }
    if next.condition(ConditionKind::Failed).is_some_and(|it| it.reason != "DeadlineExceeded") {
        assert!(
            cluster.faults > cluster.job().failure.backoff_limit,
            "failure needs enough faults"
        );
    }
    if next.attempt > before.attempt {
        assert!(!work_is_done(cluster, before.attempt), "a finished job never runs again");
    }
    assert!(next.restarts.counted <= cluster.faults, "only faults are counted");
    assert!(next.restarts.total <= cluster.losses, "each restart has a cause of its own");
}

pub fn creation_repeats_nothing(cluster: &Cluster, replica: Replica, pod: &Pod) {
    let (status, attempt) = (&cluster.server.status, attempt_of(pod));
    assert!(!status.phase.is_final() && status.stopping.is_none(), "only a live attempt gets pods");
    assert_eq!(attempt, status.attempt, "the attempt is stored before its pods are made");
    assert!(!cluster.server.pods.contains_key(&replica), "one pod per replica");
    no_earlier_attempt_runs(cluster, attempt);
    // A pod with no finalizer can finish and vanish unseen, which is a stated limit.
    let must_be_known = cluster.job().decides(replica)
        || status.roles[&replica.role].succeeded_indexes.contains(replica.index);
    let is_rerun = cluster.finished.contains(&(attempt, replica));
    assert!(!(is_rerun && must_be_known), "a finished replica never runs again");
}

pub fn no_earlier_attempt_runs(cluster: &Cluster, attempt: u32) {
    assert!(cluster.running_attempts().all(|it| it >= attempt), "attempts never overlap");
}

pub fn removal_has_a_stored_reason(cluster: &Cluster, write: &PodWrite) {
    let (status, Replica { role, index }) = (&cluster.server.status, write.replica);
    let is_there = cluster
        .server
        .pods
        .get(&write.replica)
        .filter(|it| attempt_of(it) == status.attempt)
        .is_some_and(|it| it.metadata.uid.as_ref() == Some(&write.uid));
    if !is_there || !matches!(write.change, Change::Stop | Change::Delete) {
        return;
    }
    let role = &status.roles[&role];
    let is_over =
        status.phase.is_final() || status.phase == Phase::Finishing || status.stopping.is_some();
    let sets = [&role.replacing_indexes, &role.succeeded_indexes, &role.failed_indexes];
    assert!(
        is_over || sets.iter().any(|set| set.contains(index)),
        "the reason is stored before {write:?}"
    );
}

pub fn no_program_starts_ahead_of_its_peers(cluster: &Cluster, write: &PodWrite) {
    if matches!(&write.change, Change::Order(it) if it.start) && write.replica.role.trains() {
        let is_needed = |peer: &Replica| match cluster.job().has(Role::Ps) {
            true => peer.role == Role::Ps,
            false => peer.role.trains(),
        };
        assert_eq!(cluster.pulling().find(is_needed), None, "{write:?} is ahead of a peer");
    }
}

pub fn the_job_has_ended(cluster: &Cluster) {
    let status = &cluster.server.status;
    assert!(status.phase.is_final(), "the job is stuck: {status:#?}");
    assert!(
        cluster.server.pods.values().all(|pod| pod.metadata.finalizers.is_none()),
        "a finalizer is left"
    );
}

pub fn nothing_runs_on(cluster: &Cluster) {
    let status = &cluster.server.status;
    if cluster.job().cleanup != Cleanup::None || !status.phase.is_final() {
        let idle = cluster.server.pods.iter().find(|(_, pod)| !kubelet::is_terminal(pod));
        assert_eq!(idle.map(|(replica, pod)| (replica, &pod.status)), None, "no idle GPU");
        assert!(status.holds(ConditionKind::Released), "{status:#?}");
    }
}
