//! What the metrics say of jobs, and who says it.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use anyhow::ensure;
use kube::api::DeleteParams;
use muster_api::{ConditionKind, Phase};
use muster_e2e::{process::Run, wait};
use serde_json::json;

use super::{
    chart,
    prometheus::{Prometheus, promtool},
    with_gpus,
};
use crate::{
    harness::{Agent, Namespace, Operator, admin, job},
    service::{
        finish, mnist,
        proxy::{Fault, Proxy},
    },
};

const JOBS: &str = "sum by (phase) (muster_jobs)";
const HELD: &str = "sum by (activity, device) (muster_gpus_held)";
const SUCCEEDED: &str = r#"verdicts_total{verdict="succeeded"}"#;

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn prometheus_follows_a_job_through_start_restart_stall_and_release() {
    let (namespace, agent) = (Namespace::without_operator(), Agent::listen());
    let start =
        || Operator::with_flags(admin(&namespace.name), &["--lease=muster", "--lease-seconds=600"]);
    let (began, leader) = (Instant::now(), start());
    leader.wait_for_metric("leader", 1);
    let standby = start();
    let prometheus = Prometheus::scraping(&[&leader, &standby]);
    let manifest = agent.serving(with_gpus("mnist")).spec(json!({"suspend": true}));
    let job = namespace.submit(&manifest);
    prometheus.wait_for("sum(muster_tracked_jobs)", &[("", 2.0)]);
    prometheus.wait_for(JOBS, &[("Suspended", 1.0)]);

    let holds = |activity: &str, held: &[(&str, f64)]| {
        prometheus.wait_for(HELD, held);
        let has_grown = format!("max(muster_gpu_seconds_total{{activity='{activity}'}}) > bool 0");
        prometheus.wait_for(&has_grown, &[("", 1.0)]);
    };
    let resumed = Instant::now();
    job.edit(json!({"suspend": false})).unwrap();
    job.wait_for_launch();
    job.start("ps-0");
    holds("starting", &[("starting slice", 3.0)]);
    job.start("chief-0");
    let mut starts = vec![job.wait_for_phase(Phase::Running)];
    let longest_first_start = resumed.elapsed().as_secs_f64();
    holds("training", &[("training gpu", 2.0), ("training slice", 3.0)]);

    job.exit("chief-0", 3);
    holds("restarting", &[("restarting slice", 3.0)]);
    job.finish_deletion("ps-0");
    job.wait_for_attempt(2);
    job.start_all();
    starts.push(job.status());

    job.give_address("chief-0");
    let heartbeat = json!({
        "stall": {"kind": "Frozen", "seconds": 301},
        "progress": {"step": 9, "notFinite": {"loss": "NaN"}},
        "ledger": {"training": 30, "stalled": 10, "steps": 9},
    });
    agent.says(&job, "chief-0", heartbeat);
    prometheus.wait_for("sum by (reason) (muster_degraded_jobs)", &[("NotFinite", 1.0)]);
    prometheus.wait_for("sum(muster_goodput_percent)", &[("", 75.0)]);
    prometheus
        .wait_for("max(muster_goodput_gpu_seconds_total{part='training'}) > bool 0", &[("", 1.0)]);
    holds("stalled", &[("stalled gpu", 2.0), ("stalled slice", 3.0)]);
    prometheus.wait_for("sum by (job_namespace) (muster_stalled_jobs)", &[(&namespace.name, 1.0)]);
    let names = prometheus.query("count by (__name__) ({__name__=~'muster_.+'})").unwrap();
    let names = BTreeSet::from_iter(names.into_keys());
    chart::check_expressions(&prometheus, &names);
    let reply = leader.answer("/metrics", 200);
    let page = reply.split_once("\r\n\r\n").unwrap().1;
    promtool().args(["check", "metrics"]).feed(page).unwrap();
    assert!(!page.contains("mnist"), "{page}");

    job.exit("chief-0", 0);
    job.wait_for_phase(Phase::Succeeded);
    holds("ended", &[("ended slice", 3.0)]);
    job.finish_deletion("ps-0");
    job.wait_until_released();
    prometheus.wait_for(HELD, &[]);
    prometheus.wait_for(JOBS, &[("Succeeded", 1.0)]);
    for (expression, expected) in [
        ("sum by (scope, cause) (muster_restarts_total) > 0", ("fault job", 1.0)),
        ("sum by (verdict) (muster_verdicts_total) > 0", ("succeeded", 1.0)),
        ("sum(muster_stalls_total)", ("", 1.0)),
        ("sum(muster_time_to_start_seconds_count)", ("", 2.0)),
        ("sum(muster_time_to_release_seconds_count)", ("", 1.0)),
        ("count(sum by (instance) (muster_gpu_seconds_total) > 0)", ("", 1.0)),
    ] {
        prometheus.wait_for(expression, &[expected]);
    }

    let sum = |series: &str| prometheus.query(&format!("sum(muster_{series})")).unwrap()[""];
    let between = |from: Option<_>, status: &muster_api::Status, kind| {
        let to = status.condition(kind).unwrap().last_transition_time;
        to.duration_since(from.unwrap()).as_secs_f64()
    };
    let starts = starts.iter().map(|it| between(it.attempt_time, it, ConditionKind::Running));
    let starts = Vec::from_iter(starts);
    assert!(starts[0] <= longest_first_start, "the time spent suspended was counted");
    assert!((sum("time_to_start_seconds_sum") - starts.iter().sum::<f64>()).abs() < 1e-6);
    let last = job.status();
    let release = between(last.completion_time, &last, ConditionKind::Released);
    assert!((sum("time_to_release_seconds_sum") - release).abs() < 1e-6);
    let stalled =
        |device| sum(&format!("gpu_seconds_total{{activity='stalled',device='{device}'}}"));
    assert!(stalled("gpu") >= 2.0 && stalled("slice") >= 3.0, "a sample is at least a second");
    let all = sum("gpu_seconds_total{device='slice'}");
    assert!(all <= 3.0 * began.elapsed().as_secs_f64(), "{all} is more than was there to hold");

    job.delete(&DeleteParams::background());
    prometheus.wait_for("count({job_namespace!=''})", &[]);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn jobs_that_wait_for_a_queue_are_counted_by_the_leader_alone() {
    let namespace = Namespace::without_operator();
    let flags = ["--require-queue", "--lease=muster", "--lease-seconds=600"];
    let leader = Operator::with_flags(admin(&namespace.name), &flags);
    leader.wait_for_metric("leader", 1);
    let standby = Operator::with_flags(admin(&namespace.name), &flags);
    for name in ["first", "second"] {
        namespace.submit(&job(name).chief()).wait_for_phase(Phase::Queued);
    }
    let queued =
        format!("muster_jobs{{job_namespace=\"{}\",phase=\"Queued\"}} 2\n", namespace.name);
    namespace.wait_for(&queued, || leader.answer("/metrics", 200).contains(&queued).then_some(()));
    standby.wait_for_metric("tracked_jobs", 2);
    assert!(!standby.answer("/metrics", 200).contains("muster_jobs{"));
}

/// The operator and the proxy in front of it come to agree on what was sent.
fn check_requests_by_verb(operator: &Operator, proxy: &Proxy) {
    let agree = || {
        for (method, verbs) in [
            ("GET", &["get", "list"][..]),
            ("WATCH", &["watch"]),
            ("POST", &["create"]),
            ("PUT", &["update"]),
            ("PATCH", &["patch"]),
            ("DELETE", &["delete"]),
        ] {
            let sent =
                |verb| operator.metric(&format!(r#"api_requests_sent_total{{verb="{verb}"}}"#));
            let (sent, seen) = (verbs.iter().map(sent).sum::<u64>(), proxy.calls(method).len());
            ensure!(sent == seen as u64, "{sent} {verbs:?} were counted, and {seen} arrived");
        }
        Ok(())
    };
    wait::until_ok("the counts of requests to agree", Duration::from_secs(30), agree).unwrap();
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_verdict_counts_once_through_errors_and_a_lost_reply_and_not_again_after_a_restart() {
    let (namespace, proxy) = (Namespace::without_operator(), Proxy::start());
    let operator =
        Operator::with_flags(proxy.kubeconfig(&namespace.name), &["--request-seconds=3"]);
    let (ended, running) = (namespace.run(&job("ended").chief()), namespace.run(&mnist()));
    operator.wait_for_metric("time_to_start_seconds_count", 2);
    let verdict = "PUT trainingjobs/ended/status";
    proxy.spoil(verdict, Fault::Refuse(500), 2);
    proxy.spoil(verdict, Fault::Refuse(403), 1);
    proxy.spoil(verdict, Fault::LoseReply, 1);
    ended.exit("chief-0", 0);
    ended.wait_until_released();
    for (series, value) in [
        (r#"pass_errors_total{error="unavailable"}"#, 3),
        (r#"pass_errors_total{error="refused"}"#, 1),
        (r#"api_requests_total{outcome="server_error"}"#, 2),
        (r#"api_requests_total{outcome="refused"}"#, 1),
        (r#"api_requests_total{outcome="timeout"}"#, 1),
        (SUCCEEDED, 1),
    ] {
        operator.wait_for_metric(series, value);
    }

    check_requests_by_verb(&operator, &proxy);

    drop(operator);
    let operator = Operator::with_flags(admin(&namespace.name), &[]);
    finish(&running);
    operator.wait_for_metric("time_to_release_seconds_count", 1);
    assert_eq!(operator.metric(SUCCEEDED), 1);
    assert_eq!(operator.metric("time_to_start_seconds_count"), 0);
}
