//! Scripts that hang without device filters finish with them. None of the scripts sets any.

use serde_json::json;

use crate::harness::{Namespace, Scarce, Spec, eventually, job};

fn without_filters(spec: Spec) -> Spec {
    spec.set(json!({"tensorflow": {"deviceFilters": "Disabled"}}))
}

/// Its second worker never starts a server.
fn blocked() -> Spec {
    job("train").chief().ps(1).workers(2).program("blocked.py", &[])
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_without_filters_a_chief_waits_for_a_worker_that_it_does_not_need() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit(without_filters(blocked()));

    let chief = job.pod("chief-0");
    chief.wait_for_log(
        "CreateSession still waiting for response from worker: /job:worker/replica:0/task:1",
    );
    assert!(!chief.log().contains("loss"));
    assert_eq!(job.phase(), "Running");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn by_default_that_chief_trains_to_the_end() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit(blocked());

    job.wait_for("Succeeded").wait_for("Released").wait_until_only(&["chief-0"]);
    let chief = job.pod("chief-0");
    chief.assert_loss_fell();
    assert!(chief.log().contains("muster: device filters: /job:ps, /job:chief/task:0"));
    assert_eq!(job.condition("DeviceFilters")["reason"], "Applied");
}

/// Its second worker closes its session after the first has gone. It never reads `TF_CONFIG`.
fn close() -> Spec {
    let flags = [
        "--ps_hosts=$(MUSTER_PS_HOSTS)",
        "--worker_hosts=$(MUSTER_WORKER_HOSTS)",
        "--job_name=$(MUSTER_ROLE)",
        "--task_index=$(MUSTER_INDEX)",
    ];
    let spec = job("train").ps(1).workers(2).set(json!({"completion": "All"}));
    spec.image("1.15").program("close.py", &flags)
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_without_filters_a_worker_cannot_close_its_session_once_a_peer_has_gone() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let log_connections = json!({"env": [{"name": "GRPC_VERBOSITY", "value": "INFO"}]});
    let job = namespace.submit(without_filters(close()).all(|all| all.trainer(log_connections)));
    assert_eq!(job.pod("worker-0").wait_until_ended(), 0);

    let last = job.pod("worker-1");
    last.wait_for_log("closing the session");
    eventually("gRPC to call the peer that has gone, again and again", || {
        let log = last.log();
        assert!(!log.contains("training finished"), "it did not hang");
        log.split("closing the session").last().unwrap().matches("Connect failed").count() >= 3
    });
    assert_eq!(job.phase(), "Running");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn by_default_that_worker_closes_its_session_and_the_job_succeeds() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit(close());

    job.wait_for("Succeeded").wait_until_only(&["worker-0", "worker-1"]);
    assert!(job.pod("worker-1").log().contains("training finished"));
    assert_eq!(job.condition("DeviceFilters")["reason"], "Applied");
}
