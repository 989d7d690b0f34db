//! `status.progress`, written at a bounded rate however large the job.

use jiff::SignedDuration;
use muster_api::{Progress, StopCause};
use muster_protocol::Progress as Reported;

use crate::{
    PodView,
    observed::{Ending, trim_progress},
    pass::Pass,
};

const INTERVAL: SignedDuration = SignedDuration::from_secs(10);

pub(crate) fn record(pass: &mut Pass) {
    let before = pass.status.progress.clone().unwrap_or_default();
    let (attempt, now) = (pass.status.attempt, pass.now);
    let is_this_attempts = before.attempt == attempt;
    let next = match (last_words(pass), leader(pass)) {
        (Some((step, last)), _) => {
            let last = last.map(|it| from_agent(&trim_progress(it.clone()), before.clone()));
            Progress { step, rate: None, seconds_left: None, ..last.unwrap_or(before.clone()) }
        }
        (None, Some(live)) if !is_this_attempts || now.duration_since(before.time) >= INTERVAL => {
            from_agent(live, before.clone())
        }
        _ => return,
    };
    let has_moved =
        next.step != before.step || next.total != before.total || next.metrics != before.metrics;
    if !is_this_attempts || has_moved {
        pass.status.progress = Some(Progress { time: now, attempt, ..next });
    } else if now.duration_since(before.time) >= 6 * INTERVAL || next.rate.is_none() {
        // A rate of which nothing has come for a minute is no longer true.
        pass.status.progress = Some(Progress { rate: None, seconds_left: None, ..before });
    }
}

pub(crate) fn has_stepped(pass: &Pass) -> bool {
    pass.status.progress.as_ref().is_some_and(|it| it.attempt == pass.status.attempt)
}

/// Status has only signed numbers, and JSON readers keep 53 bits of those.
pub(crate) fn storable(step: u64) -> i64 {
    step.min(1 << 53).cast_signed()
}

/// The step and the rest from an exit report: the chief's, or that of a replica whose fault ends
/// the attempt, since the verdict doesn't wait for the chief.
fn last_words<'a>(pass: &Pass<'a>) -> Option<(i64, Option<&'a Reported>)> {
    let job = pass.job;
    let ends_the_attempt = |pod: &PodView| {
        matches!(pod.ending, Some(Ending::Fault(_))) && !job.restarts_alone(pod.replica)
    };
    let trainers = job.replicas().filter(|&it| it.role.trains() && !pass.is_replacing(it));
    let pods = trainers.filter_map(|replica| pass.last_pod(replica));
    pods.filter(|pod| pod.replica == job.chief || ends_the_attempt(pod)).find_map(|pod| {
        let report = pod.report.as_ref()?;
        Some((storable(report.step?), report.progress.as_ref()))
    })
}

/// The chief speaks for the job. If it makes no steps itself, the first worker that does.
fn leader<'a>(pass: &Pass<'a>) -> Option<&'a Reported> {
    let mut trainers = pass.job.replicas().filter(|replica| replica.role.trains());
    trainers.find_map(|replica| pass.heard(pass.pod(replica)?)?.heartbeat.progress.as_ref())
}

fn from_agent(progress: &Reported, before: Progress) -> Progress {
    // A script may report its metrics on rank 0 alone.
    let is_silent = progress.all_metrics().next().is_none();
    let kept = before.metrics.clone().into_iter().filter(|_| is_silent);
    let rate = progress.steps_per_second.filter(|rate| rate.is_normal() && *rate > 0.0);
    let steps_left = progress.total.map(|total| total.saturating_sub(progress.step) as f64);
    Progress {
        step: storable(progress.step),
        total: progress.total.map(storable),
        rate: rate.map(|rate| decimal(rate, 3)),
        seconds_left: steps_left
            .zip(rate)
            .map(|(steps, rate)| (steps / rate).min(1e9).ceil() as u32),
        metrics: (progress.all_metrics())
            .map(|(name, value)| (name.to_owned(), decimal(value, 6)))
            .chain(kept)
            .collect(),
        is_global: progress.is_global,
        ..before
    }
}

/// Rounded to so many significant digits, and in exponent form only where that is needed.
fn decimal(number: f64, digits: usize) -> String {
    let rounded: f64 = format!("{number:.*e}", digits - 1).parse().unwrap_or(number);
    format!("{rounded:?}").trim_end_matches(".0").to_owned()
}

/// Notes whether the attempt that is over got any further than those before it.
pub(crate) fn close_attempt(pass: &mut Pass) {
    let (stepped, cause) = (has_stepped(pass), pass.status.stopping.as_ref().map(|it| it.cause));
    let Some(progress) = &mut pass.status.progress else { return };
    // A count that starts from 0 in every attempt can show only that there were steps.
    let got_further =
        stepped && (!progress.is_global || Some(progress.step) > progress.furthest_step);
    if got_further {
        (progress.furthest_step, progress.fruitless_attempts) = (Some(progress.step), 0);
    } else if cause == Some(StopCause::Fault) || cause == Some(StopCause::Disruption) && stepped {
        progress.fruitless_attempts = progress.fruitless_attempts.saturating_add(1);
    }
}
