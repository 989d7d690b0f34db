//! `kubectl muster wait`.

use std::{process::ExitCode, time::Duration};

use anyhow::Result;
use clap::Args;
use futures::{StreamExt, TryStreamExt, stream};
use jiff::SignedDuration;
use kube::api::DynamicObject;
use tokio::time::{Instant, timeout};

use crate::{
    connection::Connection,
    outcome::Outcome,
    targets::Targets,
    terminal,
    updates::{Update, Updates},
    view::{Canvas, JobView},
};

/// Each takes a socket, and macOS allows a process 256.
const MAX_WATCHES: usize = 200;

/// Wait until jobs have succeeded or failed
///
/// The exit code is 0 if all succeeded. Otherwise it is the highest of 3 for a job that failed, 4
/// for one that was deleted first and 124 if the time ran out. 1 means that a job couldn't be read.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    targets: Targets,
    /// How long to wait, as in 90s or 1h30m. 0 looks once [default: for ever]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    timeout: Option<Duration>,
}

pub async fn run(options: &Options, connection: &Connection) -> Result<ExitCode> {
    let start = Instant::now();
    let time_left = || options.timeout.unwrap_or(Duration::MAX).saturating_sub(start.elapsed());
    let jobs = options.targets.all(connection).await?;
    let outcomes = stream::iter(&jobs).map(|job| wait_for(job, time_left(), connection));
    let outcomes: Vec<_> = outcomes.buffer_unordered(MAX_WATCHES).try_collect().await?;
    Ok(outcomes.into_iter().max().unwrap_or(Outcome::Succeeded).into())
}

async fn wait_for(
    object: &DynamicObject,
    time_left: Duration,
    connection: &Connection,
) -> Result<Outcome> {
    let mut job = JobView::of(object);
    let waiting = until_over(object, connection, |event| match event {
        JobEvent::Job(latest) => job = latest.clone(),
        JobEvent::Note(note) => terminal::note(note),
    });
    let outcome = timeout(time_left, waiting).await.unwrap_or(Ok(Outcome::TimedOut))?;

    let diagnosis = job.diagnosis();
    let state = format!("{}: {}", diagnosis.title(), diagnosis.message);
    match outcome {
        Outcome::Deleted => terminal::error(deleted(&job.name)),
        Outcome::TimedOut => terminal::error(format_args!("timed out. {} is {state}", job.name)),
        // The exit code is the answer, whether or not anybody reads this.
        _ => drop(terminal::print(&(Canvas::PIPE.clip(&format!("{} {state}", job.name)) + "\n"))),
    }
    Ok(outcome)
}

pub enum JobEvent<'a> {
    Job(&'a JobView),
    Note(&'a str),
}

/// Tells of the job as it is, and of each change, until it has a verdict or is gone.
pub async fn until_over(
    object: &DynamicObject,
    connection: &Connection,
    mut on_event: impl FnMut(JobEvent),
) -> Result<Outcome> {
    let mut updates = Updates::after(object, connection);
    let mut update = Update::Changed(object.clone().into());
    loop {
        match update {
            Update::Changed(object) => {
                let job = JobView::of(&object);
                on_event(JobEvent::Job(&job));
                if let Some(verdict) = Outcome::verdict(&job) {
                    return Ok(verdict);
                }
            }
            Update::Deleted => return Ok(Outcome::Deleted),
            Update::Lost(cause) => on_event(JobEvent::Note(&format!(
                "out of touch with the cluster, and still trying: {cause}"
            ))),
            Update::Regained => on_event(JobEvent::Note("in touch again")),
        }
        update = updates.next().await?;
    }
}

pub fn deleted(job: &str) -> String {
    format!("{job} was deleted before it had a verdict")
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let with_units = || text.parse::<SignedDuration>().ok()?.try_into().ok();
    (text.parse().ok().map(Duration::from_secs).or_else(with_units))
        .ok_or("write a time such as 90s, 10m or 1h30m")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_is_written_as_for_kubectl_or_in_seconds() {
        for (text, seconds) in [("0", 0), ("90", 90), ("90s", 90), ("1h30m", 5400), ("1.5m", 90)] {
            assert_eq!(duration(text), Ok(Duration::from_secs(seconds)), "{text}");
        }
        assert!(["", "soon", "-1s"].iter().all(|text| duration(text).is_err()));
    }
}
