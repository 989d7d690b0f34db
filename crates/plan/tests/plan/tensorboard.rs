//! TensorBoard has the job's files, none of its GPUs, and no say in its verdict.

use muster_api::{ConditionKind, Phase};
use muster_plan::RelatedKind;
use serde_json::json;

use crate::world::*;

fn with_board() -> Spec {
    let volume = json!({"name": "logs", "persistentVolumeClaim": {"claimName": "logs"}});
    (job().chief().ps(1).with("tensorboard.logDir", "/logs/my run"))
        .with("template.spec.volumes", json!([volume]))
        .with("template.spec.nodeSelector", json!({"pool": "a100"}))
        .with("template.metadata.labels", json!({"team": "vision"}))
        .trainer("volumeMounts", json!([{"name": "logs", "mountPath": "/logs"}]))
        .trainer("resources", json!({"limits": {"nvidia.com/gpu": "1"}}))
}

#[test]
fn it_has_the_jobs_volumes_and_neither_its_gpus_nor_its_labels() {
    let world = World::running(with_board());
    let template = &world.object(RelatedKind::TensorBoard).unwrap()["spec"]["template"];
    let (pod, container) = (&template["spec"], &template["spec"]["containers"][0]);
    assert_eq!(pod["volumes"][0]["persistentVolumeClaim"]["claimName"], "logs");
    assert_eq!(container["volumeMounts"][0]["mountPath"], "/logs");
    assert_eq!([&container["image"], &container["args"][0]], ["mnist:1", "--logdir=/logs/my run"]);
    assert_eq!(container["resources"], json!({"requests": {}, "limits": {}}));
    assert_eq!(pod["nodeSelector"], json!({}));
    let selector = &world.object(RelatedKind::TensorBoardService).unwrap()["spec"]["selector"];
    assert_eq!(selector, &json!({"muster.dev/tensorboard": "mnist"}));
    assert_eq!(selector, &template["metadata"]["labels"]);
}

#[test]
fn it_comes_once_the_job_runs_and_outlives_it() {
    let mut world = World::pending(with_board().with("cleanup", "Delete"));
    assert_eq!(world.object(RelatedKind::TensorBoard), None);
    world.start_all().exit(CHIEF, 0).obey();
    assert!(world.status().holds(ConditionKind::Released));
    assert_eq!(world.reason(ConditionKind::TensorBoard), "Created");
    assert!(world.object(RelatedKind::TensorBoard).is_some());
    assert_eq!(world.restart_operator().plan().requests, []);
}

#[test]
fn a_refusal_is_named_and_the_job_goes_on() {
    let mut world = World::new(with_board());
    world.related.missing = Some(RelatedKind::TensorBoard);
    world.settle().start_all();
    assert_eq!(world.phase(), Phase::Running);
    assert_eq!(world.reason(ConditionKind::TensorBoard), "Refused");
    assert_eq!(world.exit(CHIEF, 0).obey().phase(), Phase::Succeeded);
}

#[test]
fn it_takes_only_the_claims_that_may_hold_the_logs() {
    for (log_dir, claims) in
        [("/logs", 1), ("/", 1), ("runs", 1), ("/$(DIR)/a", 1), ("/tmp/a", 0), ("gs://logs/a", 0)]
    {
        let world = World::running(with_board().with("tensorboard.logDir", log_dir));
        let pod = &world.object(RelatedKind::TensorBoard).unwrap()["spec"]["template"]["spec"];
        assert_eq!(pod["volumes"].as_array().unwrap().len(), claims, "{log_dir}");
    }
}

#[test]
fn it_states_the_amounts_that_a_quota_demands_of_the_trainer() {
    let theirs = json!({"requests": {"cpu": "32"}, "limits": {"memory": "500Gi"}});
    let world = World::running(with_board().trainer("resources", theirs));
    let pod = &world.object(RelatedKind::TensorBoard).unwrap()["spec"]["template"]["spec"];
    let ours = json!({"requests": {"cpu": "100m"}, "limits": {"memory": "2Gi"}});
    assert_eq!(pod["containers"][0]["resources"], ours);
}

#[test]
fn its_own_image_and_amounts_replace_the_chiefs() {
    let amounts = |cpu| json!({"cpu": cpu, "memory": "1Gi", "ephemeral-storage": "2Gi"});
    let own = json!({"requests": amounts("1"), "limits": amounts("2")});
    let spec = with_board().trainer("imagePullPolicy", json!("Never"));
    let spec = spec.with("tensorboard.image", "board:1").with("tensorboard.resources", own.clone());
    let world = World::running(spec);
    let pod = &world.object(RelatedKind::TensorBoard).unwrap()["spec"]["template"]["spec"];
    let container = &pod["containers"][0];
    assert_eq!(
        json!([container["image"], container["imagePullPolicy"], container["resources"]]),
        json!(["board:1", null, own])
    );
}
