//! The frameworks, and the settings that only one of them has.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Framework {
    #[default]
    TensorFlow,
    PyTorch,
    #[serde(rename = "JAX")]
    Jax,
    XGBoost,
    Generic,
}

impl Framework {
    pub const ALL: [Self; 5] =
        [Self::TensorFlow, Self::PyTorch, Self::Jax, Self::XGBoost, Self::Generic];

    pub const fn default_port(self) -> u16 {
        match self {
            Self::TensorFlow | Self::Generic => 2222,
            Self::PyTorch => 29500,
            Self::Jax => 1234,
            Self::XGBoost => 9091,
        }
    }

    /// Whether every rank runs the same program to its end, so that there is no place for a ps.
    pub const fn is_collective(self) -> bool {
        matches!(self, Self::PyTorch | Self::Jax | Self::XGBoost)
    }
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TensorFlowSpec {
    /// Which tasks a session may wait for. Auto (the default): the ps, itself, and every task
    /// that its graph names. Strict: always the ps and itself. Disabled: every task.
    pub device_filters: Option<DeviceFilters>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum DeviceFilters {
    #[default]
    Auto,
    Strict,
    Disabled,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PyTorchSpec {
    /// How many processes torchrun starts in each pod: a number, auto, cpu, gpu or xpu. Default:
    /// the pod's GPUs, else 1.
    pub processes_per_replica: Option<IntOrString>,
    /// Use torchrun's rendezvous: training starts with minReplicas, and workers restart alone.
    /// Write `elastic: {}` for the defaults.
    pub elastic: Option<ElasticSpec>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ElasticSpec {
    /// The rendezvous backend. Default: c10d.
    #[schemars(length(min = 1, max = 63))]
    pub backend: Option<String>,
    /// Where the rendezvous is, as host:port. Default: the chief.
    #[schemars(length(min = 1, max = 300))]
    pub endpoint: Option<String>,
    /// The rendezvous's name. Default: one that is new in each attempt.
    #[schemars(length(min = 1, max = 253))]
    pub id: Option<String>,
    /// More settings for the backend, such as join_timeout.
    #[schemars(extend("maxProperties" = 32))]
    pub conf: Option<BTreeMap<String, String>>,
    /// How often torchrun restarts a pod's processes before it gives up. Losing a peer takes one.
    /// Default: 10.
    pub max_restarts: Option<u32>,
}
