//! The chart, installed with Helm. The test runs what its pods would, as their service accounts.

use std::{process::Command, thread};

use anyhow::Result;
use jiff::Timestamp;
use k8s_openapi::api::{
    apps::v1::Deployment,
    batch::v1::Job,
    core::v1::{PodTemplateSpec, ServiceAccount},
};
use kube::{ResourceExt, api::DeleteParams};
use muster_e2e::{process::Run, tools};
use serde_json::json;

use super::{finish, mnist};
use crate::harness::{Namespace, Operator, assert_mentions, block_on, plane, user};

pub const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../charts/muster");

/// Has `finish` run a `helm template` that can reach no cluster.
pub fn template(finish: impl FnOnce(&mut Command) -> Result<String>) -> Result<String> {
    let nowhere = tempfile::tempdir()?;
    let mut helm = tools::isolated(&tools::HELM.path()?, &nowhere.path().join("kubeconfig"));
    finish(helm.args(["template", "muster", CHART]))
}

fn helm(home: &Namespace) -> Command {
    let mut helm = tools::HELM.command().unwrap();
    helm.arg("--kubeconfig").arg(plane().servers.kubeconfig()).args(["--namespace", &home.name]);
    helm
}

/// Returns the template of the operator's pods.
fn install(release: &str, home: &Namespace, served: &Namespace) -> PodTemplateSpec {
    install_with(release, home, &format!("namespaces={{{}}}", served.name))
}

pub fn install_with(release: &str, home: &Namespace, values: &str) -> PodTemplateSpec {
    let values = format!("crd.install=false,rbac.userRoles=false,log.format=json,{values}");
    helm(home).args(["install", release, CHART, "--set", &values]).read().unwrap();
    home.objects::<Deployment>().get(release).unwrap().spec.template
}

pub fn run(template: &PodTemplateSpec, home: &Namespace) -> Operator {
    let pod = template.spec.as_ref().unwrap();
    let account = pod.service_account_name.as_ref().unwrap();
    assert!(home.objects::<ServiceAccount>().get(account).is_some(), "{account} is missing");
    let arguments = pod.containers[0].args.iter().flatten();
    let on_loopback =
        arguments.map(|it| if it.starts_with("--listen") { "--listen=127.0.0.1:0" } else { it });
    let config = user(&format!("system:serviceaccount:{}:{account}", home.name), &home.name);
    Operator::with_arguments(config, &on_loopback.collect::<Vec<_>>())
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn its_rights_carry_a_job_from_launch_to_expiry_and_include_no_unused_verb() {
    let (home, served) = (Namespace::without_operator(), Namespace::without_operator());
    let operator = run(&install("muster", &home, &served), &home);
    operator.answer("/readyz", 200);
    finish(&served.run(&mnist()));
    served.jobs().patch("mnist", json!({"spec": {"ttlSecondsAfterFinished": 0}})).unwrap();
    served.wait_until("the job to expire", || served.jobs().get("mnist").is_none());
    assert!(!operator.log().contains("forbidden"));

    let account = format!("--as=system:serviceaccount:{}:muster", home.name);
    let rights = served.kubectl(&["auth", "can-i", "--list", &account]);
    for (resource, verbs) in [
        ("services ", "[get list watch create delete]"),
        ("configmaps ", "[get list watch create delete]"),
        ("networkpolicies.networking.k8s.io ", "[get list watch create delete]"),
        ("events.events.k8s.io ", "[create]"),
        ("trainingjobs.muster.dev/status ", "[update]"),
    ] {
        assert_mentions(rights.lines().find(|line| line.starts_with(resource)).unwrap(), &[verbs]);
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn two_releases_each_have_a_leader() {
    let home = Namespace::without_operator();
    let operators = ["muster-vision", "muster-speech"]
        .map(|release| run(&install(release, &home, &Namespace::without_operator()), &home));
    operators.iter().for_each(|operator| operator.wait_for_metric("leader", 1));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn uninstalling_clears_musters_finalizer_once_the_operator_has_gone() {
    let (home, served) = (Namespace::without_operator(), Namespace::without_operator());
    let template = install("muster", &home, &served);
    let operator = run(&template, &home);
    let labels = template.metadata.unwrap().labels;
    home.pods()
        .create(json!({"metadata": {"name": "operator", "labels": labels}, "spec": template.spec}));
    let job = served.submit(&mnist());
    job.wait_for_launch();
    let chief = job.wait_for_pod("chief-0").name_any();
    let both = ["muster.dev/verdict", "example.com/theirs"];
    served.pods().patch(&chief, json!({"metadata": {"finalizers": both}})).unwrap();
    let finalizers = || job.wait_for_pod("chief-0").finalizers().to_vec();

    let mut uninstall = helm(&home);
    let uninstall = thread::spawn(move || uninstall.args(["uninstall", "muster"]).read());
    let hook = home.wait_for("the hook", || home.objects::<Job>().get("muster-cleanup"));
    assert!(home.objects::<Deployment>().get("muster").is_none());
    let mut cleanup = run(&hook.spec.unwrap().template, &home);
    home.wait_until("the hook to wait", || cleanup.log().contains("waiting for an operator"));
    assert_eq!(finalizers(), both);

    drop(operator);
    home.pods().delete("operator", &DeleteParams::default());
    assert!(cleanup.succeeds());
    assert_eq!(finalizers(), ["example.com/theirs"]);

    let now = Timestamp::now();
    // Kubernetes 1.30 refuses the first condition, and 1.34 demands it.
    let is_oldest = block_on(plane().client.apiserver_version()).unwrap().minor == "30";
    let kinds = ["SuccessCriteriaMet", "Complete"].into_iter().skip(is_oldest.into());
    let conditions = Vec::from_iter(kinds.map(|it| json!({"type": it, "status": "True"})));
    let done =
        json!({"startTime": now, "completionTime": now, "succeeded": 1, "conditions": conditions});
    home.objects::<Job>().patch_status("muster-cleanup", done);
    uninstall.join().unwrap().unwrap();
    for namespace in [&home, &served] {
        let left =
            namespace.kubectl(&["get", "roles,rolebindings,serviceaccounts,jobs", "-o=name"]);
        assert!(!left.contains("muster"), "{left}");
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn clearing_without_the_right_to_fails_and_says_why() {
    let namespace = Namespace::without_operator();
    let arguments = ["clear-finalizers", "--namespace", &namespace.name];
    let mut cleanup = Operator::with_arguments(user("nobody", &namespace.name), &arguments);
    assert!(!cleanup.succeeds());
    assert_mentions(&cleanup.log(), &["forbidden", "finalizers may be left"]);
}
