//! How a job moves. Each check reads a snapshot and may return a [`Transition`]; `next`, at the
//! top of the crate, ranks them; [`apply`] makes the winner's change to status.
//!
//! ```text
//! Queued, Suspended ─▶ Starting ─▶ Running ─▶ Finishing ─▶ Succeeded
//!         ▲               ▲           │
//!         └───────── Restarting ◀─────┴─▶ Failed
//! ```

mod apply;
pub(crate) mod attempt;
pub(crate) mod avoidance;
pub(crate) mod completion;
pub(crate) mod deadline;
pub(crate) mod edits;
pub(crate) mod eviction;
pub(crate) mod grace;
pub(crate) mod in_place;
pub(crate) mod recovery;
pub(crate) mod refusal;
pub(crate) mod restored;
pub(crate) mod startup_timeout;
mod transition;
pub(crate) mod trial;
pub(crate) mod unusable;
pub(crate) mod waits;

pub(crate) use self::{
    apply::apply,
    transition::{Check, NewAttempt, NextPods, Transition, Verdict},
};
