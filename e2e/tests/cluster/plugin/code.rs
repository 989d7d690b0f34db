//! `run --working-dir`: from a folder to pods, and round again.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use muster_e2e::process::Run;
use muster_e2e::python::Environment;
use serde_json::json;
use tempfile::TempDir;

use super::access::{Relay, user_in};
use super::{assert_mentions, background::Background, muster, outcome};
use crate::harness::{Namespace, Scarce, eventually, job, measured, operator_memory};

const IMAGE: &str = "--image=muster.test/tensorflow:2.22";

const SUM: &str =
    r#"import hashlib; print(hashlib.sha256(open("data", "rb").read()).hexdigest() + "  data")"#;

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn write_noise(&self, name: &str, kibibytes: u64) {
        let mut noise = File::open("/dev/urandom").unwrap().take(kibibytes << 10);
        io::copy(&mut noise, &mut File::create(self.write(name, "")).unwrap()).unwrap();
    }

    fn run(&self, namespace: &Namespace) -> Command {
        let mut run = muster(namespace);
        run.current_dir(&self.0).args(["run", "--working-dir", "."]);
        run
    }
}

fn stored(namespace: &Namespace) -> usize {
    namespace.kubectl(&["get", "secrets,trainingjobs", "--output=name"]).lines().count()
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_folder_trains_on_two_workers_and_an_edit_outlives_an_eviction_and_a_suspension() {
    let (namespace, project) = (Namespace::claiming(&[Scarce::Cpus]), Project::new());
    let editor = user_in(&namespace, "edit");
    let write_model = |version: &str| {
        let text = format!(
            "import torch\nVERSION = {version:?}\ndef build(): return torch.nn.Linear(1, 1)"
        );
        project.write("model/network.py", &text);
    };
    project.write("scripts/train.py", include_str!("../../../programs/project/train.py"));
    project.write("données/größe 1.csv", "1 2 3");
    project.write(".gitignore", "*.ckpt\r\n");
    project.write_noise("last.ckpt", 50 << 10);
    let run = |flags: &[&str]| {
        let mut run = project.run(&namespace);
        run.env("KUBECONFIG", editor.path()).args(["train", "--workers=2"]).args(flags);
        run.args([
            "--image",
            Environment::Frameworks.image(),
            "--",
            "torchrun",
            "scripts/train.py",
        ]);
        Background::start(&mut run)
    };

    write_model("first");
    let mut first = run(&["--logs"]);
    first.wait_for("worker-1 | first trains on 2 ranks");
    first.wait_for("worker-0 | files: .gitignore données model scripts\n");
    write_model("second");
    assert_eq!(run(&["--replace", "--detach"]).exit_code(), 0);
    assert_eq!(first.exit_code(), 4);
    write_model("never sent");

    let job = namespace.job("train");
    let trains_in = |attempt| {
        job.wait_for_attempt(attempt).pod("worker-1").wait_for_log("second trains on 2 ranks");
    };
    trains_in(1);
    job.pod("worker-1").evict();
    trains_in(2);
    muster(&namespace).args(["suspend", "train"]).read().unwrap();
    job.wait_until_only(&[]);
    muster(&namespace).args(["resume", "train"]).read().unwrap();
    trains_in(3);

    muster(&namespace).args(["delete", "train"]).read().unwrap();
    assert_eq!(namespace.kubectl(&["get", "pods", "--output=name"]), "");
    eventually("the code to go", || stored(&namespace) == 0);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn any_user_gets_a_writable_copy_with_its_modes_and_links_and_the_operator_cant_read_it() {
    let (namespace, project) = (Namespace::new(), Project::new());
    let long = format!("{}/ $(x) \"*\n", "d".repeat(200));
    project.write(&long, "odd");
    fs::set_permissions(project.write("key", "private"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("/etc/passwd", project.0.path().join("out")).unwrap();
    let script = r#"#!/bin/sh -e
        echo more >> key; mkdir made
        echo $(cat key d*/*) $(python -c 'import os; print(os.getuid(), oct(os.stat("key").st_mode), os.readlink("out"))')"#;
    fs::set_permissions(project.write("go", script), PermissionsExt::from_mode(0o750)).unwrap();
    let security = json!({"runAsUser": 4321, "readOnlyRootFilesystem": true});
    let spec = job("any").workers(1).without_restarts();
    let spec =
        spec.all(|all| all.trainer(json!({"command": ["./go"], "securityContext": security})));
    let output =
        project.run(&namespace).args(["--logs", "-f", "-"]).feed(&spec.manifest()).unwrap();
    assert_mentions(&output, &["worker-0 | privatemore odd 4321 0o100600 /etc/passwd\n"]);

    let operator = "--as=system:serviceaccount:muster-system:muster";
    let can = |what| outcome(namespace.command().args(["auth", "can-i", "get", what, operator])).1;
    assert_eq!([can("pods"), can("secrets")], ["yes\n", "no\n"]);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn ctrl_c_or_a_kill_in_mid_upload_leaves_nothing_behind_and_the_old_job_running() {
    let (namespace, project) = (Namespace::new(), Project::new());
    let old = namespace.submit(job("old").workers(1));
    old.wait_for("Running");
    project.write_noise("data", 4 << 10);
    for (flags, is_killed) in [(["old", "--replace"], false), (["new", "--detach"], true)] {
        let relay = Relay::carrying(2 << 20);
        let mut run = project.run(&namespace);
        run.env("KUBECONFIG", relay.kubeconfig()).args(flags).args([IMAGE, "--", "true"]);
        let mut run = Background::start(&mut run);
        eventually("a draft, a head and a part", || stored(&namespace) >= 4);
        if !is_killed {
            run.interrupt();
            assert_eq!(run.exit_code(), 130);
        }
        drop(run);
        eventually("only the old job to be left", || stored(&namespace) == 1);
        assert_eq!(namespace.kubectl(&["get", "pods", "--output=name"]), "pod/old-worker-0\n");
    }
    assert!(old.pod("worker-0").is_running());
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_the_largest_folder_reaches_a_hundred_replicas() {
    let (namespace, project) = (Namespace::alone(), Project::new());
    for kibibytes in [1, (10 << 10) - 8] {
        project.write_noise("data", kibibytes);
        let sum = Command::new("sha256sum").arg("data").current_dir(&project.0).read().unwrap();
        let spec =
            job("wide").workers(100).set(json!({"framework": "Generic", "completion": "All"}));
        let spec = spec.all(|all| all.shell(&format!("python -ISc '{SUM}'")));
        let output =
            project.run(&namespace).args(["--logs", "-f", "-"]).feed(&spec.manifest()).unwrap();
        assert_eq!(output.matches(&sum).count(), 100, "{output}");
        measured(&format!("{kibibytes} KiB: the operator's peak is {} KiB", operator_memory()));
        muster(&namespace).args(["delete", "wide"]).read().unwrap();
    }
}
