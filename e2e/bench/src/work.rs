//! The jobs that a trial posts, in each contender's own words.

use std::fmt;

use anyhow::Result;
use muster_api::{MAX_REPLICAS, Stored};
use muster_plan::AgentImage;
use serde_json::{Value, json};

use crate::contender::Contender;

/// Jobs of a chief, a ps and workers.
#[derive(Clone, Copy, PartialEq)]
pub struct Work {
    pub jobs: usize,
    pub size: usize,
    pub framework: &'static str,
    /// How many variables of 1 KiB are in Muster's template.
    pub variables: usize,
}

impl Work {
    pub const fn tensorflow(jobs: usize, size: usize) -> Self {
        Self { jobs, size, framework: "TensorFlow", variables: 0 }
    }

    pub const fn generic(size: usize) -> Self {
        Self { jobs: 1, size, framework: "Generic", variables: 0 }
    }

    pub fn pods(self) -> usize {
        self.jobs * self.size
    }

    /// What launches the work: jobs for a controller, and pods for the floor.
    pub fn manifests(self, contender: Contender, prefix: &str) -> Result<Vec<Value>> {
        let mut manifests = Vec::new();
        for name in (0..self.jobs).map(|index| format!("{prefix}{index}")) {
            let job = || indexed_job(&name, self.size, template(0));
            manifests.extend(match contender {
                Contender::Floor => pods_of(self.training_job(&name))?,
                Contender::Muster => vec![self.training_job(&name)],
                Contender::IndexedJob => vec![job()],
                Contender::FurnishedJob => vec![headless_service(&name), policy(&name), job()],
            });
        }
        Ok(manifests)
    }

    fn training_job(self, name: &str) -> Value {
        json!({
            "apiVersion": "muster.dev/v1",
            "kind": "TrainingJob",
            "metadata": {"name": name},
            "spec": {
                "framework": self.framework,
                "template": template(self.variables),
                "roles": {"chief": {}, "ps": {}, "worker": {"replicas": self.size - 2}},
            },
        })
    }
}

fn template(variables: usize) -> Value {
    let variable = |index| json!({"name": format!("V{index}"), "value": "x".repeat(1024)});
    let trainer = json!({
        "name": "trainer",
        "image": "mnist:1",
        "command": ["python", "train.py"],
        "env": Vec::from_iter((0..variables).map(variable)),
        "resources": {"limits": {"nvidia.com/gpu": "1"}},
    });
    json!({"spec": {"restartPolicy": "Never", "containers": [trainer]}})
}

/// Index 0 is its chief.
pub fn indexed_job(name: &str, size: usize, template: Value) -> Value {
    json!({
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": name},
        "spec": {
            "completionMode": "Indexed",
            "completions": size,
            "parallelism": size,
            "successPolicy": {"rules": [{"succeededIndexes": "0"}]},
            "template": template,
        },
    })
}

/// What an Indexed Job's pods need in order to have names.
pub fn headless_service(job: &str) -> Value {
    json!({
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": job},
        "spec": {"clusterIP": "None", "publishNotReadyAddresses": true, "selector": {"job-name": job}},
    })
}

fn policy(job: &str) -> Value {
    let pods = json!({"podSelector": {"matchLabels": {"job-name": job}}});
    json!({
        "apiVersion": "networking.k8s.io/v1",
        "kind": "NetworkPolicy",
        "metadata": {"name": job},
        "spec": {"podSelector": pods.get("podSelector"), "ingress": [{"from": [pods]}]},
    })
}

/// The very pods that the operator would make.
fn pods_of(mut job: Value) -> Result<Vec<Value>> {
    if let Some(Value::Object(metadata)) = job.get_mut("metadata") {
        metadata.insert("uid".into(), "00000000-0000-0000-0000-000000000000".into());
        metadata.insert("namespace".into(), "default".into());
    }
    let image = AgentImage {
        image: concat!("localhost/muster:", env!("CARGO_PKG_VERSION")).into(),
        pull_policy: Some("IfNotPresent".into()),
        pull_secrets: Vec::new(),
    };
    let mut objects =
        muster_plan::render(&Stored::read(serde_json::from_value(job)?), image, MAX_REPLICAS)?;
    objects.retain(|object| object.get("kind").is_some_and(|kind| kind == "Pod"));
    Ok(objects)
}

impl fmt::Display for Work {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let note = if self.framework == "Generic" { " Generic" } else { "" };
        write!(out, "{} x {}{note}", self.jobs, self.size)
    }
}
