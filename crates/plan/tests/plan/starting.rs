//! The start order, and what a job says while it waits.

use muster_api::{ConditionKind, Phase, Role};
use serde_json::json;

use crate::world::*;

#[test]
fn an_asynchronous_worker_waits_for_the_ps_and_nobody_else() {
    let mut world = World::pending(job().chief().ps(1).workers(2));
    world.start(worker(0)).settle();
    assert_eq!(world.ordered_to_start(), []);
    world.start(PS).settle();
    assert_eq!(world.ordered_to_start(), [worker(0), PS]);
}

#[test]
fn all_reduce_workers_and_those_without_filters_wait_for_every_peer_but_the_evaluator() {
    let unfiltered = job().ps(1).with("tensorflow.deviceFilters", "Disabled");
    for spec in [job(), unfiltered] {
        let mut world = World::pending(spec.workers(2).evaluator());
        if world.pods().contains(&PS) {
            world.start(PS);
        }
        world.start(worker(1)).wait(60);
        assert!(!world.ordered_to_start().contains(&worker(1)));
        world.start(worker(0)).settle();
        assert!(world.ordered_to_start().starts_with(&[worker(0), worker(1)]));
    }
}

#[test]
fn a_chief_waits_briefly_for_a_worker_on_its_way_and_not_at_all_for_a_blocked_one() {
    let spec = job().chief().ps(1).workers(1);
    let mut world = World::pending(spec.clone());
    assert_eq!(world.start(CHIEF).start(PS).wait(14).ordered_to_start(), [PS]);
    assert_eq!(world.wait(1).ordered_to_start(), [CHIEF, PS]);

    let mut world = World::pending(spec);
    world.start(CHIEF).start(PS).unschedulable(worker(0)).settle();
    assert_eq!(world.ordered_to_start(), [CHIEF, PS]);
}

#[test]
fn nobody_waits_for_a_peer_that_has_finished() {
    let mut world = World::pending(job().workers(2).with("completion", "All"));
    world.start(worker(0)).exit(worker(0), 0).start(worker(1)).settle();
    assert_eq!(world.ordered_to_start(), [worker(1)]);
}

#[test]
fn no_order_is_written_where_nothing_is_held() {
    for spec in [job().workers(1), job().workers(2).with("agent.enabled", false)] {
        assert_eq!(World::running(spec).ordered_to_start(), []);
    }
}

#[test]
fn a_job_runs_before_its_pods_are_ready_and_without_its_evaluator() {
    let mut world = World::pending(job().chief().evaluator());
    world.start(CHIEF).update(CHIEF, |pod| kubelet::set_readiness(pod, "False")).settle();
    assert_eq!((world.phase(), world.status().ready.as_str()), (Phase::Running, "0/2"));
}

#[test]
fn every_wait_has_a_name() {
    let mut world = World::pending(job().workers(5));
    assert_eq!(world.message(), "Waiting for worker-0, worker-1, worker-2 and 2 more to start.");

    world.unschedulable(worker(0)).settle();
    assert_eq!(world.reason(ConditionKind::Running), "Unschedulable");
    assert!(world.message().contains("Insufficient nvidia.com/gpu"), "{}", world.message());

    let pull = json!({"waiting": {"reason": "ErrImagePull", "message": "mnist:1 not found"}});
    world.update(worker(3), |pod| kubelet::set_every_container(pod, pull)).settle();
    assert_eq!(
        world.message(),
        "worker-3 can't pull an image: mnist:1 not found. Check the name and the pull secrets. \
         Also blocked: worker-0."
    );

    let claim = "0/2 nodes are available: persistentvolumeclaim \"data\" not found.";
    world.update(worker(1), |pod| kubelet::unschedulable(pod, claim)).settle();
    assert_eq!(world.reason(ConditionKind::Running), "MissingClaim");
}

#[test]
fn a_quota_is_a_named_wait_that_ends_by_itself() {
    let mut world = World::new(job().chief().workers(2));
    world.refusing = Some((Role::Worker, 403, "exceeded quota: pods"));
    world.wait(120);
    assert_eq!((world.reason(ConditionKind::Running), world.pods()), ("Quota", vec![CHIEF]));

    world.refusing = None;
    assert_eq!(world.wait(10).start_all().phase(), Phase::Running);
}

#[test]
fn a_large_job_is_launched_in_bounded_passes_with_its_ps_first() {
    let mut world = World::new(job().ps(1).workers(1200));
    let first = world.plan();
    assert_eq!((first.pods.len(), first.pods[0].replica), (500, PS));
    assert_eq!(world.settle().pods().len(), 1201);
    assert!(json!(world.status()).to_string().len() < 2048);
}

#[test]
fn a_missing_secret_is_a_named_wait() {
    let mut world = World::pending(job().chief());
    let cause = "secret \"key\" not found";
    let state = json!({"waiting": {"reason": "CreateContainerConfigError", "message": cause}});
    world.update(CHIEF, |pod| kubelet::set_every_container(pod, state)).settle();
    assert_eq!(world.reason(ConditionKind::Running), "ContainerConfig");
    assert!(world.message().contains(cause), "{}", world.message());
}

#[test]
fn nobody_is_told_to_create_a_claim_that_exists() {
    let mut world = World::pending(job().chief());
    let cause = "persistentvolumeclaim \"data\" is being deleted";
    world.update(CHIEF, |pod| kubelet::unschedulable(pod, cause)).settle();
    assert!(world.message().ends_with("kubectl describe pvc."), "{}", world.message());
}
