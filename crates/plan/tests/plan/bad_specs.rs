//! Faults that get past the API server's own checks.

use muster_api::{ConditionKind, Phase, Role};
use serde_json::json;

use crate::world::*;

#[test]
fn a_job_that_cannot_run_fails_with_the_cause_and_makes_nothing() {
    let bad_cpu = json!({"limits": {"cpu": {"a": 1}}});
    for (spec, cause) in [
        (job(), "needs a chief, a master or a worker"),
        (job().ps(1).workers(0), "needs a chief, a master or a worker"),
        (job().chief().with("roles.master", json!({})), "one chief or master at most"),
        (job().with("roles.chief.replicas", 2), "one chief or master at most"),
        (job().with("roles.boss", json!({})), "spec.roles: unknown variant `boss`"),
        (job().workers(u32::MAX).ps(u32::MAX), "more than 10000 replicas"),
        (job().workers(5000), "TF_CONFIG would take"),
        (job().chief().with("template", json!(null)), "the chief role has no container"),
        (job().chief().with("container", "main"), "no container named \"main\""),
        (job().chief().trainer("resources", bad_cpu), "containers[0].resources.limits.cpu"),
    ] {
        let world = World::pending(spec);
        assert_eq!(world.reason(ConditionKind::Failed), "InvalidSpec");
        assert!(world.message().contains(cause), "{}", world.message());
        assert!(world.pods().is_empty() && world.discovery.is_empty());
    }
}

#[test]
fn a_job_that_is_training_is_left_alone_if_it_can_no_longer_be_decoded() {
    let mut world = World::running(job().chief().ps(1));
    world.edit("cleanup", "FromTheFuture").settle();
    assert_eq!((world.phase(), world.deleted(), world.stopped()), (Phase::Running, vec![], vec![]));
    assert!(world.message().contains("spec.cleanup"), "{}", world.message());
}

#[test]
fn a_pod_that_the_api_server_calls_invalid_fails_the_job_and_leaves_no_sibling() {
    let mut world = World::new(job().chief().ps(1).workers(1));
    world.refusing = Some((Role::Worker, 422, "spec.containers[0].image: Required value"));
    world.settle();
    assert_eq!((world.phase(), world.pods()), (Phase::Failed, vec![]));
    assert!(world.message().contains("image: Required value"), "{}", world.message());
}

#[test]
fn a_job_scaled_past_what_tf_config_holds_keeps_its_size_and_still_lets_go() {
    let mut world = World::running(job().chief().ps(1).workers(2));
    world.edit("roles.worker.replicas", 5000).wait(1);
    assert_eq!((world.pods().len(), world.deleted()), (4, vec![]));
    assert!(world.message().starts_with("Staying at 2 workers: TF_CONFIG"), "{}", world.message());

    assert_eq!(world.evict(PS).recover().pods().len(), 4);
    assert_eq!(world.exit(CHIEF, 0).obey().phase(), Phase::Succeeded);
    assert_eq!(world.pods(), [CHIEF]);
}
