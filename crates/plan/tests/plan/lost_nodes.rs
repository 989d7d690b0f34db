//! Nodes that stop answering.

use muster_api::{ConditionKind, Phase};

use crate::world::*;

#[test]
fn a_pod_stuck_on_a_dead_node_is_named_and_forced_after_the_bounded_wait() {
    let mut world = World::running(job().chief());
    world.update(CHIEF, kubelet::node_goes_quiet).wait(300);
    assert_eq!((world.phase(), world.deleted()), (Phase::Running, vec![]));
    assert!(world.message().contains("node-1, which is not answering"), "{}", world.message());

    world.evict(CHIEF).wait(200).restart_operator().wait(129);
    assert_eq!((world.reason(ConditionKind::Running), world.status().attempt), ("NodeLost", 1));
    assert!(world.message().ends_with("by force at 2026-01-01T00:10:30Z."), "{}", world.message());
    assert_eq!((world.wait(1).status().attempt, world.restarts()), (2, (0, 1)));
}

#[test]
fn with_a_timeout_of_zero_the_user_is_told_how_to_force_it() {
    let mut world = World::running(job().chief().with("failure.lostNodeTimeoutSeconds", 0));
    world.evict(CHIEF).wait(86_400);
    assert!(
        world.message().contains("kubectl delete pod mnist-chief-0 --force"),
        "{}",
        world.message()
    );
    world.server.delete(CHIEF, 0);
    assert_eq!(world.settle().status().attempt, 2);
}

#[test]
fn the_count_is_given_back_when_a_peer_turns_out_to_have_been_lost() {
    let mut world = World::running(job().chief().ps(1));
    assert_eq!(world.exit(CHIEF, 1).wait(3).restarts(), (1, 0));
    world.restart_operator().wait(600);
    assert_eq!((world.restarts(), world.status().backoff.faults), ((0, 1), 0));
    let last = world.status().failures.last().unwrap();
    assert_eq!((last.replica.as_str(), last.reason.as_str()), ("ps-0", "NodeLost"));
}

#[test]
fn a_fault_is_not_counted_while_a_peers_node_is_silent() {
    let mut world = World::running(job().chief().ps(1).fragile());
    world.update(PS, kubelet::node_goes_quiet).exit(CHIEF, 1).wait(3);
    assert_eq!((world.phase(), world.restarts()), (Phase::Restarting, (0, 1)));
}

#[test]
fn a_finished_job_is_released_even_from_a_dead_node() {
    let mut world = World::running(job().chief().ps(1));
    assert_eq!(world.exit(CHIEF, 0).wait(60).reason(ConditionKind::Released), "NodeLost");
    assert!(world.wait(270).status().holds(ConditionKind::Released));
}

#[test]
fn a_stuck_pod_is_forced_even_after_its_job_is_deleted_unless_that_was_turned_off() {
    for (timeout, left) in [(300, 0), (0, 1)] {
        let mut world =
            World::running(job().chief().with("failure.lostNodeTimeoutSeconds", timeout));
        world.server.job.being_deleted = true;
        assert_eq!(world.delete(CHIEF).wait(330).pods().len(), left);
    }
}

#[test]
fn musters_own_finalizer_is_no_lost_node_and_anothers_is_named_for_what_it_is() {
    let mut world = World::running(job().workers(600).with("completion", "All"));
    world.edit("suspend", true).settle();
    world.pods().into_iter().for_each(|replica| world.terminate(replica));
    world.server.now += jiff::SignedDuration::from_secs(60);
    assert_eq!(world.settle().pods(), []);
    assert!(world.events.iter().all(|it| !it.warning), "{:?}", world.events);

    let mut world = World::running(job().chief().ps(1));
    world.update(PS, |pod| pod.metadata.finalizers = Some(vec!["example.com/keep".into()]));
    assert_eq!(
        world.edit("suspend", true).obey().wait(60).reason(ConditionKind::Running),
        "Finalizer"
    );
}
