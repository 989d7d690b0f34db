//! An API server, or the way to it, that is slow, silent or gone.

use std::time::Duration;

use kube::ResourceExt;
use muster_e2e::{ControlPlane, process::Run, wait};

use super::{
    finish, mnist,
    proxy::{ALWAYS, Call, Fault, Proxy},
};
use crate::harness::{CRD, Namespace, Operator, admin_of, assert_mentions, job, may_start};

const IMPATIENT: &[&str] = &["--request-seconds=2", "--watch-seconds=1"];

fn behind(faults: &[(&str, Fault, usize)], flags: &[&str]) -> (Namespace, Proxy, Operator) {
    let (namespace, proxy) = (Namespace::without_operator(), Proxy::start());
    faults.iter().for_each(|&(what, fault, times)| proxy.spoil(what, fault, times));
    let operator = Operator::with_flags(proxy.kubeconfig(&namespace.name), flags);
    (namespace, proxy, operator)
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_job_completes_though_a_list_a_write_and_two_watches_are_swallowed() {
    let faults = [
        ("GET trainingjobs", Fault::Swallow, 1),
        ("PUT trainingjobs", Fault::Swallow, 1),
        ("WATCH endpointslices", Fault::Swallow, 1),
        ("WATCH pods", Fault::Mute, 1),
    ];
    let (namespace, proxy, _operator) = behind(&faults, IMPATIENT);
    finish(&namespace.run(&mnist()));
    for (what, fault, _) in faults {
        assert_eq!(proxy.calls(what)[0].fault, Some(fault));
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn late_events_and_a_lost_reply_give_no_replica_a_second_pod() {
    let late = Fault::Late(Duration::from_secs(5));
    let faults = [("WATCH", late, ALWAYS), ("POST pods", Fault::LoseReply, 1)];
    let (namespace, proxy, _operator) = behind(&faults, &["--request-seconds=2"]);
    let job = namespace.submit(&mnist());
    let first = job.wait_for_launch();
    job.start_all();
    let uids = |pods: Vec<_>| pods.iter().map(ResourceExt::uid).collect::<Vec<_>>();
    assert_eq!(uids(job.pods()), uids(first));
    finish(&job);

    let creations = proxy.calls("POST pods");
    assert_eq!(
        creations.iter().map(|it| it.fault).collect::<Vec<_>>(),
        [Some(Fault::LoseReply), None]
    );
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_wait_grows_while_a_write_keeps_failing() {
    let (namespace, proxy, _operator) = behind(&[("PUT trainingjobs", Fault::Refuse(500), 5)], &[]);
    namespace.submit(&mnist()).wait_for_launch();
    let tries = proxy.calls("PUT trainingjobs");
    // Half of 250 ms, doubled four times.
    assert!(tries[5].at - tries[4].at >= Duration::from_secs(2), "{tries:?}");
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn retry_after_is_obeyed_by_writes_and_lists() {
    let faults = [("POST services", Fault::Throttle(3), 1), ("GET pods", Fault::Throttle(3), 1)];
    let (namespace, proxy, _operator) = behind(&faults, &[]);
    namespace.submit(&mnist()).wait_for_launch();
    for (what, ..) in faults {
        let tries = proxy.calls(what);
        assert!(tries[1].at - tries[0].at >= Duration::from_secs(3), "{tries:?}");
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_429_ends_a_batch_of_creations_or_deletions() {
    let (namespace, proxy, _operator) = behind(&[("POST pods", Fault::Throttle(3), ALWAYS)], &[]);
    let assert_backs_off = |what| {
        let gap = |calls: &[Call]| calls[1].at - calls[0].at >= Duration::from_secs(3);
        let batch =
            namespace.wait_for("a second try", || proxy.calls(what).windows(2).position(gap));
        assert!(batch < 24, "{what} was sent {batch} more times");
        proxy.mend();
    };
    let job = namespace.submit(&job("large").chief().ps(80));
    assert_backs_off("POST pods");
    job.wait_for_launch();

    proxy.spoil("DELETE pods", Fault::Throttle(3), ALWAYS);
    job.exit("chief-0", 0);
    assert_backs_off("DELETE pods");
    job.wait_until_released();
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_name_that_is_taken_is_not_asked_for_again_until_it_is_free() {
    let (namespace, proxy, _operator) = behind(&[], &[]);
    let spec = serde_json::json!({"containers": [{"name": "web", "image": "web"}]});
    namespace
        .pods()
        .create(serde_json::json!({"metadata": {"name": "lone-chief-0"}, "spec": spec}));
    let job = namespace.submit(&job("lone").chief());
    namespace.wait_until("three looks", || proxy.calls("GET pods/lone-chief-0").len() >= 3);
    assert_eq!(proxy.calls("POST pods").len(), 1);

    namespace.pods().delete("lone-chief-0", &Default::default());
    job.wait_for_launch();
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_pod_is_written_three_times_in_its_life() {
    let (namespace, proxy, _operator) = behind(&[], &[]);
    let job = namespace.run(&mnist().workers(8));
    namespace.wait_until("the start orders", || job.pods().iter().all(may_start));
    job.exit("chief-0", 0);
    job.replicas()[1..].iter().for_each(|replica| job.finish_deletion(replica));
    job.wait_until_released();
    // The chief is not deleted, but loses its finalizer.
    assert_eq!(
        ["POST pods", "PATCH pods", "DELETE pods"].map(|it| proxy.calls(it).len()),
        [10, 11, 9]
    );
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_watch_that_stalls_fails_readiness_and_then_liveness_until_it_speaks() {
    let (_namespace, proxy, operator) = behind(&[("WATCH pods", Fault::Mute, ALWAYS)], IMPATIENT);
    assert_mentions(&operator.answer("/healthz", 503), &["the watch on pods", "stalled"]);
    assert!(proxy.calls("WATCH pods").len() >= 3);
    assert_mentions(&operator.answer("/readyz", 503), &["the watch on pods", "stalled"]);
    proxy.mend();
    operator.answer("/readyz", 200);
    operator.answer("/healthz", 200);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn an_outage_fails_readiness_but_never_liveness() {
    let (namespace, proxy, operator) = behind(&[], IMPATIENT);
    operator.answer("/readyz", 200);
    proxy.spoil("", Fault::Refuse(503), ALWAYS);
    namespace.wait_until("many failures", || {
        proxy.calls("WATCH pods").iter().filter(|call| call.fault.is_some()).count() > 4
    });
    assert_mentions(&operator.answer("/readyz", 503), &["answered 503"]);
    operator.answer("/healthz", 200);
    proxy.mend();
    operator.answer("/readyz", 200);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_same_process_leads_and_watches_after_the_api_server_restarts() {
    let mut plane = ControlPlane::start().unwrap();
    plane.kubectl().args(["create", "-f", CRD]).read().unwrap();
    let flags = ["--lease=muster", "--lease-seconds=3"];
    let operator = Operator::with_flags(admin_of(plane.kubeconfig(), "default"), &flags);
    operator.answer("/readyz", 200);

    plane.restart_api_server().unwrap();
    let back = std::time::Instant::now();
    operator.answer("/readyz", 200);
    eprintln!("ready {:?} after the API server", back.elapsed());
    // Discovery lags behind readiness, and a creation that seems to fail may not have.
    let submit = ["create", "--raw=/apis/muster.dev/v1/namespaces/default/trainingjobs", "-f", "-"];
    let launched = || {
        let _ = plane.kubectl().args(submit).feed(&mnist().json().to_string());
        let pods = plane.kubectl().args(["get", "pods", "-o=name"]).read()?;
        Ok((pods.lines().count() == 2).then_some(()))
    };
    wait::until("the job's pods", Duration::from_secs(60), launched).unwrap();
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_gauges_show_readiness_and_tasks() {
    let (namespace, proxy, operator) = behind(&[], IMPATIENT);
    operator.wait_for_metric("ready", 1);
    namespace.submit(&mnist()).wait_for_launch();
    assert!(operator.metric("tasks") >= 1);
    proxy.spoil("", Fault::Refuse(503), ALWAYS);
    operator.wait_for_metric("ready", 0);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn events_that_hang_hold_up_no_launch_and_no_release() {
    let faults = [("POST events", Fault::Swallow, ALWAYS)];
    let (namespace, proxy, _operator) = behind(&faults, &["--request-seconds=600"]);
    finish(&namespace.run(&mnist()));
    assert!(!proxy.calls("POST events").is_empty());
}
