//! What there is to count: what a change of status amounts to, and what GPUs are held for.

mod holding;
mod milestone;
mod restart;

pub use self::{
    holding::{Activity, Holdings, is_stalled},
    milestone::{Milestone, milestones},
    restart::{RestartCause, Scope},
};
pub use crate::quantities::Gpus;
