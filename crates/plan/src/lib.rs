//! Every decision about a job, as a pure function. No async, no clock, no I/O.
//!
//! ```text
//! Stored ───┐
//! Observed ─┼─▶ plan ─▶ Plan: a status to store, and then writes
//! now ──────┘
//! ```
//!
//! Status is the only memory. A [`Plan`]'s writes are made only once its status is stored, so a
//! crash at any point leaves something that the next pass can carry on from.

#![forbid(unsafe_code)]

mod attempt;
mod children;
mod cleanup;
mod errand;
mod filters;
mod finalizer;
mod finish;
mod framework;
mod gang;
mod gpus;
mod launch;
mod limits;
mod lost;
mod observed;
mod orders;
mod oversize;
mod pass;
mod progress;
mod quantity;
mod queue;
mod reason;
mod recovery;
mod render;
mod report;
mod requests;
mod settings;
mod shutdown;
mod stage;
mod start;
mod startup;
pub mod tally;
mod tensorboard;
mod text;
mod unusable;
mod waits;
mod watchdog;
mod writes;

use jiff::Timestamp;
use muster_api::Stored;

pub use crate::{
    errand::{Errand, Kind, Request},
    observed::{
        Answer, Listener, Observed, PodView, Refusal, RefusalKind, Subject, TrimmedPod, Workload,
    },
    queue::concerns_kueue,
    render::render,
    settings::{AgentImage, OperatorSettings},
    writes::{Change, Event, Plan, PodWrite, Support},
};
use crate::{pass::Pass, stage::Stage};

/// Decides what to do next. `stored` is `None` for a job that is gone but has left pods.
pub fn plan(stored: Option<&Stored>, seen: &Observed, now: Timestamp) -> Plan {
    let (held, oversize) = stored.and_then(oversize::hold).unzip();
    let mut plan = match Pass::begin(held.as_ref().or(stored), seen, now) {
        Ok(pass) => live(Pass { oversize, ..pass }),
        Err(unusable) => unusable.plan(seen, now),
    };
    if let Some(stored) = stored {
        limits::expire(stored, seen, now, &mut plan);
    }
    plan
}

fn live(mut pass: Pass) -> Plan {
    match Stage::decide(&mut pass) {
        Stage::Active => launch::fill_gaps(&mut pass),
        Stage::BetweenAttempts => attempt::stop_all(&mut pass),
        Stage::Finishing => finish::wind_down(&mut pass),
        Stage::Finished => cleanup::release(&mut pass),
    }
    for pod in pass.seen.pods() {
        lost::force_if_overdue(pod, pass.job.failure.lost_node_timeout, pass.now, &mut pass.plan);
    }
    queue::tend(&mut pass);
    gang::disband(&mut pass);
    tensorboard::provide(&mut pass);
    finalizer::release_those_accounted_for(&mut pass);
    report::conclude(pass)
}
