//! Jobs that run and get nowhere. The agents keep the time.

mod diagnosis;
mod hang;
pub(crate) mod no_progress;
mod words;
mod world;

pub(crate) use self::{
    diagnosis::{Diagnosis, HOOK_NOT_LOADED},
    hang::{Hang, notable_seconds},
    words::{activity, alone, subject},
};
use crate::{snapshot::Snapshot, text::Reason};

#[derive(Clone)]
pub(crate) struct Stall {
    pub reason: Reason,
    pub message: String,
}

/// Either a replica's stall or the job's own.
pub(crate) fn find(job: &Snapshot) -> Option<Stall> {
    Diagnosis::of(job).map(Stall::from).or_else(|| no_progress::find(job))
}

impl From<Diagnosis> for Stall {
    fn from(Diagnosis { reason, message, .. }: Diagnosis) -> Self {
        Self { reason, message }
    }
}
