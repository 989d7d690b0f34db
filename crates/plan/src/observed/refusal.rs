//! Writes that the API server would not make.

use jiff::{SignedDuration, Timestamp};
use muster_api::Role;

use super::Observed;
use crate::text::{self, Reason};

/// What was refused. A role's pods are alike, so one refusal stands for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Discovery,
    Pods(Role),
    Stop,
    Delete,
    Queue,
    Gang,
    Claims,
    TensorBoard,
    Obsolete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The object itself is wrong, so asking again won't help.
    Invalid,
    Quota,
    /// Something that is not this job's has the name.
    NameTaken,
    /// The kind has no CRD, or what was asked for does not exist.
    NotInstalled,
    /// Policy, a missing service account, a webhook that is down: all can be put right.
    Other,
}

impl RefusalKind {
    pub fn of(http_status: u16, message: &str) -> Self {
        match http_status {
            // A policy may change, or be mended, while the object stays as it is.
            _ if message.contains("denied the request") || message.contains("denied request") => {
                Self::Other
            }
            400 | 413 | 422 => Self::Invalid,
            404 if !message.starts_with("namespaces ") => Self::NotInstalled,
            403 if message.contains("exceeded quota") => Self::Quota,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub(crate) kind: RefusalKind,
    message: String,
    pub(crate) time: Timestamp,
    /// How long before `time` this run of refusals began.
    lasted: SignedDuration,
}

impl Refusal {
    /// Waiting for as long again as it has lasted is an exponential back-off.
    pub(crate) fn retry_time(&self) -> Timestamp {
        self.time + self.lasted.clamp(SignedDuration::from_secs(1), SignedDuration::from_secs(10))
    }

    pub(crate) fn explain(&self, subject: Subject) -> (Reason, String) {
        let what = match subject {
            Subject::Discovery => "the job's Service, ConfigMap or NetworkPolicy".to_owned(),
            Subject::Pods(role) => format!("a {role} pod"),
            Subject::Stop => "to stop a pod".to_owned(),
            Subject::Delete => "to delete a pod".to_owned(),
            Subject::Queue => "a request for Kueue".to_owned(),
            Subject::Gang => "a request for the job's PodGroup".to_owned(),
            Subject::Claims => "to show what the job's resourceClaims ask for".to_owned(),
            Subject::Obsolete => "to delete an old Service, ConfigMap or NetworkPolicy".to_owned(),
            Subject::TensorBoard => "TensorBoard's Deployment or Service".to_owned(),
        };
        let (reason, cure) = match self.kind {
            _ if matches!(subject, Subject::Stop | Subject::Delete) => {
                (Reason::Refused, "Exempt Muster from the policy that refuses it")
            }
            RefusalKind::NotInstalled if subject == Subject::Queue => (
                Reason::NotInstalled,
                "Install Kueue 0.15 or later, or take the queue's label off the job",
            ),
            RefusalKind::NotInstalled if subject == Subject::Gang => (
                Reason::NotInstalled,
                "Install that scheduler, or suspend the job and set scheduling.gang to None",
            ),
            RefusalKind::NotInstalled if subject == Subject::Claims => {
                (Reason::MissingClaim, "Create it, or correct the name")
            }
            RefusalKind::Invalid
                if matches!(
                    subject,
                    Subject::Discovery | Subject::Queue | Subject::TensorBoard
                ) =>
            {
                (Reason::Refused, "Correct the job")
            }
            RefusalKind::Invalid => (Reason::Refused, "Correct the template"),
            RefusalKind::Quota => (Reason::Quota, "Wait for other pods to end, or raise the quota"),
            RefusalKind::NameTaken => (Reason::NameTaken, "Delete it, or rename the job"),
            RefusalKind::NotInstalled | RefusalKind::Other => {
                (Reason::Refused, "Muster keeps trying")
            }
        };
        (reason, format!("The API server refused {what}: {}. {cure}.", self.message))
    }
}

impl Observed {
    pub fn record_refusal(
        &mut self,
        of: Subject,
        kind: RefusalKind,
        message: &str,
        now: Timestamp,
    ) {
        let began = self.refusals.get(&of).map_or(now, |last| last.time - last.lasted);
        let (message, lasted) = (text::quote(message), now.duration_since(began));
        self.refusals.insert(of, Refusal { kind, message, time: now, lasted });
    }

    pub fn has_name_taken(&self) -> bool {
        self.refusals.values().any(|it| it.kind == RefusalKind::NameTaken)
    }

    pub fn clear_refusal(&mut self, of: Subject) {
        self.refusals.remove(&of);
    }
}
