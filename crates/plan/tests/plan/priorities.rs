//! What gets pods started or GPUs freed comes before what only keeps records.

use muster_plan::{Change, DiscoveryObject};

use crate::world::*;

/// Whether each plan can wait, until nothing is left to write.
fn patience(world: &mut World) -> Vec<bool> {
    let next = || {
        let plan = Some(world.plan()).filter(|it| it.writes())?;
        let can_wait = plan.can_wait;
        world.carry_out(plan);
        Some(can_wait)
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn a_launch_a_start_and_a_release_never_wait_and_the_records_after_them_may() {
    let mut world = World::new(job().chief().ps(1).workers(3));
    assert_eq!(patience(&mut world), [false, true]);
    world.pods().into_iter().for_each(|it| _ = world.start(it));
    assert!(!patience(&mut world).contains(&true));

    let release = world.exit(CHIEF, 0).plan();
    assert!(release.changes.iter().all(|it| it.change == Change::Delete));
    assert_eq!((release.changes.len(), patience(&mut world)), (4, vec![false, true]));
    assert_eq!(world.pod(CHIEF).metadata.finalizers.iter().flatten().count(), 0);
}

#[test]
fn only_a_job_of_more_than_eight_has_a_config_map_and_its_programs_see_no_difference() {
    for (workers, maps) in [(8, 0), (9, 1)] {
        let world = World::pending(job().workers(workers));
        let is_map = |it: &&DiscoveryObject| matches!(it, DiscoveryObject::ConfigMap(_));
        assert_eq!(world.discovery.iter().filter(is_map).count(), maps);
        let hosts = Vec::from_iter((0..workers).map(|it| format!("mnist-worker-{it}.mnist:2222")));
        assert_eq!(environment(&world, worker(0))["MUSTER_WORKER_HOSTS"], hosts.join(","));
    }
}
