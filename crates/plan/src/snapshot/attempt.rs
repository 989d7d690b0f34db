//! An attempt is one run of the job's programs. This is what status says of it, whichever pods it
//! runs in.

use muster_api::{FailureKind, Indexes, Replica, RoleStatus, Status, StopCause};

#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a>(pub &'a Status);

impl Attempt<'_> {
    /// From 1. It is 0 until the first has begun.
    pub fn number(self) -> u32 {
        self.0.attempt
    }

    /// Whether it has begun and is not over.
    pub fn is_under_way(self) -> bool {
        self.number() > 0 && self.0.stopping.is_none() && !self.0.phase.is_final()
    }

    pub fn stop_cause(self) -> Option<StopCause> {
        self.0.stopping.as_ref().map(|stopping| stopping.cause)
    }

    pub fn has_stepped(self) -> bool {
        self.0.progress.as_ref().is_some_and(|it| it.attempt == self.number())
    }

    pub fn has_launched(self, replica: Replica) -> bool {
        self.includes(replica, |role| &role.launched_indexes)
    }

    /// Whether the replica is restarting alone, and may not run again yet.
    pub fn is_replacing(self, replica: Replica) -> bool {
        self.includes(replica, |role| &role.replacing_indexes)
    }

    pub fn has_succeeded(self, replica: Replica) -> bool {
        self.includes(replica, |role| &role.succeeded_indexes)
    }

    /// Whether the replica has run for the last time in this attempt.
    pub fn is_done(self, replica: Replica) -> bool {
        self.has_succeeded(replica) || self.includes(replica, |role| &role.failed_indexes)
    }

    pub fn was_rejected(self, replica: Replica) -> bool {
        self.includes(replica, |role| &role.rejected_indexes)
    }

    /// Why the replica last restarted alone in this attempt, if it has.
    pub fn last_restart(self, replica: Replica) -> Option<FailureKind> {
        if self.includes(replica, |role| &role.disrupted_indexes) {
            return Some(FailureKind::Disruption);
        }
        self.includes(replica, |role| &role.faulted_indexes).then_some(FailureKind::Fault)
    }

    fn includes(self, replica: Replica, set: fn(&RoleStatus) -> &Indexes) -> bool {
        self.0.roles.get(&replica.role).is_some_and(|role| set(role).contains(replica.index))
    }
}
