//! A replica's pod: the user's template, with an identity.

use k8s_openapi::{
    api::core::v1::{ContainerPort, Pod, PodSpec},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use muster_api::{Replica, ResolvedRole, labels};
use muster_protocol::{Orders, Settings};

use super::{Blueprint, first_orders, kubeflow, metadata, strings};
use crate::quantities::Gpus;

impl Blueprint {
    /// `None` for a replica that the job doesn't have.
    pub fn pod(&self, replica: Replica) -> Option<Pod> {
        let role = self.job.roles.get(&replica.role)?;
        let mut spec = role.template.spec.clone()?;
        let ports = self.undeclared_ports(&spec);
        let trainer = spec.containers.iter_mut().find(|it| it.name == role.trainer)?;
        trainer.ports.get_or_insert_default().extend(ports);
        self.set_environment(trainer, replica);

        leave_restarts_to_muster(&mut spec, &role.trainer);
        // With no grace, a deleted pod goes without waiting for its kubelet, and attempts overlap.
        spec.termination_grace_period_seconds.iter_mut().for_each(|it| *it = (*it).max(1));
        spec.hostname = Some(self.job.names.pod(replica));
        spec.subdomain = Some(self.job.names.prefix().to_owned());
        // On the host's network, plain ClusterFirst means the node's own DNS.
        if spec.host_network == Some(true)
            && spec.dns_policy.as_deref().is_none_or(|policy| policy == "ClusterFirst")
        {
            spec.dns_policy = Some("ClusterFirstWithHostNet".to_owned());
        }
        self.add_shared_memory(&mut spec, &role.trainer);
        let agent = self.job.agent.then(|| self.add_agent(&mut spec, &role.trainer, replica));
        let mut metadata = self.pod_metadata(role, replica, agent);
        self.keep_off_bad_nodes(&mut spec, &mut metadata);
        Some(Pod { metadata, spec: Some(spec), status: None })
    }

    /// Declared, the ports keep two `hostNetwork` replicas off one node.
    fn undeclared_ports(&self, spec: &PodSpec) -> Vec<ContainerPort> {
        let declared = || spec.containers.iter().flat_map(|it| it.ports.iter().flatten());
        (self.ports().map(|(_, port)| port))
            .filter(|&port| !declared().any(|it| it.container_port == port))
            .map(|container_port| ContainerPort { container_port, ..ContainerPort::default() })
            .collect()
    }

    fn pod_metadata(
        &self,
        role: &ResolvedRole,
        replica: Replica,
        agent: Option<Settings>,
    ) -> ObjectMeta {
        let template = role.template.metadata.clone().unwrap_or_default();
        let ours = metadata(&self.job, self.job.names.pod(replica));

        let mut all_labels = template.labels.unwrap_or_default();
        // Kueue would queue each pod a second time.
        all_labels.retain(|key, _| key != labels::QUEUE || self.job.queue.is_none());
        all_labels.extend(ours.labels.clone().unwrap_or_default());
        all_labels.extend(strings([
            (labels::ROLE, replica.role.name()),
            (labels::INDEX, &replica.index.to_string()),
            (labels::ATTEMPT, &self.attempt.to_string()),
        ]));
        if self.job.is_from_kubeflow {
            all_labels.extend(kubeflow::labels(&self.job, replica));
        }

        let mut annotations = template.annotations.unwrap_or_default();
        // A template copied from one of Muster's pods must not bring that pod's state along.
        annotations.retain(|key, _| !key.starts_with("muster.dev/"));
        let claimed = role.template.spec.as_ref().map(|pod| self.claims.of_pod(pod).gpus);
        let Gpus { whole, slices } = claimed.unwrap_or_default();
        let counts = [(labels::CLAIMED_GPUS, whole), (labels::CLAIMED_SLICES, slices)];
        for (key, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            annotations.insert(key.to_owned(), count.to_string());
        }
        annotations.insert(labels::TRAINER.to_owned(), role.trainer.clone());
        if let Some(timeout) = self.job.failure.lost_node_timeout {
            annotations.insert(labels::LOST_NODE_TIMEOUT.to_owned(), timeout.as_secs().to_string());
        }
        if let Some(agent) = agent {
            let orders =
                Orders { attempt: agent.in_place.map(|it| it.attempt), ..first_orders(&self.job) };
            annotations.insert(Orders::ANNOTATION.to_owned(), orders.encode());
            annotations
                .extend(agent.service.map(|_| (labels::HOSTS.to_owned(), "true".to_owned())));
            annotations.insert(labels::AGENT_PORT.to_owned(), self.job.agent_port.to_string());
        }
        annotations.entry(labels::DEFAULT_CONTAINER.to_owned()).or_insert(role.trainer.clone());

        ObjectMeta {
            labels: Some(all_labels),
            annotations: Some(annotations),
            finalizers: self.job.decides(replica).then(|| vec![labels::FINALIZER.to_owned()]),
            ..ours
        }
    }
}

/// A program that its kubelet started again would be uncounted, and would meet its old peers.
fn leave_restarts_to_muster(pod: &mut PodSpec, trainer: &str) {
    pod.restart_policy = Some("Never".to_owned());
    for container in pod.containers.iter_mut().chain(pod.init_containers.iter_mut().flatten()) {
        if container.name == trainer {
            (container.restart_policy, container.restart_policy_rules) = (None, None);
        }
        let rules = container.restart_policy_rules.iter_mut();
        rules.for_each(|all| all.retain(|it| it.action != "RestartAllContainers"));
    }
}
