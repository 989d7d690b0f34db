use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Doing, Exit, Filters, Ledger, Load, Pause, RankState, Save, SaveRisks, wire};

/// What the agent answers to `GET /heartbeat`.
///
/// Times are ages, by the agent's own clock, so no two machines need agree on the time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Heartbeat {
    /// An address can pass to another pod, so the answer says whose it is.
    pub pod_uid: String,
    pub phase: Activity,
    /// What the program is doing, in a few words.
    pub detail: Option<String>,
    /// Told to go, and not yet gone.
    pub lame: bool,
    /// The serial of the last orders that the agent has read.
    pub orders_serial: u32,
    pub filters: Filters,
    /// The program has started a TensorFlow server, so its peers can reach it.
    pub has_server: bool,
    /// Absent until the program's first step.
    pub progress: Option<Progress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_since_step: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ledger: Option<Ledger>,
    /// What the program is doing, while it is known not to be training yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starting: Option<Doing>,
    /// No process has loaded a framework.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub awaits_framework: bool,
    /// It has made a step, or shows none and is past its start.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_under_way: bool,
    /// How many ranks there are in the group that the program has joined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub world_size: Option<u32>,
    /// It meets its peers through a library that the hook doesn't watch, such as Horovod.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_other_peers: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranks: Vec<RankState>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loads: Vec<Load>,
    /// How long the program has given no sign of life, though it used to. 0 while it does.
    pub frozen_seconds: u32,
    /// A signal has stopped the program. A peer that is only silent may be waiting for this one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    /// Set while the program waits for variables that somebody else should make.
    pub missing_variables: Option<MissingVariables>,
    /// How long ago the program, as a chief, made or restored all its variables.
    pub seconds_since_variables_made: Option<u32>,
    /// The latest spell of saving, restoring or marked quiet. Peers may have had to wait for it.
    pub quiet: Option<Quiet>,
    /// Set while one of the watchdog's timeouts is exceeded.
    pub stall: Option<Stall>,
    pub save: Save,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save_risks: Option<SaveRisks>,
    /// In an all-reduce job's shutdown: the earliest step at which this replica can still save.
    pub fence: Option<u64>,
    /// The step at which every rank of an all-reduce job is to save, once it has been chosen.
    pub save_at_step: Option<u64>,
    /// Set while the program's signal is held back for a step or a save, or would be.
    pub pause: Option<Pause>,
    /// How long ago the program last made a step, wrote a file or computed, other than in a
    /// collective or its teardown.
    pub seconds_since_work: Option<u32>,
    /// The attempt that all this is about, in a pod that can run more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    /// A process has just failed, so the program may be about to.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub failing: bool,
    /// In a shutdown: some rank had died before it began.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub broken: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exit: Option<Box<Exit>>,
}

impl Heartbeat {
    /// The operator adds `?orders=SERIAL`, which confirms that those orders still hold.
    pub const PATH: &str = "/heartbeat";
    /// A longer reply is not read.
    pub const MAX_BYTES: usize = 16 * 1024;
    /// With the head of the HTTP reply.
    pub const MAX_REPLY_BYTES: usize = Self::MAX_BYTES + 2048;

    pub fn parse(body: &[u8]) -> serde_json::Result<Self> {
        wire::decode(body)
    }

    /// From all that an agent sent before it closed the connection.
    pub fn from_reply(reply: &[u8]) -> Option<Self> {
        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut response = httparse::Response::new(&mut headers);
        let httparse::Status::Complete(head) = response.parse(reply).ok()? else { return None };
        let body = reply.get(head..).filter(|it| it.len() <= Self::MAX_BYTES)?;
        Self::parse(body).ok().filter(|_| response.code == Some(200))
    }

    pub fn encode(&self) -> String {
        wire::encode(self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Activity {
    #[default]
    Starting,
    /// For a session, or for the chief to make the variables.
    Waiting,
    /// In `Server.join`, which is healthy for ever.
    Serving,
    /// The program's main module is over.
    Exiting,
    #[serde(other)]
    Running,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Progress {
    pub step: u64,
    /// `step` is the model's own and goes on from a checkpoint. Otherwise it counts from the start
    /// of this process.
    pub is_global: bool,
    pub total: Option<u64>,
    /// Over about the last minute.
    pub steps_per_second: Option<f64>,
    /// The trainer's loss, or what the script reported through the `muster` module.
    pub metrics: BTreeMap<String, f64>,
    /// The metrics that JSON has no number for: `NaN`, `inf` or `-inf`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub not_finite: BTreeMap<String, String>,
}

impl Progress {
    pub fn all_metrics(&self) -> impl Iterator<Item = (&str, f64)> {
        let finite = self.metrics.iter().map(|(name, &value)| (name.as_str(), value));
        let others = self.not_finite.iter();
        finite.chain(others.filter_map(|(name, text)| Some((name.as_str(), text.parse().ok()?))))
    }

    pub fn with_metrics(self, metrics: impl IntoIterator<Item = (String, f64)>) -> Self {
        let (metrics, others): (BTreeMap<_, _>, BTreeMap<_, _>) =
            metrics.into_iter().partition(|(_, value)| value.is_finite());
        let not_finite = others.into_iter().map(|(name, it)| (name, it.to_string())).collect();
        Self { metrics, not_finite, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MissingVariables {
    /// The first few, separated by commas.
    pub names: String,
    pub seconds_waiting: u32,
    /// TensorFlow looks only every 30 s, and they may have been made since.
    pub seconds_since_check: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Quiet {
    pub seconds: u32,
    /// 0 while it lasts.
    pub seconds_since_end: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Stall {
    pub kind: StallKind,
    /// How long it has lasted, the timeout included.
    pub seconds: u32,
    /// For `LeftoverThreads`, their names.
    pub detail: Option<String>,
}

/// From the most to the least telling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum StallKind {
    /// No sign of life for the heartbeat timeout.
    Frozen,
    /// A session has been closing for the exit timeout.
    SessionClosing,
    /// The main thread has ended, and others have kept busy for the exit timeout.
    LeftoverThreads,
    /// A framework is loaded without the hook, and has sat idle for the first-step timeout.
    HookNotLoaded,
    /// A save or a restore shows no I/O.
    Storage,
    NoFirstStep,
    #[default]
    #[serde(other)]
    NoStep,
}
