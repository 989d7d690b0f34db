//! Every piece of YAML in the README and `docs/` is applied.

use std::fs;

use muster_api::Phase;
use muster_e2e::manual;
use serde_json::{Value, json};

use crate::harness::{CLIENT_APPLY, Namespace, job};

/// Each block with the name of its page.
fn examples() -> Vec<(String, Value)> {
    let mut examples = Vec::new();
    for page in manual::pages().unwrap() {
        for yaml in manual::blocks(&fs::read_to_string(&page).unwrap(), "yaml") {
            examples.push((page.display().to_string(), serde_yaml::from_str(&yaml).unwrap()));
        }
    }
    examples
}

/// A block is a whole job, or part of one from its top.
#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn every_example_is_accepted_whole_and_acted_on() {
    let (served, unserved) = (Namespace::with_operator(), Namespace::without_operator());
    let examples = examples();
    assert!(examples.len() > 5, "{examples:?}");
    for (number, (page, example)) in examples.iter().enumerate() {
        let name = format!("example-{number}");
        if let Some(status) = example.get("status") {
            unserved.submit(&job(&name).chief());
            let patch = json!({ "status": status }).to_string();
            let args = ["patch", "tj", &name, "--subresource=status", "--type=merge", "-p", &patch];
            unserved.kubectl(&args);
            continue;
        }
        let mut manifest = job(&name).workers(2).json();
        json_patch::merge(&mut manifest, example);
        served.send(CLIENT_APPLY, &manifest.to_string()).expect(page);
        let job = served.job(manifest["metadata"]["name"].as_str().unwrap());
        if manifest["metadata"]["labels"][muster_api::labels::QUEUE].is_string() {
            job.wait_for_phase(Phase::Queued);
        } else {
            job.start_all();
        }
    }
}
