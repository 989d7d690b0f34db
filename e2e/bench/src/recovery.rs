//! Seconds from a fault to the next step, for two pods of plain PyTorch on the test cluster.

use std::{fmt, fs, net::TcpListener, path::Path, process::Command, thread, time::Duration};

use anyhow::{Context, Result};
use jiff::Timestamp;
use muster_e2e::{
    process::{Run, Tethered},
    python::Environment,
    tools, wait,
};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    contender::{Contender, MUSTER},
    figures::Readings,
    namespace::{Namespace, TIMEOUT, headless_service},
    work::indexed_job,
};

const NAME: &str = "recovers";
const NEXT_STEP: &str = "To the next step (s)";

/// It befalls rank 1, so many seconds after the first step.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Crash(u64),
    Eviction(u64),
}

impl Fault {
    pub const ALL: [Self; 4] =
        [Self::Crash(2), Self::Crash(40), Self::Eviction(2), Self::Eviction(40)];
}

/// The same two processes, simply started.
pub fn floor() -> Result<Readings> {
    let directory = TempDir::new()?;
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
    let (python, began) = (Environment::Frameworks.python()?, now());
    let start = |rank| {
        let mut command = Command::new("env");
        command.args(["MASTER_ADDR=127.0.0.1", "WORLD_SIZE=2", "GLOO_SOCKET_IFNAME=lo"]);
        command.args([format!("MASTER_PORT={port}"), format!("RANK={rank}")]).arg(&python);
        command.arg(crate::checkout().join("e2e/programs/recovers.py")).arg(directory.path());
        Tethered::start(&command, directory.path().join(format!("log-{rank}")))
    };
    let _ranks = [start(0)?, start(1)?];
    Ok(vec![(NEXT_STEP, noted(&directory.path().join("first-steps"), 0)? - began)])
}

pub fn measure(contender: Contender, fault: Fault) -> Result<Readings> {
    Namespace::with(|namespace| {
        let directory = namespace.cluster.shared_directory().join(&namespace.name);
        namespace.create(manifests(contender, template(&namespace.name, Some(fault))))?;
        let first_step = noted(&directory.join("first-steps"), 0)?;
        let struck = match fault {
            Fault::Crash(_) => noted(&directory.join("crashed"), 0)?,
            Fault::Eviction(seconds) => evict(namespace, contender, first_step + seconds as f64)?,
        };
        Ok(vec![(NEXT_STEP, noted(&directory.join("first-steps"), 1)? - struck)])
    })
}

/// From typing `run --replace`, after an edit, to the new job's first step.
pub fn replace(plugin: &Path) -> Result<Readings> {
    Namespace::with(|namespace| {
        let (folder, directory) =
            (TempDir::new()?, namespace.cluster.shared_directory().join(&namespace.name));
        let job = json!(manifests(MUSTER, template(&namespace.name, None)).pop()).to_string();
        let job = job.replace("/programs/recovers.py", "train.py");
        let program = fs::read_to_string(crate::checkout().join("e2e/programs/recovers.py"))?;
        let mut seconds = 0.0;
        for edit in 0..2 {
            fs::write(folder.path().join("train.py"), format!("{program}# edit {edit}\n"))?;
            let (mut run, typed) = (tools::isolated(plugin, namespace.cluster.kubeconfig()), now());
            run.args(["run", "-n", &namespace.name, "--replace", "-d", "-f-", "--working-dir"]);
            run.arg(folder.path()).feed(&job)?;
            seconds = noted(&directory.join("first-steps"), edit)? - typed;
            thread::sleep(Duration::from_secs(5));
        }
        Ok(vec![(NEXT_STEP, seconds)])
    })
}

/// Returns when it was asked for.
fn evict(namespace: &Namespace, contender: Contender, time: f64) -> Result<f64> {
    let second = match contender {
        Contender::IndexedJob => "--selector=batch.kubernetes.io/job-completion-index=1",
        _ => "--selector=muster.dev/index=1",
    };
    let name = namespace.kubectl(&[
        "get",
        "pods",
        second,
        "--output=jsonpath={.items[0].metadata.name}",
    ])?;
    thread::sleep(Duration::try_from_secs_f64(time - now()).unwrap_or_default());
    let path = format!("/api/v1/namespaces/{}/pods/{name}/eviction", namespace.name);
    let eviction =
        json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}});
    let asked = now();
    namespace.feed(&["create", "--raw", &path, "-f-"], &eviction.to_string()).map(|()| asked)
}

/// Waits for the program to write a time on that line of the file.
fn noted(path: &Path, line: usize) -> Result<f64> {
    wait::until_ok(&format!("line {line} of {}", path.display()), TIMEOUT, || {
        Ok(fs::read_to_string(path)?.lines().nth(line).context("no such line yet")?.parse()?)
    })
}

fn now() -> f64 {
    Timestamp::now().as_duration().as_secs_f64()
}

fn template(directory: &str, fault: Option<Fault>) -> Value {
    let crash_after =
        if let Some(Fault::Crash(seconds)) = fault { seconds.to_string() } else { "inf".into() };
    let trainer = json!({
        "name": "trainer",
        "image": Environment::Frameworks.image(),
        "command": ["python", "/programs/recovers.py", "/shared"],
        "env": [{"name": "CRASH_AFTER", "value": crash_after}],
        "volumeMounts": [
            {"name": "programs", "mountPath": "/programs"},
            {"name": "shared", "mountPath": "/shared"},
        ],
    });
    let shared = json!({"path": format!("/mnt/shared/{directory}"), "type": "DirectoryOrCreate"});
    let volumes = json!([
        {"name": "programs", "configMap": {"name": "programs"}},
        {"name": "shared", "hostPath": shared},
    ]);
    json!({
        "metadata": {"labels": {"app": NAME}},
        "spec": {"restartPolicy": "Never", "containers": [trainer], "volumes": volumes},
    })
}

fn manifests(contender: Contender, mut template: Value) -> Vec<Value> {
    if contender != Contender::IndexedJob {
        let spec = json!({"framework": "PyTorch", "template": template, "roles": {"worker": {"replicas": 2}}});
        let kind = "TrainingJob";
        return vec![
            json!({"apiVersion": "muster.dev/v1", "kind": kind, "metadata": {"name": NAME}, "spec": spec}),
        ];
    }
    let index = json!({"fieldRef": {"fieldPath": "metadata.labels['batch.kubernetes.io/job-completion-index']"}});
    if let Some(Value::Array(variables)) = template.pointer_mut("/spec/containers/0/env") {
        variables.extend([
            json!({"name": "RANK", "valueFrom": index}),
            json!({"name": "WORLD_SIZE", "value": "2"}),
            json!({"name": "MASTER_ADDR", "value": format!("{NAME}-0.{NAME}")}),
            json!({"name": "MASTER_PORT", "value": "29500"}),
        ]);
    }
    if let Some(Value::Object(pod)) = template.get_mut("spec") {
        // Python, as a container's first process, ignores SIGTERM.
        pod.extend([
            ("subdomain".into(), json!(NAME)),
            ("terminationGracePeriodSeconds".into(), json!(1)),
        ]);
    }
    vec![headless_service(NAME), indexed_job(NAME, 2, template)]
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Crash(seconds) => write!(out, "crash after {seconds} s"),
            Self::Eviction(seconds) => write!(out, "eviction after {seconds} s"),
        }
    }
}
