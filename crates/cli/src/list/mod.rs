//! `kubectl muster list`.

mod order;

use std::{collections::BTreeSet, process::ExitCode};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use console::Term;
use jiff::Timestamp;
use kube::{Api, ResourceExt, api::DynamicObject};

use self::order::Key;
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
    /// Add a column for each of the jobs' last metrics
    #[arg(short, long)]
    metrics: bool,
    /// Add a column for each of these labels
    #[arg(short = 'L', long, value_name = "KEYS", value_delimiter = ',')]
    label_columns: Vec<String>,
    /// Sort by a metric, as in loss, or by a field, as in .status.progress.step. The lowest is first
    #[arg(long, value_name = "KEY")]
    sort_by: Option<Key>,
    /// Put the highest first
    #[arg(long, requires = "sort_by")]
    reverse: bool,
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
    if let Some(key) = &options.sort_by {
        if !jobs.is_empty() && !jobs.iter().any(|job| key.is_in(job)) {
            terminal::note(format_args!("no job has {key} yet: see kubectl muster list --metrics"));
        }
        key.sort(&mut jobs, options.reverse);
    }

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
        let views = Vec::from_iter(jobs.iter().map(JobView::of));
        let metrics = self.metric_columns(&views);
        let names = metrics.iter().copied().chain(self.label_columns.iter().map(String::as_str));
        let extra = names.map(|name| Cell::plain(name.to_uppercase())).collect();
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
        let header = (!self.no_headers).then(|| self.columns(header.map(Cell::plain), extra));
        let rows = jobs.iter().zip(&views).map(|(job, view)| {
            let own = view.status.progress.as_ref().map(|it| &it.metrics);
            let values = metrics.iter().map(|&name| own?.get(name));
            let labels = self.label_columns.iter().map(|key| job.labels().get(key));
            let extra = values.chain(labels).map(|it| Cell::plain(it.map_or("", String::as_str)));
            self.columns(row(view, now), extra.collect())
        });
        let rows = Vec::from_iter(header.into_iter().chain(rows));
        table::lay_out(&rows, None, canvas).into_iter().map(|line| line + "\n").collect()
    }

    fn metric_columns<'a>(&'a self, jobs: &'a [JobView]) -> BTreeSet<&'a str> {
        let progress = jobs.iter().filter_map(|it| it.status.progress.as_ref());
        let all = progress.flat_map(|it| it.metrics.keys()).filter(|_| self.metrics);
        all.map(String::as_str).chain(self.sort_by.as_ref().and_then(Key::metric)).collect()
    }

    /// The message comes last, since it has spaces.
    fn columns(&self, [usual @ .., goodput, message]: [Cell; 9], extra: Vec<Cell>) -> Vec<Cell> {
        let wide = |cell| Some(cell).filter(|_| self.output == Some(Output::Wide));
        let usual = usual.into_iter().skip(usize::from(!self.all_namespaces));
        usual.chain(wide(goodput)).chain(extra).chain(wide(message)).collect()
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
