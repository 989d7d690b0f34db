//! One operator writes at a time, and another is ready to.

use k8s_openapi::api::coordination::v1::{Lease, LeaseSpec};
use kube::api::DeleteParams;
use muster_api::Phase;

use super::{
    finish, mnist,
    proxy::{ALWAYS, Fault, Proxy},
};
use crate::harness::{Namespace, Operator, admin, assert_mentions};

const SHORT: &[&str] = &["--lease=muster", "--lease-seconds=4"];

fn leader(config: kube::config::Kubeconfig, flags: &[&str]) -> Operator {
    let leader = Operator::with_flags(config, flags);
    leader.wait_for_metric("leader", 1);
    leader
}

fn lease(namespace: &Namespace) -> LeaseSpec {
    namespace.objects::<Lease>().get("muster").unwrap().spec.unwrap()
}

fn writes(proxy: &Proxy) -> usize {
    let calls = ["POST", "PUT", "PATCH", "DELETE"].into_iter().flat_map(|verb| proxy.calls(verb));
    calls.filter(|call| !call.what.contains("leases")).count()
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_standby_only_watches_and_resyncs_when_the_leader_is_killed() {
    let (namespace, proxy) = (Namespace::without_operator(), Proxy::start());
    let first = leader(admin(&namespace.name), SHORT);
    let standby = Operator::with_flags(proxy.kubeconfig(&namespace.name), SHORT);
    standby.answer("/readyz", 200);
    let job = namespace.run(&mnist());
    standby.wait_for_metric("tracked_jobs", 1);
    assert_eq!((standby.metric("leader"), writes(&proxy)), (0, 0));

    drop(first);
    finish(&job);
    let read = &proxy.calls("GET trainingjobs/mnist")[0];
    assert!(read.at < proxy.calls("PUT trainingjobs")[0].at);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn sigterm_hands_the_lease_over_without_waiting_it_out() {
    let namespace = Namespace::without_operator();
    // Longer than any wait here.
    let mut first = leader(admin(&namespace.name), &["--lease=muster", "--lease-seconds=600"]);
    let standby = Operator::with_flags(admin(&namespace.name), SHORT);
    let mut bystander = Operator::with_flags(admin(&namespace.name), SHORT);
    let (job, holder) = (namespace.run(&mnist()), lease(&namespace).holder_identity);

    bystander.answer("/readyz", 200);
    bystander.signal("TERM");
    assert!(bystander.succeeds());
    assert_eq!(lease(&namespace).holder_identity, holder);

    first.signal("TERM");
    assert!(first.succeeds());
    standby.wait_for_metric("leader", 1);
    finish(&job);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_leader_with_a_write_unanswered_does_not_release_the_lease() {
    let (namespace, proxy) = (Namespace::without_operator(), Proxy::start());
    proxy.spoil("POST pods", Fault::Swallow, ALWAYS);
    let mut first = leader(proxy.kubeconfig(&namespace.name), &["--lease=muster"]);
    namespace.submit(&mnist());
    namespace.wait_until("a creation", || !proxy.calls("POST pods").is_empty());
    first.signal("TERM");
    assert!(first.succeeds());
    assert!(lease(&namespace).holder_identity.is_some());
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_leader_that_cannot_renew_stops_writing_before_another_starts_and_can_lead_again() {
    let (namespace, proxy) = (Namespace::without_operator(), Proxy::start());
    let first = leader(proxy.kubeconfig(&namespace.name), SHORT);
    let standby = Operator::with_flags(admin(&namespace.name), SHORT);
    standby.answer("/readyz", 200);

    proxy.spoil("PUT leases", Fault::Swallow, ALWAYS);
    proxy.spoil("GET leases", Fault::Swallow, ALWAYS);
    standby.wait_for_metric("leader", 1);
    assert_eq!(first.metric("leader"), 0);
    let job = namespace.run(&mnist());
    assert_eq!(writes(&proxy), 0);
    assert_mentions(&first.answer("/readyz", 503), &["the lease"]);
    first.answer("/healthz", 200);

    proxy.mend();
    drop(standby);
    finish(&job);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_leader_that_was_frozen_wakes_as_a_standby() {
    let (namespace, proxy) = (Namespace::without_operator(), Proxy::start());
    let first = leader(proxy.kubeconfig(&namespace.name), SHORT);
    first.answer("/readyz", 200);
    first.signal("STOP");
    let _second = leader(admin(&namespace.name), SHORT);
    let job = namespace.submit(&mnist());
    job.wait_for_launch();

    first.signal("CONT");
    job.start_all();
    assert_eq!(job.status().phase, Phase::Running);
    first.wait_for_metric("tracked_jobs", 1);
    assert_eq!((first.metric("leader"), writes(&proxy)), (0, 0));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn leader_and_standby_keep_nothing_of_a_job_that_has_gone() {
    let namespace = Namespace::without_operator();
    let operators = [
        leader(admin(&namespace.name), SHORT),
        Operator::with_flags(admin(&namespace.name), SHORT),
    ];
    let job = namespace.run(&mnist());
    finish(&job);
    operators.iter().for_each(|operator| operator.wait_for_metric("tracked_jobs", 1));
    job.delete(&DeleteParams::background());
    operators.iter().for_each(|operator| operator.wait_for_metric("tracked_jobs", 0));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_lease_is_where_and_as_long_as_the_flags_say() {
    let (served, other) = (Namespace::without_operator(), Namespace::without_operator());
    let place = format!("--lease-namespace={}", other.name);
    let _leader = leader(admin(&served.name), &["--lease=muster", "--lease-seconds=40", &place]);
    assert_eq!(lease(&other).lease_duration_seconds, Some(40));
    assert!(served.objects::<Lease>().get("muster").is_none());
}
