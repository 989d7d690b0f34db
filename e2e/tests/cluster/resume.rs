//! Real training comes through the loss of a pod or a node, and keeps what it had learned.

use std::fs;

use muster_e2e::example::losses;
use serde_json::json;

use crate::harness::{DoomedNode, Job, Namespace, Part, Restarts, Scarce, Spec, eventually, job};

/// A ClusterCoordinator that saves every ten steps, and goes on until [`finish`].
pub fn training(namespace: &Namespace) -> Spec {
    let flags = [
        "--checkpoint-dir=/shared",
        "--steps=1000000",
        "--step-seconds=0.1",
        "--finish-file=/shared/finish",
        "--trace-steps",
    ];
    let spec = job("train").chief().ps(1).workers(1).program("cluster_coordinator.py", &flags);
    spec.shared_directory(&namespace.name)
}

/// The ps starts on the doomed node and is free to move. The rest are out of harm's way.
fn training_with_its_ps_on(node: &DoomedNode, namespace: &Namespace) -> Spec {
    training(namespace)
        .role("ps", |it| it.preferring(&node.name))
        .role("chief", |it| it.on(&node.survivor))
        .role("worker", |it| it.on(&node.survivor))
}

/// Returns the loss at the first checkpoint, once there is a second.
#[track_caller]
fn wait_for_checkpoints(job: &Job) -> f64 {
    losses(&job.pod("chief-0").wait_for_log("step 20 loss").log())[0]
}

#[track_caller]
pub fn finish(namespace: &Namespace, job: &Job) {
    fs::write(namespace.shared_directory().join("finish"), "").unwrap();
    job.wait_for("Succeeded");
}

#[track_caller]
fn assert_resumes_and_succeeds(namespace: &Namespace, job: &Job, early_loss: f64) {
    let chief = job.wait_for_attempt(2).pod("chief-0");
    // A pod that was kept has both attempts in its log.
    let resumed = || {
        let log = chief.wait_for_log(" loss ").log();
        let (step, rest) = log.rsplit_once("resumed from step ")?.1.split_once('\n')?;
        (step.parse::<u32>().unwrap() >= 20 && rest.contains(" loss ")).then(|| rest.to_owned())
    };
    eventually("a loss after step 20 was resumed from", || resumed().is_some());
    let log = resumed().unwrap();
    // The weights came back too, and not only the count.
    assert!(losses(&log)[0] < early_loss * 0.6, "it had been {early_loss}:\n{log}");

    finish(namespace, job);
    assert_eq!(job.status()["attempt"], 2);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn an_evicted_worker_comes_back_alone_and_takes_work_while_the_chief_carries_on() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit(training(&namespace).workers(2).all(Part::without_dns));
    let (chief, worker) = (job.pod("chief-0"), job.pod("worker-1"));
    wait_for_checkpoints(&job);
    let evicted = worker.wait_for_log("took a step").object()["metadata"].take();
    let others = || ["chief-0", "ps-0", "worker-0"].map(|replica| job.pod(replica).uid());
    let others_before = others();

    worker.evict();
    worker.wait_until("come back under its name", |pod| {
        pod["metadata"]["name"] == evicted["name"] && pod["metadata"]["uid"] != evicted["uid"]
    });
    worker.wait_for_log("took a step");
    let saves = || losses(&chief.log()).len();
    let saves_before = saves();
    eventually("another checkpoint", || saves() > saves_before);
    assert_eq!(others(), others_before);

    finish(&namespace, &job);
    chief.assert_loss_fell();
    assert_eq!(job.restarts(), Restarts { counted: 0, uncounted: 1 });
    assert_eq!(job.failures(), ["worker-1 Evicted"]);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn when_the_ps_is_killed_the_job_resumes_from_its_checkpoint() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit(training(&namespace));
    let early_loss = wait_for_checkpoints(&job);

    job.pod("ps-0").kill();
    assert_resumes_and_succeeds(&namespace, &job, early_loss);
    assert_eq!(job.restarts(), Restarts { counted: 1, uncounted: 0 });
    assert_eq!(job.failures(), ["ps-0 Error"]);
    assert_eq!(job.status()["failures"][0]["exitCode"], 137);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_when_a_node_is_drained_the_job_resumes_on_another() {
    let namespace = Namespace::alone();
    let node = DoomedNode::choose(&namespace);
    let job = namespace.submit(training_with_its_ps_on(&node, &namespace));
    let early_loss = wait_for_checkpoints(&job);
    assert_eq!(job.pod("ps-0").node(), node.name);

    node.drain();
    assert_resumes_and_succeeds(&namespace, &job, early_loss);
    assert_eq!(job.restarts(), Restarts { counted: 0, uncounted: 1 });
    assert_eq!(job.failures(), ["ps-0 Evicted"]);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn when_a_node_is_cut_off_status_names_it_and_the_job_resumes_on_another() {
    let namespace = Namespace::alone();
    let node = DoomedNode::choose(&namespace);
    let briefly = ["unreachable", "not-ready"].map(|state| {
        json!({
            "key": format!("node.kubernetes.io/{state}"),
            "operator": "Exists",
            "effect": "NoExecute",
            "tolerationSeconds": 2,
        })
    });
    let spec = training_with_its_ps_on(&node, &namespace)
        .all(|all| all.pod(json!({"tolerations": briefly, "terminationGracePeriodSeconds": 2})))
        .set(json!({"failure": {"lostNodeTimeoutSeconds": 5}}));
    let job = namespace.submit(spec);
    let early_loss = wait_for_checkpoints(&job);
    assert_eq!(job.pod("ps-0").node(), node.name);

    node.cut_off();
    let named = format!("on {}, which is not answering", node.name);
    eventually("status to name the node", || job.message().contains(&named));
    assert_resumes_and_succeeds(&namespace, &job, early_loss);
    assert_eq!(job.restarts(), Restarts { counted: 0, uncounted: 1 });
    assert_eq!(job.failures(), ["ps-0 NodeLost"]);
    assert_eq!(job.status()["failures"][0]["node"], node.name);
}
