//! `run`, `wait`, `list`, `suspend` and `resume`.

use std::fs;

use muster_e2e::process::Run;
use serde_json::{Value, json};

use super::{background::Background, muster};
use crate::harness::{BLOCK, Namespace, job};

const IMAGE: &str = "--image=muster.test/tensorflow:2.22";

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn run_shows_progress_and_exits_with_the_verdict_even_of_a_job_that_is_deleted_at_once() {
    let namespace = Namespace::new();
    let script =
        format!(r#"printf "total $STEPS\nstep 4\n" > /.muster/agent/run/messages; {BLOCK}"#);
    let flags = ["run", "good", IMAGE, "--workers=2", "--ps=1", "--env=STEPS=10", "--", "sh", "-c"];
    let mut good = Background::start(muster(&namespace).args(flags).arg(script));

    let file = tempfile::NamedTempFile::new().unwrap();
    let write = |script: &str| {
        let volume = json!({"name": "script", "configMap": {"name": "script"}});
        let spec =
            job("bad").workers(1).without_restarts().set(json!({"ttlSecondsAfterFinished": 0}));
        let spec = spec.all(|all| all.shell(". /script/train").mount("/script", volume));
        let map = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "script"},
                         "data": {"train": script}});
        fs::write(&file, format!("{map}\n---\n{}", spec.manifest())).unwrap();
    };
    let run_file = || Background::start(muster(&namespace).args(["run", "-f"]).arg(file.path()));
    write(&format!(r"printf 'loss is NaN \033[2J\342\200\256\n'; {BLOCK}"));
    let mut bad = run_file();
    bad.wait_for("Running");

    write("echo edited");
    let mut twin = run_file();
    assert_eq!(twin.wait_for("there is already a TrainingJob named bad").exit_code(), 1);
    assert!(!namespace.get("configmap/script").to_string().contains("edited"));

    let _ =
        namespace.job("bad").pod("worker-0").wait_for_log("blocks").exec("echo 7 > /dev/shm/cue");
    assert_eq!(bad.wait_for("exit code 7").wait_for("| loss is NaN").exit_code(), 3);
    assert!(!bad.output().contains(['\u{1b}', '\u{202e}']), "{:?}", bad.output());

    good.wait_for("trainingjob.muster.dev/good created").wait_for("step 4/10 (40%)");
    let job = namespace.job("good");
    assert_eq!(job.replicas(), ["ps-0", "worker-0", "worker-1"]);
    job.pod("worker-0").exit(0);
    assert_eq!(good.wait_for("Succeeded").exit_code(), 0);
    assert!(!good.output().contains(['\u{1b}', '\r']), "{:?}", good.output());
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_job_outlives_ctrl_c_and_is_then_listed_suspended_resumed_and_awaited() {
    let namespace = Namespace::new();
    let read = |args: &[&str]| muster(&namespace).args(args).read().unwrap();
    let start = |args: &[&str]| Background::start(muster(&namespace).args(args));
    assert!(read(&["run", "dry", IMAGE, "--dry-run=server"]).contains("(server dry run)"));

    let mut run = start(&["run", "first", IMAGE, "--", "sh", "-c", BLOCK]);
    run.wait_for("Running").interrupt();
    assert_eq!(run.wait_for("first is left running").exit_code(), 130);
    let first = namespace.job("first");
    assert!(first.pod("worker-0").is_running());

    let second = read(&["run", IMAGE, "--detach", "-o=name", "--", "sh", "-c", BLOCK]);
    let second = second.trim();
    assert!(second.starts_with("trainingjob.muster.dev/tensorflow-"), "{second}");
    let mut waits_for_second = start(&["wait", second]);
    let mut watches_second = start(&["status", "--watch", second]);
    let mut waits_for_first = start(&["wait", "first"]);
    assert_eq!(start(&["wait", "first", "--timeout=1s"]).wait_for("is Running").exit_code(), 124);

    assert_eq!(read(&["suspend", "first"]), "trainingjob.muster.dev/first suspended\n");
    first.wait_for("Released").wait_until_only(&[]);
    assert!(read(&["suspend", "first"]).contains("already"));

    namespace.kubectl(&["label", "tj/first", &format!("owner={}", namespace.name)]);
    let names = format!("trainingjob.muster.dev/first\n{second}\n");
    assert_eq!(read(&["list", "-o=name"]), names);
    let table = read(&["list", "-A", "-o=wide", "-l", &format!("owner={}", namespace.name)]);
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), rows[0][8]), (2, "MESSAGE"), "{table}");
    assert_eq!(rows[1][..4], [&namespace.name, "first", "Suspended", "0/1"]);
    let list: Value = serde_json::from_str(&read(&["list", "-o=json"])).unwrap();
    assert_eq!(list["items"][0]["spec"], namespace.get("tj/first")["spec"]);

    read(&["resume", "tj/first"]);
    first.wait_for_attempt(2).wait_for("Running").pod("worker-0").exit(0);
    assert_eq!(waits_for_first.wait_for("first Succeeded").exit_code(), 0);
    assert_eq!(start(&["suspend", "first"]).wait_for("it has Succeeded").exit_code(), 1);

    namespace.kubectl(&["delete", second, "--wait=false"]);
    assert_eq!(waits_for_second.wait_for("was deleted").exit_code(), 4);
    assert_eq!(watches_second.wait_for("was deleted").exit_code(), 4);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_job_that_a_tfjob_owns_is_suspended_and_resumed_through_its_owner() {
    let namespace = Namespace::new();
    let trainer = json!({"name": "tensorflow", "image": "muster.test/tensorflow:2.22",
                         "command": ["sh", "-c", BLOCK]});
    let worker = json!({"template": {"spec": {"containers": [trainer]}}});
    let tfjob = json!({"apiVersion": "kubeflow.org/v1", "kind": "TFJob", "metadata": {"name": "old"},
                       "spec": {"tfReplicaSpecs": {"Worker": worker}}});
    namespace.command().args(["create", "--filename=-"]).feed(&tfjob.to_string()).unwrap();
    let job = namespace.job("old");
    let read = |verb| muster(&namespace).args([verb, "old"]).read().unwrap();

    assert_eq!(read("suspend"), "tfjob.kubeflow.org/old suspended\n");
    assert_eq!(namespace.get("tfjob/old")["spec"]["runPolicy"]["suspend"], true);
    job.wait_for("Suspended");
    assert_eq!(read("resume"), "tfjob.kubeflow.org/old resumed\n");
    job.wait_for("Running");

    // Here the owner has nothing to hand down.
    job.edit(json!({"suspend": true})).wait_for("Suspended");
    assert_eq!(read("resume"), "trainingjob.muster.dev/old resumed\n");
    job.wait_for("Running");
}
