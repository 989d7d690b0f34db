//! What XGBoost and any other program get. Real two-pod runs are among the examples.

use serde_json::json;

use crate::harness::{Namespace, Scarce, job};

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_generic_job_gets_only_musters_own_variables() {
    let namespace = Namespace::new();
    let job = namespace.submit(job("train").framework("Generic").workers(2));

    let pod = job.pod("worker-1");
    let trainer = pod.wait_for_log("blocks").object()["spec"]["containers"][0].take();
    let names = trainer["env"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    assert_eq!(names.filter(|name| !name.starts_with("MUSTER_")).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(pod.exec("echo $MUSTER_ROLE $MUSTER_INDEX").unwrap().trim(), "worker 1");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn xgboost_shows_its_rounds_and_its_stacks_and_ends_when_told_to() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let spec = job("train").framework("XGBoost").workers(1).program("slow_rounds.py", &[]);
    let job = namespace.submit(spec.set(json!({"agent": {"port": 7000}, "cleanup": "Stop"})));
    job.wait_until("a round", |status| status["progress"]["step"].as_u64() > Some(0));
    let progress = &job.status()["progress"];
    assert_eq!((&progress["total"], &progress["isGlobal"]), (&json!(5000), &json!(true)));

    // Both commands are as `docs/reference/agent.md` has them.
    let pod = "train-worker-0";
    let path = format!("/api/v1/namespaces/{}/pods/{pod}:7000/proxy/heartbeat", namespace.name);
    let heartbeat: serde_json::Value =
        serde_json::from_str(&namespace.kubectl(&["get", "--raw", &path])).unwrap();
    assert_eq!(heartbeat["podUid"], job.pod("worker-0").uid());
    assert_eq!(heartbeat["phase"], "running");
    let stacks = namespace.kubectl(&["exec", pod, "--", "/.muster/agent/muster-agent", "stacks"]);
    assert!(stacks.contains("/programs/slow_rounds.py"), "{stacks}");

    job.edit(json!({"activeDeadlineSeconds": 1})).wait_for("Failed");
    assert_eq!(job.pod("worker-0").wait_until_ended(), 143);
}
