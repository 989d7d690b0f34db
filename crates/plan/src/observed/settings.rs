//! What the operator's flags decide for every job.

use k8s_openapi::api::networking::v1::NetworkPolicyPeer;
use muster_api::{Gang, Isolation};

#[derive(Clone, Debug, Default)]
pub struct OperatorSettings {
    pub agent_image: AgentImage,
    /// No attempt begins unless the job names a Kueue queue.
    pub require_queue: bool,
    /// For jobs that leave `scheduling.gang` unset. `None` means a native gang, where that can be had.
    pub gang: Option<Gang>,
    /// The cluster's addresses are IPv6 first.
    pub is_ipv6: bool,
    /// For jobs that leave `scheduling.queue` unset.
    pub gang_queue: Option<String>,
    /// The scheduler that has the Coscheduling plugin, unless it is the default one.
    pub coscheduler: Option<String>,
    /// For jobs that leave these unset under `network`.
    pub isolation: Isolation,
    pub allow_from: Vec<NetworkPolicyPeer>,
    /// An admin has listed marks that mean an unhealthy node.
    pub watches_nodes: bool,
}

/// Where pods get their agent from.
#[derive(Clone, Debug, Default)]
pub struct AgentImage {
    pub image: String,
    pub pull_policy: Option<String>,
    pub pull_secrets: Vec<String>,
}
