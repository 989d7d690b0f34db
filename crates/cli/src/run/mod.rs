//! `kubectl muster run`.
//!
//! ```text
//! flags ─┬─▶ Submission ─▶ the API server ─▶ updates ─▶ narrator ─▶ bar
//! file ──┘
//! ```

mod bar;
mod file;
mod flags;
mod narrator;
mod submit;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Args, ValueEnum};
use kube::{ResourceExt, api::DynamicObject};

use self::{bar::Bar, submit::Submission};
use crate::{
    connection::{self, Connection},
    outcome::Outcome,
    terminal,
    view::{self, Format, reference},
    wait,
};

/// Start a job, and follow it to its end
///
/// The exit code is 0 if it succeeded, 3 if it failed and 4 if it was deleted first. 1 means that
/// it couldn't be created or followed. Ctrl-C gives 130, and leaves the job running.
#[derive(Args)]
#[command(override_usage = "kubectl muster run [OPTIONS] -f FILE\n       \
                            kubectl muster run [OPTIONS] [NAME] --image IMAGE [-- COMMAND...]")]
pub struct Options {
    /// A file with one TrainingJob, or - for standard input. Its other objects are applied first
    #[arg(short, long = "filename", value_name = "FILE", conflicts_with = "Flags")]
    file: Option<PathBuf>,
    /// Return as soon as the job is created
    #[arg(short, long)]
    detach: bool,
    /// Create nothing. client prints the job, and needs no cluster; server has the cluster check it
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "client")]
    dry_run: Option<DryRun>,
    /// Print what is created in this format
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Output>,
    #[command(flatten)]
    flags: flags::Flags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum DryRun {
    Client,
    Server,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Json,
    Yaml,
    Name,
}

pub async fn run(options: &Options, cluster: &connection::Flags) -> Result<ExitCode> {
    let mut submission = match &options.file {
        Some(path) => file::read(path)?,
        None => Submission { companions: Vec::new(), job: options.flags.job()? },
    };
    let namespace = submission.settle_namespace(cluster.namespace.as_deref())?;
    if options.dry_run == Some(DryRun::Client) {
        terminal::print(&describe(&submission, options.output.unwrap_or(Output::Yaml)))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut connection = cluster.connect().await?;
    connection.namespace = namespace.unwrap_or(connection.namespace);
    let is_dry = options.dry_run.is_some();
    let made = submission.submit(&connection, is_dry).await?;
    let receipt = match options.output {
        Some(output) => describe(&made, output),
        None => receipt(&made, is_dry),
    };
    if is_dry || options.detach {
        terminal::print(&receipt)?;
        return Ok(ExitCode::SUCCESS);
    }
    follow(&made.job, &receipt, &connection).await.map(ExitCode::from)
}

async fn follow(job: &DynamicObject, receipt: &str, connection: &Connection) -> Result<Outcome> {
    let following = async {
        // The exit code is the job's, whether or not anybody reads this.
        let _ = terminal::print(receipt);
        let mut bar = Bar::new();
        wait::until_over(job, connection, |event| bar.on_event(event)).await
    };
    let outcome = tokio::select! {
        // First, so that Ctrl-C is caught by the time that the job is known to exist.
        biased;
        Ok(()) = tokio::signal::ctrl_c() => Ok(Outcome::Interrupted),
        outcome = following => outcome,
    };
    let target = format!("-n {} {}", connection.namespace, job.name_any());
    match outcome {
        Ok(Outcome::Interrupted) | Err(_) => {
            terminal::note(format_args!("{} is left running", job.name_any()));
            terminal::hint(format_args!("to follow it: kubectl muster status -w {target}"));
            terminal::hint(format_args!("to end it: kubectl delete tj {target}"));
        }
        Ok(Outcome::Deleted) => terminal::error(wait::deleted(&job.name_any())),
        Ok(_) => {}
    }
    outcome
}

fn receipt(made: &Submission, is_dry: bool) -> String {
    let remark = if is_dry { " (server dry run)" } else { "" };
    let line = |object, verb| format!("{} {verb}{remark}\n", reference(object));
    let companions = made.companions.iter().map(|it| line(it, "applied"));
    companions.chain([line(&made.job, "created")]).collect()
}

fn describe(submission: &Submission, output: Output) -> String {
    let objects = submission.objects().cloned().map(view::without_managed_fields);
    match output {
        Output::Name => submission.objects().map(|it| reference(it) + "\n").collect(),
        Output::Yaml => Format::Yaml.write_all(objects.collect()),
        Output::Json => Format::Json.write_all(objects.collect()),
    }
}
