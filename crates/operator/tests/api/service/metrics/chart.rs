//! The ServiceMonitor, the alerts and the dashboard, as the chart renders them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use anyhow::Result;
use muster_e2e::process::Run;
use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use super::prometheus::{Prometheus, promtool};
use crate::{
    harness::assert_mentions,
    service::chart::{CHART, template},
};

const EVERYTHING: &str = "monitoring.serviceMonitor.enabled=true,monitoring.alerts.enabled=true,\
                          monitoring.dashboard.enabled=true";
const RULE_TESTS: &str = include_str!("alerts.test.yaml");
const DOCS: &str = include_str!("../../../../../../docs/reference/metrics.md");

/// One object of each kind.
fn render(values: &str) -> Result<BTreeMap<String, Value>> {
    let text = template(|helm| helm.arg(format!("--set=crd.install=false,{values}")).read())?;
    let objects =
        serde_yaml::Deserializer::from_str(&text).map(|it| Value::deserialize(it).unwrap());
    Ok(objects.filter_map(|it| Some((it["kind"].as_str()?.to_owned(), it))).collect())
}

/// The value of every field called `key`, at any depth.
fn all<'a>(key: &str, value: &'a Value) -> Vec<&'a str> {
    let within = |it| all(key, it);
    match value {
        Value::Array(items) => items.iter().flat_map(within).collect(),
        Value::Object(fields) => {
            value[key].as_str().into_iter().chain(fields.values().flat_map(within)).collect()
        }
        _ => Vec::new(),
    }
}

/// `names` are the metrics that Prometheus has scraped, of a job that is stalled.
pub fn check_expressions(prometheus: &Prometheus, names: &BTreeSet<String>) {
    let objects = render(EVERYTHING).unwrap();
    let dashboard = objects["ConfigMap"]["data"]["muster.json"].as_str().unwrap();
    let dashboard: Value = serde_json::from_str(dashboard).unwrap();
    let (panels, rules) = (all("expr", &dashboard), all("expr", &objects["PrometheusRule"]));
    assert!(!panels.is_empty() && !rules.is_empty());
    for expression in panels.iter().chain(&rules) {
        let words = expression.split(|it: char| !it.is_alphanumeric() && it != '_');
        for word in words.filter(|word| word.starts_with("muster")) {
            assert!(names.contains(word), "{word} is not among {names:?}");
        }
        let filled = ["$__rate_interval", "$__interval", "$__range"]
            .iter()
            .fold(expression.replace("$device", "gpu"), |text, it| text.replace(it, "5m"));
        let result = prometheus.query(&filled).unwrap();
        assert!(!result.is_empty() || rules.contains(expression), "{filled} would show nothing");
    }
    for name in names {
        let family = ["_bucket", "_sum", "_count"].iter().find_map(|it| name.strip_suffix(it));
        assert_mentions(DOCS, &[&format!("`{}`", family.unwrap_or(name))]);
    }
}

#[test]
#[ignore = "needs Helm and promtool: cargo xtask test"]
fn each_alert_fires_when_it_should_and_only_then() {
    let rules = &render(EVERYTHING).unwrap()["PrometheusRule"]["spec"];
    let plain = fs::read_to_string(format!("{CHART}/files/alerts.yaml")).unwrap();
    assert_eq!(*rules, serde_yaml::from_str::<Value>(&plain).unwrap());
    let directory = TempDir::new().unwrap();
    fs::write(directory.path().join("alerts.yaml"), serde_yaml::to_string(rules).unwrap()).unwrap();
    fs::write(directory.path().join("tests.yaml"), RULE_TESTS).unwrap();
    for arguments in [["check", "rules", "alerts.yaml"], ["test", "rules", "tests.yaml"]] {
        promtool().current_dir(&directory).args(arguments).run().unwrap();
    }

    let tests: Value = serde_yaml::from_str(RULE_TESTS).unwrap();
    let groups = tests["tests"].as_array().unwrap().iter();
    let cases = Vec::from_iter(groups.flat_map(|it| it["alert_rule_test"].as_array().unwrap()));
    for alert in all("alert", rules) {
        let own = cases.iter().filter(|case| case["alertname"] == alert);
        let outcomes = BTreeSet::from_iter(own.map(|case| case["exp_alerts"].is_array()));
        assert_eq!(outcomes.len(), 2, "{alert} must be seen both to fire and not to");
        assert_mentions(DOCS, &[alert]);
    }
}

#[test]
#[ignore = "needs Helm: cargo xtask test"]
fn nothing_is_made_unless_asked_for_and_an_alert_can_be_left_out() {
    let kinds = |values| BTreeSet::from_iter(render(values).unwrap().into_keys());
    let usual = kinds("replicas=2");
    for (values, added) in [
        ("monitoring=null", ""),
        ("monitoring.service.enabled=true", "Service"),
        (EVERYTHING, "ConfigMap PrometheusRule Service ServiceMonitor"),
    ] {
        assert_eq!(Vec::from_iter(kinds(values).difference(&usual).cloned()).join(" "), added);
    }

    let without = |alert| render(&format!("{EVERYTHING},monitoring.alerts.disabled={{{alert}}}"));
    let objects = without("MusterGpusIdle").unwrap();
    let alerts = all("alert", &objects["PrometheusRule"]);
    assert!(alerts.contains(&"MusterDown") && !alerts.contains(&"MusterGpusIdle"));
    assert_mentions(&without("MusterDwon").unwrap_err().to_string(), &["no alert MusterDwon"]);
}

#[test]
#[ignore = "needs Helm: cargo xtask test"]
fn the_service_monitor_leads_to_the_port_of_every_operator_ready_or_not() {
    let values = format!("{EVERYTHING},port=9000,monitoring.serviceMonitor.labels.release=ours");
    let objects = render(&values).unwrap();
    let (monitor, service) = (&objects["ServiceMonitor"], &objects["Service"]);
    let selects = |selector: &Value, object: &Value| {
        let labels = &object["metadata"]["labels"];
        selector.as_object().unwrap().iter().all(|(key, value)| labels[key] == *value)
    };
    let pod = &objects["Deployment"]["spec"]["template"];
    assert!(selects(&monitor["spec"]["selector"]["matchLabels"], service));
    assert!(selects(&service["spec"]["selector"], pod));
    assert!(!selects(&service["spec"]["selector"], &objects["Job"]["spec"]["template"]));
    let (port, target) = (&service["spec"]["ports"][0], &pod["spec"]["containers"][0]["ports"][0]);
    assert_eq!(monitor["spec"]["endpoints"][0]["port"], port["name"]);
    assert_eq!((&port["targetPort"], &port["port"]), (&target["name"], &target["containerPort"]));
    assert_eq!(service["spec"]["publishNotReadyAddresses"], true);
    assert_eq!(monitor["metadata"]["labels"]["release"], "ours");
    assert_eq!(objects["ConfigMap"]["metadata"]["labels"]["grafana_dashboard"], "1");
}
