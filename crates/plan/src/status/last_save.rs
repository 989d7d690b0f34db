//! `status.lastSave`: what became of the checkpoint, once the chief has ended after being told to go.

use muster_api::{LastSave, SaveOutcome};
use muster_protocol::Save;

use super::{NextStatus, progress};
use crate::{frameworks, observed::Program, snapshot::Snapshot, text::Reason};

pub(super) fn record(job: &Snapshot, status: &mut NextStatus) {
    let attempt = job.attempt().number();
    let is_noted = job.status.last_save.as_ref().is_some_and(|save| save.attempt == attempt);
    let chief = job.last_pod(job.spec.chief).filter(|pod| pod.program == Program::Ended);
    let Some(chief) = chief.filter(|_| frameworks::chief_saves(job.spec)) else { return };
    let was_told = chief.report.as_ref().map_or(chief.was_ended_from_outside(), |it| it.told_to_go);
    if !was_told {
        return;
    }
    let outcome = match chief.report.as_ref().map(|report| report.save.unwrap_or_default()) {
        Some(Save::Done) => SaveOutcome::Saved,
        Some(Save::Failed) => SaveOutcome::Failed,
        Some(Save::TimedOut) => SaveOutcome::TimedOut,
        Some(Save::Impossible | Save::Possible) => SaveOutcome::NotPossible,
        Some(Save::UnderWay | Save::OwnHandler) | None => SaveOutcome::Unknown,
    };
    let step = chief.report.as_ref().and_then(|report| report.step).map(progress::storable);
    let save = LastSave { outcome, step, attempt };
    if let Some((reason, note)) = describe(&save).filter(|_| !is_noted) {
        status.announce(reason, note);
    }
    status.last_save = Some(save);
}

/// `None` where nobody expected Muster to save.
pub(super) fn describe(save: &LastSave) -> Option<(Reason, String)> {
    let at = save.step.map(|step| format!(" at step {step}")).unwrap_or_default();
    Some(match save.outcome {
        SaveOutcome::Saved => (Reason::Saved, format!("The chief saved{at}.")),
        SaveOutcome::Failed => {
            (Reason::NotSaved, format!("The chief failed to save{at}: see its log."))
        }
        SaveOutcome::TimedOut => (
            Reason::NotSaved,
            format!("The chief ran out of time to save{at}: raise shutdown.timeoutSeconds."),
        ),
        SaveOutcome::NotPossible | SaveOutcome::Unknown => return None,
    })
}
