//! `kubectl muster status`.
//!
//! ```text
//! job ────────┐
//! pods ───────┼─▶ Report: a row for each replica ─▶ screen, JSON or YAML
//! heartbeats ─┘
//! ```
//!
//! `observer` and `heartbeats` ask the cluster, and `live` redraws. The rest is pure.

mod attempts;
mod heartbeats;
mod live;
mod observer;
mod replica;
mod report;
mod rows;
mod screen;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use console::Term;
use jiff::Timestamp;

use self::{observer::Observer, report::Report};
use crate::{
    connection::Connection,
    terminal,
    view::{Canvas, Format, JobView},
};

/// Show what a job is doing, and what is wrong with it
///
/// Where the replicas don't all fit on the screen, the troubled ones are shown and the rest summed
/// up. HEARTBEAT is how long a program has given no sign of life.
#[derive(Args)]
pub struct Options {
    /// The job's name
    job: String,
    /// Keep it up to date until the job is over
    #[arg(short, long)]
    watch: bool,
    /// Show every replica, however many
    #[arg(long, conflicts_with = "watch")]
    all: bool,
    /// The format to print, with every replica
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Format>,
}

pub async fn run(options: &Options, connection: &Connection) -> Result<ExitCode> {
    let job = connection.job(&options.job).await?;
    let observer = Observer::new(connection).await;
    if options.watch {
        return live::watch(options, &job, connection, &observer).await;
    }
    let report = observer.report(JobView::of(&job)).await;
    terminal::print(&options.text(&report, terminal::canvas(&Term::stdout())))?;
    Ok(ExitCode::SUCCESS)
}

impl Options {
    fn text(&self, report: &Report, mut canvas: Canvas) -> String {
        if self.all {
            canvas.height = usize::MAX;
        }
        match self.output {
            Some(format) => format.write(report.to_value()),
            None => screen::draw(report, Timestamp::now(), canvas),
        }
    }
}
