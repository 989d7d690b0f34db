//! What a job's GPUs are held for.

use muster_plan::metrics::{
    Activity::{self, *},
    Gpus, Holdings, is_stalled,
};
use muster_protocol::StallKind;
use serde_json::{Value, json};

use crate::world::*;

fn with_gpu(spec: Spec) -> Spec {
    spec.trainer("resources", json!({"limits": {"nvidia.com/gpu": 1}}))
}

fn holdings(world: &mut World) -> Vec<(Activity, Gpus)> {
    let mut holdings = Holdings::default();
    world.settle();
    holdings.add(Some(&world.server.job), &world.observed);
    holdings.iter().collect()
}

fn held(world: &mut World) -> Vec<(Activity, u32)> {
    holdings(world).into_iter().map(|(activity, gpus)| (activity, gpus.whole)).collect()
}

#[test]
fn gpus_are_held_from_binding_until_the_pod_has_ended() {
    let world = &mut World::pending(with_gpu(job().chief().ps(1).workers(1).evaluator()));
    let now = world.server.now;
    assert_eq!(held(world), []);
    assert_eq!(
        held(world.start(PS).update(EVALUATOR, |it| kubelet::bind(it, now))),
        [(Starting, 2)]
    );
    assert_eq!(held(world.start(CHIEF).start(worker(0))), [(Training, 3), (Starting, 1)]);
    assert_eq!(held(world.start(EVALUATOR).evict(worker(0))), [(Training, 3), (Restarting, 1)]);
    assert_eq!(held(world.recover()), [(Training, 4)]);
    assert_eq!(held(world.exit(CHIEF, 0)), [(Finishing, 3)]);
    assert_eq!(held(world.exit(EVALUATOR, 0)), [(Ended, 2)]);
    assert_eq!(held(world.obey()), []);
}

#[test]
fn gpus_of_a_job_that_is_held_up_or_on_its_way_out_are_not_training() {
    let running = || World::running(with_gpu(job().ps(1).workers(2)));
    assert_eq!(held(running().exit(PS, 3).wait(3)), [(Restarting, 2)]);
    assert_eq!(held(running().edit("roles.worker.replicas", 3)), [(Restarting, 3)]);
    assert_eq!(held(running().edit("suspend", true)), [(Stopping, 3)]);
    assert_eq!(held(running().beat(PS, stalled(StallKind::Frozen, 301))), [(Stalled, 3)]);

    let mut deleted = running();
    deleted.server.job.being_deleted = true;
    assert_eq!(held(&mut deleted), [(Stopping, 3)]);
}

#[test]
fn a_sidecar_holds_the_gpus_of_a_program_that_has_succeeded() {
    let world = &mut World::running(with_gpu(job().ps(1).workers(2)).sidecar());
    assert_eq!(held(world.exit(worker(1), 0)), [(Training, 2), (Finishing, 1)]);
}

#[test]
fn a_job_that_a_stall_has_failed_is_no_longer_stalled() {
    for (action, expected) in [("Report", true), ("Fail", false)] {
        let mut world = World::running(job().chief().with("watchdog.action", action));
        world.beat(CHIEF, stalled(StallKind::Frozen, 301)).settle();
        assert_eq!(is_stalled(world.status()), expected);
    }
}

#[test]
fn a_pod_holds_what_the_scheduler_set_aside_for_it() {
    let init = |name: &str, gpus: u32, policy: Value| {
        let resources = json!({"limits": {"nvidia.com/gpu": gpus}});
        json!({"name": name, "image": "tool:1", "resources": resources, "restartPolicy": policy})
    };
    let (sidecar, once) = (init("sidecar", 1, json!("Always")), init("once", 4, Value::Null));
    for (limits, inits, expected) in [
        (json!({"cpu": 4, "example.com/fpga": 1}), json!([]), None),
        (json!({"amd.com/gpu": "2", "gpu.intel.com/xe": 1}), json!([]), Some((3, 0))),
        (json!({"nvidia.com/mig-1g.5gb": 2, "nvidia.com/gpu.shared": 1}), json!([]), Some((0, 3))),
        (json!({"nvidia.com/gpu": 2}), json!([sidecar]), Some((3, 0))),
        (json!({"nvidia.com/gpu": 2}), json!([once, sidecar]), Some((4, 0))),
        (json!({"nvidia.com/gpu": 2}), json!([sidecar, once]), Some((5, 0))),
    ] {
        let spec = job().chief().trainer("resources", json!({"limits": limits}));
        let world = &mut World::running(spec.with("template.spec.initContainers", inits));
        let expected = expected.map(|(whole, slices)| (Training, Gpus { whole, slices }));
        assert_eq!(holdings(world), Vec::from_iter(expected), "{limits}");
    }
}
