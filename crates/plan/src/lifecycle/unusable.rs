//! A job whose spec can't be understood.

use muster_api::{Invalid, Phase, Status, StopCause};

use super::{Transition, Verdict};
use crate::{observed::Observed, scheduling::kueue, text::Reason};

/// One that has begun may be training, and one that is suspended may yet be corrected.
pub(crate) fn check(cause: &Invalid, status: &Status, observed: &Observed) -> Option<Transition> {
    if status.attempt == 0 && status.phase != Phase::Suspended {
        return Some(Transition::Fail(Verdict::new(Reason::InvalidSpec, format!("{cause}."))));
    }
    let is_evicted = kueue::wants_quota_back(observed) && !observed.is_idle();
    (is_evicted && status.stopping.is_none())
        .then(|| Transition::Stop(StopCause::Eviction, "Kueue evicted it.".to_owned()))
}
