//! Sidecars that fail are named, and hide nothing.

use muster_api::{ConditionKind, Phase};
use muster_plan::HeartbeatReply;

use crate::world::*;

fn events(world: &World) -> usize {
    world
        .events
        .iter()
        .filter(|it| it.reason == "SidecarFailed" && it.note.contains("proxy"))
        .count()
}

#[test]
fn a_native_sidecar_that_crash_loops_is_named_and_the_job_lets_go_in_time() {
    let mut world = World::pending(job().workers(2));
    world.start(worker(0)).on_node(worker(1), kubelet::pull);
    world.update(worker(1), kubelet::crash_loop_native_sidecar).settle();
    assert_eq!(world.reason(ConditionKind::Running), "SidecarFailed");
    assert!(
        world.message().contains("worker-1 waits for a sidecar that keeps failing: mesh exited")
    );
    assert_eq!(world.wait(600).deleted(), [worker(0), worker(1)]);
}

#[test]
fn a_plain_sidecar_that_fails_is_named_once_and_decides_nothing() {
    let mut world = World::running(job().workers(2).sidecar());
    world.all_beat(&training(1)).update(worker(0), |pod| kubelet::end_sidecar(pod, 0)).wait(5);
    assert_eq!(world.message(), "Training.");

    world.update(worker(1), |pod| kubelet::end_sidecar(pod, 1)).wait(5).restart_operator().wait(5);
    let said = "Training. The sidecar proxy of worker-1 exited with code 1.";
    assert!(world.message().starts_with(said), "{}", world.message());
    assert_eq!((world.phase(), events(&world)), (Phase::Running, 1));
}

#[test]
fn an_uploader_that_fails_after_the_verdict_is_named_and_one_that_is_stopped_is_not() {
    let mut world = World::running(job().chief().sidecar());
    world.exit(CHIEF, 0).settle().update(CHIEF, |pod| kubelet::end_sidecar(pod, 1)).settle();
    assert_eq!((world.phase(), events(&world)), (Phase::Succeeded, 1));

    let mut world = World::running(job().chief().ps(1).sidecar());
    assert_eq!(events(world.evict(PS).recover().exit(CHIEF, 0).wait(30).obey()), 0);
}

#[test]
fn a_lost_node_is_seen_by_its_silence_where_an_ended_sidecar_has_left_the_pod_unready() {
    for (ps_answers, phase) in [(false, Phase::Restarting), (true, Phase::Failed)] {
        let mut world = World::running(job().chief().ps(1).sidecar().fragile());
        world.update(PS, |pod| kubelet::end_sidecar(pod, 0)).all_beat(&training(1));
        if !ps_answers {
            world.update(PS, kubelet::node_goes_quiet).answer(PS, HeartbeatReply::None);
        }
        assert_eq!(world.wait(20).exit(CHIEF, 1).wait(3).phase(), phase);
        assert_eq!(world.restarts().0, 0);
    }
}
