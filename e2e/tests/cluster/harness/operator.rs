use std::fs::{self, DirEntry};
use std::thread;

use anyhow::Result;
use muster_e2e::process::Run;
use serde_json::Value;

use super::{Namespace, cluster, eventually};

const DEPLOYMENT: &str = "deployment/muster";
const PODS: &str = "--selector=app.kubernetes.io/instance=muster";
const RUNNING: &str = "--field-selector=status.phase=Running";

fn kubectl(args: &[&str]) -> Result<String> {
    cluster().kubectl().arg("--namespace=muster-system").args(args).read()
}

/// What all its replicas have logged.
pub(super) fn log() -> Result<String> {
    kubectl(&["logs", PODS, "--tail=-1", "--ignore-errors", "--request-timeout=10s"])
}

pub(super) fn wait_until_ready() -> Result<()> {
    kubectl(&["rollout", "status", DEPLOYMENT, "--timeout=2m"]).map(drop)
}

fn replicas() -> Vec<Value> {
    let list = kubectl(&["get", "pods", PODS, RUNNING, "--output=json"]).unwrap();
    serde_json::from_value(serde_json::from_str::<Value>(&list).unwrap()["items"].take()).unwrap()
}

/// The node of a replica that doesn't lead, or else the leader's.
pub(super) fn standby_node() -> String {
    nodes_leader_last().remove(0)
}

pub(super) fn leader_node() -> String {
    nodes_leader_last().pop().unwrap()
}

fn nodes_leader_last() -> Vec<String> {
    wait_until_ready().unwrap();
    let holder = kubectl(&["get", "lease/muster", "--output=jsonpath={.spec.holderIdentity}"]);
    let holder = holder.unwrap();
    let leads = |pod: &Value| holder.starts_with(pod["metadata"]["name"].as_str().unwrap());
    let mut staying = replicas();
    staying.retain(|pod| pod["metadata"]["deletionTimestamp"].is_null());
    staying.sort_by_key(leads);
    staying.iter().map(|pod| pod["spec"]["nodeName"].as_str().unwrap().to_owned()).collect()
}

/// The highest peak of its replicas, in KiB. This machine sees the nodes' processes.
pub fn operator_memory() -> u64 {
    let peak = |process: DirEntry| {
        let status = fs::read_to_string(process.path().join("status")).ok()?;
        let (_, rest) = status.strip_prefix("Name:\tmuster-operator\n")?.split_once("VmHWM:")?;
        rest.split_whitespace().next()?.parse().ok()
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(peak).max().unwrap()
}

/// No operator runs until this is dropped.
pub struct Outage {
    replicas: String,
}

impl Outage {
    pub fn begin(namespace: &Namespace) -> Self {
        assert!(namespace.is_alone(), "other tests need the operator");
        let wanted = kubectl(&["get", DEPLOYMENT, "--output=jsonpath={.spec.replicas}"]).unwrap();
        let outage = Self { replicas: wanted };
        kubectl(&["scale", DEPLOYMENT, "--replicas=0"]).unwrap();
        eventually("the operator to stop", || replicas().is_empty());
        outage
    }
}

impl Drop for Outage {
    fn drop(&mut self) {
        let scaled = kubectl(&["scale", DEPLOYMENT, "--replicas", &self.replicas]);
        let ready = scaled.and_then(|_| wait_until_ready());
        assert!(ready.is_ok() || thread::panicking(), "{ready:?}");
    }
}
