//! `status.lastSave`: what became of the checkpoint, once the chief has ended after being told to go.

use muster_api::{LastSave, SaveOutcome};
use muster_protocol::{ExitReport, Save, Unsaved};

use super::{NextStatus, progress::storable, save_risks};
use crate::{
    frameworks,
    observed::Program,
    snapshot::Snapshot,
    text::{self, Reason},
};

pub(super) fn record(job: &Snapshot, status: &mut NextStatus) {
    let attempt = job.attempt().number();
    let is_noted = job.status.last_save.as_ref().is_some_and(|save| save.attempt == attempt);
    let chief = job.last_pod(job.spec.chief).filter(|pod| pod.program == Program::Ended);
    let Some(chief) = chief.filter(|_| frameworks::chief_saves(job.spec)) else { return };
    let report = chief.report.as_deref();
    if !report.map_or(chief.was_ended_from_outside(), |it| it.told_to_go) {
        return;
    }
    let (outcome, message) = match report {
        Some(report) => judge(report),
        // The kubelet shows a container that it never started as ended, and without a log.
        None if chief.lost_its_log && !job.attempt().has_stepped() => nothing("had shown no step"),
        None => {
            let message = "The chief was killed before it could report, so no save is known of.";
            (SaveOutcome::Unknown, message.to_owned())
        }
    };
    if let Some(reason) = event(outcome).filter(|_| !is_noted) {
        status.announce(reason, message.clone());
    }
    let repeated =
        report.and_then(|it| it.repeated_batches).filter(|_| outcome == SaveOutcome::Saved);
    status.last_save = Some(LastSave {
        outcome,
        message: Some(message),
        repeated_batches: repeated.map(storable),
        step: report.and_then(|it| it.step).map(storable),
        attempt,
    });
}

fn judge(report: &ExitReport) -> (SaveOutcome, String) {
    use SaveOutcome::*;
    let at = report.step.map(|step| format!(" at step {step}")).unwrap_or_default();
    let risks = report.save_risks.clone().unwrap_or_default();
    let cure =
        risks.too_slow.map_or("raise shutdown.timeoutSeconds".into(), save_risks::longer_timeout);
    let impossible = |why| (NotPossible, format!("No checkpoint was written{at}: {why}."));
    match (report.save.unwrap_or_default(), report.unsaved) {
        (Save::Done, _) => match (risks.ephemeral_path, report.repeated_batches) {
            (Some(path), _) => {
                let path = text::quote(&path);
                let cure = save_risks::DURABLE_STORAGE;
                (
                    NotDurable,
                    format!("The chief saved{at} to {path}, which died with its pod. {cure}"),
                )
            }
            (None, Some(count)) => {
                let repeats = "Its saver resumes at the start of an epoch, so batches are repeated";
                (Saved, format!("The chief saved{at}. {repeats}: {count}."))
            }
            (None, None) => (Saved, format!("The chief saved{at}.")),
        },
        (Save::Failed, _) => (Failed, format!("The chief failed to save{at}: see its log.")),
        (Save::TimedOut, _) => {
            (TimedOut, format!("The chief ran out of time to save{at}: {cure}."))
        }
        (_, Some(Unsaved::TooSlow)) => (
            TimedOut,
            format!("The chief began no save{at}, as it would not have ended in time: {cure}."),
        ),
        (Save::UnderWay | Save::OwnHandler, _) => (
            Unknown,
            format!("The script handles SIGTERM itself, and was sent it{at}: see its log."),
        ),
        (_, Some(Unsaved::NeverStarted)) => nothing("had not started"),
        (_, Some(Unsaved::NoStep)) => nothing("had made no step"),
        (_, Some(Unsaved::NoSaver)) => impossible("the script has no saver that Muster knows"),
        (_, Some(Unsaved::NoCommonStep)) => {
            impossible("no step came in time at which every rank could save")
        }
        (_, None) => impossible("the script could not be asked for one"),
    }
}

fn nothing(why: &str) -> (SaveOutcome, String) {
    (SaveOutcome::NothingToSave, format!("There was nothing to save: the program {why}."))
}

/// `None` where nobody expected Muster to save.
pub(super) fn event(outcome: SaveOutcome) -> Option<Reason> {
    use SaveOutcome::*;
    match outcome {
        Saved => Some(Reason::Saved),
        NotDurable | Failed | TimedOut => Some(Reason::NotSaved),
        NothingToSave | NotPossible | Unknown => None,
    }
}
