use serde_json::{Value, json};

use crate::tf_job;

#[test]
fn a_plain_tfjob_keeps_its_names_and_logs_and_needs_no_note() {
    let job = tf_job(&["PS", "Worker"]).role("Worker", "replicas", 3);
    let expected = json!({
        "apiVersion": "muster.dev/v1",
        "kind": "TrainingJob",
        "metadata": {"name": "job", "annotations": {"muster.dev/kubeflow-labels": "true"}},
        "spec": {
            "cleanup": "Stop",
            "failure": {"rules": [{"action": "Fail"}]},
            "perReplicaServices": true,
            "roles": {"ps": {"replicas": 1}, "worker": {"replicas": 3}},
            "template": {"spec": {"containers": [{"name": "tensorflow", "image": "i"}]}},
        },
    });
    assert_eq!((job.job(), job.noted()), (expected, vec![]));
}

#[test]
fn each_role_keeps_its_restart_policy_and_only_a_limit_counts_restarts() {
    let job = tf_job(&["Chief", "PS", "Worker"]).role("PS", "restartPolicy", "ExitCode").role(
        "Worker",
        "restartPolicy",
        "OnFailure",
    );
    let never = json!({"roles": ["chief"], "action": "Fail"});
    let codes = json!({"roles": ["ps"], "exitCodes": Vec::from_iter(1..=127), "action": "Fail"});
    assert_eq!(
        job.spec()["failure"],
        json!({"rules": [never, codes, {"action": "RestartUncounted"}]})
    );
    assert_eq!(
        job.with("spec.runPolicy.backoffLimit", 0).spec()["failure"],
        json!({"backoffLimit": 0, "rules": [never, codes]})
    );
}

#[test]
fn the_pods_restart_policy_counts_only_where_the_role_has_none() {
    let job = tf_job(&["Worker"]).role("Worker", "template.spec.restartPolicy", "OnFailure");
    let overruled = job.clone().role("Worker", "restartPolicy", "Never");
    for (job, action) in [(job, "RestartUncounted"), (overruled, "Fail")] {
        assert_eq!(job.spec()["failure"]["rules"], json!([{"action": action}]));
        assert_eq!(job.noted(), ["Worker.template.spec.restartPolicy"]);
    }
}

#[test]
fn run_policy_is_read_in_its_old_place_too_and_changes_one_field() {
    for (theirs, value, ours, expected) in [
        ("cleanPodPolicy", json!("All"), "cleanup", json!("Delete")),
        ("cleanPodPolicy", json!("Running"), "cleanup", json!("Auto")),
        ("cleanPodPolicy", json!("None"), "cleanup", json!("Stop")),
        ("activeDeadlineSeconds", json!(9), "activeDeadlineSeconds", json!(9)),
        ("ttlSecondsAfterFinished", json!(0), "ttlSecondsAfterFinished", json!(0)),
        ("suspend", json!(true), "suspend", json!(true)),
    ] {
        let mut spec = tf_job(&["Worker"]).spec();
        spec[ours] = expected;
        for place in ["spec", "spec.runPolicy"] {
            let job = tf_job(&["Worker"]).with(&format!("{place}.{theirs}"), value.clone());
            assert_eq!(job.spec(), spec);
        }
    }
}

#[test]
fn all_workers_decide_only_where_there_is_no_chief() {
    let completion =
        |roles| tf_job(roles).with("spec.successPolicy", "AllWorkers").spec()["completion"].take();
    assert_eq!(completion(&["Worker"]), "All");
    assert_eq!(completion(&["Master", "Worker"]), Value::Null);
}

#[test]
fn the_chiefs_port_is_the_jobs() {
    let ports = json!([{"name": "tfjob-port", "containerPort": 7000}, {"containerPort": 7001}]);
    let job = tf_job(&["Chief", "PS"]).trainer("Chief", "ports", ports);
    assert_eq!(job.spec()["port"], 7000);
    assert_eq!(job.noted(), ["PS"]);
}

#[test]
fn v1alpha1_lists_its_roles() {
    let template = json!({"spec": {"containers": [{"name": "tensorflow"}]}});
    let roles = json!([
        {"tfPort": 3000, "template": template},
        {"tfReplicaType": "WORKER", "tfPort": 3000, "replicas": 2, "template": template},
    ]);
    let job = tf_job(&[]).with("apiVersion", "kubeflow.org/v1alpha1");
    let spec = job.with("spec.replicaSpecs", roles).spec();
    assert_eq!(spec["roles"], json!({"master": {"replicas": 1}, "worker": {"replicas": 2}}));
    assert_eq!(spec["port"], 3000);
}

#[test]
fn whatever_is_left_out_is_named_unless_it_is_null() {
    let plain = tf_job(&["Chief"]).with("spec.runPolicy.cleanPodPolicy", "All");
    for (field, value) in [
        ("extra", json!(1)),
        ("status", json!({})),
        ("metadata.extra", json!(1)),
        ("metadata.finalizers", json!(["a"])),
        ("spec.extra", json!(1)),
        ("spec.cleanPodPolicy", json!("None")),
        ("spec.enableDynamicWorker", json!(true)),
        ("spec.successPolicy", json!("AllWorkers")),
        ("spec.elasticPolicy", json!({})),
        ("spec.runPolicy.extra", json!(1)),
        ("spec.runPolicy.managedBy", json!("kueue.x-k8s.io/multikueue")),
        ("spec.runPolicy.schedulingPolicy.minAvailable", json!(2)),
        ("spec.tfReplicaSpecs.Chief.extra", json!(1)),
        ("spec.tfReplicaSpecs.Chief.template.spec.extra", json!(1)),
    ] {
        for (value, notes) in [(value, vec![plain.shorten(field)]), (Value::Null, vec![])] {
            let job = plain.clone().with(field, value);
            assert_eq!((job.job(), job.noted()), (plain.job(), notes));
        }
    }
}

#[test]
fn a_variable_that_kubeflow_would_have_replaced_is_noted() {
    let job = tf_job(&["Worker"]).trainer("Worker", "env", json!([{"name": "TF_CONFIG"}]));
    assert_eq!(job.noted(), ["Worker.template.spec.containers"]);
}
