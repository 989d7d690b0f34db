//! A namespace of the test cluster, for one trial.

use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
use muster_e2e::{Cluster, process::Run, wait};
use serde_json::{Value, json};

pub const TIMEOUT: Duration = Duration::from_secs(240);

/// Its ConfigMap `programs` holds `e2e/programs`.
pub struct Namespace {
    pub cluster: Cluster,
    pub name: String,
}

impl Namespace {
    pub fn with<T>(work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        // A new name each time, so that DNS remembers nothing of an earlier run.
        let name = format!("bench-{}", Timestamp::now().as_millisecond());
        let namespace = Self { cluster: Cluster::current()?, name };
        namespace.kubectl(&["create", "namespace", &namespace.name])?;
        let outcome = namespace.furnish().and_then(|()| work(&namespace));
        namespace.kubectl(&["delete", "trainingjobs,jobs,pods", "--all", "--grace-period=1"])?;
        namespace.kubectl(&["delete", "namespace", &namespace.name, "--wait=false"])?;
        outcome
    }

    fn furnish(&self) -> Result<()> {
        let programs = format!("--from-file={}", crate::checkout().join("e2e/programs").display());
        self.kubectl(&["create", "configmap", "programs", &programs])?;
        wait::until_ok("a service account", TIMEOUT, || self.kubectl(&["get", "sa", "default"]))
            .map(drop)
    }

    pub fn create(&self, items: Vec<Value>) -> Result<()> {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string();
        self.feed(&["create", "--validate=false", "-f-"], &list)
    }

    pub fn feed(&self, arguments: &[&str], text: &str) -> Result<()> {
        self.cluster
            .kubectl()
            .args(["--namespace", &self.name])
            .args(arguments)
            .feed(text)
            .map(drop)
    }

    pub fn kubectl(&self, arguments: &[&str]) -> Result<String> {
        self.cluster.kubectl().args(["--namespace", &self.name]).args(arguments).read()
    }
}
