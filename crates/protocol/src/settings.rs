use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{InPlace, Shutdown, wire};

/// How the agent of one pod is to behave.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// The longest wait for the start order, from the last orders of any kind. With 0 the program starts at once.
    pub hold_seconds: u32,
    pub filters: FilterMode,
    /// The container's `terminationMessagePath`. Without it no exit report is written.
    pub termination_path: Option<String>,
    /// How much of the termination message the kubelet keeps for this container.
    pub termination_bytes: usize,
    /// Where to serve heartbeats. With 0, nowhere.
    pub port: u16,
    pub shutdown: Shutdown,
    pub launch: Launch,
    /// The program has a container of its own, so the agent may write to the user's home.
    pub uses_user_site: bool,
    /// Where the container mounts volumes that die with the pod.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ephemeral_mounts: Vec<String>,
    /// Variables for the program, unless its container has them. A pod's own `env` would hide
    /// those of `envFrom` and of the image.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub default_variables: BTreeMap<String, String>,
    /// The job's Service, whose replicas the agent lists in the container's `/etc/hosts`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub service: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_place: Option<InPlace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
}

/// A folder that the agent unpacks before the program starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Code {
    /// One after another, they are a `.tar.gz`.
    pub parts: Vec<String>,
    pub directory: String,
}

/// What the hook needs to know, to keep a pod from training alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Launch {
    /// One of a PyTorch job's several pods, with work for one process.
    OneDevice,
    /// The same, with work for several.
    SeveralDevices,
    /// One of several like pods, in a job that names no framework.
    NoFramework,
    #[default]
    #[serde(other)]
    AsWritten,
}

/// Which device filters the hook gives a TensorFlow session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum FilterMode {
    /// The ps, this task, and every task that the graph names, where that is safe.
    #[default]
    Auto,
    /// Always the ps and this task.
    Strict,
    #[serde(other)]
    Disabled,
}

impl Settings {
    /// The variable that holds the settings as JSON. The program doesn't inherit it.
    pub const VARIABLE: &str = "MUSTER_AGENT_SETTINGS";

    pub fn parse(text: &str) -> serde_json::Result<Self> {
        wire::decode(text.as_bytes())
    }

    pub fn encode(&self) -> String {
        wire::encode(self)
    }
}
