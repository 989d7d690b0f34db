//! `status.goodput`. One agent's ledger covers the time from a run's first step to its end, and the
//! rest of the time for which pods were held goes to starting, recovering or ending.
//!
//! It is brought up to date in every reconcile, and stored only along with some other change.

use muster_api::{CountedRun, Goodput, Replica, Status, Usage};
use muster_protocol::Ledger;

use super::progress::storable;
use crate::{observed::PodView, snapshot::Snapshot};

/// A worker speaks for the job when it has stepped for this long, and the chief has not.
const CHIEFS_TURN_SECONDS: u32 = 30;

pub(super) fn record(job: &Snapshot, status: &mut Status) {
    let Some(mut usage) = usage(job).filter(|_| job.spec.agent) else { return };
    let mut goodput = job.status.goodput;
    if let Some(reading) = reading(job, usage.run.as_ref()) {
        let (goodput, is_first) = (goodput.get_or_insert_default(), job.status.goodput.is_none());
        let (mut run, is_new) = match usage.run.take() {
            Some(run) if reading.is_of(&run) => (run, false),
            before => (begin(job, &reading, before, goodput), true),
        };
        add(&reading.ledger, &mut run, goodput);
        if is_new {
            let until_read = usage.seconds.saturating_sub(reading.age_seconds);
            match is_first {
                true => balance(goodput, until_read, |it| &mut it.starting_seconds),
                false => balance(goodput, until_read, |it| &mut it.recovering_seconds),
            }
        }
        usage.run = Some(run);
    }
    if let Some(goodput) = &mut goodput {
        let is_running = usage.run.as_ref().is_some_and(|it| it.attempt == job.status.attempt);
        if job.status.finishing_time.is_some() || job.status.phase.is_final() {
            balance(goodput, usage.seconds, |it| &mut it.other_seconds);
        } else if !(is_running && job.attempt().is_under_way()) {
            balance(goodput, usage.seconds, |it| &mut it.recovering_seconds);
        }
        let (training, all) = (u64::from(goodput.training_seconds), goodput.seconds().max(1));
        goodput.percent = ((training * 100 + all / 2) / all) as u32;
        goodput.gpu_seconds = usage.gpu_seconds;
    } else if job.attempt().has_stepped() && job.status.stopping.is_some() {
        // An older agent keeps no ledger, and its training must not pass for the next one's start.
        (usage.seconds, usage.gpu_seconds) = (0, 0);
    }
    (status.usage, status.goodput) = (Some(usage), goodput);
}

/// What pods have held, up to now. Times are whole seconds, so that sums of them don't drift.
fn usage(job: &Snapshot) -> Option<Usage> {
    let mut usage = job.status.usage.clone();
    let (since, now) = (usage.as_ref().map(|it| it.time.as_second()), job.now.as_second());
    let mut whole: Option<(i64, i64)> = None;
    for (pod, from, until) in job.observed.tenancies() {
        let from = from.as_second().max(since.unwrap_or(i64::MIN));
        let until = until.map_or(now, |it| it.as_second().min(now));
        if until >= from {
            let gpus = i64::from(pod.gpus.whole) + i64::from(pod.gpus.slices);
            let total = &mut usage.get_or_insert_default().gpu_seconds;
            *total = total.saturating_add(gpus.saturating_mul(until - from)).min(1 << 53);
            whole = Some(
                whole.map_or((from, until), |(first, last)| (first.min(from), last.max(until))),
            );
        }
    }
    let mut usage = usage?;
    if let Some((from, until)) = whole {
        usage.seconds = bounded(i64::from(usage.seconds) + until - from);
        usage.time = job.now;
    }
    Some(usage)
}

struct Reading<'a> {
    pod: &'a PodView,
    ledger: Ledger,
    age_seconds: u32,
}

impl Reading<'_> {
    fn is_of(&self, run: &CountedRun) -> bool {
        (self.pod.attempt, &self.pod.uid) == (run.attempt, &run.pod_uid)
    }
}

