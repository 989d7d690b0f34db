//! Mending a job, restarting it, looking back at its attempts, and sweeps.

use std::fs;

use muster_e2e::process::Run;
use muster_e2e::tools;
use serde_json::json;

use super::{assert_mentions, muster, outcome, program};
use crate::harness::{BLOCK, Namespace, Restarts, cluster, job};

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_typo_is_mended_by_applying_the_file_and_a_restart_picks_up_a_new_secret() {
    let namespace = Namespace::new();
    let set_token = |token: &str| {
        let secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "token"}, "stringData": {"TOKEN": token}});
        namespace.command().args(["apply", "--filename=-"]).feed(&secret.to_string()).unwrap();
    };
    let with_image = |tag| {
        let spec = job("train")
            .workers(1)
            .image(tag)
            .all(|all| all.shell(&format!("echo token $TOKEN; {BLOCK}")));
        spec.all(|all| all.trainer(json!({"envFrom": [{"secretRef": {"name": "token"}}]})))
    };
    set_token("old");
    namespace.submit(with_image("2.2x")).wait_because("ImagePull");
    let job = namespace.submit(with_image("2.22"));
    job.wait_for("Running").pod("worker-0").wait_for_log("token old");

    let refusal =
        namespace.command().args(["apply", "--filename=-"]).feed(&with_image("2.15").manifest());
    assert_mentions(
        &refusal.unwrap_err().to_string(),
        &["spec.template", "kubectl muster run --replace"],
    );

    set_token("new");
    muster(&namespace).args(["restart", "train"]).read().unwrap();
    job.wait_for_attempt(3).pod("worker-0").wait_for_log("token new");
    assert_eq!(job.restarts(), Restarts::NONE);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn the_attempt_that_failed_is_shown_from_its_pods_and_then_from_status() {
    let namespace = Namespace::new();
    let script = format!(
        "echo in attempt $MUSTER_ATTEMPT; echo step 5 > /.muster/agent/run/messages; {BLOCK}"
    );
    let job = namespace.submit(job("train").workers(2).all(|all| all.shell(&script)));
    let plugin = |args: &[&str]| outcome(muster(&namespace).args(args));
    job.wait_until("a step", |status| status["progress"]["step"] == 5);
    assert_mentions(&plugin(&["logs", "train", "-p"]).2, &["no attempt of train has failed"]);

    job.pod("worker-1").wait_for_log("blocks").exec("echo 3 > /dev/shm/cue").unwrap();
    job.wait_for_attempt(2).pod("worker-1").wait_for_log("in attempt 2");
    let (code, previous, _) = plugin(&["logs", "train", "--previous"]);
    assert_mentions(&previous, &["worker-0 | in attempt 1", "worker-1 | in attempt 1"]);
    assert!(code == 0 && !previous.contains("attempt 2"), "{previous}");

    plugin(&["restart", "train"]);
    job.wait_for_attempt(3).pod("worker-1").wait_for_log("in attempt 3");
    let (_, previous, notes) = plugin(&["logs", "train", "--previous"]);
    assert_eq!(previous, "worker-1 | in attempt 1\nworker-1 | blocks\n", "{notes}");
    assert_mentions(
        &plugin(&["status", "train"]).1,
        &["Attempts     1: ", "Fault: worker-1", "Edit: Restarting in new pods"],
    );
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_sweep_is_started_awaited_and_ranked_with_three_commands() {
    let (namespace, folder) = (Namespace::new(), tempfile::tempdir().unwrap());
    let train = "import sys, muster\nweight = 1.0\nfor step in range(1, 11):\n    \
                 weight -= float(sys.argv[1]) * 2 * weight\n    muster.report(step=step, loss=weight**2)\n\
                 print('done with', sys.argv[1])";
    fs::write(folder.path().join("train.py"), train).unwrap();
    let script = r#"muster() { "$0" -n "$NAMESPACE" "$@"; }
        for lr in 0.001 0.01 0.1 0.4 0.95 1.5; do
          muster run -d --working-dir . --image muster.test/tensorflow:2.22 -l sweep=lr,lr=$lr -- python train.py $lr >&2
        done
        muster wait -l sweep=lr >&2
        muster list -l sweep=lr --sort-by loss -L lr"#;
    let mut shell = tools::isolated("/bin/sh".as_ref(), cluster().kubeconfig());
    shell.current_dir(&folder).env("NAMESPACE", &namespace.name);
    let table = shell.args(["-ec", script]).arg(program()).read().unwrap();
    let column = |from_end| {
        Vec::from_iter(table.lines().filter_map(|it| it.split_whitespace().nth_back(from_end)))
    };
    assert_eq!(column(0), ["LR", "0.4", "0.1", "0.95", "0.01", "0.001", "1.5"], "{table}");
    assert_eq!([column(1)[0], column(1)[6]], ["LOSS", "1048580"]);
    assert_eq!(namespace.list("secrets", "").len(), 2);

    let read = |verb| muster(&namespace).args([verb, "-l", "sweep=lr"]).read().unwrap();
    assert_eq!(read("logs").matches("/worker-0 | done with").count(), 6);
    assert_eq!(read("suspend").matches("has finished").count(), 6);
    assert_eq!(read("delete").matches("deleted").count(), 6);
    assert_mentions(
        &outcome(muster(&namespace).args(["wait", "-l", "sweep=lr"])).2,
        &["matches sweep=lr"],
    );
}
