//! When a job ends, and as what.

use serde_json::json;

use crate::harness::{Namespace, Scarce, Spec, job};

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn with_no_chief_worker_zero_decides() {
    let namespace = Namespace::new();
    let job = namespace.submit(job("train").ps(1).workers(2));
    job.wait_for("Running").pod("worker-0").exit(0);

    job.wait_for("Succeeded").wait_until_only(&["worker-0"]);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn with_completion_all_the_job_waits_for_its_last_worker() {
    let namespace = Namespace::new();
    let job = namespace.submit(job("train").ps(1).workers(2).set(json!({"completion": "All"})));
    job.wait_for("Running").pod("worker-0").exit(0);
    job.wait_until("worker 0 to count", |status| status["roles"]["worker"]["succeeded"] == 1);
    assert_eq!(job.phase(), "Running");

    job.pod("worker-1").exit(0);
    job.wait_for("Succeeded").wait_until_only(&["worker-0", "worker-1"]);
}

/// A chief beside a proxy that never exits by itself, as a service mesh injects.
fn chief_with_a_sidecar() -> Spec {
    let proxy = json!({
        "name": "proxy",
        "image": "muster.test/tensorflow:2.22",
        "command": ["sh", "-c", "trap 'exit 0' TERM; sleep infinity & wait"],
    });
    let spec = job("train").chief().all(|all| all.pod(json!({"containers": [proxy]})));
    spec.set(json!({"sidecarGraceSeconds": 2})).without_restarts()
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_sidecar_does_not_hide_the_trainers_success() {
    let namespace = Namespace::new();
    let job = namespace.submit(chief_with_a_sidecar());
    job.wait_for("Running").pod("chief-0").exit(0);

    job.wait_for("Succeeded").wait_for("Released");
    assert_eq!(job.pod("chief-0").wait_until_ended(), 0);
    assert!(job.pod("chief-0").log().contains("blocks"));
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_sidecar_does_not_hide_the_trainers_failure() {
    let namespace = Namespace::new();
    let job = namespace.submit(chief_with_a_sidecar());
    job.wait_for("Running").pod("chief-0").exit(1);

    job.wait_for("Failed").wait_for("Released");
    assert_eq!(job.pod("chief-0").wait_until_ended(), 1);
    assert_eq!(job.status()["failures"][0]["exitCode"], 1);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn the_workers_gpus_are_free_while_the_evaluator_finishes() {
    let namespace = Namespace::claiming(&[Scarce::Gpus]);
    let all_the_gpus = |name| job(name).workers(2).role("worker", |it| it.gpus(2));
    let first = namespace.submit(all_the_gpus("first").chief().ps(1).evaluator());
    first.wait_for("Running").pod("evaluator-0").wait_until_running();
    let next = namespace.submit(all_the_gpus("next"));
    next.pod("worker-0").wait_until_refused_a_gpu();

    first.pod("chief-0").exit(0);
    next.wait_for("Running");
    assert_eq!(first.phase(), "Finishing");
    assert!(first.pod("evaluator-0").is_running());

    first.pod("evaluator-0").exit(0);
    first.wait_for("Succeeded").wait_for("Released");
    assert_eq!(first.status()["roles"]["evaluator"]["succeeded"], 1);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn an_evaluator_that_never_exits_is_cut_short_at_its_grace() {
    let namespace = Namespace::new();
    let grace = json!({"finishGraceSeconds": 3});
    let job = namespace.submit(job("train").chief().role("evaluator", |it| it.set(grace)));
    job.pod("evaluator-0").wait_until_running();
    job.pod("chief-0").exit(0);

    job.wait_for("Succeeded").wait_for("Released");
    assert!(job.message().contains("evaluator"), "{}", job.message());
    assert!(!job.pod("evaluator-0").is_running());
}
