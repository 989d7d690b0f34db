//! What a program finds around it: shared memory, free ports, and what the agent is to set.

use muster_api::labels;
use muster_protocol::{Launch, Settings};
use serde_json::{Value, json};

use crate::world::*;

fn pytorch() -> Spec {
    job().workers(2).with("framework", "PyTorch")
}

fn settings(spec: Spec) -> Settings {
    Settings::parse(&environment(&World::pending(spec), worker(1))[Settings::VARIABLE]).unwrap()
}

/// The volume's size, and how many containers mount it.
fn shared_memory(spec: Spec) -> Option<(Value, usize)> {
    let pod = json!(World::pending(spec).pod(worker(0)).spec);
    let is_ours = |it: &&Value| it["name"] == "muster-shm";
    let volume = pod["volumes"].as_array().unwrap().iter().find(is_ours)?;
    assert_eq!(volume["emptyDir"]["medium"], "Memory");
    let containers = pod["containers"].as_array().unwrap().iter();
    let mounts = containers.flat_map(|it| it["volumeMounts"].as_array().unwrap()).filter(is_ours);
    let count = mounts.filter(|it| it["mountPath"] == "/dev/shm").count();
    Some((volume["emptyDir"]["sizeLimit"].clone(), count))
}

#[test]
fn every_container_shares_a_dev_shm_that_the_memory_limit_bounds() {
    let limited = || pytorch().trainer("resources", json!({"limits": {"memory": "3Gi"}}));
    assert_eq!(shared_memory(pytorch().sidecar()), Some((json!("16Gi"), 2)));
    assert_eq!(shared_memory(limited()), Some((json!("3Gi"), 1)));
    assert_eq!(shared_memory(limited().with("sharedMemory.size", "1Gi")), Some((json!("1Gi"), 1)));
}

#[test]
fn dev_shm_is_left_alone_where_the_user_has_seen_to_it() {
    let own = json!([{"name": "own", "mountPath": "/dev/shm/"}]);
    for spec in [
        pytorch().trainer("volumeMounts", own.clone()),
        pytorch().with("template.spec.initContainers", json!([{"name": "a", "volumeMounts": own}])),
        pytorch().with("template.spec.hostIPC", true),
        pytorch().with("sharedMemory.enabled", false),
    ] {
        assert_eq!(shared_memory(spec), None);
    }
}

#[test]
fn the_agent_keeps_clear_of_the_ports_next_to_the_jobs_and_of_those_that_are_listed() {
    let many: Value = (21_500..61_500).map(|port| json!({"containerPort": port})).collect();
    for (spec, port) in [
        (pytorch(), 21_500),
        (pytorch().with("port", 20_999), 23_999),
        (pytorch().trainer("ports", many), 61_500),
        (pytorch().with("agent.port", 29_501), 29_501),
    ] {
        assert_eq!(settings(spec).port, port);
    }
}

#[test]
fn an_agent_is_asked_on_the_port_that_its_pod_was_made_with() {
    let mut world = World::running(pytorch());
    world.update(worker(0), |pod| {
        pod.metadata.annotations.as_mut().unwrap().remove(labels::AGENT_PORT);
    });
    world.settle();
    let heartbeat_targets = world.observed.heartbeat_targets(Some(&world.server.job)).unwrap();
    assert_eq!(
        Vec::from_iter(heartbeat_targets.iter().map(|it| it.address.port())),
        [29_501, 21_500]
    );
    assert_eq!(world.orders(worker(1)).coordinator.unwrap().address.port(), 29_501);
}

#[test]
fn torchrun_starts_no_more_processes_than_a_pod_without_devices_has_cores() {
    for (resources, processes) in [
        (json!({"limits": {"cpu": "500m"}}), "1"),
        (json!({"limits": {"cpu": "2.5"}, "requests": {"cpu": "1"}}), "2"),
        (json!({"requests": {"cpu": "3"}}), "3"),
        (json!({"limits": {"cpu": "1", "nvidia.com/gpu": "4"}}), "auto"),
        (json!({"limits": {"cpu": "1"}, "claims": [{"name": "gpus"}]}), "auto"),
    ] {
        let spec = pytorch().with("pytorch.processesPerReplica", "auto");
        let world = World::pending(spec.trainer("resources", resources));
        assert_eq!(environment(&world, worker(0))["PET_NPROC_PER_NODE"], processes);
    }
}

#[test]
fn new_variables_are_left_to_the_agent_so_that_the_images_own_win() {
    let patient = pytorch().with("shutdown.timeoutSeconds", 90);
    let expected = json!({"NODE_RANK": "1", "TORCH_ELASTIC_SHUTDOWN_TIMEOUT": "90"});
    assert_eq!(json!(settings(patient).default_variables), expected);
    assert_eq!(
        json!(settings(pytorch().with("pytorch.elastic", json!({}))).default_variables),
        json!({})
    );
}

#[test]
fn the_hook_is_told_whether_a_pod_could_train_alone_by_mistake() {
    let gpus = |count| json!({"limits": {"nvidia.com/gpu": count}});
    for (spec, launch) in [
        (pytorch().trainer("resources", gpus("1")), Launch::OneDevice),
        (pytorch().trainer("resources", gpus("2")), Launch::SeveralDevices),
        (pytorch().with("pytorch.processesPerReplica", 2), Launch::SeveralDevices),
        (job().workers(2), Launch::NoFramework),
        (job().workers(2).with("framework", "Generic"), Launch::AsWritten),
        (job().workers(2).ps(1), Launch::AsWritten),
        (job().workers(2).trainer("args", json!(["--seed=$(MUSTER_INDEX)"])), Launch::AsWritten),
    ] {
        assert_eq!(settings(spec).launch, launch);
    }
}
