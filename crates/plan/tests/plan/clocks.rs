//! A node's wrong clock changes no verdict and no delay.

use muster_api::Phase;

use crate::world::*;

const SKEWS: [i64; 6] = [0, -5, 10, -660, 660, 86_400];

fn with_skew(spec: Spec, replica: muster_api::Replica, seconds: i64) -> World {
    let mut world = World::pending(spec);
    world.skews.insert(replica, seconds);
    world.start_all().wait(20);
    world
}

#[test]
fn a_knock_on_that_is_reported_first_is_not_counted() {
    for (skew, skewed) in SKEWS.into_iter().flat_map(|it| [(it, CHIEF), (it, PS)]) {
        let mut world = with_skew(job().chief().ps(1).fragile(), skewed, skew);
        world.exit(CHIEF, 1).wait(2).evict(PS).recover();
        assert_eq!((world.phase(), world.restarts()), (Phase::Running, (0, 1)), "{skewed} {skew}");
    }
}

#[test]
fn the_first_of_two_faults_is_blamed_and_the_verdict_is_not_delayed() {
    for (skew, skewed) in SKEWS.into_iter().flat_map(|it| [(it, worker(0)), (it, worker(1))]) {
        let mut world = with_skew(job().workers(3).fragile(), skewed, skew);
        world.exit(worker(1), 1).wait(2).exit(worker(0), 1).settle();
        assert_eq!(
            (world.phase(), world.wait(1).phase()),
            (Phase::Running, Phase::Failed),
            "{skew}"
        );
        assert!(world.message().starts_with("worker-1 failed"), "{skew}: {}", world.message());
    }
}

#[test]
fn the_back_off_doubles_and_starts_over_as_ever() {
    for skew in SKEWS {
        let mut world = with_skew(job().chief(), CHIEF, skew);
        let delays = [0, 0, 0, 600].map(|life| {
            world.wait(life).evict(CHIEF).obey();
            let seconds = (1..1000).find(|_| !world.wait(1).pods().is_empty()).unwrap();
            world.start_all();
            seconds
        });
        assert_eq!(delays, [1, 2, 4, 1], "{skew}");
    }
}

#[test]
fn a_sidecar_has_its_grace_and_no_more() {
    for skew in SKEWS {
        let mut world = with_skew(job().chief().sidecar(), CHIEF, skew);
        assert_eq!(world.exit(CHIEF, 0).wait(29).stopped(), [], "{skew}");
        assert_eq!(world.wait(1).stopped(), [CHIEF], "{skew}");
    }
}
