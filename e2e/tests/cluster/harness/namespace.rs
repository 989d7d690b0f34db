use std::cell::RefCell;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Once;
use std::time::Instant;
use std::{panic, thread};

use muster_e2e::example::Example;
use muster_e2e::process::Run;
use serde_json::{Value, json};

use super::turn::{Scarce, Turn};
use super::{Job, Spec, cluster, eventually, measured, operator, poll};

thread_local! {
    /// It is said again after the evidence, since a CI log may be shown only by its end.
    static FAILURE: RefCell<String> = RefCell::default();
}

fn remember_failures() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |failure| {
            FAILURE.set(failure.to_string());
            report(failure);
        }));
    });
}

/// One test's own namespace. Dropping it removes all that the test made.
pub struct Namespace {
    pub name: String,
    turn: Turn,
    created: Instant,
}

impl Namespace {
    pub fn new() -> Self {
        Self::claiming(&[])
    }

    /// Waits for its turn at these.
    pub fn claiming(wanted: &[Scarce]) -> Self {
        Self::create(Turn::shared(wanted))
    }

    /// Waits until no other test runs, for one that changes the operator or a node.
    pub fn alone() -> Self {
        Self::create(Turn::alone())
    }

    fn create(turn: Turn) -> Self {
        remember_failures();
        let test = thread::current().name().unwrap_or("test").replace("::", "-").replace('_', "-");
        let metadata = json!({"generateName": format!("{test:.40}-")});
        let name = cluster()
            .kubectl()
            .args(["create", "--filename=-", "--output=jsonpath={.metadata.name}"])
            .feed(
                &json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}).to_string(),
            )
            .unwrap();
        let namespace = Self { name, turn, created: Instant::now() };
        eventually("the service account", || !namespace.get("serviceaccount/default").is_null());
        namespace
    }

    pub(super) fn is_alone(&self) -> bool {
        matches!(self.turn, Turn::Alone(_))
    }

    /// Where this machine sees the [shared directory](Spec::shared_directory) of the same name.
    pub fn shared_directory(&self) -> PathBuf {
        cluster().shared_directory().join(&self.name)
    }

    pub fn command(&self) -> Command {
        let mut kubectl = cluster().kubectl();
        kubectl.args(["--namespace", &self.name]);
        kubectl
    }

    #[track_caller]
    pub fn kubectl(&self, args: &[&str]) -> String {
        self.command().args(args).read().unwrap()
    }

    /// The object called `kind/name`, or null if there is none.
    #[track_caller]
    pub fn get(&self, object: &str) -> Value {
        let text = self.kubectl(&["get", object, "--ignore-not-found", "--output=json"]);
        if text.is_empty() { Value::Null } else { serde_json::from_str(&text).unwrap() }
    }

    #[track_caller]
    pub fn list(&self, kind: &str, selector: &str) -> Vec<Value> {
        let text = self.kubectl(&["get", kind, "--selector", selector, "--output=json"]);
        let mut list: Value = serde_json::from_str(&text).unwrap();
        serde_json::from_value(list["items"].take()).unwrap()
    }

    #[track_caller]
    pub fn submit(&self, spec: Spec) -> Job<'_> {
        self.apply(&spec.manifest())
    }

    #[track_caller]
    pub fn submit_example(&self, example: Example) -> Job<'_> {
        self.apply(&example.manifest())
    }

    /// A job that something else submits.
    #[track_caller]
    pub fn job(&self, name: &str) -> Job<'_> {
        eventually(&format!("{name} to exist"), || !poll::job(&self.name, name).is_null());
        Job::new(self, name)
    }

    /// Applies a manifest whose last object is a job.
    #[track_caller]
    fn apply(&self, manifest: &str) -> Job<'_> {
        let mut apply = self.command();
        let applied =
            apply.args(["apply", "--filename=-", "--output=name"]).feed(manifest).unwrap();
        Job::new(self, applied.trim_end().rsplit('/').next().unwrap())
    }

    /// Never panics, because it runs while a test does.
    fn attempt(&self, args: &[&str]) -> String {
        let outcome = self.command().arg("--request-timeout=90s").args(args).read();
        outcome.unwrap_or_else(|error| format!("{error:#}\n"))
    }

    fn print_evidence(&self) {
        let statuses =
            r#"--output=jsonpath={range .items[*]}{.metadata.name}: {.status}{"\n"}{end}"#;
        println!("--- jobs\n{}", self.attempt(&["get", "trainingjobs", statuses]));
        println!("--- pods\n{}", self.attempt(&["get", "pods", "--output=wide"]));
        println!("--- events\n{}", self.attempt(&["events"]));
        for pod in self.attempt(&["get", "pods", "--output=name"]).lines() {
            println!(
                "--- {pod}\n{}",
                self.attempt(&["logs", pod, "--all-containers", "--tail=40"])
            );
        }
        let log = operator::log().unwrap_or_default();
        let about_this_test: Vec<_> =
            log.lines().filter(|line| line.contains(&self.name)).collect();
        println!("--- operator\n{}", about_this_test.join("\n"));
        println!("--- failure\n{:.1000}", FAILURE.take());
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        if thread::panicking() {
            self.print_evidence();
        }
        // The next test's turn comes only when these pods have let go of their CPUs and GPUs.
        self.attempt(&["delete", "trainingjobs", "--all", "--wait=false"]);
        self.attempt(&["delete", "pods", "--all", "--grace-period=1", "--timeout=60s"]);
        self.attempt(&["delete", "namespace", &self.name, "--wait=false"]);
        measured(&format!("{} took {} s", self.name, self.created.elapsed().as_secs()));
    }
}
