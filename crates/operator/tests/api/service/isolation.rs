//! One tenant's trouble, or size, is not another's.

use std::thread;

use serde_json::json;

use super::{
    finish, grant_everything, mnist,
    proxy::{ALWAYS, Fault, Proxy},
};
use crate::harness::{Namespace, Operator, admin, assert_mentions, job, user};

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_namespace_that_cannot_be_listed_holds_up_no_other() {
    let (open, closed) = (Namespace::without_operator(), Namespace::without_operator());
    grant_everything(&open, "tenant");
    let operator = Operator::with_flags(user("tenant", &open.name), &["--namespace", &closed.name]);
    finish(&open.run(&mnist()));
    let troubles = operator.answer("/readyz", 503);
    assert_mentions(&troubles, &[&format!("pods in {}:", closed.name), "forbidden"]);
    assert!(!troubles.contains(&format!("in {}:", open.name)), "{troubles}");
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn creations_that_hang_delay_no_verdict_and_no_other_namespace() {
    let (namespace, other) = (Namespace::without_operator(), Namespace::without_operator());
    let proxy = Proxy::start();
    let flags = ["--request-seconds=600", "--namespace", &other.name];
    let _operator = Operator::with_flags(proxy.kubeconfig(&namespace.name), &flags);
    let running = namespace.run(&mnist());

    proxy.spoil("POST pods", Fault::Swallow, ALWAYS);
    for index in 0..5 {
        let hung = namespace.submit(&job(&format!("hung-{index}")).workers(32));
        hung.wait_for_status("a status", |status| status.observed_generation.is_some());
    }
    let hanging = || proxy.calls("POST pods").iter().filter(|it| it.fault.is_some()).count();
    namespace.wait_until("creations to hang", || hanging() >= 32);
    finish(&running);
    assert_eq!(hanging(), 32);

    proxy.mend();
    finish(&other.run(&mnist()));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn other_peoples_pods_are_never_fetched() {
    let (namespace, proxy) = (Namespace::without_operator(), Proxy::start());
    add_strangers(&namespace, 10);
    let operator = Operator::with_flags(proxy.kubeconfig(&namespace.name), &[]);
    finish(&namespace.run(&mnist()));
    assert_eq!(operator.metric("tracked_jobs"), 1);
    for call in [proxy.calls("GET pods"), proxy.calls("WATCH pods")].concat() {
        assert!(call.query.contains("labelSelector=muster.dev%2Fjob-uid"), "{call:?}");
    }
}

#[test]
#[ignore = "needs an API server and minutes: cargo xtask test"]
fn on_demand_twenty_thousand_pods_of_others_leave_memory_unchanged() {
    let namespace = Namespace::without_operator();
    let start = || {
        let operator = Operator::with_flags(admin(&namespace.name), &[]);
        operator.answer("/readyz", 200);
        operator
    };
    let watching = start();
    let before = watching.kibibytes("RssAnon");
    add_strangers(&namespace, 20_000);
    let after = [watching.kibibytes("RssAnon"), start().kibibytes("RssAnon")];
    eprintln!("KiB before: {before}; after, and in a new operator: {after:?}");
    assert!(after.iter().all(|&after| after < before + 1024));
}

fn add_strangers(namespace: &Namespace, count: usize) {
    const THREADS: usize = 10;
    let pods = &namespace.pods();
    let pod = || {
        json!({
            "metadata": {"generateName": "stranger-", "labels": {"app": "web"}},
            "spec": {"containers": [{"name": "web", "image": "web"}]},
        })
    };
    thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(|| (0..count / THREADS).for_each(|_| drop(pods.create(pod()))));
        }
    });
}
