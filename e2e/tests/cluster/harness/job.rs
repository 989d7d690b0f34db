use muster_e2e::process::Run;
use serde_json::{Value, json};

use super::pod::OPEN_GATE;
use super::{Namespace, Pod, entry, eventually, poll};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Restarts {
    pub counted: u64,
    pub uncounted: u64,
}

impl Restarts {
    pub const NONE: Self = Self { counted: 0, uncounted: 0 };
}

/// A job that has been submitted.
pub struct Job<'a> {
    namespace: &'a Namespace,
    name: String,
    /// As kubectl names it.
    object: String,
    /// Finds its pods and its Service, whatever names they were given.
    selector: String,
}

impl<'a> Job<'a> {
    pub(super) fn new(namespace: &'a Namespace, name: &str) -> Self {
        let job = poll::job(&namespace.name, name);
        let selector = format!("muster.dev/job-uid={}", job["metadata"]["uid"].as_str().unwrap());
        Self { namespace, name: name.to_owned(), object: format!("trainingjob/{name}"), selector }
    }

    pub fn status(&self) -> Value {
        poll::job(&self.namespace.name, &self.name)["status"].take()
    }

    pub fn phase(&self) -> String {
        self.status()["phase"].as_str().unwrap_or_default().to_owned()
    }

    pub fn message(&self) -> String {
        self.status()["message"].as_str().unwrap_or_default().to_owned()
    }

    pub fn restarts(&self) -> Restarts {
        let status = self.status();
        let count = |kind| status["restarts"][kind].as_u64().unwrap();
        Restarts { counted: count("counted"), uncounted: count("uncounted") }
    }

    /// The replica and reason of each failure, as in `worker-1 Evicted`.
    pub fn failures(&self) -> Vec<String> {
        let describe = |failure: &Value| {
            ["replica", "reason"].map(|field| failure[field].as_str().unwrap()).join(" ")
        };
        self.status()["failures"].as_array().into_iter().flatten().map(describe).collect()
    }

    /// The reasons of its Events.
    pub fn events(&self) -> Vec<String> {
        let reasons = "--output=jsonpath={.items[*].reason}";
        let reasons = self.namespace.kubectl(&["events", "--for", &self.object, reasons]);
        reasons.split_whitespace().map(str::to_owned).collect()
    }

    /// Merges fields into its `spec`.
    #[track_caller]
    pub fn edit(&self, fields: Value) -> &Self {
        let patch = json!({"spec": fields}).to_string();
        self.namespace.kubectl(&["patch", &self.object, "--type=merge", "--patch", &patch]);
        self
    }

    /// Lets the [`gated`](super::Part::gated) pods that it has now be scheduled.
    pub fn open_gates(&self) {
        for pod in self.pods().iter().filter(|it| it["spec"]["schedulingGates"].is_array()) {
            let name = pod["metadata"]["name"].as_str().unwrap();
            // The pod may have gone since it was listed.
            let _ = self
                .namespace
                .command()
                .args(["patch", "pod", name, "--type=merge", OPEN_GATE])
                .read();
        }
    }

    /// The condition of that type, or null.
    pub fn condition(&self, kind: &str) -> Value {
        entry(&self.status()["conditions"], "type", kind)
    }

    /// Waits for a condition to be true. A verdict that rules it out ends the wait.
    #[track_caller]
    pub fn wait_for(&self, condition: &str) -> &Self {
        eventually(&format!("{} to be {condition}", self.object), || {
            let status = self.status();
            let is = |kind| entry(&status["conditions"], "type", kind)["status"] == "True";
            let too_late =
                is("Finished") && ["Running", "Succeeded", "Failed"].contains(&condition);
            assert!(is(condition) || !too_late, "finished, and not {condition}: {status:#}");
            is(condition)
        });
        self
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut(&Value) -> bool) -> &Self {
        eventually(what, || holds(&self.status()));
        self
    }

    /// Waits until the job gives this as its reason for not running.
    #[track_caller]
    pub fn wait_because(&self, reason: &str) -> &Self {
        eventually(&format!("the reason {reason}"), || {
            self.condition("Running")["reason"] == reason
        });
        self
    }

    /// Waits until the Stalled condition has this reason, and returns the condition.
    #[track_caller]
    pub fn wait_for_watchdog(&self, reason: &str) -> Value {
        let mut stalled = Value::Null;
        self.wait_until(&format!("the watchdog to say {reason}"), |status| {
            stalled = entry(&status["conditions"], "type", "Stalled");
            let is_over = status["completionTime"].is_string();
            assert!(stalled["reason"] == reason || !is_over, "finished first: {status:#}");
            stalled["reason"] == reason
        });
        stalled
    }

    /// Once this returns, no pod of an earlier attempt is left.
    #[track_caller]
    pub fn wait_for_attempt(&self, attempt: u64) -> &Self {
        self.wait_until(&format!("attempt {attempt}"), |status| {
            status["attempt"].as_u64() >= Some(attempt)
        })
    }

    /// The pod of a replica such as `worker-1`, which need not exist yet.
    pub fn pod(&self, replica: &str) -> Pod<'a> {
        let (role, index) = replica.split_once('-').unwrap();
        let selector = format!("{},muster.dev/role={role},muster.dev/index={index}", self.selector);
        Pod::new(self.namespace, replica, selector)
    }

    /// The replicas that have a pod, in order.
    pub fn replicas(&self) -> Vec<String> {
        let replica = |pod: &Value| {
            let label = |name| pod["metadata"]["labels"][name].as_str().unwrap();
            format!("{}-{}", label("muster.dev/role"), label("muster.dev/index"))
        };
        let mut replicas: Vec<_> = self.pods().iter().map(replica).collect();
        replicas.sort();
        replicas
    }

    #[track_caller]
    pub fn wait_until_only(&self, replicas: &[&str]) -> &Self {
        eventually(&format!("only {replicas:?} to have pods"), || self.replicas() == replicas);
        self
    }

    pub fn pods(&self) -> Vec<Value> {
        poll::pods(&self.namespace.name, &self.selector)
    }

    /// What would change if a pod were replaced, or a container of it restarted.
    pub fn identities(&self) -> Vec<Value> {
        let identity =
            |pod: Value| json!([pod["metadata"]["uid"], pod["status"]["containerStatuses"]]);
        self.pods().into_iter().map(identity).collect()
    }

    pub fn children(&self, kind: &str) -> Vec<Value> {
        self.namespace.list(kind, &self.selector)
    }
}
