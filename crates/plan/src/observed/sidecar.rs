//! Sidecars that fail. None decides the verdict, but the user is told.

use k8s_openapi::api::core::v1::{ContainerState, ContainerStatus};

use super::pod::{PodReader, Program};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FailedSidecar {
    pub name: String,
    pub exit_code: i32,
}

impl FailedSidecar {
    pub(super) fn of(pod: PodReader) -> Option<Self> {
        let mut plain = pod.containers().iter().filter(|it| !pod.is_trainer(&it.name));
        let exited = plain.find_map(|it| Self::after(it, &it.state).filter(|it| it.exit_code != 0));
        // Kubernetes stops native sidecars once the program has ended.
        exited.or_else(|| Self::in_crash_loop(pod).filter(|_| pod.program() != Program::Ended))
    }

    /// A native sidecar, or an init container that has a restart policy of its own.
    pub(super) fn in_crash_loop(pod: PodReader) -> Option<Self> {
        let mut down = pod.init_containers().iter().filter(|it| it.started != Some(true));
        down.find_map(|it| Self::after(it, &it.last_state))
    }

    fn after(container: &ContainerStatus, state: &Option<ContainerState>) -> Option<Self> {
        let exit_code = state.as_ref()?.terminated.as_ref()?.exit_code;
        Some(Self { name: text::quote(&container.name), exit_code })
    }
}
