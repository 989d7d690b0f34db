//! The command line.

use std::{
    collections::BTreeSet,
    env,
    net::{AddrParseError, SocketAddr},
};

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use k8s_openapi::api::networking::v1::NetworkPolicyPeer;
use muster_api::{Gang, Isolation};
use muster_kubeflow::Kind;
use muster_plan::{AgentImage, OperatorSettings};
use serde::de::DeserializeOwned;

/// Runs TrainingJobs. The cluster comes from KUBECONFIG, or from the pod's service account.
#[derive(Debug, Parser)]
// The last of a flag wins, so that the chart's `extraArgs` can replace the chart's own.
#[command(version, args_override_self = true)]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Where to serve /healthz, /readyz and /metrics. A port alone means every address, IPv6 too
    #[arg(long, value_name = "[IP]:PORT", default_value = ":8080", value_parser = addresses)]
    pub listen: Addresses,

    /// A namespace to serve; repeat it for more [default: all]
    #[arg(long = "namespace", value_name = "NAME", global = true)]
    namespaces: Vec<String>,

    /// Also serve Kubeflow's TFJobs and PyTorchJobs. Kubeflow's own operator must not
    #[arg(long)]
    kubeflow: bool,

    /// A kind to serve, which may also be JAXJob or XGBoostJob; repeat it for more
    #[arg(long = "kubeflow-kind", value_name = "KIND", value_parser = kind)]
    #[arg(default_values = ["TFJob", "PyTorchJob"])]
    pub kubeflow_kinds: Vec<Kind>,

    /// A namespace to serve those in; repeat it for more [default: every one that is served]
    #[arg(long = "kubeflow-namespace", value_name = "NAME", requires = "kubeflow")]
    kubeflow_namespaces: Vec<String>,

    /// Begin no attempt of a job that lacks the label kueue.x-k8s.io/queue-name
    #[arg(long)]
    require_queue: bool,

    /// For jobs that leave scheduling.gang unset: None, Native, Volcano or Coscheduling [default:
    /// Native, where the cluster serves it and the job suits it]
    #[arg(long, value_name = "NAME", value_parser = word::<Gang>)]
    gang: Option<Gang>,

    /// The Volcano queue of jobs that leave scheduling.queue unset [default: Volcano's]
    #[arg(long, value_name = "NAME")]
    gang_queue: Option<String>,

    /// The scheduler that has the Coscheduling plugin [default: the default scheduler]
    #[arg(long, value_name = "NAME")]
    coscheduler: Option<String>,

    /// For jobs that leave network.isolation unset: Job or None
    #[arg(long, value_name = "NAME", default_value = "Job", value_parser = word::<Isolation>)]
    network_isolation: Isolation,

    /// For jobs that leave network.allowFrom unset: a NetworkPolicy's peer; repeat it for more
    #[arg(long, value_name = "JSON", value_parser = peer)]
    network_allow_from: Vec<NetworkPolicyPeer>,

    #[command(flatten)]
    pub node_marks: NodeMarks,

    /// Write only while holding this Lease [default: no election, so run only one operator]
    #[arg(long, value_name = "NAME")]
    pub lease: Option<String>,

    /// The Lease's namespace [default: the pod's, or the kubeconfig's]
    #[arg(long, value_name = "NAME", requires = "lease")]
    pub lease_namespace: Option<String>,

    /// How long a standby waits for a leader that has stopped renewing
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = value_parser!(u16).range(1..))]
    pub lease_seconds: u16,

    /// The deadline of each request. An admission webhook may take 30
    #[arg(long, value_name = "N", default_value_t = 35, value_parser = value_parser!(u16).range(1..))]
    #[arg(global = true)]
    pub request_seconds: u16,

    /// How long each watch lasts, and so how soon one that has stalled is replaced
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=290))]
    pub watch_seconds: u32,

    /// The image that training pods copy the agent from: the operator's own
    #[arg(long, value_name = "IMAGE")]
    #[arg(default_value = concat!("localhost/muster:", env!("CARGO_PKG_VERSION")))]
    agent_image: String,

    /// The pull policy for that image
    #[arg(long, value_name = "POLICY", value_parser = ["Always", "IfNotPresent", "Never"])]
    agent_image_pull_policy: Option<String>,

    /// A pull secret for that image, in each job's namespace; repeat it for more
    #[arg(long = "agent-pull-secret", value_name = "NAME")]
    agent_pull_secrets: Vec<String>,

    /// How to write the log. RUST_LOG sets its level
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t, global = true)]
    pub log_format: LogFormat,
}

