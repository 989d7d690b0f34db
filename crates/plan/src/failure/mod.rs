//! What went wrong, who caused it, and what it costs. `lifecycle::recovery` acts on the answers.
//!
//! A new kind of failure begins where its evidence is read: in `observed::termination` if a pod
//! shows it, or in `stall` if heartbeats do. `classify` makes a [`ReplicaFailure`] of it,
//! `root_cause` says what it can excuse, and `rules` gives its default action.

pub(crate) mod bad_nodes;
pub(crate) mod budget;
mod classify;
mod hardware;
pub(crate) mod lost_nodes;
pub(crate) mod missing_rank;
pub(crate) mod root_cause;
mod rules;
pub(crate) mod stall;

pub(crate) use self::classify::ReplicaFailure;
