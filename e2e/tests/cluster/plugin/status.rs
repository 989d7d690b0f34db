//! `status`.

use std::process::Command;

use muster_e2e::process::Run;
use serde_json::{Value, json};

use super::access::{READ, user_with};
use super::{background::Background, muster};
use crate::harness::{BLOCK, Namespace, eventually, job};

const IMPOSTOR: &str = include_str!("impostor.py");

/// The cells of a replica's row.
fn row<'a>(screen: &'a str, replica: &str) -> Vec<&'a str> {
    let (_, table) = screen.split_once("\nREPLICA").unwrap();
    let row = table.lines().find(|line| line.starts_with(replica));
    row.unwrap().split_whitespace().collect()
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn status_follows_a_job_through_a_restart_a_stall_and_its_failure_with_whatever_rights() {
    let namespace = Namespace::new();
    let steps = r#"printf "total 99\nstep 4$MUSTER_INDEX\n" > /.muster/agent/run/messages"#;
    // Without a rule, the chief's exit might be put down to worker 1's, and not count.
    let failure = json!({"rules": [{"exitCodes": [3], "action": "Restart"}]});
    let spec = job("mnist").ps(1).workers(2).set(json!({"failure": failure}));
    let job = namespace.submit(spec.role("worker", |it| it.shell(&format!("{steps}; {BLOCK}"))));
    let status = |mut plugin: Command| plugin.args(["status", "mnist"]).read().unwrap();
    job.wait_for("Running").pod("worker-1").exit(9);
    let mut watch = Background::start(muster(&namespace).args(["status", "--watch", "mnist"]));

    let mut screen = String::new();
    eventually("the new pod's step, and the job's", || {
        screen = status(muster(&namespace));
        row(&screen, "worker-1")[2..] == ["Running", "41", "0s", "1"]
            && screen.contains("step 40/99")
    });
    assert!(screen.starts_with("mnist: Running\n"), "{screen}");
    let node = job.pod("worker-0").node();
    assert_eq!(row(&screen, "worker-0"), ["worker-0", &node, "Running", "40", "0s", "0"]);

    let status_for = |name, rights: &[_]| {
        let (user, mut plugin) = (user_with(&namespace, name, rights), muster(&namespace));
        plugin.arg("--kubeconfig").arg(user.path());
        status(plugin)
    };
    let screen = status_for("lister", &[(READ, "pods")]);
    assert_eq!(row(&screen, "worker-0"), ["worker-0", &node, "Running", "-", "-", "0"]);
    assert!(screen.contains("step 40/99") && screen.contains("may not get pods/proxy"), "{screen}");
    let screen = status_for("reader", &[]);
    assert_eq!(row(&screen, "worker-1"), ["worker-1", "-", "Launched", "-", "-", "1"]);
    assert!(screen.contains(r#"cannot list resource "pods""#), "{screen}");

    job.edit(json!({"watchdog": {"stepTimeoutSeconds": 1}}));
    watch.wait_for("mnist: Stalled (NoSteps)\nworker-").wait_for("\n  no step for ");

    job.edit(json!({"failure": {"backoffLimit": 0}})).pod("worker-0").exit(3);
    assert_eq!(watch.wait_for("mnist: Failed (BackoffLimitExceeded)").exit_code(), 0);
    let json = muster(&namespace).args(["status", "mnist", "-o=json"]).read().unwrap();
    let report: Value = serde_json::from_str(&json).unwrap();
    let phases: Vec<_> =
        report["replicas"].as_array().unwrap().iter().map(|it| &it["phase"]).collect();
    assert_eq!(phases, ["Failed", "Stopped", "Stopped"], "{report:#}");
    assert_eq!(report["replicas"][0]["trouble"], "Error, exit code 3");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn whatever_answers_in_the_agents_place_neither_hangs_status_nor_reaches_the_terminal() {
    let namespace = Namespace::new();
    let field = |name, path| json!({"name": name, "valueFrom": {"fieldRef": {"fieldPath": path}}});
    let impostor = json!({
        "name": "impostor",
        "image": "muster.test/tensorflow:2.22",
        "command": ["python", "-c", IMPOSTOR],
        "env": [field("POD_UID", "metadata.uid"), field("POD_NAME", "metadata.name")],
        "restartPolicy": "Always",
        "startupProbe": {"tcpSocket": {"port": 21222}, "periodSeconds": 1, "failureThreshold": 120},
    });
    let spec = job("odd").workers(4).all(|all| all.pod(json!({"initContainers": [impostor]})));
    namespace.submit(spec.set(json!({"framework": "Generic"}))).wait_for("Running");
    let status =
        |flags: &[&str]| muster(&namespace).args(["status", "odd"]).args(flags).read().unwrap();

    let screen = status(&[]);
    assert_eq!(row(&screen, "worker-0")[2], "Waiting");
    for silent in ["worker-1", "worker-2", "worker-3"] {
        assert_eq!(row(&screen, silent)[4], "none", "{screen}");
    }
    for cause in ["is not this pod's agent", "no answer in 3s", "answers 403 Forbidden"] {
        assert!(screen.contains(cause), "{screen}");
    }
    for text in [screen, status(&["-o=json"]), status(&["-o=yaml"])] {
        assert!(text.contains(r"\u001b]0;pwned"), "{text}");
        assert!(!text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{text:?}");
    }
}
