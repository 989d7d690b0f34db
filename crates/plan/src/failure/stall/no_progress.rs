//! Attempt after attempt that ends no further on than the last.

use muster_api::{Progress, StopCause};

use super::Stall;
use crate::{
    snapshot::{Attempt, Snapshot},
    text::Reason,
};

const MAX_FRUITLESS_ATTEMPTS: u32 = 3;

pub(crate) fn find(job: &Snapshot) -> Option<Stall> {
    let progress = job.status.progress.as_ref()?;
    let (attempts, furthest) = (progress.fruitless_attempts, step_to_beat(progress)?);
    (attempts >= MAX_FRUITLESS_ATTEMPTS && !got_further(job.attempt(), progress)).then(|| {
        let message = format!(
            "{attempts} attempts in a row have got no further than step {furthest}. Check that the \
             script saves and resumes, and see status.failures."
        );
        Stall { reason: Reason::NoProgress, message }
    })
}

/// Whether the model's own step shows that this attempt has got further than any before it.
pub(crate) fn is_further_on(job: &Snapshot) -> bool {
    let is_furthest = |it: &Progress| it.is_global && Some(it.step) > it.furthest_step;
    job.attempt().has_stepped() && job.status.progress.as_ref().is_some_and(is_furthest)
}

/// Progress, with a note of whether the attempt that is over got any further than those before it.
pub(crate) fn close(attempt: Attempt) -> Option<Progress> {
    let (mut progress, cause) = (attempt.0.progress.clone()?, attempt.stop_cause());
    let (got_further, step) = (got_further(attempt, &progress), Some(progress.step));
    // The first attempt to fall short may have resumed from an old checkpoint. If so, those after
    // it get further than it did, long before they pass the furthest step.
    if got_further || attempt.has_stepped() && progress.fruitless_attempts == 0 {
        progress.furthest_step = step.max(progress.furthest_step.filter(|_| progress.is_global));
        progress.step_to_beat = step.filter(|_| step < progress.furthest_step);
    }
    if got_further {
        progress.fruitless_attempts = 0;
    } else if cause == Some(StopCause::Fault)
        || cause == Some(StopCause::Disruption) && attempt.has_stepped()
    {
        progress.fruitless_attempts = progress.fruitless_attempts.saturating_add(1);
    }
    Some(progress)
}

/// A count that starts from 0 in every attempt can show only that there were steps.
fn got_further(attempt: Attempt, progress: &Progress) -> bool {
    attempt.has_stepped() && (!progress.is_global || Some(progress.step) > step_to_beat(progress))
}

fn step_to_beat(progress: &Progress) -> Option<i64> {
    progress.step_to_beat.or(progress.furthest_step)
}
