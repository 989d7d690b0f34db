//! Who does the work.

use std::{fmt, fs, path::Path, process::Command};

use anyhow::{Context, Result};
use muster_e2e::ControlPlane;
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Contender {
    /// The benchmark itself creates and deletes the pods that Muster would.
    Floor,
    Muster,
    IndexedJob,
    /// With the Service and the NetworkPolicy that a user would have to make for it.
    FurnishedJob,
}

impl Contender {
    pub const ALL: [Self; 4] = [Self::Floor, Self::Muster, Self::IndexedJob, Self::FurnishedJob];

    pub fn controller(self, plane: &ControlPlane, operator: &Path) -> Result<Option<Command>> {
        Ok(Some(match self {
            Self::Floor => return Ok(None),
            Self::Muster => {
                let mut command = Command::new(operator);
                command.args(chart_flags()?).arg("--listen=127.0.0.1:0");
                command.env("KUBECONFIG", plane.kubeconfig()).env("RUST_LOG", "info");
                command
            }
            Self::IndexedJob | Self::FurnishedJob => {
                let mut command = plane.controller_manager()?;
                command.args(["--controllers=job", "--kube-api-qps=5000", "--kube-api-burst=5000"]);
                command.arg("--concurrent-job-syncs=64");
                command
            }
        }))
    }

    /// Where its jobs are listed.
    pub fn jobs(self) -> Option<&'static str> {
        match self {
            Self::Floor => None,
            Self::Muster => Some("/apis/muster.dev/v1/namespaces/default/trainingjobs"),
            Self::IndexedJob | Self::FurnishedJob => Some("/apis/batch/v1/namespaces/default/jobs"),
        }
    }
}

/// The flags that the chart gives the operator by default, less where it listens.
fn chart_flags() -> Result<Vec<String>> {
    let manifests = fs::read_to_string(crate::checkout().join("deploy/muster.yaml"))?;
    let objects = serde_yaml::Deserializer::from_str(&manifests).flat_map(Value::deserialize);
    let mut flags =
        objects.filter_map(|it| it.pointer("/spec/template/spec/containers/0/args").cloned());
    let mut flags = Vec::<String>::deserialize(flags.next().context("deploy/ has no operator")?)?;
    flags.retain(|flag| !flag.starts_with("--listen"));
    Ok(flags)
}

impl fmt::Display for Contender {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Floor => "floor",
            Self::Muster => "Muster",
            Self::FurnishedJob => "Job with objects",
            Self::IndexedJob => "Job controller",
        })
    }
}
