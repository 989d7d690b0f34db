//! The init container that copies the agent. Whatever admits the training container must admit it.

use k8s_openapi::{
    api::core::v1::{
        Capabilities, Container, PodSecurityContext, ResourceRequirements, SeccompProfile,
        SecurityContext,
    },
    apimachinery::pkg::api::resource::Quantity,
};
use muster_protocol::layout;

use super::{
    Blueprint,
    agent::{AGENT, mounts},
};
use crate::quantities;

/// The user that the operator's image names.
const NONROOT: i64 = 65532;

impl Blueprint {
    pub(super) fn installer(&self, trainer: &Container, pod: &PodSecurityContext) -> Container {
        Container {
            name: AGENT.to_owned(),
            image: Some(self.agent_image.image.clone()),
            image_pull_policy: self.agent_image.pull_policy.clone(),
            command: Some(vec![layout::AGENT_IN_IMAGE.to_owned(), "install".to_owned()]),
            resources: trainer.resources.as_ref().map(resources),
            volume_mounts: Some(mounts().into()),
            termination_message_policy: Some("FallbackToLogsOnError".to_owned()),
            security_context: Some(security(trainer, pod)),
            ..Container::default()
        }
    }
}

/// What the `restricted` Pod Security level asks for.
fn security(trainer: &Container, pod: &PodSecurityContext) -> SecurityContext {
    // OpenShift's `anyuid` forbids a profile, so there is one only where the trainer has its own.
    let has_profile = trainer.security_context.iter().any(|it| it.seccomp_profile.is_some());
    let profile = SeccompProfile { type_: "RuntimeDefault".to_owned(), localhost_profile: None };
    SecurityContext {
        allow_privilege_escalation: Some(false),
        capabilities: Some(Capabilities { add: None, drop: Some(vec!["ALL".to_owned()]) }),
        read_only_root_filesystem: Some(true),
        run_as_non_root: Some(true),
        run_as_user: (pod.run_as_user == Some(0)).then_some(NONROOT),
        seccomp_profile: has_profile.then_some(profile),
        ..SecurityContext::default()
    }
}

/// The trainer's own CPU and memory satisfy quotas and LimitRanges and keep the pod's QoS class.
/// They cost nothing, since an init container's resources are not added to the others'.
fn resources(trainer: &ResourceRequirements) -> ResourceRequirements {
    let mut resources = ResourceRequirements { claims: None, ..trainer.clone() };
    let shared_cpus = exclusive_cpus(trainer).map(|it| Quantity(format!("{}m", it - 1)));
    for amounts in [&mut resources.requests, &mut resources.limits].into_iter().flatten() {
        amounts.retain(|name, _| matches!(name.as_str(), "cpu" | "memory" | "ephemeral-storage"));
        if let Some((cpu, shared)) = amounts.get_mut("cpu").zip(shared_cpus.clone()) {
            *cpu = shared;
        }
    }
    resources
}

/// In thousandths, if a kubelet might set whole CPUs aside for these amounts. It would pick the
/// installer's with no regard to the GPU's NUMA node, and the trainer would have to reuse them.
fn exclusive_cpus(resources: &ResourceRequirements) -> Option<u128> {
    let guaranteed = |name| {
        let [limit, request] = [&resources.limits, &resources.requests]
            .map(|amounts| quantities::thousandths(&amounts.as_ref()?.get(name)?.0));
        limit.filter(|&limit| limit > 0 && request.is_none_or(|it| it == limit))
    };
    guaranteed("memory").and(guaranteed("cpu")).filter(|it| it % 1000 == 0)
}
