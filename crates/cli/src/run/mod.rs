//! `kubectl muster run`.
//!
//! ```text
//! flags ─┬─▶ Submission ─▶ the API server ─▶ updates ─▶ narrator ─▶ bar
//! file ──┘
//! ```

mod bar;
mod checkpoints;
mod file;
mod flags;
mod narrator;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use console::Term;
use kube::{ResourceExt, api::DynamicObject};

use self::bar::Bar;
use crate::{
    code::Code,
    connection::{self, Connection},
    logs,
    outcome::Outcome,
    submit::{Manner, Submission},
    terminal,
    view::{self, Format, reference},
    wait::{self, JobEvent},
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
    /// Send this folder to every replica, and run the command in it. Files that Git ignores stay here
    #[arg(long, value_name = "DIR")]
    working_dir: Option<PathBuf>,
    /// Stop and delete the job that has this name, once the new one has been checked
    #[arg(long)]
    replace: bool,
    /// Labels for the job, as in sweep=lr,lr=0.01
    #[arg(short, long, value_name = "LABELS", value_delimiter = ',', value_parser = label)]
    labels: Vec<(String, String)>,
    /// Print the replicas' logs as they come
    #[arg(long, conflicts_with = "detach")]
    logs: bool,
    /// Return as soon as the job is created
    #[arg(short, long)]
    detach: bool,
    /// Create nothing. client prints the job and lists its files, and needs no cluster; server has the cluster check it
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
    let mut submission = options.submission()?;
    let namespace = submission.settle_namespace(cluster.namespace.as_deref())?;
    checkpoints::warning(&submission.job).inspect(|it| terminal::note(it));
    let is_dry = options.dry_run.is_some();
    if let Some(listing) = submission.code.as_ref().filter(|_| is_dry).map(Code::listing) {
        match options.output {
            None | Some(Output::Yaml) => terminal::print(&listing)?,
            Some(_) => Term::stderr().write_str(&listing)?,
        }
    }
    if options.dry_run == Some(DryRun::Client) {
        terminal::print(&describe(&submission, options.output.unwrap_or(Output::Yaml)))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut connection = cluster.connect().await?;
    connection.namespace = namespace.unwrap_or(connection.namespace);
    let manner = Manner { is_dry, replaces: options.replace };
    let Some(made) = submission.submit(manner, &connection).await? else {
        terminal::note("interrupted before the job had started");
        return Ok(Outcome::Interrupted.into());
    };
    let receipt = match options.output {
        Some(output) => describe(&made, output),
        None => receipt(&made, is_dry),
    };
    if is_dry || options.detach {
        terminal::print(&receipt)?;
        return Ok(ExitCode::SUCCESS);
    }
    follow(&made.job, &receipt, options.logs, &connection).await.map(ExitCode::from)
}

impl Options {
    fn submission(&self) -> Result<Submission> {
        let mut submission = match &self.file {
            Some(path) => file::read(path)?,
            None => Submission::new(self.flags.job(self.working_dir.as_deref())?, Vec::new()),
        };
        ensure!(
            !self.replace || submission.job.metadata.name.is_some(),
            "--replace needs the job's name, as in: kubectl muster run NAME --replace"
        );
        for (key, value) in self.labels.iter().cloned() {
            submission.job.labels_mut().insert(key, value);
        }
        if let Some(folder) = &self.working_dir {
            submission.send_with(Code::pack(folder)?);
        }
        Ok(submission)
    }
}

fn label(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.into(), value.into())).ok_or("write KEY=VALUE")
}

async fn follow(
    job: &DynamicObject,
    receipt: &str,
    has_logs: bool,
    connection: &Connection,
) -> Result<Outcome> {
    let following = async {
        // The exit code is the job's, whether or not anybody reads this.
        let _ = terminal::print(receipt);
        if has_logs {
            return follow_with_logs(job, connection).await;
        }
        let mut bar = Bar::new(true);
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
            terminal::hint(format_args!("to end it: kubectl muster delete {target}"));
        }
        Ok(Outcome::Deleted) => terminal::error(wait::deleted(&job.name_any())),
        Ok(_) => {}
    }
    outcome
}

/// There is no bar, and the verdict comes after the last line.
async fn follow_with_logs(job: &DynamicObject, connection: &Connection) -> Result<Outcome> {
    let (mut bar, mut last) = (Bar::new(false), None);
    let verdict = wait::until_over(job, connection, |event| match event {
        JobEvent::Job(job) if job.is_finished() => last = Some(job.clone()),
        event => bar.on_event(event),
    });
    let lines = async {
        // They have no say in the exit code.
        if let Err(cause) = logs::follow_beside_narrator(job, connection).await {
            terminal::note(format_args!("no more logs: {}", connection::explain(cause)));
        }
    };
    let (outcome, ()) = tokio::join!(verdict, lines);
    last.inspect(|job| bar.on_event(JobEvent::Job(job)));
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
