//! Jobs for tests to look at.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Canvas, JobView};

pub const TERMINAL: Canvas = Canvas { width: Some(80), height: 24, has_colour: false };

pub fn now() -> Timestamp {
    "2030-01-01T10:42:00Z".parse().unwrap()
}

/// A running job with a ps and some workers, whose status has these fields changed.
pub fn job(workers: u32, changes: Value) -> JobView {
    let mut status = json!({
        "phase": "Running",
        "message": "Training.",
        "observedGeneration": 1,
        "attempt": 1,
        "ready": format!("{0}/{0}", workers + 1),
        "roles": {
            "ps": {"launchedIndexes": "0"},
            "worker": {"launchedIndexes": format!("0-{}", workers - 1)},
        },
    });
    status.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let object = json!({
        "metadata": {"name": "mnist", "namespace": "vision", "creationTimestamp": "2030-01-01T10:00:00Z"},
        "spec": {
            "template": {"spec": {"containers": [{"name": "trainer"}]}},
            "roles": {"ps": {}, "worker": {"replicas": workers}},
        },
        "status": status,
    });
    JobView::of(&serde_json::from_value(object).unwrap())
}

pub fn condition(kind: &str, status: &str, reason: &str, message: &str) -> Value {
    json!({"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": now()})
}

pub fn failure(replica: &str, last_lines: &str) -> Value {
    json!({
        "replica": replica,
        "kind": "Fault",
        "attempt": 1,
        "time": "2030-01-01T10:39:00Z",
        "node": "gpu-1",
        "exitCode": 3,
        "reason": "Error",
        "lastLines": last_lines,
    })
}

pub fn goodput() -> Value {
    json!({"percent": 70, "trainingSeconds": 2520, "startingSeconds": 120, "savingSeconds": 180,
           "stalledSeconds": 600, "recoveringSeconds": 8, "repeatedSeconds": 172,
           "repeatedSteps": 344, "gpuSeconds": 57_600})
}
