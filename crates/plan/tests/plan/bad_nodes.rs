//! A job keeps off a bad node, yet is never left unschedulable by that.

use std::sync::Arc;

use muster_api::{AvoidReason, Phase, Replica};
use muster_protocol::{Heartbeat, Progress};
use serde_json::{Value, json};

use crate::world::*;

const ECC: &str = "RuntimeError: CUDA error: uncorrectable ECC error encountered";

fn on_two_nodes(spec: Spec) -> World {
    let mut world = World::pending(spec.workers(2).with("framework", "PyTorch"));
    place(&mut world).all_beat(&training(7));
    world
}

/// worker-1 lands on `bad`, whatever it asks for.
fn place(world: &mut World) -> &mut World {
    if !kubelet::is_bound(world.pod(worker(1))) {
        world.update(worker(1), |pod| pod.spec.as_mut().unwrap().node_name = Some("bad".into()));
        world.start(worker(1));
    }
    world.start_all()
}

fn fail<'a>(world: &'a mut World, last_lines: &'static str) -> &'a mut World {
    world.exit(worker(1), Exit { last_lines, ..1.into() }).wait(3).heed_halts().obey().wait(4)
}

fn affinity(world: &World, replica: Replica) -> Value {
    json!(world.pod(replica).spec.as_ref().unwrap().affinity)["nodeAffinity"].take()
}

fn avoided(world: &World) -> Vec<(&str, AvoidReason)> {
    world.status().avoided_nodes.iter().map(|it| (it.name.as_str(), it.reason)).collect()
}

fn mark(world: &mut World, nodes: &[&str]) {
    let marks = nodes.iter().map(|&node| (node.to_owned(), "taint gpu".to_owned()));
    world.observed.marked_nodes = Some(Arc::new(marks.collect()));
    world.settle();
}

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

#[test]
fn a_hardware_fault_is_uncounted_and_each_of_the_users_terms_excludes_its_node() {
    let pool = |name| json!({"matchExpressions": [{"key": name, "operator": "Exists"}]});
    let terms = json!({"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [pool("a"), pool("b")]}}});
    let mut world = on_two_nodes(job().with("template.spec.affinity", terms));
    fail(&mut world, ECC);
    assert_eq!((world.restarts(), world.status().reused_pods), ((0, 1), 0));
    assert_eq!(avoided(&world), [("bad", AvoidReason::HardwareFault)]);
    for term in affinity(&world, worker(0))[REQUIRED]["nodeSelectorTerms"].as_array().unwrap() {
        let not_there = json!([{"key": "metadata.name", "operator": "NotIn", "values": ["bad"]}]);
        assert_eq!((&term["matchFields"], term["matchExpressions"].is_array()), (&not_there, true));
    }
    assert_eq!(avoided(world.start_all().wait(86_400).settle()), []);
}

#[test]
fn only_the_first_hardware_fault_since_progress_is_uncounted() {
    let mut world = on_two_nodes(job());
    assert_eq!(fail(place(fail(&mut world, ECC)), ECC).restarts(), (1, 1));
    place(&mut world).all_beat(&training(50));
    assert_eq!(fail(&mut world, ECC).restarts(), (1, 2));
}

#[test]
fn steps_that_are_counted_from_zero_are_progress_only_if_there_are_more_or_they_go_on_for_long() {
    for (step, seconds, expected) in [(7, 0, (1, 1)), (8, 0, (0, 2)), (7, 3601, (0, 2))] {
        let own = |step| {
            let progress = Some(Progress { step, ..Progress::default() });
            Heartbeat { progress, ..training(0) }
        };
        let mut world = World::pending(job().workers(2).with("framework", "PyTorch"));
        place(&mut world).all_beat(&own(7));
        place(fail(&mut world, ECC)).wait(seconds).all_beat(&own(step));
        assert_eq!(fail(&mut world, ECC).restarts(), expected, "{step}, {seconds}");
    }
}

#[test]
fn a_new_pod_prefers_to_keep_off_marked_nodes_that_the_job_has_never_been_on() {
    let mut world = on_two_nodes(job());
    mark(&mut world, &["bad", "other"]);
    let affinity = affinity(world.heed_halts().obey(), worker(1));
    let fields = &affinity[PREFERRED][0]["preference"]["matchFields"];
    assert_eq!(
        fields,
        &json!([{"key": "metadata.name", "operator": "NotIn", "values": ["other"]}])
    );
}

#[test]
fn a_programs_own_cuda_error_moves_it_only_when_it_comes_twice_in_a_row() {
    let (mut world, error) = (on_two_nodes(job()), "CUDA error: device-side assert triggered");
    assert_eq!(avoided(fail(&mut world, error)), []);
    place(&mut world).beat(worker(1), training(8)).settle();
    assert_eq!(avoided(fail(&mut world, error)), [("bad", AvoidReason::RepeatedFaults)]);
    assert_eq!(world.restarts(), (2, 0));
    let why = "worker-1 needs a new pod: its node is avoided.";
    assert!(world.events.iter().any(|it| it.note.ends_with(why)));
}

#[test]
fn a_node_whose_kubelet_rejects_a_pod_is_avoided() {
    let mut world = World::pending(job().workers(1));
    world.on_node(worker(0), kubelet::reject).settle();
    assert_eq!(avoided(&world), [("node-1", AvoidReason::Rejected)]);
}

#[test]
fn a_pod_that_fits_nowhere_else_is_made_again_with_a_mere_preference() {
    let mut world = on_two_nodes(job());
    fail(&mut world, ECC).start(worker(0)).unschedulable(worker(1)).wait(50);
    assert!(affinity(&world, worker(1))[REQUIRED].is_object());
    let affinity = affinity(world.wait(10), worker(1));
    assert!(affinity[REQUIRED].is_null() && affinity[PREFERRED][0]["weight"] == 100, "{affinity}");
    assert_eq!((place(&mut world).phase(), world.restarts()), (Phase::Running, (0, 1)));
}

#[test]
fn a_job_moves_off_a_marked_node_once_for_each_mark() {
    let mut world = on_two_nodes(job());
    mark(&mut world, &["bad"]);
    assert_eq!((world.deleted(), world.halted()), (vec![worker(1)], vec![worker(0)]));
    assert!(world.message().starts_with("worker-1 is moving off bad, which is marked unhealthy"));

    place(world.heed_halts().obey()).wait(86_400).settle();
    assert_eq!((world.restarts(), avoided(&world)), ((0, 1), vec![("bad", AvoidReason::Marked)]));
    assert!(world.message().contains("(taint gpu). It stays"), "{}", world.message());

    mark(&mut world, &[]);
    mark(&mut world, &["bad"]);
    assert_eq!(world.restarts(), (0, 2));
}