/// One replica speaks throughout an attempt, or time would be counted twice.
fn reading<'a>(job: &Snapshot<'a>, run: Option<&CountedRun>) -> Option<Reading<'a>> {
    let of = |replica| {
        let pod = job.last_pod(replica)?;
        let (ledger, time) = match pod.report.as_ref().and_then(|it| it.ledger) {
            Some(last) => (last, pod.exited.unwrap_or(job.now)),
            None => job.heartbeat(pod).and_then(|it| Some((it.heartbeat.ledger?, it.time)))?,
        };
        Some(Reading { pod, ledger, age_seconds: bounded(job.now.duration_since(time).as_secs()) })
    };
    if let Some(run) = run.filter(|it| it.attempt == job.status.attempt) {
        // An answer from before the operator's restart may be later than any that it has now.
        let reached = |it: &Ledger| (storable(it.repeated_steps), storable(it.steps));
        let is_behind =
            |it: &Reading| it.is_of(run) && reached(&it.ledger) < (run.repeated_steps, run.steps);
        return of(Replica::parse(&run.replica)?).filter(|it| !is_behind(it));
    }
    let chief = job.last_pod(job.spec.chief)?;
    of(chief.replica).or_else(|| {
        let is_stepless = job.heartbeat(chief).is_some_and(|it| it.heartbeat.progress.is_none());
        let mut workers = job.spec.replicas().filter(|it| it.role.trains() && is_stepless);
        workers.find_map(of).filter(|it| it.ledger.seconds() >= CHIEFS_TURN_SECONDS)
    })
}

/// A new run shows how many of the earlier steps it has kept.
fn begin(
    job: &Snapshot,
    reading: &Reading,
    before: Option<CountedRun>,
    goodput: &mut Goodput,
) -> CountedRun {
    let mut run = CountedRun {
        attempt: reading.pod.attempt,
        replica: reading.pod.replica.to_string(),
        pod_uid: reading.pod.uid.clone(),
        ..CountedRun::default()
    };
    let Some(before) = before else { return run };
    let made = before.earlier_steps.saturating_add(before.steps);
    let has_restored = reading.ledger.has_restored
        || (job.observed.pods().filter_map(|pod| job.heartbeat(pod)?.heartbeat.ledger))
            .any(|it| it.has_restored);
    let (lost, is_from_nothing) = match before.first_step.zip(reading.ledger.first_step) {
        // A worker that has restarted alone goes on with the others' model.
        _ if before.attempt == run.attempt => (0, false),
        Some((then, now)) => {
            let (last, now) = (then.saturating_add(before.steps), storable(now));
            let repeats_an_epoch =
                job.status.last_save.iter().any(|it| it.repeated_batches.is_some());
            let saved = last.saturating_sub(before.unsaved_steps);
            (last.saturating_sub(now), now.saturating_mul(10) < saved && !repeats_an_epoch)
        }
        None if before.has_saved && !has_restored => (made, true),
        None => (before.unsaved_steps, false),
    };
    let lost = lost.clamp(0, made.max(0));
    let seconds =
        (f64::from(goodput.training_seconds) * lost as f64 / made.max(1) as f64).round() as u32;
    goodput.training_seconds = goodput.training_seconds.saturating_sub(seconds);
    goodput.repeated_seconds = bounded(i64::from(goodput.repeated_seconds) + i64::from(seconds));
    goodput.repeated_steps = goodput.repeated_steps.saturating_add(lost).min(1 << 53);
    run.earlier_steps = (made - lost).min(1 << 53);
    run.has_saved = before.has_saved;
    run.not_resumed = before.has_saved && is_from_nothing;
    run
}

fn add(ledger: &Ledger, run: &mut CountedRun, goodput: &mut Goodput) {
    let parts = [
        (&mut goodput.training_seconds, ledger.training),
        (&mut goodput.saving_seconds, ledger.saving),
        (&mut goodput.stalled_seconds, ledger.stalled),
        (&mut goodput.other_seconds, ledger.other),
        (&mut goodput.recovering_seconds, ledger.recovering),
        (&mut goodput.repeated_seconds, ledger.repeated),
    ];
    run.seconds.resize(parts.len(), 0);
    for ((total, now), counted) in parts.into_iter().zip(&mut run.seconds) {
        let now = bounded(now.into());
        *total = bounded(i64::from(*total) + i64::from(now) - i64::from(*counted));
        *counted = now;
    }
    let repeated = storable(ledger.repeated_steps);
    let more = repeated.saturating_sub(std::mem::replace(&mut run.repeated_steps, repeated));
    goodput.repeated_steps = goodput.repeated_steps.saturating_add(more).clamp(0, 1 << 53);
    run.steps = storable(ledger.steps);
    run.first_step = ledger.first_step.map(storable);
    run.unsaved_steps = storable(ledger.unsaved_steps);
    run.has_saved |= ledger.has_saved;
}

/// Makes the parts add up to `seconds`, by changing one of them.
fn balance(goodput: &mut Goodput, seconds: u32, part: fn(&mut Goodput) -> &mut u32) {
    let missing = i64::from(seconds) - goodput.seconds().cast_signed();
    let part = part(goodput);
    *part = bounded(i64::from(*part) + missing);
}

/// The schema has only signed 32-bit numbers.
fn bounded(seconds: i64) -> u32 {
    seconds.clamp(0, i32::MAX.into()) as u32
}
