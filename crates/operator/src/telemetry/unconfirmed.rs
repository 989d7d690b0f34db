//! A status write is counted and logged once it is seen to be stored, and only by its writer.
//!
//! The reply may be lost, and the watch may be quicker, so it is whichever shows the status first.

use kube::core::ObjectMeta;
use muster_api::{ConditionKind, Status};
use muster_plan::metrics::{Milestone, milestones};

use super::COUNTERS;

pub struct Unconfirmed {
    status: Status,
    milestones: Vec<Milestone>,
}

impl Unconfirmed {
    /// `None` if the write holds nothing to count, as most don't.
    pub fn new(before: &Status, status: Status) -> Option<Box<Self>> {
        let milestones = milestones(before, &status);
        (!milestones.is_empty()).then(|| Box::new(Self { status, milestones }))
    }

    /// Takes a later version of the job than the one that was written over.
    pub fn settle(self, job: &ObjectMeta, stored: Option<&Status>) {
        if stored != Some(&self.status) {
            return;
        }
        for milestone in self.milestones {
            COUNTERS.milestone(milestone);
            if let Milestone::Entered(phase) = milestone {
                tracing::info!(
                    namespace = job.namespace,
                    name = job.name,
                    ?phase,
                    attempt = self.status.attempt,
                    reason = self.status.condition(ConditionKind::Running).map(|it| &it.reason),
                    detail = self.status.message,
                    "a job has {}",
                    if phase.is_final() { "ended" } else { "a new phase" },
                );
            }
        }
    }
}
