//! `kubectl muster logs`.
//!
//! ```text
//! trainers ─▶ history ─▶ spool ─▶ merged by time ─┐
//!                │ a cursor for each pod          ├─▶ printer
//!                ▼                                │
//! feed ──────▶ follow ─▶ a tailer for each pod ───┘
//! ```

mod cursor;
mod feed;
mod follow;
mod history;
mod lines;
mod previous;
mod printer;
mod reader;
mod spool;
mod story;
mod tailer;
pub mod trainers;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::Args;
use futures::{StreamExt, stream};
use kube::api::DynamicObject;

use self::{
    printer::Printer,
    story::Voice,
    trainers::{Selection, Subject},
};
use crate::{
    connection::{Connection, explain},
    targets::Targets,
    terminal,
};

/// Each takes a socket, and macOS allows a process 256.
const MAX_LOG_REQUESTS: u16 = 200;

/// Print the logs of a job's replicas, merged in order of time
///
/// Where a pod is gone or its log is refused, the last lines in the job's status stand in for it.
/// The exit code is 1 if a log that exists could not be read. It says nothing of the job's result.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    targets: Targets,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args, Clone)]
struct Reading {
    /// Carry on, across restarts, until the job has finished
    #[arg(short, long)]
    follow: bool,
    /// Show the last attempt that failed, or what is kept of it
    #[arg(short, long, conflicts_with = "follow")]
    previous: bool,
    /// Begin with the last N lines of each replica; -1 is all
    #[arg(long, value_name = "N", default_value_t = -1, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i64).range(-1..))]
    tail: i64,
    /// Print the time of each line
    #[arg(long)]
    timestamps: bool,
    /// How many replicas -f follows live. The rest are read in turns, so their lines come late
    #[arg(long, value_name = "N", default_value_t = MAX_LOG_REQUESTS)]
    max_log_requests: u16,
}

pub async fn run(options: &Options, connection: &Connection) -> Result<ExitCode> {
    let jobs = options.targets.all(connection).await?;
    let is_of_several = jobs.len() > 1 || options.targets.is_by_label();
    let mut reading = options.reading.clone();
    reading.max_log_requests /= u16::try_from(jobs.len()).unwrap_or(u16::MAX).max(1);
    let at_once = if reading.follow { jobs.len() } else { 1 };
    let print = async |job: DynamicObject| {
        let subject = Subject::of(job, &options.selection)?;
        let name = is_of_several.then_some(&*subject.job.name);
        let printer = Printer::new(name, &subject.replicas, reading.timestamps);
        print(&reading, &subject, &printer, Voice::Own, connection).await
    };
    let (mut outcomes, mut is_whole) =
        (stream::iter(jobs).map(print).buffer_unordered(at_once), true);
    while let Some(outcome) = outcomes.next().await {
        is_whole &= match outcome {
            // A closed pipe ends them all, and one job's trouble doesn't.
            Err(cause) if is_of_several && !cause.is::<io::Error>() => {
                terminal::error(explain(cause));
                false
            }
            outcome => outcome?,
        };
    }
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// For `run --logs`.
pub async fn follow_beside_narrator(job: &DynamicObject, connection: &Connection) -> Result<()> {
    let (tail, max_log_requests) = (-1, MAX_LOG_REQUESTS);
    let reading =
        Reading { follow: true, previous: false, tail, timestamps: false, max_log_requests };
    let subject = Subject::of(job.clone(), &Selection::default())?;
    let printer = Printer::new(None, &subject.replicas, false);
    print(&reading, &subject, &printer, Voice::Narrators, connection).await.map(drop)
}

/// Returns whether every log that exists was read.
async fn print(
    reading: &Reading,
    subject: &Subject,
    printer: &Printer,
    voice: Voice,
    connection: &Connection,
) -> Result<bool> {
    let history = history::print(reading, connection, subject, printer).await?;
    match history.cursors {
        Some(cursors) if reading.follow => {
            follow::to_the_end(reading, connection, subject, printer, voice, cursors).await
        }
        _ => Ok(history.is_whole),
    }
}

/// Why a log could not be read.
#[derive(Debug)]
enum Trouble {
    /// The pod, or its container, has been removed.
    Gone,
    Refused(String),
    /// Another try may do better.
    Broken(String),
}

impl From<kube::Error> for Trouble {
    fn from(error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => match status.code {
                400 | 404 => Self::Gone,
                401 | 403 => Self::Refused(status.message),
                _ => Self::Broken(status.message),
            },
            other => Self::Broken(explain(other)),
        }
    }
}
