//! Each way to install Muster, by the manual's commands, from outside the checkout.

use std::process::Command;
use std::{env, fs};

use muster_e2e::example::Example;
use muster_e2e::process::Run;
use muster_e2e::tools::{self, Tool};
use serde_json::json;
use tempfile::TempDir;

use crate::harness::stranger::{CHECKOUT, CRD, HOME, Stranger};
use crate::harness::{Job, Namespace, Restarts, Scarce, cluster, job};

/// What the CRD of the "earlier release" lacks.
const NEW_FIELD: &str = "ttlSecondsAfterFinished";
const STEP_FOR_EVER: &str = "
import itertools, muster, time
for step in itertools.count(1): muster.report(step=step); time.sleep(0.1)";

impl Stranger {
    /// Writes `muster-1.0.0.tgz`, which is this chart, and `muster-0.9.0.tgz`, with an older CRD.
    fn package_two_releases(&self, helm: Tool) {
        self.copy("charts/muster");
        self.run(helm, &["package", "muster", "--version=1.0.0"]).unwrap();
        self.edit("muster/files/trainingjobs.yaml", |crd| crd.replace(NEW_FIELD, "oldField"));
        self.run(helm, &["package", "muster", "--version=0.9.0"]).unwrap();
    }

    fn crd_has_new_field(&self) -> bool {
        let fields = "-o=jsonpath={.spec.versions[0].schema}";
        self.run(tools::KUBECTL, &["get", CRD, fields]).unwrap().contains(NEW_FIELD)
    }
}

fn main_job() -> Example {
    Example::load("parameter-server").unwrap().with_gpus_per_worker(2).unwrap()
}

#[track_caller]
fn assert_trains_and_frees_its_gpus(job: &Job) {
    job.wait_for("Succeeded").wait_for("Released").wait_until_only(&["chief-0"]);
    job.pod("chief-0").assert_loss_fell();
    assert_eq!(job.restarts(), Restarts::NONE);
}

fn install_upgrade_and_uninstall_with(helm: Tool) {
    let namespace = Namespace::alone();
    let stranger = Stranger::arrives();
    let helm_in_home = |args: &[&str]| stranger.run(helm, &[args, &[HOME]].concat()).unwrap();
    stranger.package_two_releases(helm);
    let image = format!("--set-string=image.tag={}", stranger.tag());
    helm_in_home(&[
        "install",
        "muster",
        "muster-0.9.0.tgz",
        "--create-namespace",
        &image,
        "--wait",
    ]);
    assert!(!stranger.crd_has_new_field());

    let main = namespace.submit_example(main_job());
    let stepping = json!({"command": ["python", "-c", STEP_FOR_EVER]});
    let long = namespace.submit(job("long").chief().ps(1).role("chief", |it| it.trainer(stepping)));
    long.wait_until("a step", |status| status["progress"].is_object() && status["ready"] == "2/2");
    main.wait_until("it to run", |status| {
        status["phase"] == "Running" || status["phase"] == "Succeeded"
    });
    let before = long.identities();

    // No such image exists, so a pod that was made again would never start.
    let new_agent = "--set=agent.image.tag=next";
    let upgrade = ["upgrade", "muster", "muster-1.0.0.tgz", "--reset-then-reuse-values", "--wait"];
    helm_in_home(&[&upgrade[..], &[new_agent]].concat());
    assert!(stranger.crd_has_new_field());
    assert_trains_and_frees_its_gpus(&main);
    let step = long.status()["progress"]["step"].as_u64();
    long.wait_until("the new operator's news", |status| status["progress"]["step"].as_u64() > step);
    assert_eq!(long.identities(), before);

    helm_in_home(&["uninstall", "muster"]);
    assert_eq!([main.phase(), long.phase()], ["Succeeded", "Running"]);
    assert_eq!(long.identities(), before);
    // With no operator, this returns only if the hook has taken the finalizers off.
    namespace.kubectl(&["delete", "pods", "--all", "--grace-period=1", "--timeout=60s"]);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn helm_3_installs_the_package_upgrades_in_mid_training_and_deletes_no_job() {
    install_upgrade_and_uninstall_with(tools::HELM);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_helm_4_installs_the_package_upgrades_in_mid_training_and_deletes_no_job() {
    install_upgrade_and_uninstall_with(tools::HELM_4);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn kubectl_alone_installs_it_and_deletes_no_job() {
    let namespace = Namespace::alone();
    let stranger = Stranger::arrives();
    let kubectl = |args: &[&str]| stranger.run(tools::KUBECTL, args).unwrap();
    stranger.copy("config");
    stranger.copy("deploy");
    let name = "newName: localhost/muster";
    let image = format!("{name}\n    newTag: \"{}\"", stranger.tag());
    stranger.edit("deploy/kustomization.yaml", |text| text.replace(name, &image));
    kubectl(&["apply", "-f", "config/crd"]);
    kubectl(&["apply", "-k", "deploy"]);
    let _uninstall = scopeguard::guard((), |()| {
        let _ = stranger.run(tools::KUBECTL, &["delete", "-k", "deploy", "--ignore-not-found"]);
    });
    kubectl(&["rollout", "status", "deployment/muster", HOME, "--timeout=2m"]);

    let main = namespace.submit_example(main_job());
    assert_trains_and_frees_its_gpus(&main);
    kubectl(&["delete", "-k", "deploy"]);
    assert_eq!(main.phase(), "Succeeded");
}

/// It builds the last commit, optimized, which takes minutes.
#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_cargo_installs_the_plugin_from_git() {
    let namespace = Namespace::claiming(&[Scarce::Cpus, Scarce::Gpus]);
    let root = TempDir::new().unwrap();
    let url = format!("file://{}", fs::canonicalize(CHECKOUT).unwrap().display());
    let mut cargo = Command::new("cargo");
    cargo.current_dir(&root).args(["install", "--locked", "--git", &url, "muster-cli", "--root=."]);
    cargo.run().unwrap();

    let path = format!("{}/bin:{}", root.path().display(), env::var("PATH").unwrap());
    let mut kubectl = cluster().kubectl();
    kubectl.env("PATH", path).args(["muster", "run", "-f", "-", "--namespace", &namespace.name]);
    kubectl.feed(&main_job().manifest()).unwrap();
    assert_trains_and_frees_its_gpus(&namespace.job("parameter-server"));
}
