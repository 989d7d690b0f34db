//! What status says. [`record`] stores facts before a transition is chosen, and [`describe`] puts
//! the outcome into words after it.

mod activity;
mod conditions;
mod degraded;
mod filters;
mod goodput;
mod last_save;
mod message;
pub mod metrics;
mod next;
mod progress;
mod record;
mod save_risks;
mod stalled;

use muster_api::{ConditionKind, Invalid};

pub(crate) use self::{next::NextStatus, record::record};
use crate::{actions::Plan, lifecycle::Transition, snapshot::Snapshot, text::Reason};

pub(crate) fn describe(
    job: &Snapshot,
    transition: Option<&Transition>,
    plan: &Plan,
    status: &mut NextStatus,
) {
    if !status.before().phase.is_final() {
        conditions::suspended(job, status);
        stalled::describe(job, transition, status);
        transition.inspect(|transition| conditions::after(transition, status));
        conditions::reuse(job, transition, status);
        conditions::isolated(job, status);
        save_risks::describe(job, status);
        degraded::describe(job, status);
        message::describe(job, plan, status);
        filters::describe(job, status);
    }
    conditions::released(job, plan, status);
    conditions::sidecar(job, status);
    conditions::tensorboard(job, status);
    record::counts(job, status);
}

pub(crate) fn describe_invalid(
    cause: &Invalid,
    transition: Option<&Transition>,
    status: &mut NextStatus,
) {
    transition.inspect(|transition| conditions::after(transition, status));
    if status.phase.is_final() {
        status.set(ConditionKind::Released, true, Reason::Released, "No pod was made.".into());
    } else {
        let message = format!("Muster can't act on this job until it is corrected: {cause}.");
        status.set_message(Reason::InvalidSpec, message);
    }
}

pub(crate) fn describe_restored(label: &str, status: &mut NextStatus) {
    // That is how the next reconcile knows that this is not the backup's status.
    status.observed_generation = None;
    let message = format!(
        "The job was restored from a backup without its status, so it may have finished already. \
         To run it, remove its label {label}."
    );
    status.set_message(Reason::Restored, message);
}
