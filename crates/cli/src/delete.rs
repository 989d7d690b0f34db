//! `kubectl muster delete`.

use std::{pin::pin, process::ExitCode, time::Duration};

use anyhow::Result;
use clap::{ArgAction, Args};
use kube::{
    ResourceExt,
    api::{DeleteParams, DynamicObject},
};
use tokio::time::timeout;

use crate::{
    connection::Connection, edit, outcome::Outcome, targets::Targets, terminal, updates::Updates,
    view::reference, wait,
};

/// A shorter wait is not worth a word.
const QUIET: Duration = Duration::from_secs(5);

/// Delete jobs, and wait until their GPUs are free
///
/// Their pods, logs and code go with them. The exit code is 124 if the time ran out.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    targets: Targets,
    /// With false, return without waiting for the pods to go
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    wait: bool,
    /// How long to wait, as in 90s or 1h30m [default: for ever]
    #[arg(long, value_name = "DURATION", value_parser = wait::duration)]
    timeout: Option<Duration>,
    /// Don't count a job that doesn't exist as an error
    #[arg(long)]
    ignore_not_found: bool,
}

pub async fn run(options: &Options, connection: &Connection) -> Result<ExitCode> {
    let mut going = Vec::new();
    let delete = async |job: DynamicObject| {
        // An owner would make the job again.
        let owner = edit::kubeflow_owner(&job, connection).await?;
        let (api, object) =
            owner.map_or_else(|| (connection.jobs(), job.clone()), |(_, api, it)| (api, it));
        edit::delete(&api, &object, DeleteParams::foreground()).await?;
        going.push(job);
        Ok(format!("{} deleted", reference(&object)))
    };
    let code = options.targets.change_each(options.ignore_not_found, connection, delete).await?;
    let limit = options.timeout.filter(|it| !it.is_zero()).unwrap_or(Duration::MAX);
    let start = tokio::time::Instant::now();
    for job in going.iter().filter(|_| options.wait) {
        let Ok(gone) =
            timeout(limit.saturating_sub(start.elapsed()), until_gone(job, connection)).await
        else {
            let (name, namespace) = (job.name_any(), &connection.namespace);
            terminal::error(format_args!(
                "timed out. {name} still has pods: see kubectl muster status -n {namespace} {name}"
            ));
            return Ok(Outcome::TimedOut.into());
        };
        gone?;
    }
    Ok(code)
}

/// A job that is deleted in the foreground outlasts its pods.
pub async fn until_gone(job: &DynamicObject, connection: &Connection) -> Result<()> {
    let mut gone = pin!(Updates::until(job, connection, |_| false));
    if let Ok(gone) = timeout(QUIET, &mut gone).await {
        return gone.map(drop);
    }
    terminal::note(format_args!("waiting for the pods of {} to end", job.name_any()));
    gone.await.map(drop)
}
