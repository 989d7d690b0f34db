//! A pod, trimmed to what `status` shows.

use k8s_openapi::api::core::v1::{ContainerStatus, Pod, PodStatus};
use kube::ResourceExt;
use muster_api::labels;
use muster_protocol::ExitReport;

use crate::view::words;

#[derive(Clone, Debug)]
pub struct PodView {
    pub name: String,
    pub uid: String,
    pub node: Option<String>,
    pub agent_port: Option<u16>,
    pub program: Program,
    /// Muster has stopped it, or it is being deleted.
    pub is_told_to_go: bool,
}

/// The state of the training container.
#[derive(Clone, Debug)]
pub enum Program {
    NotStarted { obstacle: Option<String> },
    Running,
    Ended { cause: String, is_clean: bool, report: Option<Box<ExitReport>> },
}

impl PodView {
    pub fn of(pod: &Pod) -> Self {
        let annotations = pod.annotations();
        let trainer = annotations.get(labels::TRAINER);
        Self {
            name: pod.name_any(),
            uid: pod.uid().unwrap_or_default(),
            node: pod.spec.as_ref().and_then(|spec| spec.node_name.clone()),
            agent_port: annotations.get(labels::AGENT_PORT).and_then(|it| it.parse().ok()),
            program: Program::of(pod.status.as_ref().unwrap_or(&PodStatus::default()), trainer),
            is_told_to_go: annotations.contains_key(labels::STOPPED)
                || pod.metadata.deletion_timestamp.is_some(),
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.program, Program::Running)
    }
}

impl Program {
    fn of(pod: &PodStatus, trainer: Option<&String>) -> Self {
        let trainer = pod.container_statuses.iter().flatten().find(|it| Some(&it.name) == trainer);
        let state = trainer.and_then(|trainer| trainer.state.as_ref());
        if let Some(exit) = state.and_then(|state| state.terminated.as_ref()) {
            let reason = pod.reason.as_ref().or(exit.reason.as_ref());
            Self::Ended {
                cause: words::cause(reason.map_or("Error", String::as_str), Some(exit.exit_code)),
                is_clean: exit.exit_code == 0,
                report: ExitReport::split(exit.message.as_deref().unwrap_or_default())
                    .0
                    .map(Box::new),
            }
        } else if pod.phase.as_deref() == Some("Failed") {
            let cause = pod.reason.clone().unwrap_or_else(|| "its program never started".into());
            Self::Ended { cause, is_clean: false, report: None }
        } else if state.is_some_and(|state| state.running.is_some()) {
            Self::Running
        } else {
            Self::NotStarted { obstacle: unscheduled(pod).or_else(|| stuck_container(pod)) }
        }
    }
}

fn unscheduled(pod: &PodStatus) -> Option<String> {
    let mut conditions = pod.conditions.iter().flatten();
    let condition = conditions.find(|it| it.type_ == "PodScheduled" && it.status == "False")?;
    Some(explained(condition.reason.as_deref()?, condition.message.as_deref()))
}

fn stuck_container(pod: &PodStatus) -> Option<String> {
    let obstacle = |container: &ContainerStatus| {
        let waiting = container.state.as_ref()?.waiting.as_ref()?;
        let reason = waiting.reason.as_deref()?;
        let is_routine = matches!(reason, "ContainerCreating" | "PodInitializing");
        (!is_routine).then(|| explained(reason, waiting.message.as_deref()))
    };
    pod.init_container_statuses.iter().chain(&pod.container_statuses).flatten().find_map(obstacle)
}

fn explained(reason: &str, message: Option<&str>) -> String {
    message.map_or_else(|| reason.to_owned(), |message| format!("{reason}: {message}"))
}
