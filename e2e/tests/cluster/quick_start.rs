//! The quick start's own commands, run from outside the checkout.

use std::{env, fs};

use muster_e2e::process::Run;
use muster_e2e::{manual, tools};

use crate::harness::stranger::Stranger;
use crate::harness::{Namespace, cluster};
use crate::plugin;

/// Less what the test run has done already: making the cluster, and building the image and the plugin.
fn script() -> String {
    let blocks = manual::blocks(include_str!("../../../docs/quick-start.md"), "sh");
    let lines = blocks.iter().filter(|it| !it.contains("docker ")).flat_map(|it| it.lines());
    let is_done = |line: &&str| line.contains("cargo ") || line.contains("KUBECONFIG");
    lines.filter(|it| !is_done(it)).flat_map(|it| [it, "\n"]).collect()
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn it_takes_an_empty_cluster_to_a_job_that_loses_no_step_to_an_eviction() {
    let _alone = Namespace::alone();
    let stranger = Stranger::arrives();
    let _tidy = scopeguard::guard((), |()| {
        let kubectl = |args: &[&str]| drop(stranger.run(tools::KUBECTL, args));
        kubectl(&["uncordon", "--selector=kubernetes.io/os"]);
        kubectl(&["delete", "tj/line", "--ignore-not-found"]);
        kubectl(&["delete", "pvc/checkpoints", "pv/quick-start", "--ignore-not-found"]);
        let _ = fs::remove_dir_all(cluster().shared_directory().join("quick-start"));
    });
    stranger.copy("charts");
    stranger.copy("examples");
    let programs = [plugin::program(), tools::KUBECTL.path().unwrap(), tools::HELM.path().unwrap()];
    let path = env::var_os("PATH").unwrap();
    let folders = programs.map(|it| it.parent().unwrap().to_owned());
    let path = env::join_paths(folders.into_iter().chain(env::split_paths(&path))).unwrap();

    let mut shell = tools::isolated("/bin/sh".as_ref(), cluster().kubeconfig());
    shell.env("PATH", path).current_dir(&stranger.directory);
    let said = shell.args(["-ec", &script()]).read().unwrap();

    let after = |words| said.split_once(words).expect(&said).1.split_whitespace().next().unwrap();
    assert_eq!(after("saved step "), after("resuming after step "), "{said}");
    assert_ne!(after("saved step "), "500", "that is the script's periodic save");
    assert_eq!(after("the slope is "), "3.00");
    assert!(said.contains("Attempts") && said.contains("Goodput"), "{said}");
}
