//! Who may reach a job's pods.

use k8s_openapi::api::networking::v1::NetworkPolicyPeer;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NetworkSpec {
    /// Job: a NetworkPolicy keeps other pods from spec.port, and from every port that the templates
    /// don't declare. None: there is no policy. Default: the operator's setting, which is Job.
    pub isolation: Option<Isolation>,
    /// Who else may reach every port, as in a NetworkPolicy's from. Default: the operator's setting.
    #[schemars(length(max = 32))]
    pub allow_from: Option<Vec<NetworkPolicyPeer>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Isolation {
    #[default]
    Job,
    None,
}
