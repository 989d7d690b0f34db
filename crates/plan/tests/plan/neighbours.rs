//! What Muster adds to a pod keeps the contracts of whatever else handles that pod.

use muster_api::labels;
use muster_protocol::Settings;
use serde_json::{Value, json};

use crate::world::*;

fn pod(spec: Spec) -> Value {
    json!(World::pending(spec).pod(CHIEF).spec)
}

#[test]
fn katib_gets_the_command_as_it_was_written_and_no_second_run_in_the_pod() {
    let command = json!(["sh", "-c", "python3 train.py"]);
    let trial =
        json!([{"apiVersion": "kubeflow.org/v1beta1", "kind": "Trial", "name": "t", "uid": "1"}]);
    for metadata in
        [json!({"ownerReferences": trial}), json!({"annotations": {labels::KATIB: "true"}})]
    {
        let spec = Spec { metadata, ..job().chief().trainer("command", command.clone()) };
        let world = World::pending(spec);
        assert_eq!(json!(world.pod(CHIEF).spec)["containers"][0]["command"], command);
        let variables = environment(&world, CHIEF);
        assert!(variables["LD_AUDIT"].ends_with("libmuster_shim.so"));
        assert_eq!(Settings::parse(&variables[Settings::VARIABLE]).unwrap().in_place, None);
    }
}

/// OpenShift's `anyuid` refuses any profile, and `restricted` wants one on the pod or each container.
#[test]
fn the_installer_has_a_seccomp_profile_only_if_the_trainer_has_one_and_never_picks_a_user() {
    let profile = json!({"type": "RuntimeDefault"});
    let installer = |spec| pod(spec)["initContainers"][0]["securityContext"].take();
    let plain = installer(job().chief());
    assert!(plain["seccompProfile"].is_null() && plain["runAsUser"].is_null(), "{plain}");
    let confined = job().chief().trainer("securityContext", json!({"seccompProfile": profile}));
    assert_eq!(installer(confined)["seccompProfile"], profile);
}

/// The CPU manager sets CPUs aside only for a whole number of them, in a Guaranteed pod.
#[test]
fn the_installer_gets_no_cpus_of_its_own_and_the_pod_stays_guaranteed() {
    let amounts = |cpu| json!({"cpu": cpu, "memory": "1Gi"});
    for (trainer, installer) in [
        (json!({"limits": amounts("8")}), json!({"limits": amounts("7999m")})),
        (
            json!({"limits": amounts("2"), "requests": amounts("2000m")}),
            json!({"limits": amounts("1999m"), "requests": amounts("1999m")}),
        ),
        (json!({"limits": amounts("1500m")}), json!({"limits": amounts("1500m")})),
        (json!({"requests": amounts("8")}), json!({"requests": amounts("8")})),
    ] {
        let pod = pod(job().chief().trainer("resources", trainer));
        assert_eq!(pod["initContainers"][0]["resources"], installer);
    }
}

#[test]
fn no_rule_lets_a_kubelet_start_the_program_again() {
    let rule = |action| json!({"action": action, "exitCodes": {"operator": "In", "values": [42]}});
    let rules = json!([rule("RestartAllContainers"), rule("Restart")]);
    let beside = json!({"name": "proxy", "restartPolicy": "Never", "restartPolicyRules": rules});
    let spec = job().chief().trainer("restartPolicy", json!("OnFailure"));
    let spec = spec.trainer("restartPolicyRules", rules).beside(beside.clone());
    let pod = pod(spec.with("template.spec.initContainers", json!([beside])));
    let trainer = &pod["containers"][0];
    assert!(trainer["restartPolicy"].is_null() && trainer["restartPolicyRules"].is_null());
    for other in [&pod["containers"][1], &pod["initContainers"][1]] {
        assert_eq!(other["restartPolicyRules"], json!([rule("Restart")]));
    }
}

#[test]
fn an_autoscaler_is_shown_the_workers_alone() {
    let world = World::running(job().chief().ps(2).workers(3));
    let selector = world.status().worker_selector.clone().unwrap();
    let matched = world.pods_where(|pod| {
        let labels = pod.metadata.labels.as_ref().unwrap();
        selector
            .split(',')
            .filter_map(|it| it.split_once('='))
            .all(|(key, value)| labels[key] == value)
    });
    assert_eq!(matched, [0, 1, 2].map(worker));
}

#[test]
fn tensorboard_listens_on_the_clusters_own_kind_of_address() {
    for (is_ipv6, host) in [(false, "--host=0.0.0.0"), (true, "--host=::")] {
        let mut world = World::new(job().chief().with("tensorboard.logDir", "gs://logs"));
        world.configure(|it| it.is_ipv6 = is_ipv6).settle().start_all();
        let deployment = world.object(muster_plan::RelatedKind::TensorBoard).unwrap();
        assert_eq!(deployment["spec"]["template"]["spec"]["containers"][0]["args"][1], host);
    }
}
