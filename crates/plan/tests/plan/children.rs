//! The pods, Services and ConfigMap that a job is made of.

use k8s_openapi::api::core::v1::{Container, PodSpec};
use muster_plan::DiscoveryObject;
use muster_protocol::{FilterMode, Settings, layout};
use serde_json::{Value, json};

use crate::world::*;

fn pod_of(spec: Spec) -> PodSpec {
    World::pending(spec.chief().ps(1)).pod(CHIEF).spec.clone().unwrap()
}

fn variable<'a>(container: &'a Container, name: &str) -> Option<&'a str> {
    container.env.iter().flatten().find(|it| it.name == name)?.value.as_deref()
}

#[test]
fn a_workers_pod_and_the_jobs_service() {
    let gpu = json!({"limits": {"cpu": 0.5, "nvidia.com/gpu": 1}});
    let overlay = json!({"spec": {"containers": [{"name": "trainer", "resources": gpu}]}});
    let spec = job().chief().ps(1).workers(2).with("roles.worker.template", overlay);
    let world = World::pending(spec.with("template.metadata.labels.team", "vision"));
    insta::assert_yaml_snapshot!("pod", world.pod(worker(1)));
    let DiscoveryObject::Service(service) = &world.discovery[0] else { panic!("no Service") };
    insta::assert_yaml_snapshot!("service", service);
}

#[test]
fn tf_config_lists_the_evaluator_only_in_the_evaluators_own_copy() {
    let world = World::pending(job().chief().ps(1).workers(2).evaluator());
    let config = |it| environment(&world, it)["TF_CONFIG"].parse::<Value>().unwrap();
    let mut cluster = json!({
        "chief": ["mnist-chief-0.mnist:2222"],
        "ps": ["mnist-ps-0.mnist:2222"],
        "worker": ["mnist-worker-0.mnist:2222", "mnist-worker-1.mnist:2222"],
    });
    let task = json!({"type": "worker", "index": 1});
    assert_eq!(
        config(worker(1)),
        json!({"cluster": cluster, "task": task, "environment": "cloud"})
    );
    cluster["evaluator"] = json!(["mnist-evaluator-0.mnist:2222"]);
    assert_eq!(config(EVALUATOR)["cluster"], cluster);
}

#[test]
fn a_job_of_one_pod_gets_no_tf_config() {
    let values = environment(&World::pending(job().workers(1)), worker(0));
    assert_eq!((values.get("TF_CONFIG"), values["MUSTER_PS_HOSTS"].as_str()), (None, ""));
}

#[test]
fn the_users_variables_win_and_can_build_on_musters() {
    let own = json!([
        {"name": "TF_CONFIG", "value": "mine"},
        {"name": "FLAGS", "value": "--ps=$(MUSTER_PS_HOSTS)"},
        {"name": "MUSTER_JOB", "value": "$(MUSTER_JOB)-2"},
    ]);
    let values = environment(&World::pending(job().chief().ps(2).trainer("env", own)), CHIEF);
    assert_eq!(values["TF_CONFIG"], "mine");
    assert_eq!(values["FLAGS"], "--ps=mnist-ps-0.mnist:2222,mnist-ps-1.mnist:2222");
    assert_eq!(values["MUSTER_JOB"], "mnist-2");
}

#[test]
fn a_pods_size_does_not_grow_with_its_job() {
    let size = |workers| {
        json!(World::new(job().workers(workers)).plan().pods[0].build()).to_string().len()
    };
    // The count is in MUSTER_WORLD_SIZE, and in the agent's settings.
    assert_eq!(size(1000), size(9) + 2 * ("1000".len() - "9".len()));
}

#[test]
fn without_a_command_the_loader_starts_the_agent_and_the_users_auditor_stays() {
    let spec = job().trainer("command", json!(null));
    let trainer = &pod_of(spec.clone()).containers[0];
    assert_eq!((&trainer.command, variable(trainer, "LD_AUDIT")), (&None, Some(layout::SHIM)));

    let pod = pod_of(spec.trainer("env", json!([{"name": "LD_AUDIT", "value": "mine.so"}])));
    assert_eq!(
        variable(&pod.containers[0], "LD_AUDIT").unwrap(),
        format!("{}:mine.so", layout::SHIM)
    );
}

#[test]
fn the_hold_moves_to_the_init_container_when_a_probe_could_kill_the_trainer() {
    let pod = pod_of(job().trainer("livenessProbe", json!({"tcpSocket": {"port": 2222}})));
    let hold =
        |it| Settings::parse(variable(it, Settings::VARIABLE).unwrap()).unwrap().hold_seconds;
    assert_eq!(
        (hold(&pod.init_containers.as_ref().unwrap()[0]), hold(&pod.containers[0])),
        (300, 0)
    );
}

