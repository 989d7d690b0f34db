//! The agent's port.

use std::collections::BTreeSet;

use super::{Job, ResolvedRole};

/// Far from the job's own port, since programs take those next to it, and below the range from
/// which Linux picks at random. It follows that port, so that jobs can share a host's network.
pub(super) fn default_for_agent<'a>(
    port: u16,
    roles: impl Iterator<Item = &'a ResolvedRole>,
) -> u16 {
    let pods = roles.filter_map(|role| role.template.spec.as_ref());
    let containers =
        pods.flat_map(|pod| pod.containers.iter().chain(pod.init_containers.iter().flatten()));
    let listed = containers.flat_map(|it| it.ports.iter().flatten()).map(|it| it.container_port);
    let taken: BTreeSet<i32> = listed.chain([port.into()]).collect();
    let first = port % 1000 + if (20_000..22_000).contains(&port) { 23_000 } else { 21_000 };
    (first..=u16::MAX).find(|&it| !taken.contains(&it.into())).unwrap_or(first)
}

impl Job {
    /// Where a pod's agent answers, given the pod's annotation. Those of 0.1.0 have none.
    pub fn agent_port_of(&self, annotated: Option<u16>) -> u16 {
        let next = self.port.checked_add(1).unwrap_or_else(|| self.port - 1);
        annotated.unwrap_or(if self.chose_agent_port { self.agent_port } else { next })
    }
}
