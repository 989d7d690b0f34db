//! What a kubelet reports of a pod.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;
use muster_api::labels;
use muster_protocol::{ExitReport, Filters};
use serde_json::{Value, json};

pub const UNASKED: ExitReport = report(false, Filters::Applied);
pub const TOLD_TO_GO: ExitReport = report(true, Filters::Unknown);

const fn report(told_to_go: bool, filters: Filters) -> ExitReport {
    ExitReport {
        told_to_go,
        filters,
        save: None,
        step: None,
        leftover_threads: None,
        hung_in: None,
        progress: None,
        ledger: None,
        left_early: None,
        failure: None,
        output_cut: false,
        unsaved: None,
        save_risks: None,
        repeated_batches: None,
        attempt: None,
        halted: false,
        unproven: false,
        unsound: None,
    }
}

pub fn running(pod: &Pod) -> Value {
    status(pod, "Running", json!({"running": {"startedAt": Timestamp::now()}}))
}

pub fn exited(pod: &Pod, code: i32, report: Option<ExitReport>) -> Value {
    let (phase, reason) = if code == 0 { ("Succeeded", "Completed") } else { ("Failed", "Error") };
    let terminated = json!({
        "exitCode": code,
        "reason": reason,
        "message": report.map(|report| report.encode()),
        "finishedAt": Timestamp::now(),
    });
    status(pod, phase, json!({ "terminated": terminated }))
}

fn status(pod: &Pod, phase: &str, state: Value) -> Value {
    let ready = phase == "Running";
    let known = pod.status.iter().flat_map(|status| status.conditions.iter().flatten());
    let conditions: Vec<_> = (known.filter(|it| it.type_ != "Ready").map(|it| json!(it)))
        .chain([json!({"type": "Ready", "status": if ready { "True" } else { "False" }})])
        .collect();
    json!({
        "phase": phase,
        "conditions": conditions,
        "containerStatuses": [{
            "name": pod.annotations()[labels::TRAINER],
            "image": "trainer",
            "imageID": "",
            "restartCount": 0,
            "ready": ready,
            "state": state,
        }],
    })
}
