//! The NetworkPolicy that keeps strangers from the ports on which a framework runs what it is sent.

use std::collections::BTreeSet;

use k8s_openapi::{
    api::networking::v1::{
        NetworkPolicy, NetworkPolicyIngressRule, NetworkPolicyPeer, NetworkPolicyPort,
        NetworkPolicySpec,
    },
    apimachinery::pkg::{apis::meta::v1::LabelSelector, util::intstr::IntOrString},
};
use muster_api::{Isolation, Job, ResolvedRole, labels};
use serde_json::json;

use super::{metadata, strings};
use crate::snapshot::Snapshot;

const TCP: &str = "TCP";
/// Many a Prometheus scrapes the port that this names, whether or not it is declared.
const SCRAPED_PORT: &str = "prometheus.io/port";
/// For an endpoint that names none.
const TORCHRUNS_PORT: u16 = 29400;

pub(crate) fn wants_isolation(job: &Snapshot) -> bool {
    let default = job.status.isolated_by_default.then_some(job.observed.settings.isolation);
    job.spec.network.isolation.or(default) == Some(Isolation::Job)
}

/// A policy doesn't cover such a pod, and would take it for a stranger to the job's others.
pub(crate) fn uses_host_network(job: &Job) -> bool {
    job.roles.values().any(|it| it.template.spec.iter().any(|pod| pod.host_network == Some(true)))
}

pub(super) fn policy(job: &Snapshot) -> Option<NetworkPolicy> {
    let spec = job.spec;
    if !wants_isolation(job) || uses_host_network(spec) {
        return None;
    }
    let match_labels = Some(strings([(labels::JOB_UID, &spec.uid)]));
    let pod_selector = Some(LabelSelector { match_labels, match_expressions: None });
    let own = NetworkPolicyPeer { pod_selector: pod_selector.clone(), ..Default::default() };
    let guests = spec.network.allow_from.as_ref().unwrap_or(&job.observed.settings.allow_from);
    let trusted =
        NetworkPolicyIngressRule { from: Some([&[own], &guests[..]].concat()), ports: None };
    // A rule with no ports would open them all.
    let ports = Some(open_ports(spec)).filter(|it| !it.is_empty());
    let anyone = ports.map(|it| NetworkPolicyIngressRule { from: None, ports: Some(it) });
    let ingress = Vec::from_iter([trusted].into_iter().chain(anyone));
    Some(NetworkPolicy {
        metadata: metadata(spec, spec.names.network_policy(&json!(ingress).to_string())),
        spec: Some(NetworkPolicySpec {
            pod_selector,
            policy_types: Some(vec!["Ingress".to_owned()]),
            ingress: Some(ingress),
            egress: None,
        }),
    })
}

/// What the user has exposed on purpose, and the agent's, which can only be read.
fn open_ports(job: &Job) -> Vec<NetworkPolicyPort> {
    let agents = job.agent.then_some((TCP, job.agent_port.into()));
    let mut ports = BTreeSet::from_iter(job.roles.values().flat_map(declared_ports).chain(agents));
    for port in [job.port].into_iter().chain(rendezvous_port(job)) {
        ports.remove(&(TCP, port.into()));
    }
    let port = |(protocol, number): (&str, i32)| NetworkPolicyPort {
        protocol: Some(protocol.to_owned()),
        port: Some(IntOrString::Int(number)),
        end_port: None,
    };
    ports.into_iter().map(port).collect()
}

/// An elastic job's own endpoint may be one of its pods.
fn rendezvous_port(job: &Job) -> Option<u16> {
    let endpoint = job.pytorch.elastic.as_ref()?.endpoint.as_ref()?;
    let port = endpoint.rsplit_once(':').and_then(|(_, port)| port.parse().ok());
    Some(port.unwrap_or(TORCHRUNS_PORT))
}

fn declared_ports(role: &ResolvedRole) -> impl Iterator<Item = (&str, i32)> {
    let pods = role.template.spec.iter();
    let containers =
        pods.flat_map(|it| it.containers.iter().chain(it.init_containers.iter().flatten()));
    let ports = containers.flat_map(|it| it.ports.iter().flatten());
    let annotations = role.template.metadata.as_ref().and_then(|it| it.annotations.as_ref());
    let scraped =
        annotations.and_then(|it| it.get(SCRAPED_PORT)?.parse::<u16>().ok()).filter(|&it| it > 0);
    let ports = ports.map(|it| (it.protocol.as_deref().unwrap_or(TCP), it.container_port));
    ports.chain(scraped.map(|it| (TCP, it.into())))
}
