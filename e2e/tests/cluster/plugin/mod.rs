//! `kubectl muster`, run as its users run it.

mod access;
mod background;
mod code;
mod conventions;
mod follow;
mod inspect;
mod iterate;
mod status;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use muster_e2e::tools;

use crate::harness::{Namespace, cluster};

pub fn program() -> PathBuf {
    // Cargo puts tests in `deps`, and programs beside that.
    env::current_exe().unwrap().ancestors().nth(2).unwrap().join("kubectl-muster")
}

/// The plugin, aimed at a test's namespace.
fn muster(namespace: &Namespace) -> Command {
    let mut command = tools::isolated(&program(), cluster().kubeconfig());
    command.args(["--namespace", &namespace.name]);
    command
}

/// The exit code, stdout and stderr.
fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[track_caller]
fn assert_mentions(text: &str, phrases: &[&str]) {
    assert!(
        phrases.iter().all(|phrase| text.contains(phrase)),
        "not all of {phrases:?} in:\n{text}"
    );
}
