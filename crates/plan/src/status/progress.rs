//! `status.progress`, written at a bounded rate however large the job.

use jiff::SignedDuration;
use muster_api::{Progress, Status};
use muster_protocol::Progress as Reported;

use crate::{
    observed::{PodView, Termination, trim_progress},
    snapshot::Snapshot,
};

const INTERVAL: SignedDuration = SignedDuration::from_secs(10);

pub(super) fn record(job: &Snapshot, status: &mut Status) {
    let before = job.status.progress.clone().unwrap_or_default();
    let (attempt, now) = (job.status.attempt, job.now);
    let is_this_attempts = before.attempt == attempt;
    let next = match (last_words(job), leader(job)) {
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
        status.progress = Some(Progress { time: now, attempt, ..next });
    } else if now.duration_since(before.time) >= 6 * INTERVAL || next.rate.is_none() {
        // A rate of which nothing has come for a minute is no longer true.
        status.progress = Some(Progress { rate: None, seconds_left: None, ..before });
    }
}

/// Status has only signed numbers, and JSON readers keep 53 bits of those.
pub(super) fn storable(step: u64) -> i64 {
    step.min(1 << 53).cast_signed()
}

/// The step and the rest from an exit report: the chief's, or that of a replica whose fault ends
/// the attempt, since the verdict doesn't wait for the chief.
fn last_words<'a>(job: &Snapshot<'a>) -> Option<(i64, Option<&'a Reported>)> {
    let spec = job.spec;
    let ends_the_attempt = |pod: &PodView| {
        matches!(pod.termination, Some(Termination::Fault(_))) && !spec.restarts_alone(pod.replica)
    };
    let trainers =
        spec.replicas().filter(|&it| it.role.trains() && !job.attempt().is_replacing(it));
    let pods = trainers.filter_map(|replica| job.last_pod(replica));
    pods.filter(|pod| pod.replica == spec.chief || ends_the_attempt(pod)).find_map(|pod| {
        let report = pod.report.as_ref()?;
        Some((storable(report.step?), report.progress.as_ref()))
    })
}

/// The chief speaks for the job. If it makes no steps itself, the first worker that does.
fn leader<'a>(job: &Snapshot<'a>) -> Option<&'a Reported> {
    let mut trainers = job.spec.replicas().filter(|replica| replica.role.trains());
    trainers.find_map(|replica| job.heartbeat(job.pod(replica)?)?.heartbeat.progress.as_ref())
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
