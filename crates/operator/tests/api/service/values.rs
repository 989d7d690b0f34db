//! Every value of the chart changes what is rendered.

use std::fs;

use anyhow::Result;
use muster_e2e::process::Run;
use serde_json::{Value, json};

use super::chart::{CHART, template};
use crate::harness::assert_mentions;

/// The chart, with these values written as YAML or JSON.
fn render(values: &str) -> Result<String> {
    template(|helm| helm.arg("--values=-").feed(values))
}

/// A value, another setting of it, and text that this adds or takes away.
fn effects() -> Vec<(&'static str, Value, &'static str)> {
    let pair = || json!({"team": "vision"});
    vec![
        ("image.repository", json!("mine"), "--agent-image=mine:"),
        ("image.tag", json!("v2"), "image: \"localhost/muster:v2\""),
        ("image.pullPolicy", json!("Never"), "imagePullPolicy: Never"),
        ("image.pullSecrets", json!(["key"]), "- name: \"key\""),
        ("agent.image.repository", json!("mirror"), "--agent-image=mirror:"),
        ("agent.image.tag", json!("v2"), "--agent-image=localhost/muster:v2"),
        ("agent.image.pullPolicy", json!("Always"), "--agent-image-pull-policy=Always"),
        ("agent.image.pullSecrets", json!(["key"]), "--agent-pull-secret=key"),
        ("namespaces", json!(["vision"]), "--namespace=vision"),
        ("kubeflow.enabled", json!(false), "--kubeflow"),
        ("kubeflow.kinds", json!(["XGBoostJob"]), "xgboostjobs/status"),
        ("kubeflow.namespaces", json!(["vision"]), "--kubeflow-namespace=vision"),
        ("kubeflow.installCRDs", json!(false), "tfjobs.kubeflow.org"),
        ("network.isolation", json!("None"), "--network-isolation=None"),
        ("network.allowFrom", json!([{"podSelector": {}}]), r#"allow-from={\"podSelector\":{}}"#),
        ("scheduling.requireQueue", json!(true), "--require-queue"),
        ("scheduling.gang", json!("Volcano"), "--gang=Volcano"),
        ("scheduling.queue", json!("gpus"), "--gang-queue=gpus"),
        ("scheduling.coscheduler", json!("co"), "--coscheduler=co"),
        ("unhealthyNodes.conditions", json!(["Gpu=False"]), "--unhealthy-node-condition=Gpu=False"),
        ("unhealthyNodes.taints", json!(["a.test/bad"]), "--unhealthy-node-taint=a.test/bad"),
        ("unhealthyNodes.labels", json!(["bad"]), "resources: [nodes]"),
        ("replicas", json!(3), "replicas: 3"),
        ("cleanup.enabled", json!(false), "clear-finalizers"),
        ("crd.install", json!(true), "name: trainingjobs.muster.dev"),
        ("rbac.create", json!(false), "RoleBinding"),
        ("rbac.scheduling", json!(false), "podgroups"),
        ("rbac.kueue", json!("queues/mine"), "name: \"mine\"\n    namespace: \"queues\""),
        ("rbac.katib", json!(""), "katib-controller"),
        (
            "rbac.katibTrials",
            json!(true),
            "[trainingjobs]\n    verbs: [get, list, watch, create, delete]",
        ),
        ("rbac.userRoles", json!(false), "aggregate-to-view"),
        ("serviceAccount.create", json!(false), "apiVersion: v1\nkind: ServiceAccount"),
        ("serviceAccount.name", json!("mine"), "serviceAccountName: \"mine\""),
        ("serviceAccount.annotations", pair(), "team: vision"),
        ("log.format", json!("json"), "--log-format=json"),
        ("log.level", json!("debug"), "value: \"debug\""),
        ("port", json!(9000), "--listen=:9000"),
        ("monitoring.serviceMonitor.enabled", json!(false), "kind: ServiceMonitor"),
        ("monitoring.serviceMonitor.interval", json!("7s"), "interval: 7s"),
        ("monitoring.serviceMonitor.labels", pair(), "team: vision"),
        ("monitoring.alerts.enabled", json!(false), "kind: PrometheusRule"),
        ("monitoring.alerts.disabled", json!(["MusterNotReady"]), "alert: MusterNotReady"),
        ("monitoring.alerts.labels", pair(), "team: vision"),
        ("monitoring.dashboard.enabled", json!(false), "muster.json"),
        ("monitoring.dashboard.namespace", json!("grafana"), "namespace: \"grafana\""),
        ("monitoring.dashboard.labels", pair(), "team: vision"),
        ("monitoring.dashboard.annotations", pair(), "team: vision"),
        ("extraArgs", json!(["--lease-seconds=30"]), "--lease-seconds=30"),
        ("resources", json!({"limits": {"memory": "1Gi"}}), "memory: 1Gi"),
        ("podSecurityContext", json!({"runAsUser": 1000}), "runAsUser: 1000"),
        ("securityContext", json!({"runAsUser": 1000}), "runAsUser: 1000"),
        ("podLabels", pair(), "team: vision"),
        ("podAnnotations", pair(), "team: vision"),
        ("priorityClassName", json!("urgent"), "priorityClassName: urgent"),
        ("nodeSelector", pair(), "team: vision"),
        ("tolerations", json!([{"key": "spot"}]), "key: spot"),
        ("affinity", json!({"nodeAffinity": {}}), "nodeAffinity"),
    ]
}

/// It has a test of its own, as the ServiceMonitor brings the Service with it.
const SERVICE: &str = "monitoring.service.enabled";

fn with(mut values: Value, path: &str, setting: Value) -> String {
    *path.split('.').fold(&mut values, |value, field| &mut value[field]) = setting;
    values.to_string()
}

fn leaves(path: &str, value: &Value) -> Vec<String> {
    let leaves_of = |(field, value)| leaves(format!("{path}.{field}").trim_matches('.'), value);
    match value.as_object().filter(|fields| !fields.is_empty()) {
        Some(fields) => fields.iter().flat_map(leaves_of).collect(),
        None => vec![path.to_owned()],
    }
}

#[test]
fn every_value_has_a_case_here() {
    let defaults = fs::read_to_string(format!("{CHART}/values.yaml")).unwrap();
    let tested = Vec::from_iter(effects().into_iter().map(|(path, ..)| path).chain([SERVICE]));
    for leaf in leaves("", &serde_yaml::from_str(&defaults).unwrap()) {
        let covers = |path: &&str| format!("{leaf}.").starts_with(&format!("{path}."));
        assert!(tested.iter().any(covers), "{leaf} has no case");
    }
}

#[test]
#[ignore = "needs Helm: cargo xtask test"]
fn every_value_has_its_effect() {
    let on = json!({"enabled": true});
    let monitoring = json!({"serviceMonitor": on, "alerts": on, "dashboard": on});
    let base = json!({"crd": {"install": false}, "kubeflow": on, "monitoring": monitoring});
    let before = render(&base.to_string()).unwrap();
    for (path, setting, text) in effects() {
        let after = render(&with(base.clone(), path, setting)).unwrap();
        assert_ne!(before.contains(text), after.contains(text), "{path} and {text:?}");
    }
}

#[test]
#[ignore = "needs Helm: cargo xtask test"]
fn the_metrics_service_can_be_had_alone() {
    let has_service =
        |on| render(&with(json!({}), SERVICE, json!(on))).unwrap().contains("-metrics");
    assert_eq!([false, true].map(has_service), [false, true]);
}

#[test]
#[ignore = "needs Helm: cargo xtask test"]
fn argo_cd_cannot_prune_the_crd_nor_a_mesh_keep_the_clean_up_running() {
    let wanted = ["sync-options: Prune=false,Delete=false", "sidecar.istio.io/inject: \"false\""];
    assert_mentions(&render("{}").unwrap(), &wanted);
}

#[test]
#[ignore = "needs Helm: cargo xtask test"]
fn a_wrong_value_is_refused_by_name() {
    for (values, cause) in [
        ("namespace: [vision]", "'namespace' not allowed"),
        ("port: high", "/port"),
        (
            "{namespaces: [a], kubeflow: {enabled: true, namespaces: [b]}}",
            "kubeflow.namespaces has b",
        ),
    ] {
        assert_mentions(&render(values).unwrap_err().to_string(), &[cause]);
    }
}
