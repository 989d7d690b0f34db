use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use muster_e2e::python::Environment;
use serde_json::{Value, json};

pub(super) const TRAINER: &str = "trainer";
const HOSTNAME: &str = "kubernetes.io/hostname";

/// The pipe that [`BLOCK`] reads its exit code from.
pub(super) const CUE: &str = "/dev/shm/cue";

/// A shell script that blocks until [`Pod::exit`](super::Pod::exit).
pub const BLOCK: &str =
    r#"mkfifo /dev/shm/cue; echo blocks; read code < /dev/shm/cue; exit "$code""#;

/// A job with no roles yet, whose replicas run [`BLOCK`].
pub fn job(name: &str) -> Spec {
    let shared = Part::default().shell(BLOCK);
    let (roles, fields) = (BTreeMap::new(), json!({}));
    Spec { name: name.to_owned(), shared, roles, fields, program: None }.image("2.22")
}

/// A job to be submitted.
pub struct Spec {
    name: String,
    shared: Part,
    roles: BTreeMap<&'static str, Part>,
    fields: Value,
    program: Option<Value>,
}

impl Spec {
    pub fn chief(self) -> Self {
        self.role("chief", |chief| chief)
    }

    pub fn ps(self, replicas: u32) -> Self {
        self.role("ps", |ps| ps.set(json!({"replicas": replicas})))
    }

    pub fn workers(self, replicas: u32) -> Self {
        self.role("worker", |workers| workers.set(json!({"replicas": replicas})))
    }

    pub fn evaluator(self) -> Self {
        self.role("evaluator", |evaluator| evaluator)
    }

    /// Changes one role, adding it if need be.
    pub fn role(mut self, name: &'static str, change: impl FnOnce(Part) -> Part) -> Self {
        let role = self.roles.remove(name).unwrap_or_default();
        self.roles.insert(name, change(role));
        self
    }

    /// Changes the template that every role shares.
    pub fn all(mut self, change: impl FnOnce(Part) -> Part) -> Self {
        self.shared = change(self.shared);
        self
    }

    /// Sets fields of the job's `spec`.
    pub fn set(mut self, fields: Value) -> Self {
        overlay(&mut self.fields, fields);
        self
    }

    /// Makes the first fault fail the job.
    pub fn without_restarts(self) -> Self {
        self.set(json!({"failure": {"backoffLimit": 0}}))
    }

    /// Chooses among the test images by tag.
    pub fn image(self, tag: &str) -> Self {
        self.all(|all| all.trainer(json!({"image": format!("muster.test/tensorflow:{tag}")})))
    }

    /// Names a framework other than TensorFlow, and takes the image that holds it.
    pub fn framework(self, name: &str) -> Self {
        let image = Environment::Frameworks.image();
        self.set(json!({"framework": name})).all(|all| all.trainer(json!({"image": image})))
    }

    /// Runs a file of `e2e/programs`. That directory is at `/programs` in the pod.
    pub fn program(mut self, file: &str, args: &[&str]) -> Self {
        self.program = Some(programs());
        self.all(|all| {
            all.trainer(
                json!({"command": ["python", "-u", format!("/programs/{file}")], "args": args}),
            )
            .mount("/programs", json!({"name": "programs", "configMap": {"name": "programs"}}))
        })
    }

    /// Mounts `/shared`: a directory of this name that is the same on every node.
    pub fn shared_directory(self, name: &str) -> Self {
        let host_path = json!({"path": format!("/mnt/shared/{name}"), "type": "DirectoryOrCreate"});
        self.all(|all| all.mount("/shared", json!({"name": "shared", "hostPath": host_path})))
    }

    pub fn manifest(self) -> String {
        let roles: BTreeMap<_, _> =
            self.roles.into_iter().map(|(name, role)| (name, role.render())).collect();
        let mut spec = self.shared.render();
        overlay(&mut spec, json!({"roles": roles}));
        overlay(&mut spec, self.fields);
        let job = json!({
            "apiVersion": "muster.dev/v1",
            "kind": "TrainingJob",
            "metadata": {"name": self.name},
            "spec": spec,
        });
        let items: Vec<_> = self.program.into_iter().chain([job]).collect();
        json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()
    }
}

/// One role, or what all roles share.
#[derive(Default)]
pub struct Part {
    fields: Value,
    pod: Value,
    trainer: Value,
}

impl Part {
    /// Sets fields beside `template`, such as `replicas`.
    pub fn set(mut self, fields: Value) -> Self {
        overlay(&mut self.fields, fields);
        self
    }

    /// Sets fields of the pod's `spec`. Containers given here come after the training container.
    pub fn pod(mut self, fields: Value) -> Self {
        overlay(&mut self.pod, fields);
        self
    }

    /// Sets fields of the training container.
    pub fn trainer(mut self, fields: Value) -> Self {
        overlay(&mut self.trainer, fields);
        self
    }

    pub fn shell(self, script: &str) -> Self {
        self.trainer(json!({"command": ["sh", "-c", script], "args": null}))
    }

    pub fn gpus(self, gpus: u32) -> Self {
        self.trainer(json!({"resources": {"limits": {"nvidia.com/gpu": gpus}}}))
    }

    /// Keeps its pods from being scheduled until [`Pod::open_gate`](super::Pod::open_gate).
    pub fn gated(self) -> Self {
        self.pod(json!({"schedulingGates": [{"name": "muster.test/late"}]}))
    }

    /// Its look-ups go to a port of its own, on which nothing listens.
    pub fn without_dns(self) -> Self {
        self.pod(json!({"dnsPolicy": "None", "dnsConfig": {"nameservers": ["127.0.0.1"]}}))
    }

    pub fn on(self, node: &str) -> Self {
        self.pod(json!({"nodeSelector": {HOSTNAME: node}}))
    }

    /// Goes to that node unless it takes no pods.
    pub fn preferring(self, node: &str) -> Self {
        let term =
            json!({"matchExpressions": [{"key": HOSTNAME, "operator": "In", "values": [node]}]});
        let wishes = json!([{"weight": 100, "preference": term}]);
        let affinity = json!({"preferredDuringSchedulingIgnoredDuringExecution": wishes});
        self.pod(json!({"affinity": {"nodeAffinity": affinity}}))
    }

    pub fn mount(mut self, path: &str, volume: Value) -> Self {
        let mount = json!({"name": volume["name"], "mountPath": path});
        list(&mut self.trainer["volumeMounts"]).push(mount);
        list(&mut self.pod["volumes"]).push(volume);
        self
    }

    fn render(mut self) -> Value {
        if !self.trainer.is_null() {
            self.trainer["name"] = TRAINER.into();
            list(&mut self.pod["containers"]).insert(0, self.trainer);
        }
        let template = (!self.pod.is_null()).then(|| json!({"spec": self.pod}));
        overlay(&mut self.fields, json!({"template": template}));
        self.fields
    }
}

/// A JSON merge patch: objects merge, null removes, and anything else replaces.
fn overlay(target: &mut Value, patch: Value) {
    json_patch::merge(target, &patch);
}

fn list(field: &mut Value) -> &mut Vec<Value> {
    if field.is_null() {
        *field = json!([]);
    }
    field.as_array_mut().unwrap()
}

fn programs() -> Value {
    let directory = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("programs")).unwrap();
    let files: BTreeMap<_, _> = directory
        .map(Result::unwrap)
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "py"))
        .map(|entry| {
            (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
        })
        .collect();
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "programs"}, "data": files})
}
