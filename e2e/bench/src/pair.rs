//! Two pods of PyTorch on the test cluster, which share a directory with this machine.

use std::path::PathBuf;

use anyhow::Result;
use jiff::Timestamp;
use muster_e2e::python::Environment;
use serde_json::{Value, json};

use crate::{
    contender::Contender,
    namespace::Namespace,
    work::{headless_service, indexed_job},
};

const NAME: &str = "pair";
const INDEX: &str = "batch.kubernetes.io/job-completion-index";

pub struct Pair<'a> {
    pub namespace: &'a Namespace,
    pub contender: Contender,
}

impl Pair<'_> {
    /// What the pods see as `/shared`.
    pub fn directory(&self) -> PathBuf {
        self.namespace.cluster.shared_directory().join(&self.namespace.name)
    }

    /// The job comes last.
    pub fn manifests(&self, command: Value, variables: &[(&str, String)]) -> Vec<Value> {
        let variable = |name: &str, value: &str| json!({"name": name, "value": value});
        let mut env = Vec::from_iter(variables.iter().map(|(name, value)| variable(name, value)));
        if self.contender == Contender::Muster {
            let template = self.template(command, env, json!({}));
            let spec = json!({"framework": "PyTorch", "template": template, "roles": {"worker": {"replicas": 2}}});
            let kind = "TrainingJob";
            return vec![
                json!({"apiVersion": "muster.dev/v1", "kind": kind, "metadata": {"name": NAME}, "spec": spec}),
            ];
        }
        let index = json!({"fieldRef": {"fieldPath": format!("metadata.labels['{INDEX}']")}});
        env.extend([
            json!({"name": "RANK", "valueFrom": index}),
            variable("LOCAL_RANK", "0"),
            variable("WORLD_SIZE", "2"),
            variable("MASTER_ADDR", &format!("{NAME}-0.{NAME}")),
            variable("MASTER_PORT", "29500"),
        ]);
        // A container's first process ignores SIGTERM.
        let pod = json!({"restartPolicy": "Never", "subdomain": NAME, "terminationGracePeriodSeconds": 1});
        vec![headless_service(NAME), indexed_job(NAME, 2, self.template(command, env, pod))]
    }

    fn template(&self, command: Value, env: Vec<Value>, mut pod: Value) -> Value {
        let trainer = json!({
            "name": "trainer",
            "image": Environment::Frameworks.image(),
            "command": command,
            "env": env,
            "volumeMounts": [
                {"name": "programs", "mountPath": "/programs"},
                {"name": "shared", "mountPath": "/shared"},
            ],
        });
        let path = format!("/mnt/shared/{}", self.namespace.name);
        let volumes = json!([
            {"name": "programs", "configMap": {"name": "programs"}},
            {"name": "shared", "hostPath": {"path": path, "type": "DirectoryOrCreate"}},
        ]);
        if let Value::Object(pod) = &mut pod {
            pod.extend([("containers".into(), json!([trainer])), ("volumes".into(), volumes)]);
        }
        json!({"spec": pod})
    }

    /// The name of rank 1's pod.
    pub fn second_pod(&self) -> Result<String> {
        let label = if self.contender == Contender::Muster { "muster.dev/index" } else { INDEX };
        let (selector, name) =
            (format!("--selector={label}=1"), "--output=jsonpath={.items[0].metadata.name}");
        self.namespace.kubectl(&["get", "pods", &selector, name])
    }

    pub fn evict(&self, pod: &str) -> Result<()> {
        let path = format!("/api/v1/namespaces/{}/pods/{pod}/eviction", self.namespace.name);
        let eviction =
            json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}});
        self.namespace.feed(&["create", "--raw", &path, "-f-"], &eviction.to_string())
    }
}

/// As Python's `time.time()` gives it.
pub fn now() -> f64 {
    Timestamp::now().as_duration().as_secs_f64()
}
