//! Replicas are told where their peers are.

use muster_api::Replica;
use serde_json::json;

use crate::world::*;

fn known_to(world: &World, replica: Replica) -> Vec<String> {
    let addresses = world.orders(replica).addresses;
    addresses.hosts("mnist").map(|(name, ip)| format!("{ip} {name}")).collect()
}

#[test]
fn a_rank_is_given_the_chief_and_the_chief_everyone() {
    let world = World::running(job().workers(3).with("framework", "PyTorch"));
    assert_eq!(known_to(&world, worker(2)), ["127.0.0.1 mnist-worker-0.mnist"]);
    assert_eq!(known_to(&world, worker(0)).len(), 3);
}

#[test]
fn an_entry_goes_with_its_pod_and_is_back_as_soon_as_the_next_has_an_address() {
    let mut world = World::running(job().chief().ps(1).workers(1));
    world.evict(worker(0)).obey();
    assert_eq!(
        known_to(&world, CHIEF),
        ["127.0.0.1 mnist-chief-0.mnist", "127.0.0.1 mnist-ps-0.mnist"]
    );

    world.wait(1).on_node(worker(0), kubelet::pull);
    world.update(worker(0), |pod| kubelet::status(pod).pod_ip = Some("127.0.0.9".into())).settle();
    for replica in [CHIEF, PS] {
        assert!(known_to(&world, replica).contains(&"127.0.0.9 mnist-worker-0.mnist".to_owned()));
    }
}

#[test]
fn a_list_that_every_replica_has_is_rewritten_at_a_bounded_rate() {
    let mut world = World::running(job().workers(100));
    world.exit(worker(99), 0).settle();
    assert_eq!([0, 1].map(|it| known_to(&world, worker(it)).len()), [99, 100]);
    assert_eq!(known_to(world.wait(2), worker(1)).len(), 99);
}

#[test]
fn a_container_with_its_own_hosts_file_is_left_to_dns() {
    let mounts = json!([{"name": "own", "mountPath": "/etc/hosts"}]);
    let world = World::running(job().workers(2).trainer("volumeMounts", mounts));
    let trainer = &world.pod(worker(1)).spec.as_ref().unwrap().containers[0];
    let mounts = trainer.volume_mounts.iter().flatten().filter(|it| it.mount_path == "/etc/hosts");
    assert_eq!((mounts.count(), known_to(&world, worker(1))), (1, vec![]));
}

#[test]
fn a_replacement_with_the_agent_of_an_earlier_release_is_asked_for_nothing_new() {
    let mut world = World::running(job().chief().ps(1).workers(1));
    world.configure(|it| it.agent_image.image = "muster:2".into()).evict(worker(0)).recover();
    assert!(!json!(world.pod(worker(0))).to_string().contains("/etc/hosts"));
    assert_eq!(world.orders(worker(0)).attempt, None);
}
