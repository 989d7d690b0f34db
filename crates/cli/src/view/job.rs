//! A job as every command reads it.

use jiff::Timestamp;
use kube::{ResourceExt, api::DynamicObject};
use muster_api::{Condition, ConditionKind, Job, Phase, Status, Stored, Truth};
use serde::{Deserialize, Serialize};

use super::Tone;

#[derive(Clone, Debug)]
pub struct JobView {
    pub name: String,
    pub namespace: String,
    pub created: Option<Timestamp>,
    /// `None` if it is invalid, which status then says.
    pub spec: Option<Job>,
    pub status: Status,
    /// False if all but the phase and message were lost, as when the operator is a later release.
    pub is_status_whole: bool,
    is_uploading: bool,
}

/// The one thing to know about a job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnosis {
    /// The phase; or Stalled, Degraded, or Pending until the operator has seen the job.
    pub state: String,
    /// Present where it says more than the state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub message: String,
    #[serde(skip)]
    pub tone: Tone,
}

impl JobView {
    pub fn of(object: &DynamicObject) -> Self {
        let stored = Stored::read(object.clone());
        Self {
            name: object.name_any(),
            namespace: object.namespace().unwrap_or_default(),
            created: object.creation_timestamp().map(|time| time.0),
            is_uploading: stored.upload_deadline.is_some(),
            spec: stored.job.ok(),
            is_status_whole: stored.status.is_some(),
            status: stored.status.unwrap_or_else(|| salvage(object)),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.status.phase.is_final()
    }

    pub fn condition(&self, kind: ConditionKind, truth: Truth) -> Option<&Condition> {
        self.status.condition(kind).filter(|condition| condition.status == truth)
    }

    pub fn degraded(&self) -> Option<&Condition> {
        self.condition(ConditionKind::Degraded, Truth::True)
    }

    pub fn diagnosis(&self) -> Diagnosis {
        let Status { phase, message, observed_generation, .. } = &self.status;
        if observed_generation.is_none() && self.is_status_whole {
            let message = match self.is_uploading {
                true => {
                    "Its code is being uploaded. If that has been cut off, it is deleted within a minute."
                }
                false => {
                    "Waiting for Muster's operator. If this lasts, check that it is running \
                          and serves this namespace."
                }
            };
            let (state, message) = ("Pending".into(), message.into());
            return Diagnosis { state, reason: None, message, tone: Tone::Plain };
        }
        if let Some(stall) = stall(&self.status).filter(|_| !self.is_finished()) {
            let (reason, message) = (Some(stall.reason.clone()), stall.message.clone());
            return Diagnosis { state: "Stalled".into(), reason, message, tone: Tone::Bad };
        }
        if let Some(degraded) = self.degraded().filter(|_| *phase == Phase::Running) {
            let (reason, message) = (Some(degraded.reason.clone()), message.clone());
            return Diagnosis { state: "Degraded".into(), reason, message, tone: Tone::Warning };
        }
        let state = format!("{phase:?}");
        let reason = (self.status.condition(ConditionKind::Running))
            .map(|running| running.reason.clone())
            .filter(|reason| *reason != state && *phase != Phase::Succeeded);
        let tone = match phase {
            Phase::Failed => Tone::Bad,
            Phase::Running | Phase::Finishing | Phase::Succeeded => Tone::Good,
            Phase::Starting if reason.is_none() => Tone::Plain,
            _ => Tone::Warning,
        };
        Diagnosis { state, reason, message: message.clone(), tone }
    }
}

impl Diagnosis {
    /// As in `Stalled (Frozen)`.
    pub fn title(&self) -> String {
        match &self.reason {
            Some(reason) => format!("{} ({reason})", self.state),
            None => self.state.clone(),
        }
    }
}

pub fn stall(status: &Status) -> Option<&Condition> {
    status.condition(ConditionKind::Stalled).filter(|it| it.status == Truth::True)
}

/// Enough to wait for the verdict by.
fn salvage(object: &DynamicObject) -> Status {
    let field = |path| object.data.pointer(path);
    Status {
        phase: field("/status/phase")
            .and_then(|it| Phase::deserialize(it).ok())
            .unwrap_or_default(),
        message: field("/status/message").and_then(|it| it.as_str()).unwrap_or_default().into(),
        ..Status::default()
    }
}
