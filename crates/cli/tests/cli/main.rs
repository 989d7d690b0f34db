//! The plugin, run as its users run it.

#![allow(clippy::indexing_slicing, clippy::unwrap_used, reason = "test code")]

mod completion;
mod convert;
mod folder;
mod kubectl;
mod offline;
mod outage;
mod run;
mod upload;

use std::io::Write;
use std::process::{Command, Stdio};

use muster_e2e::process::Run;

const CRD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../config/crd/trainingjobs.yaml");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// The plugin, with no cluster in reach.
fn muster() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kubectl-muster"));
    command.env_clear().env("KUBECONFIG", "/dev/null");
    command
}

fn convert(file: &str) -> Command {
    let mut command = muster();
    command.current_dir(FIXTURES).args(["convert", "-f", file]);
    command
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{FIXTURES}/{name}")).unwrap()
}

/// The exit code, stdout and stderr.
fn outcome_of(command: &mut Command, input: &[u8]) -> (i32, String, String) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&command.args(["-o", "json"]).read().unwrap()).unwrap()
}
