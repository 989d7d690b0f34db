//! What a scheduler and a kubelet write on a pod.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Pod, PodStatus};
use muster_protocol::{ExitReport, Filters};
use serde_json::{Value, json};

/// How the training container exits.
#[derive(Clone, Debug)]
pub struct Exit {
    pub code: i32,
    pub reason: &'static str,
    pub report: Option<ExitReport>,
    pub last_lines: &'static str,
}

impl From<i32> for Exit {
    fn from(code: i32) -> Self {
        let report = Some(ExitReport { filters: Filters::Applied, ..ExitReport::default() });
        Self { code, reason: if code == 0 { "Completed" } else { "Error" }, report, last_lines: "" }
    }
}

impl Exit {
    pub fn told_to_go(code: i32) -> Self {
        let report = Some(ExitReport { told_to_go: true, ..ExitReport::default() });
        Self { report, ..code.into() }
    }

    pub fn halted() -> Self {
        Self::told_to_go(143).reporting(|it| it.halted = true)
    }

    pub fn at_step(self, step: u64) -> Self {
        self.reporting(|it| it.step = Some(step))
    }

    pub fn reporting(mut self, change: impl FnOnce(&mut ExitReport)) -> Self {
        change(self.report.as_mut().unwrap());
        self
    }

    pub fn unreported(code: i32) -> Self {
        Self { report: None, ..code.into() }
    }
}

pub fn status(pod: &mut Pod) -> &mut PodStatus {
    pod.status.get_or_insert_default()
}

pub fn is_bound(pod: &Pod) -> bool {
    pod.spec.as_ref().unwrap().node_name.is_some()
}

pub fn is_terminal(pod: &Pod) -> bool {
    matches!(pod.status.as_ref().and_then(|it| it.phase.as_deref()), Some("Succeeded" | "Failed"))
}

pub fn is_running(pod: &Pod) -> bool {
    let trainer = pod.status.as_ref().and_then(|it| it.container_statuses.as_ref()?.first());
    trainer.is_some_and(|it| it.state.as_ref().unwrap().running.is_some())
}

pub fn set_condition(pod: &mut Pod, condition: Value) {
    let conditions = status(pod).conditions.get_or_insert_default();
    conditions.retain(|it| it.type_ != condition["type"]);
    conditions.push(serde_json::from_value(condition).unwrap());
}

pub fn set_readiness(pod: &mut Pod, status: &str) {
    for kind in ["Ready", "ContainersReady"] {
        set_condition(pod, json!({"type": kind, "status": status}));
    }
}

/// What the node controller writes when the pod's node stops answering.
pub fn node_goes_quiet(pod: &mut Pod) {
    set_condition(pod, json!({"type": "Ready", "status": "False"}));
}

pub fn mark_for_disruption(pod: &mut Pod, reason: &str) {
    set_condition(pod, json!({"type": "DisruptionTarget", "status": "True", "reason": reason}));
}

pub fn unschedulable(pod: &mut Pod, message: &str) {
    let condition = json!({"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message});
    set_condition(pod, condition);
}

/// The scheduler's part, which the API server dates.
pub fn schedule(pod: &mut Pod, now: Timestamp) {
    if !is_bound(pod) {
        pod.spec.as_mut().unwrap().node_name = Some("node-1".into());
        set_condition(
            pod,
            json!({"type": "PodScheduled", "status": "True", "lastTransitionTime": now}),
        );
    }
}

pub fn bind(pod: &mut Pod, now: Timestamp) {
    schedule(pod, now);
    status(pod).start_time.get_or_insert(serde_json::from_value(json!(now)).unwrap());
}

/// It has its address, and no program yet.
pub fn pull(pod: &mut Pod, now: Timestamp) {
    bind(pod, now);
    set_every_container(pod, json!({"waiting": {"reason": "PodInitializing"}}));
    status(pod).pod_ip = Some("127.0.0.1".into());
}

/// Its init containers are done, too.
pub fn initialize(pod: &mut Pod, now: Timestamp) {
    pull(pod, now);
    set_condition(pod, json!({"type": "Initialized", "status": "True"}));
}

pub fn reject(pod: &mut Pod, now: Timestamp) {
    bind(pod, now);
    let status = status(pod);
    (status.phase, status.reason) =
        (Some("Failed".into()), Some("UnexpectedAdmissionError".into()));
}

pub fn crash_loop_native_sidecar(pod: &mut Pod) {
    let sidecar = json!({
        "name": "mesh",
        "started": false,
        "state": {"waiting": {"reason": "CrashLoopBackOff"}},
        "lastState": {"terminated": {"exitCode": 1}},
    });
    status(pod).init_container_statuses = serde_json::from_value(json!([sidecar])).unwrap();
}

pub fn end_sidecar(pod: &mut Pod, code: i32) {
    let sidecar = &mut status(pod).container_statuses.as_mut().unwrap()[1];
    sidecar.state = serde_json::from_value(json!({"terminated": {"exitCode": code}})).unwrap();
    set_readiness(pod, "False");
}

pub fn set_every_container(pod: &mut Pod, state: Value) {
    let containers = pod.spec.as_ref().unwrap().containers.iter();
    let statuses: Value = containers.map(|it| json!({"name": it.name, "state": state})).collect();
    status(pod).container_statuses = serde_json::from_value(statuses).unwrap();
}

pub fn start(pod: &mut Pod, now: Timestamp) {
    bind(pod, now);
    set_every_container(pod, json!({"running": {}}));
    set_readiness(pod, "True");
    status(pod).phase = Some("Running".into());
    status(pod).pod_ip = Some("127.0.0.1".into());
}

pub fn exit(pod: &mut Pod, exit: &Exit, now: Timestamp) {
    let report = exit.report.as_ref().map(ExitReport::encode).unwrap_or_default();
    let state = json!({"terminated": {
        "exitCode": exit.code,
        "reason": exit.reason,
        "message": format!("{report}{}", exit.last_lines),
        "finishedAt": now,
    }});
    let containers = status(pod).container_statuses.as_mut().unwrap();
    containers[0].state = serde_json::from_value(state).unwrap();
    let codes = containers.iter().map(|it| Some(it.state.as_ref()?.terminated.as_ref()?.exit_code));
    if let Some(codes) = codes.collect::<Option<Vec<_>>>() {
        let is_clean = codes.iter().all(|&code| code == 0);
        status(pod).phase = Some(if is_clean { "Succeeded" } else { "Failed" }.into());
    }
    set_readiness(pod, "False");
}

/// Ends every container, as for a deletion or a deadline.
pub fn terminate(pod: &mut Pod, trainer: &Exit, now: Timestamp) {
    if is_running(pod) {
        exit(pod, trainer, now);
    }
    for sidecar in status(pod).container_statuses.iter_mut().flatten().skip(1) {
        sidecar.state = serde_json::from_value(json!({"terminated": {"exitCode": 143}})).unwrap();
    }
    if !is_terminal(pod) {
        status(pod).phase = Some("Failed".into());
    }
}
