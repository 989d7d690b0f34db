//! A replica that is slow to start costs its peers no restart.

use muster_api::Phase;
use muster_plan::HeartbeatReply;
use muster_protocol::Heartbeat;
use serde_json::json;

use crate::world::*;

fn pytorch() -> Spec {
    job().workers(2).with("framework", "PyTorch").fragile()
}

/// Waits, and checks that the agent of worker-0 never goes for its whole hold with no new orders.
fn hold_for_nine_minutes(world: &mut World) {
    for _ in 0..3 {
        let serial = world.settle().orders(worker(0)).serial;
        assert!(world.wait(180).orders(worker(0)).serial > serial);
        assert_eq!(world.ordered_to_start(), []);
    }
}

#[test]
fn a_program_is_held_for_as_long_as_its_peer_pulls() {
    let mut world = World::pending(pytorch());
    hold_for_nine_minutes(world.start(worker(0)).on_node(worker(1), kubelet::pull));
    assert_eq!(world.start(worker(1)).settle().ordered_to_start().len(), 2);
    assert_eq!((world.phase(), world.restarts()), (Phase::Running, (0, 0)));
}

#[test]
fn an_agent_that_answers_before_its_kubelet_reports_it_is_ready() {
    let mut world = World::pending(pytorch());
    world.start(worker(0)).on_node(worker(1), kubelet::initialize);
    let stranger = Heartbeat { pod_uid: "another".into(), ..Heartbeat::default() };
    world.answer(worker(1), HeartbeatReply::Refused);
    world.answer(worker(1), HeartbeatReply::Heartbeat(stranger.into()));
    assert_eq!(world.settle().ordered_to_start(), []);
    assert_eq!(world.beat(worker(1), Heartbeat::default()).settle().ordered_to_start().len(), 2);
}

#[test]
fn a_pod_that_pulls_its_image_is_soon_left_in_peace() {
    let mut world = World::pending(pytorch());
    world.on_node(worker(1), kubelet::initialize).wait(2);
    world.answer(worker(1), HeartbeatReply::Refused);
    assert_eq!(world.observed.heartbeat_targets(Some(&world.server.job)), Some(Vec::new()));
}

#[test]
fn a_program_is_held_while_its_peer_fits_no_node_until_the_job_lets_go() {
    let mut world = World::pending(pytorch());
    hold_for_nine_minutes(world.start(worker(0)).unschedulable(worker(1)));
    assert_eq!((world.wait(60).deleted(), world.restarts()), (vec![worker(0)], (0, 0)));
}

#[test]
fn pods_that_are_held_before_their_pull_do_not_wait_for_each_other() {
    let mut world =
        World::pending(pytorch().trainer("livenessProbe", json!({"tcpSocket": {"port": 1}})));
    world.on_node(worker(0), kubelet::pull).on_node(worker(1), kubelet::pull).settle();
    assert_eq!(world.ordered_to_start().len(), 2);
}

#[test]
fn a_rendezvous_that_times_out_on_a_peer_that_has_not_started_is_not_counted() {
    for is_pulling in [true, false] {
        let mut world = World::pending(pytorch().with("agent.enabled", false));
        match is_pulling {
            true => world.on_node(worker(1), kubelet::pull),
            false => world.unschedulable(worker(1)),
        };
        world.start(worker(0)).wait(300).exit(worker(0), Exit::unreported(1)).settle();
        assert_eq!((world.phase(), world.restarts()), (Phase::Restarting, (0, 1)));
        assert!(
            world.message().contains("needs worker-1, which had not started"),
            "{}",
            world.message()
        );
    }
}

#[test]
fn a_peer_that_the_program_does_not_need_is_no_excuse() {
    let mut world = World::pending(job().chief().ps(1).workers(1).fragile());
    world.start(CHIEF).start(PS).on_node(worker(0), kubelet::pull).wait(20);
    assert_eq!(world.exit(CHIEF, 1).wait(3).phase(), Phase::Failed);
}
