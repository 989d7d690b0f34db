//! JAXJob and XGBoostJob, and the annotation that stands in for `spec.network`.

use muster_kubeflow::Kind;
use serde_json::json;

use crate::{Manifest, tf_job};

#[test]
fn a_jaxjob_has_only_workers_and_a_port_of_its_own() {
    let jax = |roles| Manifest::new(Kind::JAXJob, "jax", roles);
    let spec = jax(&["Worker"]).spec();
    assert_eq!(
        json!([spec["framework"], spec["port"], spec["completion"]]),
        json!(["JAX", 6666, null])
    );
    assert_eq!(spec["failure"]["rules"], json!([{"action": "Fail"}]));
    let port = json!([{"name": "jaxjob-port", "containerPort": 7000}]);
    assert_eq!(jax(&["Worker"]).trainer("Worker", "ports", port).spec()["port"], 7000);
    assert_eq!(jax(&["Master"]).refusal(), "Master: a JAXJob's roles are worker");
}

#[test]
fn an_xgboostjobs_master_decides_and_gives_the_port() {
    let job = Manifest::new(Kind::XGBoostJob, "xgboost", &["Master", "Worker"]);
    let spec = job.spec();
    assert_eq!(
        json!([spec["framework"], spec["port"], spec["completion"]]),
        json!(["XGBoost", 9999, "Chief"])
    );
    let job =
        job.trainer("Master", "ports", json!([{"name": "xgboostjob-port", "containerPort": 9991}]));
    assert_eq!((&job.spec()["port"], job.noted()), (&json!(9991), vec!["Worker".to_owned()]));
}

#[test]
fn an_annotation_says_who_may_reach_the_job() {
    let with = |text: &str| {
        tf_job(&["Worker"]).with("metadata.annotations", json!({"muster.dev/network": text}))
    };
    assert_eq!(with(r#"{"isolation": "None"}"#).spec()["network"], json!({"isolation": "None"}));
    assert!(with("None").refusal().contains("write JSON"));
    assert!(with(r#"{"allowfrom": []}"#).refusal().contains("did you mean allowFrom?"));
}
