use muster_e2e::example::losses;
use muster_e2e::process::Run;
use muster_e2e::wait;
use serde_json::{Value, json};

use super::spec::{CUE, TRAINER};
use super::{Namespace, TIMEOUT, entry, eventually, poll};

pub(super) const OPEN_GATE: &str = r#"--patch={"spec": {"schedulingGates": null}}"#;

/// The pod of one replica.
pub struct Pod<'a> {
    namespace: &'a Namespace,
    replica: String,
    selector: String,
}

impl<'a> Pod<'a> {
    pub(super) fn new(namespace: &'a Namespace, replica: &str, selector: String) -> Self {
        Self { namespace, replica: replica.to_owned(), selector }
    }

    /// The pod as it is now, or null.
    pub fn object(&self) -> Value {
        poll::pods(&self.namespace.name, &self.selector).pop().unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let mut pod = Value::Null;
        eventually(&format!("{} to {what}", self.replica), || {
            pod = self.object();
            holds(&pod)
        });
        pod
    }

    #[track_caller]
    fn name(&self) -> String {
        self.field("/metadata/name")
    }

    #[track_caller]
    pub fn uid(&self) -> String {
        self.field("/metadata/uid")
    }

    #[track_caller]
    pub fn node(&self) -> String {
        self.field("/spec/nodeName")
    }

    #[track_caller]
    fn field(&self, path: &str) -> String {
        let pod = self.wait_until(&format!("have {path}"), |pod| pod.pointer(path).is_some());
        pod.pointer(path).unwrap().as_str().unwrap().to_owned()
    }

    /// Whether the training container runs, with nobody having asked it to stop.
    pub fn is_running(&self) -> bool {
        let pod = self.object();
        trainer_state(&pod)["running"].is_object()
            && pod["metadata"]["deletionTimestamp"].is_null()
            && pod["spec"]["activeDeadlineSeconds"].is_null()
    }

    #[track_caller]
    pub fn wait_until_running(&self) -> &Self {
        self.wait_until("run", |pod| trainer_state(pod)["running"].is_object());
        self
    }

    /// Waits until every container has ended, and returns the training container's exit code.
    #[track_caller]
    pub fn wait_until_ended(&self) -> i64 {
        let pod = self.wait_until("end, and be kept", |pod| {
            let phase = &pod["status"]["phase"];
            // A kubelet that enforces a deadline can report the phase before the containers.
            (phase == "Succeeded" || phase == "Failed")
                && trainer_state(pod)["terminated"].is_object()
        });
        trainer_state(&pod)["terminated"]["exitCode"].as_i64().unwrap()
    }

    #[track_caller]
    pub fn log(&self) -> String {
        poll::log(&self.namespace.name, &self.name(), TRAINER).unwrap()
    }

    #[track_caller]
    pub fn wait_for_log(&self, text: &str) -> &Self {
        let name = self.name();
        let is_printed = || {
            let log = poll::log(&self.namespace.name, &name, TRAINER)?;
            anyhow::ensure!(log.contains(text), "it has printed:\n{log}");
            Ok(())
        };
        wait::until_ok(&format!("{} to print {text:?}", self.replica), TIMEOUT, is_printed)
            .unwrap();
        self
    }

    #[track_caller]
    pub fn assert_loss_fell(&self) {
        let losses = losses(&self.log());
        assert!(matches!(losses[..], [first, .., last] if last < first * 0.6), "{losses:?}");
    }

    /// Runs a shell script in the training container.
    pub fn exec(&self, script: &str) -> anyhow::Result<String> {
        let exec = ["exec", &self.name(), "--container", TRAINER, "--", "sh", "-c", script];
        self.namespace.command().args(exec).read()
    }

    /// Has a replica that runs [`BLOCK`](super::BLOCK) exit of its own accord.
    #[track_caller]
    pub fn exit(&self, code: u8) {
        self.wait_for_log("blocks");
        // The container may end under this command, so its own result says nothing.
        let _ = self.exec(&format!("echo {code} > {CUE}"));
        self.wait_until("exit", |pod| !trainer_state(pod)["running"].is_object());
    }

    /// Sends SIGKILL to the program, and not to the agent.
    pub fn kill(&self) {
        let _ = self.exec("kill -9 -1");
    }

    /// Sends a signal such as `STOP` to the program, and not to the agent.
    #[track_caller]
    pub fn signal(&self, signal: &str) {
        self.exec(&format!("kill -{signal} -1")).unwrap();
    }

    #[track_caller]
    pub fn delete(&self) {
        self.namespace.kubectl(&["delete", "pod", &self.name(), "--wait=false"]);
    }

    /// Goes through the Eviction API, as a drain or an autoscaler does.
    #[track_caller]
    pub fn evict(&self) {
        let name = self.name();
        let path = format!("/api/v1/namespaces/{}/pods/{name}/eviction", self.namespace.name);
        let eviction =
            json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}});
        let create = ["create", "--raw", &path, "--filename=-"];
        self.namespace.command().args(create).feed(&eviction.to_string()).unwrap();
    }

    /// Lets a [`gated`](super::Part::gated) replica be scheduled.
    #[track_caller]
    pub fn open_gate(&self) {
        self.namespace.kubectl(&["patch", "pod", &self.name(), "--type=merge", OPEN_GATE]);
    }

    #[track_caller]
    pub fn wait_until_refused_a_gpu(&self) {
        self.wait_until("find no free GPU", |pod| {
            let scheduled = entry(&pod["status"]["conditions"], "type", "PodScheduled");
            scheduled["message"].as_str().is_some_and(|why| why.contains("nvidia.com/gpu"))
        });
    }
}

fn trainer_state(pod: &Value) -> Value {
    entry(&pod["status"]["containerStatuses"], "name", TRAINER)["state"].take()
}
