use serde_json::{Value, json};

use crate::{Manifest, pytorch_job};

fn elastic(roles: &[&str], policy: Value) -> Manifest {
    pytorch_job(roles).role("Worker", "replicas", 4).with("spec.elasticPolicy", policy)
}

#[test]
fn a_pytorchjob_keeps_kubeflows_defaults() {
    let spec = pytorch_job(&["Master", "Worker"]).spec();
    assert_eq!(
        json!([spec["framework"], spec["port"], spec["pytorch"], spec["completion"]]),
        json!(["PyTorch", 23456, {"processesPerReplica": "auto"}, "Chief"])
    );
    assert_eq!(spec["failure"], json!({"rules": [{"action": "RestartUncounted"}]}));
    assert_eq!(pytorch_job(&["Worker"]).spec()["completion"], Value::Null);
}

#[test]
fn the_number_of_processes_may_be_given_in_three_ways() {
    for (field, value, expected) in [
        ("nprocPerNode", json!("2"), json!(2)),
        ("nprocPerNode", json!("gpu"), json!("gpu")),
        ("elasticPolicy.nProcPerNode", json!(3), json!(3)),
    ] {
        let job = pytorch_job(&["Worker"]).with(&format!("spec.{field}"), value);
        assert_eq!(job.spec()["pytorch"]["processesPerReplica"], expected);
    }
}

#[test]
fn a_rendezvous_keeps_its_place() {
    let outside = elastic(&["Worker"], json!({"rdzvHost": "h", "rdzvId": "i", "maxRestarts": 0}));
    assert_eq!(
        outside.spec()["pytorch"]["elastic"],
        json!({"endpoint": "h:23456", "id": "i", "maxRestarts": 0})
    );
    let inside = elastic(&["Worker"], json!({"rdzvPort": 29400})).spec();
    assert_eq!((&inside["port"], &inside["pytorch"]["elastic"]), (&json!(29400), &json!({})));
}

#[test]
fn what_changes_its_meaning_is_noted() {
    let job = (pytorch_job(&["Worker"]).role("Worker", "replicas", 2))
        .role("Worker", "template.spec.subdomain", "own")
        .with("spec.runPolicy.activeDeadlineSeconds", 9_999_999_999_u64);
    assert_eq!(job.spec()["activeDeadlineSeconds"], i32::MAX);
    let noted = job.noted();
    for field in ["subdomain", "pytorchReplicaSpecs", "activeDeadlineSeconds"] {
        assert!(noted.iter().any(|it| it.ends_with(field)), "{field} is not in {noted:?}");
    }
}

#[test]
fn the_master_counts_towards_the_fewest_pods() {
    for (roles, workers) in [(&["Worker"][..], 3), (&["Master", "Worker"], 2)] {
        let spec = elastic(roles, json!({"minReplicas": 3})).spec();
        assert_eq!(spec["roles"]["worker"]["minReplicas"], workers);
    }
    assert_eq!(
        elastic(&["Worker"], json!({"minReplicas": 5})).refusal(),
        "spec.elasticPolicy.minReplicas: is 5, but the job has 4 pods"
    );
}

#[test]
fn autoscaling_is_noted_and_scaling_by_hand_changes_only_the_replicas() {
    let job = elastic(&["Worker"], json!({"minReplicas": 2, "maxReplicas": 8, "metrics": []}));
    assert_eq!(job.noted(), ["spec.elasticPolicy.maxReplicas", "spec.elasticPolicy.metrics"]);
    for replicas in [2, 8] {
        let mut expected = job.spec();
        expected["roles"]["worker"]["replicas"] = replicas.into();
        assert_eq!(job.clone().role("Worker", "replicas", replicas).spec(), expected);
    }
}