#[test]
fn without_the_agent_a_pod_runs_as_written() {
    let pod = pod_of(job().with("agent.enabled", false).with("sharedMemory.enabled", false));
    assert_eq!((pod.init_containers, pod.volumes, pod.image_pull_secrets), (None, None, None));
    assert_eq!(pod.containers[0].command.as_ref().unwrap(), &["python", "train.py"]);
}

#[test]
fn on_the_hosts_network_cluster_dns_works_and_the_port_is_the_same_everywhere() {
    let world =
        World::pending(job().chief().with("template.spec.hostNetwork", true).with("port", 7000));
    let pod = json!(world.pod(CHIEF).spec);
    assert_eq!(pod["dnsPolicy"], "ClusterFirstWithHostNet");
    assert_eq!(
        pod["containers"][0]["ports"],
        json!([{"containerPort": 7000}, {"containerPort": 21000}])
    );
    assert_eq!(environment(&world, CHIEF)["MUSTER_ADDRESS"], "mnist-chief-0.mnist:7000");
}

#[test]
fn a_job_with_an_awkward_name_keeps_it_in_the_environment_only() {
    let values = environment(&World::pending(job().named("my.job").chief()), CHIEF);
    assert_eq!(values["MUSTER_JOB"], "my.job");
    assert_eq!(values["MUSTER_ADDRESS"].matches('.').count(), 1);
}

#[test]
fn per_replica_services_are_named_after_the_pods() {
    let world = World::pending(job().chief().ps(1).with("perReplicaServices", true));
    let names: Vec<_> = world.discovery.iter().map(DiscoveryObject::name).skip(2).collect();
    assert_eq!(names, ["mnist-chief-0", "mnist-ps-0"]);
}

fn settings_of(spec: Spec) -> Settings {
    let pod = pod_of(spec);
    Settings::parse(variable(&pod.containers[0], Settings::VARIABLE).unwrap()).unwrap()
}

#[test]
fn the_agent_is_told_which_filters_to_set() {
    for (field, value, mode) in [
        ("tensorflow.deviceFilters", "Strict", FilterMode::Strict),
        ("tensorflow.deviceFilters", "Disabled", FilterMode::Disabled),
        ("framework", "Generic", FilterMode::Disabled),
    ] {
        assert_eq!(settings_of(job().with(field, value)).filters, mode, "{value}");
    }
}

#[test]
fn the_exit_report_goes_where_the_kubelet_reads_it_and_fits_the_trainers_share() {
    let others = ["a", "b", "c", "d"].map(|name| json!({"name": name, "image": "tool:1"}));
    let spec = job().trainer("terminationMessagePath", json!("/tmp/end"));
    let settings = settings_of(spec.with("template.spec.initContainers", json!(others)));
    assert_eq!(
        (settings.termination_path.as_deref(), settings.termination_bytes),
        (Some("/tmp/end"), 2048)
    );
}

#[test]
fn the_container_that_is_named_trains_and_the_first_is_left_as_written() {
    let world = World::pending(job().chief().sidecar().with("container", "proxy"));
    let pod = world.pod(CHIEF);
    let containers = &pod.spec.as_ref().unwrap().containers;
    assert_eq!(containers[0].env, None);
    assert_eq!(variable(&containers[1], "MUSTER_ROLE"), Some("chief"));
    assert_eq!(variable(&containers[1], "LD_AUDIT"), Some(layout::SHIM));
    assert_eq!(json!(pod.metadata.annotations)["muster.dev/container"], "proxy");
}

#[test]
fn an_attempt_keeps_its_agent_through_an_upgrade_and_the_next_gets_the_new_one() {
    let image =
        |world: &World| json!(world.pod(worker(0)).spec)["initContainers"][0]["image"].take();
    let mut world = World::running(job().chief().ps(1).workers(1));
    world.configure(|it| it.agent_image.image = "muster:2".into());
    assert_eq!(image(world.evict(worker(0)).recover()), "muster:1");
    assert_eq!(image(world.evict(CHIEF).recover()), "muster:2");
}

#[test]
fn a_pod_with_no_grace_still_waits_for_its_kubelet() {
    for agent in [true, false] {
        let spec = job().with("template.spec.terminationGracePeriodSeconds", 0);
        let pod = pod_of(spec.with("agent.enabled", agent));
        assert_eq!(pod.termination_grace_period_seconds, Some(1));
    }
}

#[test]
fn a_deleted_service_or_config_map_is_made_again_and_those_of_an_old_size_are_removed() {
    let names = |world: &World| {
        std::collections::BTreeSet::from_iter(world.discovery.iter().map(|it| it.name().to_owned()))
    };
    let spec = |workers| job().workers(workers).with("perReplicaServices", true);
    let mut world = World::running(spec(10));
    let before = names(&world);
    for object in std::mem::take(&mut world.discovery) {
        world.observed.delete_discovery_object(object.name(), "uid");
    }
    assert_eq!((before.len(), names(world.settle())), (13, before));

    world.edit("roles.worker.replicas", 9).recover();
    assert_eq!(names(&world), names(&World::running(spec(9))));
}
