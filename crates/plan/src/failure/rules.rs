//! `failure.rules`.

use muster_api::{FailureAction, FailureRule};
use muster_protocol::FailureCause;

use super::{ReplicaFailure, bad_nodes};
use crate::snapshot::Snapshot;

pub(super) fn action(job: &Snapshot, failure: &ReplicaFailure) -> FailureAction {
    match job.spec.failure.rules.iter().find(|rule| matches(rule, failure)) {
        Some(rule) => rule.action,
        None if failure.cause.is(FailureCause::BadLaunch) => FailureAction::Fail,
        None if failure.is_hardware() && bad_nodes::excuses_hardware(job.status) => {
            FailureAction::RestartUncounted
        }
        None if failure.is_fault() => FailureAction::Restart,
        None => FailureAction::RestartUncounted,
    }
}

fn matches(
    rule: &FailureRule,
    failure @ ReplicaFailure { replica, cause, .. }: &ReplicaFailure,
) -> bool {
    fn allows<T: PartialEq>(list: &[T], value: Option<&T>) -> bool {
        list.is_empty() || value.is_some_and(|value| list.contains(value))
    }
    // A disrupted program's exit code says nothing, so only a rule about the disruption applies.
    (failure.is_fault() || !rule.reasons.is_empty())
        && allows(&rule.roles, Some(&replica.role))
        && allows(&rule.exit_codes, cause.exit_code.as_ref())
        && allows(&rule.reasons, Some(&cause.reason.as_str().to_owned()))
}
