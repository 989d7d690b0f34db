//! The jobs that a command is about: some by name, or all that have some labels.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, builder::NonEmptyStringValueParser};
use kube::{ResourceExt, api::DynamicObject};
use muster_api::labels;

use crate::{
    connection::{self, Connection},
    terminal,
};

#[derive(Args)]
pub struct Targets {
    /// The jobs' names
    #[arg(value_name = "JOB", required_unless_present = "selector")]
    names: Vec<String>,
    /// Every job with these labels, as in sweep=lr,tier!=test
    // An empty one, as an unset variable gives, would choose every job.
    #[arg(short = 'l', long, value_name = "LABELS", conflicts_with = "names")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    selector: Option<String>,
}

impl Targets {
    pub fn is_by_label(&self) -> bool {
        self.selector.is_some()
    }

    /// For a command that needs every one of them, and one at least.
    pub async fn all(&self, connection: &Connection) -> Result<Vec<DynamicObject>> {
        let jobs: Vec<_> =
            self.fetch(false, connection).await?.into_iter().collect::<Result<_>>()?;
        ensure!(!jobs.is_empty(), self.no_match(connection));
        Ok(jobs)
    }

    /// As with kubectl, a job that can't be found or changed doesn't hold up the others. `change`
    /// returns what it has done.
    pub async fn change_each(
        &self,
        may_be_absent: bool,
        connection: &Connection,
        mut change: impl AsyncFnMut(DynamicObject) -> Result<String>,
    ) -> Result<ExitCode> {
        let (jobs, mut code) = (self.fetch(may_be_absent, connection).await?, ExitCode::SUCCESS);
        if jobs.is_empty() && self.is_by_label() {
            terminal::note(self.no_match(connection));
        }
        for job in jobs {
            match async { change(job?).await }.await {
                // Nor does a reader that has gone.
                Ok(done) => drop(terminal::print(&(done + "\n"))),
                Err(cause) => {
                    terminal::error(connection::explain(cause));
                    code = ExitCode::FAILURE;
                }
            }
        }
        Ok(code)
    }

    async fn fetch(
        &self,
        may_be_absent: bool,
        connection: &Connection,
    ) -> Result<Vec<Result<DynamicObject>>> {
        let mut jobs = Vec::new();
        for name in &self.names {
            jobs.extend(match may_be_absent {
                true => connection.job_if_any(name).await.transpose(),
                false => Some(connection.job(name).await),
            });
        }
        if let Some(selector) = &self.selector {
            let is_whole = |job: &DynamicObject| !job.annotations().contains_key(labels::UPLOAD);
            let take = |job| jobs.extend(Some(job).filter(is_whole).map(Ok));
            let listed = connection::list(&connection.jobs(), Some(selector), take).await;
            listed.map_err(connection::unless_not_installed).context("can't list jobs")?;
        }
        Ok(jobs)
    }

    fn no_match(&self, Connection { namespace, .. }: &Connection) -> String {
        let selector = self.selector.as_deref().unwrap_or_default();
        format!(
            "no TrainingJob in namespace {namespace} matches {selector}: see kubectl get tj --show-labels"
        )
    }
}
