//! A job from a backup is created first, and given its status afterwards.

use muster_api::{ConditionKind, Phase};

use crate::world::*;

fn restored() -> World {
    let mut world = World::new(job().chief().labelled("velero.io/restore-name", "monday"));
    world.server.job.created = Some(world.server.now);
    world
}

#[test]
fn one_that_had_succeeded_gets_no_pod_and_no_write_that_its_status_could_conflict_with() {
    let mut world = restored();
    assert_eq!(world.wait(59).status_writes, 0);
    world
        .server
        .store_status(World::running(job().chief()).exit(CHIEF, 0).settle().status().clone());
    assert_eq!((world.wait(600).phase(), world.pods()), (Phase::Succeeded, vec![]));
}

#[test]
fn one_that_was_running_goes_on() {
    let mut world = restored();
    world.server.store_status(World::running(job().chief()).status().clone());
    assert_eq!((world.recover().phase(), world.status().attempt), (Phase::Running, 2));
}

#[test]
fn one_whose_status_never_comes_says_so_and_runs_once_its_label_is_removed() {
    let mut world = restored();
    assert_eq!(world.wait(3600).restart_operator().wait(3600).pods(), []);
    assert_eq!((world.reason(ConditionKind::Running), world.status_writes), ("Restored", 1));
    assert!(world.message().ends_with("remove its label velero.io/restore-name."));

    world.server.edit(job().chief());
    assert_eq!(world.settle().pods(), [CHIEF]);
}

#[test]
fn a_verdict_stands_even_in_a_status_that_was_restored_in_part() {
    let mut world = restored();
    world.server.store_status(muster_api::Status { phase: Phase::Succeeded, ..Default::default() });
    assert_eq!((world.wait(600).phase(), world.pods()), (Phase::Succeeded, vec![]));
}
