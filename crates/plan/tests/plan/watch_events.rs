//! Watches, replies and lists may tell of a pod in any order.

use muster_api::Version;
use muster_plan::{Change, PodView};

use crate::world::{server::WatchEvent, *};

#[test]
fn a_late_event_neither_revives_a_pod_nor_hides_its_successor() {
    let mut world = World::pending(job().workers(2));
    let first = world.pod(worker(1)).clone();
    world.delete(worker(1));
    let gone = world.server.watch_events.pop().unwrap();

    let (mut observed, now) = (empty_cache(), world.server.now);
    gone.deliver(&mut observed, now);
    WatchEvent::Pod(first.clone()).deliver(&mut observed, now);
    assert_eq!(observed.pods().count(), 0);

    WatchEvent::Pod(world.server.create(worker(1), first).unwrap()).deliver(&mut observed, now);
    gone.deliver(&mut observed, now);
    assert_eq!(observed.pods().count(), 1);
}

#[test]
fn a_list_removes_what_it_lacks_but_not_what_came_after_it() {
    let world = World::pending(job().workers(3));
    let [first, second, third] = [0, 1, 2].map(|it| PodView::of(world.pod(worker(it))).unwrap());
    let (mut observed, now) = (empty_cache(), world.server.now);
    observed.apply_pod(first, now);
    observed.apply_pod(third.clone(), now);

    observed.replace_pods([], Version::of(&world.pod(worker(1)).metadata), now);
    observed.apply_pod(second, now);
    assert_eq!(observed.pods().collect::<Vec<_>>(), [&third]);
}

#[test]
fn a_copy_of_a_pod_with_the_same_labels_is_not_a_replica() {
    let mut copy = World::pending(job().chief()).pod(CHIEF).clone();
    copy.metadata.name = Some("debug".into());
    assert_eq!(PodView::of(&copy), None);
}

#[test]
fn a_pod_whose_removal_was_cut_off_halfway_is_deleted_again() {
    let mut world = World::running(job().chief().workers(1));
    let half_removed = world.server.delete(worker(0), 0).unwrap();
    let (mut observed, now) = (empty_cache(), world.server.now);
    observed.apply_listed_pod(PodView::of(&half_removed).unwrap(), now);

    for job in [Some(&world.server.job), None] {
        let changes = muster_plan::plan(job, &observed, world.server.now).changes;
        assert!(changes.iter().any(|it| it.replica == worker(0) && it.change == Change::Force));
    }
}
