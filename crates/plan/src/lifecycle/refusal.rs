//! The API server calls one of the job's objects invalid.

use muster_api::Phase;

use super::{Check, Transition, Verdict};
use crate::{observed::RefusalKind, snapshot::Snapshot, text::Reason};

/// A job that is already training is not ended for a pod that it can't add.
pub(crate) fn check(job: &Snapshot) -> Check {
    if !job.attempt().is_under_way() || job.status.phase != Phase::Starting {
        return Check::Nothing;
    }
    let hopeless = job.refusals().find(|(_, refusal)| refusal.kind == RefusalKind::Invalid);
    let verdict =
        hopeless.map(|(subject, it)| Verdict::new(Reason::Refused, it.explain(subject).1));
    verdict.map(Transition::Fail).into()
}