// What a cluster's monitors put on a node that jobs should leave.
#[derive(Debug, Args)]
pub struct NodeMarks {
    /// Move jobs off nodes with this condition; repeat it for more [default status: True]
    #[arg(long = "unhealthy-node-condition", value_name = "TYPE[=STATUS]")]
    pub conditions: Vec<String>,

    /// The same for a taint
    #[arg(long = "unhealthy-node-taint", value_name = "KEY[=VALUE]")]
    pub taints: Vec<String>,

    /// The same for a label
    #[arg(long = "unhealthy-node-label", value_name = "KEY[=VALUE]")]
    pub labels: Vec<String>,
}

impl NodeMarks {
    pub fn any(&self) -> bool {
        [&self.conditions, &self.taints, &self.labels].iter().any(|it| !it.is_empty())
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Take Muster's finalizer off every pod, after the operator has been removed
    ClearFinalizers {
        /// First wait for the operator's pods to go: those in this namespace with these labels
        #[arg(long, value_name = "SELECTOR")]
        after_pods: Option<String>,
    },
}

impl Options {
    /// Each namespace once, or one `None` for all of them.
    pub fn scopes(&self) -> Vec<Option<&str>> {
        scopes(&self.namespaces)
    }

    /// The same for Kubeflow's jobs. It is empty unless they are served.
    pub fn kubeflow_scopes(&self) -> anyhow::Result<Vec<Option<&str>>> {
        for name in &self.kubeflow_namespaces {
            anyhow::ensure!(
                self.namespaces.is_empty() || self.namespaces.contains(name),
                "--kubeflow-namespace {name} needs --namespace {name}, or its jobs would never run"
            );
        }
        Ok(match (self.kubeflow, self.kubeflow_namespaces.as_slice()) {
            (false, _) => Vec::new(),
            (true, []) => self.scopes(),
            (true, chosen) => scopes(chosen),
        })
    }

    pub fn settings(&self) -> OperatorSettings {
        OperatorSettings {
            agent_image: AgentImage {
                image: self.agent_image.clone(),
                pull_policy: self.agent_image_pull_policy.clone(),
                pull_secrets: self.agent_pull_secrets.clone(),
            },
            require_queue: self.require_queue,
            gang: self.gang,
            is_ipv6: env::var("KUBERNETES_SERVICE_HOST").is_ok_and(|it| it.contains(':')),
            gang_queue: self.gang_queue.clone(),
            coscheduler: self.coscheduler.clone(),
            isolation: self.network_isolation,
            allow_from: self.network_allow_from.clone(),
            watches_nodes: self.node_marks.any(),
        }
    }
}

/// To be tried in turn.
type Addresses = Vec<SocketAddr>;

/// IPv6's wildcard takes IPv4 as well, but a kernel may have no IPv6.
fn addresses(text: &str) -> Result<Addresses, AddrParseError> {
    let hosts: &[&str] = if text.starts_with(':') { &["[::]", "0.0.0.0"] } else { &[""] };
    hosts.iter().map(|host| format!("{host}{text}").parse()).collect()
}

fn word<T: DeserializeOwned>(name: &str) -> serde_json::Result<T> {
    serde_json::from_value(name.into())
}

fn peer(json: &str) -> serde_json::Result<NetworkPolicyPeer> {
    serde_json::from_str(json)
}

fn kind(name: &str) -> Result<Kind, String> {
    let known = Kind::ALL.into_iter().find(|kind| kind.name() == name);
    known.ok_or_else(|| format!("use one of {}", Kind::ALL.map(Kind::name).join(", ")))
}

fn scopes(namespaces: &[String]) -> Vec<Option<&str>> {
    let named: BTreeSet<_> = namespaces.iter().map(|it| Some(it.as_str())).collect();
    if named.is_empty() { vec![None] } else { named.into_iter().collect() }
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_flag_replaces_an_earlier_one_but_lists_add_up() {
        let line = "muster --listen=0.0.0.0:80 --namespace=a --listen=[::]:80 --namespace=b";
        let options = Options::try_parse_from(line.split(' ')).unwrap();
        assert_eq!(options.listen, ["[::]:80".parse().unwrap()]);
        assert_eq!(options.scopes(), [Some("a"), Some("b")]);
    }
}
