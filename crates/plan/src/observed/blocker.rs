//! What keeps a pod from starting. A pull in progress is no blocker.

use muster_api::Replica;

use super::{
    pod::{PodReader, Program},
    sidecar::FailedSidecar,
};
use crate::text::{self, Reason};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blocker {
    pub reason: Reason,
    /// Kubernetes' own reason, and its message.
    word: String,
    detail: String,
}

impl Blocker {
    pub(super) fn of(pod: PodReader) -> Option<Self> {
        let Some((reason, word, detail)) = unscheduled(pod).or_else(|| stuck_container(pod)) else {
            return Self::for_sidecar(pod);
        };
        Some(Self { reason, word: text::quote(word), detail: text::quote(detail) })
    }

    /// The program starts only once every native sidecar has.
    fn for_sidecar(pod: PodReader) -> Option<Self> {
        let sidecar =
            FailedSidecar::in_crash_loop(pod).filter(|_| pod.program() == Program::NotStarted)?;
        let detail = format!("{} exited with code {}", sidecar.name, sidecar.exit_code);
        Some(Self { reason: Reason::SidecarFailed, word: "CrashLoopBackOff".to_owned(), detail })
    }

    pub fn quote(&self) -> String {
        let Self { word, detail, .. } = self;
        if detail.is_empty() || detail == word { word.clone() } else { format!("{word}: {detail}") }
    }

    pub fn explain(&self, replica: Replica) -> String {
        let (problem, cure) = match self.reason {
            Reason::MissingClaim if self.detail.contains("\" not found") => {
                ("needs a claim", "Create the PersistentVolumeClaim")
            }
            Reason::MissingClaim => ("can't use its claim", "See: kubectl describe pvc"),
            Reason::Unschedulable => ("fits no node", "Wait for room, add nodes, or ask for less"),
            Reason::SchedulingGated => ("is gated", "Whoever set its schedulingGates removes them"),
            Reason::ImagePull => ("can't pull an image", "Check the name and the pull secrets"),
            Reason::SidecarFailed => ("waits for a sidecar that keeps failing", "See its log"),
            _ => ("can't create a container", "Check what the template refers to"),
        };
        format!("{replica} {problem}: {}. {cure}.", self.detail)
    }
}

fn unscheduled<'a>(pod: PodReader<'a>) -> Option<(Reason, &'a str, &'a str)> {
    let condition = pod.condition("PodScheduled").filter(|it| it.status == "False")?;
    let detail = condition.message.as_deref().unwrap_or_default();
    let reason = match condition.reason.as_deref() {
        Some("SchedulingGated") => Reason::SchedulingGated,
        _ if detail.contains("persistentvolumeclaim \"") => Reason::MissingClaim,
        _ => Reason::Unschedulable,
    };
    Some((reason, condition.reason.as_deref().unwrap_or("Unschedulable"), detail))
}

fn stuck_container<'a>(pod: PodReader<'a>) -> Option<(Reason, &'a str, &'a str)> {
    pod.init_containers().iter().chain(pod.containers()).find_map(|container| {
        let waiting = container.state.as_ref()?.waiting.as_ref()?;
        let word = waiting.reason.as_deref()?;
        let reason = match word {
            "ErrImagePull"
            | "ImagePullBackOff"
            | "ErrImageNeverPull"
            | "InvalidImageName"
            | "ImageInspectError"
            | "RegistryUnavailable"
            | "SignatureValidationFailed" => Reason::ImagePull,
            "CreateContainerConfigError" | "CreateContainerError" => Reason::ContainerConfig,
            _ => return None,
        };
        Some((reason, word, waiting.message.as_deref().unwrap_or(word)))
    })
}
