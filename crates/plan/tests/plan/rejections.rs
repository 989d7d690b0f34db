//! A node that keeps rejecting the pods of a worker that restarts alone.

use muster_api::{ConditionKind, Phase};

use crate::world::*;

fn rejecting_for(seconds: u32) -> World {
    let mut world = World::pending(job().chief().ps(1).workers(1).fragile());
    world.start(CHIEF).start(PS);
    for _ in 0..seconds {
        if world.pods().contains(&worker(0)) {
            world.on_node(worker(0), kubelet::reject);
        }
        world.wait(1);
    }
    world
}

#[test]
fn the_wait_is_named_and_the_start_up_timeout_runs() {
    let world = rejecting_for(599);
    assert_eq!((world.reason(ConditionKind::Running), world.deleted()), ("Rejected", vec![]));
    assert_eq!(rejecting_for(601).obey().reason(ConditionKind::Running), "StartupTimeout");
}

#[test]
fn a_pod_that_is_accepted_stops_the_clock_though_it_pulls_slowly() {
    let mut world = rejecting_for(10);
    world.wait(128).on_node(worker(0), kubelet::pull).wait(3600);
    assert_eq!(
        (world.phase(), world.status().attempt, world.deleted()),
        (Phase::Starting, 1, vec![])
    );
}

#[test]
fn a_program_that_never_ran_excuses_nobody() {
    assert_eq!(rejecting_for(60).exit(CHIEF, 1).wait(3).phase(), Phase::Failed);

    let mut world = rejecting_for(0);
    assert_eq!(
        world.on_node(worker(0), kubelet::reject).exit(CHIEF, 1).wait(3).phase(),
        Phase::Failed
    );
}
