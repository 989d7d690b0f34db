//! `kubectl muster list`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use console::Term;
use jiff::Timestamp;
use kube::{Api, api::DynamicObject};

use crate::{
    connection::{self, Connection},
    terminal,
    view::{
        self, Canvas, Format, JobView, reference,
        table::{self, Cell},
        words,
    },
};

/// List jobs
#[derive(Args)]
pub struct Options {
    /// List the jobs of every namespace
    #[arg(short = 'A', long)]
    all_namespaces: bool,
    /// List only the jobs with these labels, as in team=vision,tier!=test
    #[arg(short = 'l', long, value_name = "LABELS")]
    selector: Option<String>,
    /// The format to print. wide adds each job's goodput and message
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Output>,
    /// Leave out the names of the columns
    #[arg(long)]
    no_headers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Output {
    Json,
    Yaml,
    Wide,
    Name,
}

pub async fn run(options: &Options, connection: &Connection) -> Result<ExitCode> {
    let (api, place) = match options.all_namespaces {
        true => (
            Api::all_with(connection.client.clone(), &connection::job_kind()),
            "any namespace".to_owned(),
        ),
        false => (connection.jobs(), format!("namespace {}", connection.namespace)),
    };
    let mut jobs = Vec::new();
    let listed = connection::list(&api, options.selector.as_deref(), |job| jobs.push(job)).await;
    listed.map_err(connection::unless_not_installed).context("can't list jobs")?;

    let list =
        |jobs: Vec<_>| view::list(jobs.into_iter().map(view::without_managed_fields).collect());
    terminal::print(&match options.output {
        Some(Output::Json) => Format::Json.write(list(jobs)),
        Some(Output::Yaml) => Format::Yaml.write(list(jobs)),
        Some(Output::Name) => jobs.iter().map(|job| reference(job) + "\n").collect(),
        _ if jobs.is_empty() => {
            terminal::note(format_args!("no TrainingJobs found in {place}"));
            String::new()
        }
        _ => options.table(&jobs, Timestamp::now(), terminal::canvas(&Term::stdout())),
    })?;
    Ok(ExitCode::SUCCESS)
}

impl Options {
    fn table(&self, jobs: &[DynamicObject], now: Timestamp, canvas: Canvas) -> String {
        let header = [
            "NAMESPACE",
            "NAME",
            "PHASE",
            "READY",
            "STEP",
            "RESTARTS",
            "AGE",
            "GOODPUT",
            "MESSAGE",
        ];
        let first = usize::from(!self.all_namespaces);
        let end = header.len() - 2 * usize::from(self.output != Some(Output::Wide));
        let header = (!self.no_headers).then(|| header.map(Cell::plain));
        let rows = header.into_iter().chain(jobs.iter().map(|job| row(&JobView::of(job), now)));
        let rows: Vec<_> =
            rows.map(|row| row.into_iter().take(end).skip(first).collect()).collect();
        table::lay_out(&rows, None, canvas).into_iter().map(|line| line + "\n").collect()
    }
}

fn row(job: &JobView, now: Timestamp) -> [Cell; 9] {
    let diagnosis = job.diagnosis();
    let step = job.status.progress.as_ref().map(|progress| match progress.total {
        Some(total) => format!("{}/{total}", progress.step),
        None => progress.step.to_string(),
    });
    [
        Cell::plain(&job.namespace),
        Cell::plain(&job.name),
        Cell::new(diagnosis.state, diagnosis.tone),
        Cell::plain(&job.status.ready),
        Cell::plain(step.unwrap_or_default()),
        Cell::plain(job.status.restarts.total.to_string()),
        Cell::plain(job.created.map(|created| words::between(created, now)).unwrap_or_default()),
        Cell::plain(job.status.goodput.map(|it| format!("{}%", it.percent)).unwrap_or_default()),
        Cell::plain(diagnosis.message),
    ]
}
