//! What the metrics are told.

mod gpus;
mod milestones;
