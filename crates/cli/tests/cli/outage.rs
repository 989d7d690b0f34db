//! Following a job against a real API server, with the test as the operator.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
    time::Duration,
};

use muster_e2e::{ControlPlane, process::Run, tunnel::Tunnel, wait};
use serde_json::json;

use crate::{CRD, completion::complete, muster};

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_job_is_followed_through_a_crash_of_the_api_server() {
    let mut plane = ControlPlane::start().unwrap();
    // kubectl passes over a listed file that doesn't exist.
    let files = [plane.kubeconfig().with_file_name("missing"), plane.kubeconfig().to_owned()];
    let kubeconfig = std::env::join_paths(files).unwrap();
    let plugin = || {
        let mut plugin = muster();
        plugin.env("KUBECONFIG", &kubeconfig);
        plugin
    };
    let refusal = |args: &[&str], input| plugin().args(args).feed(input).unwrap_err().to_string();
    assert!(refusal(&["list"], "").contains("install Muster"));
    plane.kubectl().args(["create", "-f", CRD]).read().unwrap();
    wait::until_ok("the CRD", Duration::from_secs(60), || plugin().arg("list").read()).unwrap();

    let job = plugin().args(["run", "mnist", "--image=x", "--dry-run"]).read().unwrap();
    let mistyped = job.replace("replicas", "replikas");
    assert!(refusal(&["run", "-f", "-"], &mistyped).contains("spec.roles.worker.replikas"));
    assert!(refusal(&["wait", "mnist"], "").contains("no TrainingJob named mnist"));

    let mut run = plugin();
    run.args(["run", "mnist", "--image=x"]).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut run = run.spawn().unwrap();
    let mut lines = BufReader::new(run.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut expect = |text| assert!(lines.any(|line| line.contains(text)), "no {text:?}");
    expect("Pending: Waiting for Muster's operator");
    assert_eq!(complete(plugin(), "status m"), "mnist :4");
    assert_eq!(complete(plugin(), "status -n kube-system m"), ":4");

    plane.restart_api_server().unwrap();
    let verdict =
        json!({"status": {"phase": "Failed", "message": "Oh \u{1b}[2J.", "observedGeneration": 1}});
    let patch =
        ["patch", "tj/mnist", "--subresource=status", "--type=merge", "-p", &verdict.to_string()];
    let give_verdict = || plane.kubectl().args(patch).read();
    wait::until_ok("the verdict to be stored", Duration::from_secs(60), give_verdict).unwrap();
    expect(r"Failed: Oh \u001b[2J.");
    assert_eq!(run.wait().unwrap().code(), Some(3));

    for (line, code) in [("wait mnist --timeout=0", 3), ("list -o wide", 0), ("list -o yaml", 0)] {
        let output = plugin().args(line.split(' ')).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(r"Oh \u001b[2J."), "{output:?}");
    }

    let read = |line: &str| plugin().args(line.split(' ')).read().unwrap();
    let row = read("list -A -n kube-system --no-headers");
    assert_eq!(Vec::from_iter(row.split_whitespace().take(3)), ["default", "mnist", "Failed"]);
    let report: serde_json::Value = serde_json::from_str(&read("status mnist -w -o json")).unwrap();
    assert_eq!(report["status"]["phase"], "Failed");

    read("run other --image=x --detach");
    let output = plugin().args(["suspend", "absent", "other"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(String::from_utf8_lossy(&output.stdout), "trainingjob.muster.dev/other suspended\n");
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_proxy_is_used_unless_the_cluster_is_exempt() {
    let (plane, proxy) = (ControlPlane::start().unwrap(), Tunnel::start().unwrap());
    for (exempt, is_proxied) in [("127.0.0.1", false), (".example.com", true)] {
        let mut plugin = muster();
        plugin.env("KUBECONFIG", plane.kubeconfig()).env("HTTPS_PROXY", &proxy.url);
        let answer = plugin.env("NO_PROXY", exempt).arg("list").read().unwrap_err().to_string();
        assert!(answer.contains("install Muster"), "{answer}");
        assert_eq!(proxy.connections() > 0, is_proxied);
    }
}
