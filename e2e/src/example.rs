//! The manifests in `examples/`, made fit for a test cluster.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::python::Environment;

const TRAINER: &str = "/spec/template/spec/containers/0";

/// One file of `examples/`. It holds one job, which is named after it.
pub struct Example {
    job: Value,
    other_objects: Vec<Value>,
}

impl Example {
    /// The name of every example, in order.
    pub fn names() -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(directory())? {
            let file = entry?.file_name();
            names.extend(file.to_string_lossy().strip_suffix(".yaml").map(str::to_owned));
        }
        names.sort();
        Ok(names)
    }

    pub fn load(name: &str) -> Result<Self> {
        Self::read(&directory().join(format!("{name}.yaml")))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text =
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut objects: Vec<Value> = serde_yaml::Deserializer::from_str(&text)
            .map(Value::deserialize)
            .collect::<Result<_, _>>()
            .with_context(|| format!("{} is not YAML", path.display()))?;
        let mut job = objects.pop().unwrap_or_default();
        // The test cluster reaches no registry, so its own images stand in.
        let environment = match job.pointer("/spec/framework").and_then(Value::as_str) {
            None | Some("TensorFlow") => Environment::TfLatest,
            Some(_) => Environment::Frameworks,
        };
        *job.pointer_mut(&format!("{TRAINER}/image"))
            .with_context(|| format!("{} does not end with a job", path.display()))? =
            environment.image().into();
        Ok(Self { job, other_objects: objects })
    }

    /// Has each worker ask for that many GPUs.
    pub fn with_gpus_per_worker(mut self, gpus: u32) -> Result<Self> {
        let trainer = json!({"name": "trainer", "resources": {"limits": {"nvidia.com/gpu": gpus}}});
        let workers = self.job.pointer_mut("/spec/roles/worker").and_then(Value::as_object_mut);
        workers
            .context("the example has no workers")?
            .insert("template".into(), json!({"spec": {"containers": [trainer]}}));
        Ok(self)
    }

    /// Puts these words before the training container's command.
    pub fn wrapped_in(mut self, words: &[&str]) -> Result<Self> {
        let command = self.job.pointer_mut(&format!("{TRAINER}/command"));
        let command =
            command.and_then(Value::as_array_mut).context("the example has no command")?;
        command.splice(..0, words.iter().copied().map(Value::from));
        Ok(self)
    }

    /// Replaces the training container's `args`.
    pub fn with_args(mut self, args: &[&str]) -> Result<Self> {
        *self.job.pointer_mut(&format!("{TRAINER}/args")).context("the example has no args")? =
            json!(args);
        Ok(self)
    }

    /// Puts a directory that every node has in place of each claim, as no test cluster has storage.
    pub fn with_claims_at(mut self, path: &str) -> Self {
        self.other_objects.retain(|it| it["kind"] != "PersistentVolumeClaim");
        let volumes = self.job.pointer_mut("/spec/template/spec/volumes");
        for volume in volumes.and_then(Value::as_array_mut).into_iter().flatten() {
            if volume.get("persistentVolumeClaim").is_some() {
                *volume = json!({"name": volume.get("name"), "hostPath": {"path": path}});
            }
        }
        self
    }

    /// Text for `kubectl apply`.
    pub fn manifest(&self) -> String {
        let items: Vec<_> = self.other_objects.iter().chain([&self.job]).collect();
        json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()
    }
}

/// The losses in an example's log, in order.
pub fn losses(log: &str) -> Vec<f64> {
    log.lines().filter_map(|line| line.split_once(" loss ")?.1.trim().parse().ok()).collect()
}

fn directory() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "examples"].iter().collect()
}
