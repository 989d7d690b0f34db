//! Serving a TFJob or PyTorchJob in the cluster: every decision, one write at a time.
//!
//! ```text
//! claim it in its status ─▶ create the TrainingJob ─▶ edits down, status up ─▶ expire
//! ```
//!
//! The original's status is the only memory. Once it shows a verdict, or that a TrainingJob was
//! made, none is made again.

mod mirror;
mod original;
mod owned;
mod status;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use self::{
    mirror::NextStatus,
    owned::Owned,
    status::{Standing, TAKEN_OVER},
};
pub use self::{
    original::Original,
    status::{Condition, ReplicaStatus, Status},
};
use crate::Conversion;

/// How soon to look again at what no watch reports: others' pods, and a policy that said no.
const RECHECK: SignedDuration = SignedDuration::from_secs(10);

/// What is known. `job` must have been read after `original`.
pub struct Seen<'a> {
    pub original: &'a Original,
    /// The TrainingJob of the same name, whoever owns it.
    pub job: Option<&'a Value>,
    /// How many pods the original itself owns, once [`Step::CountPods`] has asked.
    pub pods: Option<usize>,
    pub denial: Option<&'a Denial>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Wait for events, or until then.
    Rest(Option<Timestamp>),
    /// Count the original's own pods among those that this selector finds.
    CountPods(String),
    /// Store the original's status, and then make an Event of each condition in `events`.
    Store {
        status: Status,
        events: Vec<Condition>,
    },
    CreateJob(Value),
    ReplaceJob(Value),
    DeleteOriginal,
}

/// The API server's refusal to create or replace the TrainingJob.
#[derive(Clone, Debug)]
pub struct Denial {
    about: (String, i64, Option<i64>),
    message: String,
    /// `None` if the job is invalid, which only an edit can cure.
    retry: Option<Timestamp>,
}

impl Seen<'_> {
    pub fn denied(&self, message: &str, is_invalid: bool, now: Timestamp) -> Denial {
        let retry = (!is_invalid).then(|| now + RECHECK);
        Denial { about: self.specs(), message: message.to_owned(), retry }
    }

    fn specs(&self) -> (String, i64, Option<i64>) {
        let job = self.job.and_then(|job| job.pointer("/metadata/generation")?.as_i64());
        (self.original.uid().to_owned(), self.original.generation(), job)
    }

    fn standing_denial(&self, now: Timestamp) -> Option<&Denial> {
        self.denial.filter(|it| it.about == self.specs() && it.retry.is_none_or(|due| now < due))
    }
}

pub fn next_step(seen: &Seen, now: Timestamp) -> Step {
    let original = seen.original;
    let Some(before) = original.status().filter(|_| original.is_ours_to_serve()) else {
        return Step::Rest(None);
    };
    let mut next = NextStatus::new(original, &before, now);
    let step = match seen.job.and_then(|job| Owned::by(original, job)) {
        Some(job) => follow(seen, &job, &mut next, now),
        None if before.is_finished() => Step::Rest(None),
        None if before.holds(TAKEN_OVER) => {
            let message = "Its TrainingJob was deleted. To run it again, delete it and apply it.";
            next.fail("Failed", message);
            Step::Rest(None)
        }
        None if before.is_claimed() => launch(seen, &mut next, now),
        None => claim(seen, &before, &mut next, now),
    };
    match (next.into_store(), step, original.expiry(&before)) {
        (Some(store), ..) => store,
        (None, Step::Rest(_), Some(due)) if due <= now => Step::DeleteOriginal,
        (None, Step::Rest(_), Some(due)) => Step::Rest(Some(due)),
        (None, step, _) => step,
    }
}

/// Another operator's job is taken only while it is suspended and has no pods. Pods alone prove
/// nothing: they may be between restarts, or have finished unseen and been removed.
fn claim(seen: &Seen, before: &Status, next: &mut NextStatus, now: Timestamp) -> Step {
    let original = seen.original;
    let was_begun = !before.conditions.is_empty();
    if was_begun && !original.is_suspended() && !before.holds("Suspended") {
        let message = "Another operator began this job, so Muster leaves it alone. To hand it \
                       over, suspend it and see that its pods are deleted.";
        next.stand(Standing::BegunElsewhere, message);
        return Step::Rest(None);
    }
    if let (None, Some(selector)) = (seen.pods, original.pod_selector()) {
        return Step::CountPods(selector);
    }
    if seen.pods > Some(0) {
        let message = "Another operator's pods of this job remain, so Muster leaves it alone.";
        next.stand(Standing::BegunElsewhere, message);
        return Step::Rest(was_begun.then(|| now + RECHECK));
    }
    match original.convert() {
        Err(refusal) if was_begun => {
            next.stand(Standing::BegunElsewhere, &format!("Muster can't take it over: {refusal}"));
        }
        _ => next.stand(Standing::Claimed, "Muster is making a TrainingJob of it."),
    }
    Step::Rest(None)
}

fn launch(seen: &Seen, next: &mut NextStatus, now: Timestamp) -> Step {
    let original = seen.original;
    match (original.convert(), seen.standing_denial(now)) {
        (Err(refusal), _) => next.reject(&refusal.to_string()),
        _ if seen.job.is_some() => {
            let name = original.name();
            let message = format!("Waiting for TrainingJob {name}, which isn't this job's, to go.");
            next.stand(Standing::NameTaken, &message);
        }
        (_, Some(Denial { message, retry: None, .. })) if !original.is_suspended() => {
            next.reject(message)
        }
        (_, Some(Denial { message, retry, .. })) => {
            next.stand(Standing::Refused, message);
            return Step::Rest(*retry);
        }
        (Ok(conversion), None) => {
            return Step::CreateJob(owned::manifest(original, conversion.job));
        }
    }
    Step::Rest(None)
}

fn follow(seen: &Seen, job: &Owned, next: &mut NextStatus, now: Timestamp) -> Step {
    let original = seen.original;
    let (conversion, denial) = (original.convert(), seen.standing_denial(now));
    if !next.holds(TAKEN_OVER) {
        next.stand(Standing::Served, &served(original, conversion.as_ref().ok()));
    }
    let mut refuse = |cause: &str| {
        let message = format!("The job keeps its earlier spec until this edit is undone: {cause}");
        next.stand(Standing::EditRefused, &message);
    };
    let step = match (conversion, denial) {
        (conversion, _) if job.is_up_to_date() => {
            if let Ok(conversion) = conversion {
                next.stand(Standing::Served, &served(original, Some(&conversion)));
            }
            Step::Rest(None)
        }
        (_, Some(denial)) => {
            refuse(&denial.message);
            Step::Rest(denial.retry)
        }
        // It goes down alone, since it makes other edits legal and no bad one may hold it up.
        _ if original.is_suspended() && !job.is_suspended() => Step::ReplaceJob(job.suspended()),
        (Err(refusal), None) => {
            refuse(&refusal.to_string());
            Step::Rest(None)
        }
        (Ok(conversion), None) => Step::ReplaceJob(job.edited_to(conversion.job)),
    };
    if let Some(status) = job.status() {
        next.mirror(&status);
    }
    step
}

fn served(original: &Original, conversion: Option<&Conversion>) -> String {
    let notes = conversion.iter().flat_map(|it| &it.notes).map(|note| format!("\n{note}"));
    format!("TrainingJob {} runs it.{}", original.name(), notes.collect::<String>())
}
