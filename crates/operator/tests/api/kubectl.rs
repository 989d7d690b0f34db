//! What a person with nothing but kubectl can see.

use muster_api::Phase;
use muster_e2e::{ControlPlane, process::Run};

use crate::harness::{CRD, Namespace, assert_mentions, job};

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_crd_can_be_applied_twice_without_a_warning() {
    let plane = ControlPlane::start().unwrap();
    let apply = || plane.kubectl().args(["apply", "--warnings-as-errors", "-f", CRD]).read();
    assert_mentions(&apply().unwrap(), &["created"]);
    assert_mentions(&apply().unwrap(), &["trainingjobs.muster.dev"]);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn get_shows_the_phase_the_ready_replicas_and_the_wait() {
    let namespace = Namespace::with_operator();
    let job = namespace.submit(&job("mnist").chief().workers(1));
    job.start("chief-0");
    job.wait_for_status("one ready replica", |status| status.ready == "1/2");

    let table = namespace.kubectl(&["get", "tj"]);
    let cells: Vec<_> = table.split_whitespace().take(10).collect();
    assert_eq!(
        cells,
        ["NAME", "PHASE", "READY", "STEP", "RESTARTS", "AGE", "mnist", "Starting", "1/2", "0"]
    );
    let wide = namespace.kubectl(&["get", "tj", "-o", "wide"]);
    assert_mentions(&wide, &["MESSAGE", "Waiting for worker-0 to start."]);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn explain_describes_every_field_of_the_spec_and_the_status() {
    let namespace = Namespace::without_operator();
    for (path, field) in [
        ("tj.spec", "completion"),
        ("tj.spec.roles", "finishGraceSeconds"),
        ("tj.spec.tensorflow", "deviceFilters"),
        ("tj.spec.failure", "backoffLimit"),
        ("tj.spec.failure.rules", "exitCodes"),
        ("tj.spec.watchdog", "stepTimeoutSeconds"),
        ("tj.spec.shutdown", "exitCode"),
        ("tj.status", "phase"),
        ("tj.status.progress", "secondsLeft"),
        ("tj.status.lastSave", "outcome"),
        ("tj.status.restarts", "uncounted"),
    ] {
        let text = namespace.kubectl(&["explain", path]);
        assert_mentions(&text, &[field]);
        assert!(!text.contains("<no description>"), "{text}");
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn wait_returns_for_a_failed_job_and_describe_tells_its_story() {
    let namespace = Namespace::with_operator();
    let job = namespace.run(&job("mnist").chief().backoff_limit(0));
    job.exit("chief-0", 3);

    namespace.kubectl(&["wait", "--for=condition=Finished", "tj/mnist"]);
    assert_eq!(job.status().phase, Phase::Failed);
    let events = namespace.wait_for("the last Event", || {
        let description = namespace.kubectl(&["describe", "tj", "mnist"]);
        let (_, events) = description.split_once("Events:")?;
        events.contains("Released").then(|| events.split_whitespace().collect::<Vec<_>>().join(" "))
    });
    let failure = "chief-0 failed on node-1 (Error, exit code 3)";
    assert_mentions(
        &events,
        &["Normal Starting", "Normal Running", "Warning BackoffLimitExceeded", failure],
    );
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn scale_stops_the_chief_first_and_goes_on_with_more_workers_uncounted() {
    let namespace = Namespace::with_operator();
    let job = namespace.run(&job("mnist").chief().ps(1).workers(1));
    namespace.kubectl(&["scale", "tj/mnist", "--replicas=2"]);

    job.wait_for_pod_to("chief-0", "be deleted", |pod| pod.metadata.deletion_timestamp.is_some());
    assert!(job.wait_for_pod("ps-0").metadata.deletion_timestamp.is_none());
    for replica in ["chief-0", "ps-0", "worker-0"] {
        job.finish_deletion(replica);
    }
    job.wait_for_pod("worker-1");
    assert_eq!(job.wait_for_attempt(2).restarts.counted, 0);

    let to_none = namespace.send(&["scale", "--replicas=0"], &self::job("mnist").chief().yaml());
    assert_mentions(&to_none.unwrap_err(), &["not to or from 0"]);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn an_autoscaler_is_told_how_many_workers_there_are_and_how_to_find_the_pods() {
    let namespace = Namespace::with_operator();
    let job = namespace.run(&job("mnist").ps(1).workers(2));
    let fields = "-o=jsonpath={.status.replicas} {.status.selector}";
    let scale = namespace.kubectl(&["get", "tj/mnist", "--subresource=scale", fields]);
    assert_eq!(scale, format!("2 {}", muster_api::labels::worker_selector(&job.uid)));
}
