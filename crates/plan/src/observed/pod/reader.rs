//! Reads a `Pod`, whose every field is optional. What it reads, `TrimmedPod` must keep.

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::{
    Container, ContainerState, ContainerStatus, Pod, PodCondition, PodStatus,
};
use muster_api::labels;
use muster_protocol::{ExitReport, Unsaved};

use super::Program;
use crate::quantities::{Gpus, Requests};

#[derive(Clone, Copy)]
pub(crate) struct PodReader<'a>(pub &'a Pod);

impl<'a> PodReader<'a> {
    pub fn annotation(self, key: &str) -> Option<&'a str> {
        self.0.metadata.annotations.as_ref()?.get(key).map(String::as_str)
    }

    pub fn status(self) -> Option<&'a PodStatus> {
        self.0.status.as_ref()
    }

    pub fn condition(self, kind: &str) -> Option<&'a PodCondition> {
        self.status()?.conditions.iter().flatten().find(|condition| condition.type_ == kind)
    }

    pub fn deleted_at(self) -> Option<Timestamp> {
        let metadata = &self.0.metadata;
        let grace = SignedDuration::from_secs(metadata.deletion_grace_period_seconds?);
        metadata.deletion_timestamp.as_ref()?.0.checked_sub(grace).ok()
    }

    pub fn is_terminal(self) -> bool {
        matches!(self.status().and_then(|it| it.phase.as_deref()), Some("Succeeded" | "Failed"))
    }

    pub fn containers(self) -> &'a [ContainerStatus] {
        self.status().and_then(|it| it.container_statuses.as_deref()).unwrap_or_default()
    }

    pub fn init_containers(self) -> &'a [ContainerStatus] {
        self.status().and_then(|it| it.init_container_statuses.as_deref()).unwrap_or_default()
    }

    pub fn is_trainer(self, container: &str) -> bool {
        self.annotation(labels::TRAINER) == Some(container)
    }

    pub fn trainer(self) -> Option<&'a Container> {
        self.0.spec.as_ref()?.containers.iter().find(|it| self.is_trainer(&it.name))
    }

    pub fn trainer_state(self) -> Option<&'a ContainerState> {
        self.containers().iter().find(|it| self.is_trainer(&it.name))?.state.as_ref()
    }

    pub fn termination_message(self) -> (Option<ExitReport>, &'a str) {
        let message =
            self.trainer_state().and_then(|it| it.terminated.as_ref()?.message.as_deref());
        match ExitReport::split(message.unwrap_or_default()) {
            // The container ended between two attempts, and the earlier one has been judged.
            (Some(report), _) if report.attempt.is_some_and(|it| Some(it) < self.attempt()) => {
                let unsaved = Some(Unsaved::NeverStarted);
                (Some(ExitReport { told_to_go: true, unsaved, ..ExitReport::default() }), "")
            }
            message => message,
        }
    }

    pub fn attempt(self) -> Option<u32> {
        self.0.metadata.labels.as_ref()?.get(labels::ATTEMPT)?.parse().ok()
    }

    pub fn gpus(self) -> Gpus {
        let count = |key| self.annotation(key).and_then(|it| it.parse().ok()).unwrap_or_default();
        let mut gpus = Gpus::among(&self.0.spec.as_ref().map(Requests::of_pod).unwrap_or_default());
        gpus += Gpus { whole: count(labels::CLAIMED_GPUS), slices: count(labels::CLAIMED_SLICES) };
        gpus
    }

    pub fn program(self) -> Program {
        match self.trainer_state() {
            Some(ContainerState { terminated: Some(_), .. }) => Program::Ended,
            Some(ContainerState { running: Some(_), .. }) => Program::Running,
            _ => Program::NotStarted,
        }
    }

    pub fn is_about_to_run(self) -> bool {
        self.condition("Initialized").is_some_and(|it| it.status == "True")
            && self.status().is_some_and(|it| it.pod_ip.is_some())
            && self.program() == Program::NotStarted
            && !self.is_terminal()
    }

    /// The node controller clears `Ready` alone. A kubelet would clear `ContainersReady` with it.
    pub fn node_is_silent(self) -> bool {
        let is = |kind, status| self.condition(kind).is_some_and(|it| it.status == status);
        is("Ready", "False")
            && is("ContainersReady", "True")
            && !self.hides_node_loss()
            && self.program() == Program::Running
            && !self.is_terminal()
    }

    pub fn hides_node_loss(self) -> bool {
        let gates = self.0.spec.as_ref().and_then(|spec| spec.readiness_gates.as_ref());
        self.condition("ContainersReady").is_some_and(|it| it.status != "True")
            || gates.is_some_and(|gates| !gates.is_empty())
    }

    pub fn has_live_sidecar(self) -> bool {
        self.sidecars_ended().any(|has_ended| !has_ended)
    }

    pub fn has_ended_sidecar(self) -> bool {
        self.sidecars_ended().any(|has_ended| has_ended)
    }

    fn sidecars_ended(self) -> impl Iterator<Item = bool> {
        let sidecars = self.containers().iter().filter(move |it| !self.is_trainer(&it.name));
        sidecars.map(|it| it.state.as_ref().is_some_and(|state| state.terminated.is_some()))
    }
}
