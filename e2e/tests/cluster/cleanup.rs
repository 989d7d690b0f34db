//! What becomes of the pods once there is a verdict.

use serde_json::json;

use crate::harness::{Job, Namespace, eventually, job};

const EVERY_REPLICA: [&str; 3] = ["chief-0", "ps-0", "worker-0"];
const ENDED_BY_SIGTERM: i64 = 143;

/// A job whose programs have all begun.
fn running<'a>(namespace: &'a Namespace, cleanup: Option<&str>) -> Job<'a> {
    let spec = job("train").chief().ps(1).workers(1).set(json!({"cleanup": cleanup}));
    let job = namespace.submit(spec.without_restarts());
    for replica in EVERY_REPLICA {
        job.pod(replica).wait_for_log("blocks");
    }
    job
}

#[track_caller]
fn assert_stopped_with_its_log(job: &Job, replica: &str) {
    assert_eq!(job.pod(replica).wait_until_ended(), ENDED_BY_SIGTERM);
    assert!(job.pod(replica).log().contains("blocks"));
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn after_success_blocked_pods_are_deleted_and_the_chief_is_kept() {
    let namespace = Namespace::new();
    let job = running(&namespace, None);
    job.pod("chief-0").exit(0);

    job.wait_for("Succeeded").wait_for("Released").wait_until_only(&["chief-0"]);
    assert!(job.pod("chief-0").log().contains("blocks"));
    assert_eq!(job.phase(), "Succeeded");
    assert_eq!(job.status()["failures"], json!(null), "the ps's 143 is no failure");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn after_a_worker_fails_the_rest_are_stopped_and_every_log_is_readable() {
    let namespace = Namespace::new();
    let job = running(&namespace, None);
    job.pod("worker-0").exit(7);

    job.wait_for("Failed").wait_for("Released");
    assert_stopped_with_its_log(&job, "chief-0");
    assert_stopped_with_its_log(&job, "ps-0");
    assert!(job.pod("worker-0").log().contains("blocks"));

    let failures = &job.status()["failures"];
    assert_eq!(failures.as_array().unwrap().len(), 1, "{failures:#}");
    assert_eq!(failures[0]["replica"], "worker-0");
    assert_eq!(failures[0]["exitCode"], 7);
    assert!(failures[0]["lastLines"].as_str().unwrap().contains("blocks"), "{failures:#}");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn stop_keeps_the_logs_after_success_too() {
    let namespace = Namespace::new();
    let job = running(&namespace, Some("Stop"));
    job.pod("chief-0").exit(0);

    job.wait_for("Succeeded").wait_for("Released");
    assert_stopped_with_its_log(&job, "ps-0");
    assert_stopped_with_its_log(&job, "worker-0");
    assert_eq!(job.phase(), "Succeeded");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn delete_leaves_no_pod_even_after_failure() {
    let namespace = Namespace::new();
    let job = running(&namespace, Some("Delete"));
    job.pod("chief-0").exit(1);

    job.wait_for("Failed").wait_for("Released").wait_until_only(&[]);
    assert_eq!(job.status()["failures"][0]["exitCode"], 1);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn none_leaves_pods_running_until_the_user_chooses_otherwise() {
    let namespace = Namespace::new();
    let job = running(&namespace, Some("None"));
    job.pod("chief-0").exit(0);
    job.wait_for("Succeeded");

    // Once this later ending shows in status, the operator has had its chance to clean up.
    job.pod("worker-0").exit(0);
    job.wait_until("the worker to end", |status| status["roles"]["worker"]["active"] == 0);
    assert!(job.pod("ps-0").is_running());
    assert_ne!(job.condition("Released")["status"], "True");

    job.edit(json!({"cleanup": "Delete"})).wait_for("Released").wait_until_only(&[]);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn deleting_a_running_job_removes_all_that_it_made() {
    let namespace = Namespace::new();
    let job = running(&namespace, None);
    let children = || job.children("pods,services,networkpolicies").len();
    assert_eq!(children(), EVERY_REPLICA.len() + 2);

    namespace.kubectl(&["delete", "trainingjob/train"]);
    eventually("its children to go", || children() == 0);
}
