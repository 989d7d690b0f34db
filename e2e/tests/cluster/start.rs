//! The agent holds a program until the addresses that it needs are published.

use muster_e2e::python::Environment;
use serde_json::{Value, json};

use crate::harness::{BLOCK, Namespace, Part, eventually, job};

fn look_up(replica: &str) -> String {
    format!("getent ahostsv4 train-{replica}.train")
}

/// The program's first act is to look the ps up. It asks often enough to reach every DNS server.
fn first_looks_for_the_ps(role: Part) -> Part {
    let look_up = look_up("ps-0");
    role.shell(&format!("for _ in $(seq 10); do {look_up} || echo not found; done; {BLOCK}"))
}

fn published_addresses(namespace: &Namespace) -> usize {
    let slices = namespace.list("endpointslices", "kubernetes.io/service-name=train");
    slices.iter().filter_map(|slice| slice["endpoints"].as_array()).map(Vec::len).sum()
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn the_first_look_up_of_a_late_peer_succeeds() {
    let namespace = Namespace::new();
    let job = namespace
        .submit(job("train").role("chief", first_looks_for_the_ps).role("ps", Part::gated));
    let chief = job.pod("chief-0");
    chief.wait_until_running();
    assert!(!chief.log().contains("not found"), "the chief began without its ps");

    job.pod("ps-0").open_gate();
    let log = chief.wait_for_log("blocks").log();
    assert!(!log.contains("not found"), "{log}");
    assert!(log.contains(job.pod("ps-0").object()["status"]["podIP"].as_str().unwrap()), "{log}");
}

/// The contrast, which also shows that this cluster's DNS does cache a miss.
#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn without_the_agent_an_early_look_up_goes_on_failing_after_the_peer_is_up() {
    let namespace = Namespace::new();
    let spec = job("train").role("chief", first_looks_for_the_ps).ps(2).role("ps", Part::gated);
    let job = namespace.submit(spec.set(json!({"agent": {"enabled": false}})));
    let chief = job.pod("chief-0");
    assert!(chief.wait_for_log("blocks").log().contains("not found"));

    job.pod("ps-0").open_gate();
    job.pod("ps-1").open_gate();
    eventually("all three to be published", || published_addresses(&namespace) == 3);
    assert!(chief.exec(&look_up("ps-1")).is_ok(), "nobody had asked for ps-1");
    assert!(chief.exec(&look_up("ps-0")).is_err(), "the miss for ps-0 should be cached");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_chief_is_not_held_for_a_worker_that_it_does_not_need() {
    let namespace = Namespace::new();
    let job = namespace.submit(job("train").chief().ps(1).role("worker", Part::gated));

    job.pod("chief-0").exit(0);
    job.wait_for("Succeeded").wait_for("Released").wait_until_only(&["chief-0"]);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_long_hold_does_not_trip_a_liveness_probe() {
    let namespace = Namespace::new();
    let probed = |role: Part| {
        let has_begun = json!({"command": ["test", "-e", "/dev/shm/begun"]});
        let probe = json!({"exec": has_begun, "periodSeconds": 1, "timeoutSeconds": 10});
        role.trainer(json!({"livenessProbe": probe}))
    };
    let begins = format!("{} && touch /dev/shm/begun; {BLOCK}", look_up("ps-0"));
    let spec = job("train").role("chief", |it| probed(it).shell(&begins)).role("ps", Part::gated);
    let held = namespace.submit(spec);
    held.pod("chief-0").wait_until("start", |pod| pod["status"]["podIP"].is_string());

    // The same probe kills a program that came later, so the hold has outlasted its patience.
    let never_begins =
        namespace.submit(job("never-begins").role("chief", probed).without_restarts());
    never_begins.pod("chief-0").wait_until_ended();

    held.pod("ps-0").open_gate();
    held.pod("chief-0").exit(0);
    held.wait_for("Succeeded");
    assert_eq!(held.status()["failures"], json!(null));
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn two_pods_with_liveness_probes_meet_though_one_is_slow_to_get_its_image() {
    let namespace = Namespace::new();
    let probe = json!({"exec": {"command": ["true"]}, "periodSeconds": 1, "timeoutSeconds": 10});
    let meet = format!("{} && {} || exit 1; {BLOCK}", look_up("chief-0"), look_up("worker-0"));
    let absent = json!({"image": "muster.test/absent", "imagePullPolicy": "Never"});
    let spec = job("train").chief().role("worker", |it| it.trainer(absent));
    let job = namespace.submit(
        spec.all(|all| all.without_dns().shell(&meet).trainer(json!({"livenessProbe": probe}))),
    );
    let state = "/status/containerStatuses/0/state/waiting/reason";
    let lacks_image = |pod: &Value| pod.pointer(state).is_some_and(|it| it == "ErrImageNeverPull");
    job.pod("worker-0").wait_until("lack its image", lacks_image);

    let image = format!("trainer={}", Environment::TfLatest.image());
    namespace.kubectl(&["set", "image", "pod/train-worker-0", &image]);
    for replica in ["chief-0", "worker-0"] {
        job.pod(replica).wait_for_log("blocks");
    }
    assert_eq!(job.status()["failures"], json!(null));
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn readiness_probes_that_pass_only_after_the_rendezvous_do_not_keep_it_from_happening() {
    let namespace = Namespace::new();
    let probe = json!({"exec": {"command": ["test", "-e", "/dev/shm/met"]}, "periodSeconds": 1});
    let meet = format!(
        "{} && {} && touch /dev/shm/met; {BLOCK}",
        look_up("worker-0"),
        look_up("worker-1")
    );
    let job = namespace.submit(
        job("train")
            .workers(2)
            .all(|all| all.shell(&meet).trainer(json!({"readinessProbe": probe}))),
    );

    job.wait_until("both to be ready", |status| status["roles"]["worker"]["ready"] == 2);
}
