use serde_json::{Value, json};

use crate::{pytorch_job, tf_job};

#[test]
fn a_refusal_names_the_field_and_the_cause() {
    let job = || tf_job(&["Worker"]);
    for (job, expected) in [
        (job().with("apiVersion", "kubeflow.org/v2"), "apiVersion: must be one of kubeflow.org/v1"),
        (job().with("metadata.name", "a_b"), "metadata.name: must be a name that Kubernetes takes"),
        (job().with("metadata.name", Value::Null), "metadata.name: is missing"),
        (job().with("metadata.labels.v", 1), "labels.v: must be a string, not 1: put it in quotes"),
        (job().with("spec", json!([])), "spec: must be a map, not a list"),
        (tf_job(&["PS"]), "nothing trains"),
        (tf_job(&["Chief", "Master"]), "has more than one chief or master"),
        (tf_job(&["PS", "Ps"]), "Ps: is the same role as PS"),
        (pytorch_job(&["PS"]), "PS: a PyTorchJob's roles are master, worker"),
        (job().role("Worker", "replicas", -1), "replicas: must be a whole number from 0 to 10000"),
        (job().role("Worker", "replicas", "$N"), "not \"$N\": fill in the file's variables first"),
        (job().role("Worker", "restartPolicy", "never"), "restartPolicy: must be one of Never"),
        (job().role("Worker", "template", json!({})), "spec.containers: has no container"),
        (job().trainer("Worker", "args", json!([1])), "containers[0].args[0]: must be a string"),
        (job().trainer("Worker", "env", json!([{}])), "containers[0].env[0].name: is required"),
        (job().trainer("Worker", "resources.limits.memory", "4GB"), "memory: must be a quantity"),
        (job().trainer("Worker", "resources.limits.cpu", "\u{ff14}"), "cpu: must be a quantity"),
        (job().role("PS", "replicas", 1), "PS.template: is missing"),
        (tf_job(&["Chief", "PS"]).role("PS", "replicas", 10_000), "more than 10000 replicas"),
    ] {
        assert!(job.refusal().contains(expected), "{}", job.refusal());
    }
}
