//! Jobs of real PyTorch and JAX as plain processes, each pod with the variables and settings that
//! the planner gives it. Each test has a network of its own, with only loopback.

mod ending;
mod hangs;
mod operator;
mod saving;
mod starting;
mod stopping;

use std::collections::BTreeMap;
use std::process::Command;

use muster_api::Stored;
use muster_e2e::process::Run;
use muster_e2e::python::Environment;
use muster_e2e::tools;
use muster_protocol::{Coordinator, Orders, Ranks, Settings, Timeouts};
use nix::sched::{CloneFlags, unshare};
use serde_json::{Value, json};

use crate::pod::{Container, Ended, Pod};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");
const FIRST_PORT: u16 = 21_000;

struct Job {
    /// Each with its variables.
    pods: Vec<(Pod, BTreeMap<String, String>)>,
    stored: Stored,
    /// Of the pods.
    manifests: Vec<Value>,
    script: String,
    python: Environment,
}

impl Job {
    fn pytorch(workers: u32, script: &str) -> Self {
        Self::new(workers, script, json!({"framework": "PyTorch"}))
    }

    /// `script` is for a shell, in which `$P` and `$E` are the two directories of programs.
    fn new(workers: u32, script: &str, mut spec: Value) -> Self {
        let ip = tools::IP.path().unwrap();
        Environment::Frameworks.ensure().unwrap();
        // It moves only this thread, and what it starts.
        unshare(CloneFlags::CLONE_NEWNET).unwrap();
        Command::new(ip).args(["link", "set", "lo", "up"]).read().unwrap();

        let trainer = &mut spec["template"]["spec"]["containers"];
        *trainer =
            json!([{"name": "trainer", "command": [script], "resources": trainer[0]["resources"]}]);
        spec["roles"] = json!({"worker": {"replicas": workers}});
        let timeout =
            |name: &str, default| spec["watchdog"][name].as_u64().unwrap_or(default) as u32;
        let (exit, step) = (timeout("exitTimeoutSeconds", 300), timeout("stepTimeoutSeconds", 0));
        let timeouts = Timeouts { exit, step, ..Timeouts::default() };
        let job = json!({"metadata": {"name": "train", "uid": "uid"}, "spec": spec});
        let stored = Stored::read(serde_json::from_value(job).unwrap());
        let objects = muster_plan::render(&stored, Default::default(), workers).unwrap();
        let map = objects.iter().find(|it| it["kind"] == "ConfigMap").unwrap_or(&Value::Null);
        let manifests = Vec::from_iter(objects.iter().filter(|it| it["kind"] == "Pod").cloned());
        let pods =
            manifests.iter().zip(0..).map(|(it, index)| pod(it, map, index, timeouts)).collect();
        Self { pods, stored, manifests, script: script.to_owned(), python: Environment::Frameworks }
    }

    fn env(mut self, name: &str, value: &str) -> Self {
        self.pods.iter_mut().for_each(|(_, all)| drop(all.insert(name.into(), value.into())));
        self
    }

    fn start<const N: usize>(&self) -> [Container<'_>; N] {
        self.start_all().try_into().ok().expect("the job has another number of pods")
    }

    fn start_all(&self) -> Vec<Container<'_>> {
        let bin = self.python.ensure().unwrap().join("bin");
        let containers = self.pods.iter().map(|(pod, variables)| {
            let mut command = pod.shell(&self.script);
            command
                .env("PATH", format!("{}:/usr/bin:/bin", bin.display()))
                .env("HOME", pod.path(""));
            command.env("P", format!("{CRATE}/tests/programs")).env("GLOO_SOCKET_IFNAME", "lo");
            command.env("E", format!("{CRATE}/../../e2e/programs")).env("OMP_NUM_THREADS", "1");
            pod.start(command.envs(variables))
        });
        containers.collect()
    }

    fn run<const N: usize>(&self) -> [Ended; N] {
        self.start().map(Container::wait)
    }
}

fn pod(
    object: &Value,
    map: &Value,
    index: u16,
    timeouts: Timeouts,
) -> (Pod, BTreeMap<String, String>) {
    let plain =
        object["spec"]["containers"][0]["env"].as_array().unwrap().iter().filter_map(|it| {
            let key = it["valueFrom"]["configMapKeyRef"]["key"].as_str();
            let value = key.map_or(&it["value"], |key| &map["data"][key]).as_str()?;
            let value = (0..4).fold(value.replace("$(MUSTER_ATTEMPT)", "1"), |value, index| {
                // Each TensorFlow server needs a port of its own.
                let (host, own_port) = (format!("train-worker-{index}.train"), 2222 + index);
                let value =
                    value.replace(&format!("{host}:2222"), &format!("127.0.0.1:{own_port}"));
                value.replace(&host, "127.0.0.1")
            });
            Some((it["name"].as_str()?.to_owned(), value))
        });
    let mut variables: BTreeMap<_, _> = plain.collect();
    for (name, value) in variables.clone() {
        variables.values_mut().for_each(|it| *it = it.replace(&format!("$({name})"), &value));
    }
    let mut settings = Settings::parse(&variables.remove(Settings::VARIABLE).unwrap()).unwrap();

    let mut pod = Pod::new();
    settings.termination_path = pod.settings.termination_path.take();
    settings.port = FIRST_PORT + index;
    // No operator answers, and the machine's own files are no container's.
    (settings.in_place, settings.service) = (None, None);
    settings.shutdown.ranks = settings.shutdown.ranks.map(|Ranks { first, end, .. }| {
        let [first, end] = [first, end].map(|it| it + u32::from(FIRST_PORT));
        Ranks { before: "127.0.0.1:".into(), after: String::new(), first, end }
    });
    pod.settings = settings;
    pod.write("orders/uid", &index.to_string());
    let chief = Coordinator { address: ([127, 0, 0, 1], FIRST_PORT).into(), pod_uid: "0".into() };
    let coordinator = Some(chief);
    pod.order(&Orders { serial: 1, start: true, timeouts, coordinator, ..Orders::default() });
    (pod, variables)
}

impl Ended {
    #[track_caller]
    fn succeeded_with(&self, text: &str) {
        let Self { code, stdout, stderr, .. } = self;
        assert!(*code == 0 && stdout.contains(text), "{code}: no {text:?} in\n{stdout}{stderr}");
        assert!(!stderr.contains("is not watched"), "{stderr}");
    }
}
