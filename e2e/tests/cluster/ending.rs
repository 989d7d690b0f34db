//! The program's end and its surroundings, under default settings.

use serde_json::json;

use crate::harness::{Journal, Namespace, Part, Restarts, Scarce, job};

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_coordinator_that_finishes_while_a_worker_is_away_succeeds_and_frees_its_gpus() {
    let namespace = Namespace::claiming(&[Scarce::Cpus, Scarce::Gpus]);
    let journal = Journal::new(&namespace);
    let gate = json!({"env": [{"name": "STOP_GATE", "value": "/shared/finish"}]});
    let spec = journal.job("coordinator.py", &[]).chief().ps(1).workers(2);
    let job =
        namespace.submit(spec.all(|all| all.trainer(gate).gpus(1)).role("worker", Part::gated));
    ["worker-0", "worker-1"].iter().for_each(|worker| job.pod(worker).open_gate());
    job.pod("chief-0").wait_for_log("STEP");

    // Its replacement stays behind its gate.
    job.pod("worker-1").evict();
    job.pod("chief-0").wait_for_log("Worker /job:worker/replica:0/task:1 failed");
    journal.cue("finish");
    job.wait_for("Succeeded").wait_for("Released");
    assert_eq!(job.restarts(), Restarts { counted: 0, uncounted: 1 });
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_rule_matches_the_code_of_a_rank_under_torchrun() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let command = json!({"command": ["torchrun", "/programs/ddp.py", "1:exit"]});
    let spec = job("train").framework("PyTorch").workers(2).program("ddp.py", &[]);
    let failure = json!({"backoffLimit": 0, "rules": [{"exitCodes": [42], "action": "Fail"}]});
    let job =
        namespace.submit(spec.all(|all| all.trainer(command)).set(json!({"failure": failure})));

    let message = job.wait_for("Failed").message();
    assert!(message.starts_with("worker-1 failed"), "{message}");
    assert!(message.contains("rank 1 exited with code 42. A rule"), "{message}");
    assert_eq!(job.status()["progress"]["step"], 3);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_suspension_waits_for_a_save_that_is_under_way() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let directory = namespace.shared_directory().join("out");
    std::fs::create_dir_all(&directory).unwrap();
    let spec = Journal::new(&namespace).job("slow_save.py", &[]).framework("PyTorch").workers(1);
    let job = namespace.submit(spec.all(|all| all.trainer(json!({"workingDir": "/shared"}))));
    job.pod("worker-0").wait_for_log("saving 40");

    job.edit(json!({"suspend": true})).wait_for("Suspended").wait_for("Released");
    assert_ne!(directory.join("torn.pt").metadata().unwrap().len(), 0);
    job.edit(json!({"suspend": false})).wait_for_attempt(2).pod("worker-0").wait_for_log("saving");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_a_loader_has_the_shared_memory_for_large_batches() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let spec = job("train").framework("PyTorch").workers(1).program("large_batches.py", &[]);
    let job = namespace.submit(spec.without_restarts());
    assert!(job.wait_for("Succeeded").pod("worker-0").log().contains("a batch of 77 MB"));
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn the_port_after_the_masters_is_the_programs() {
    let namespace = Namespace::new();
    let script = r#"python -c 'import os, socket; socket.create_server(("", int(os.environ["MASTER_PORT"]) + 1))'"#;
    let spec = job("train").framework("PyTorch").workers(1).all(|all| all.shell(script));
    namespace.submit(spec.without_restarts()).wait_for("Succeeded");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_worker_that_is_still_writing_outlasts_the_grace_and_a_blocked_one_goes() {
    let namespace = Namespace::new();
    let writes = "exec 3>/tmp/results; for n in $(seq 45); do echo $n >&3; sleep 1; done";
    let script = format!("case $MUSTER_RANK in 0) ;; 1) {writes};; 2) sleep 999;; esac");
    let spec = job("train").framework("PyTorch").chief().workers(2).all(|all| all.shell(&script));
    let job = namespace.submit(spec.set(json!({"completion": "Chief"})));

    let message = job.wait_for("Succeeded").message();
    assert!(message.ends_with("Cut short by finishGraceSeconds: worker-1."), "{message}");
    assert_eq!(job.pod("worker-0").wait_until_ended(), 0);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_sidecar_may_upload_the_results_after_the_other_pods_have_gone() {
    let namespace = Namespace::new();
    let uploader = json!({
        "name": "uploader",
        "image": "muster.test/tensorflow:2.22",
        "command": ["sh", "-c", "until test -e /dev/shm/uploaded; do sleep 0.2; done"],
    });
    let spec =
        job("train").ps(1).role("chief", |chief| chief.pod(json!({"containers": [uploader]})));
    let job = namespace.submit(spec);
    job.wait_for("Running").pod("chief-0").exit(0);
    job.wait_for("Succeeded").wait_until_only(&["chief-0"]);

    let finish = ["exec", "train-chief-0", "-c", "uploader", "--", "touch", "/dev/shm/uploaded"];
    // The container may end under this command, so its own result says nothing.
    let _ = namespace.command().args(finish).output();
    assert_eq!(job.wait_for("Released").pod("chief-0").object()["status"]["phase"], "Succeeded");
    assert_eq!(job.pod("chief-0").object()["spec"]["activeDeadlineSeconds"], json!(null));
}
