//! `kubectl muster`. Each subcommand is a module with its `Options` and a `run`.

#![forbid(unsafe_code)]

mod code;
mod completion;
mod connection;
mod convert;
mod delete;
mod edit;
mod list;
mod logs;
mod manifest;
mod outcome;
mod render;
mod restart;
mod run;
mod stacks;
mod status;
mod submit;
mod suspend;
mod targets;
mod terminal;
mod updates;
mod validate;
mod view;
mod wait;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{suspend::Wish, targets::Targets};

const NAME: &str = "kubectl-muster";

/// Works with Muster's TrainingJobs.
#[derive(Parser)]
#[command(name = NAME, bin_name = "kubectl muster", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    cluster: connection::Flags,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Options),
    List(list::Options),
    Status(status::Options),
    Logs(logs::Options),
    Stacks(stacks::Options),
    Wait(wait::Options),
    /// Have jobs save and stop, and free their GPUs
    Suspend(Targets),
    /// Start suspended jobs again
    Resume(Targets),
    /// Have jobs save and go on in new pods. For a finished job, make a new one like it
    Restart(Targets),
    Delete(delete::Options),
    Render(render::Options),
    Validate(validate::Options),
    Convert(convert::Options),
    Completion(completion::Options),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let outcome = match completion::request() {
        Some(words) => completion::answer(Arguments::command(), &words).await,
        None => run(Arguments::parse()).await,
    };
    outcome.unwrap_or_else(|cause| {
        if cause.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) {
            // The reader has seen enough.
            return ExitCode::SUCCESS;
        }
        terminal::error(connection::explain(cause));
        ExitCode::FAILURE
    })
}

async fn run(Arguments { command, cluster }: Arguments) -> Result<ExitCode> {
    match command {
        Command::Run(options) => run::run(&options, &cluster).await,
        Command::List(options) => list::run(&options, &cluster.connect().await?).await,
        Command::Status(options) => status::run(&options, &cluster.connect().await?).await,
        Command::Logs(options) => logs::run(&options, &cluster.connect().await?).await,
        Command::Stacks(options) => stacks::run(&options, &cluster.connect().await?).await,
        Command::Wait(options) => wait::run(&options, &cluster.connect().await?).await,
        Command::Suspend(jobs) => {
            suspend::run(&jobs, Wish::Suspend, &cluster.connect().await?).await
        }
        Command::Resume(jobs) => suspend::run(&jobs, Wish::Resume, &cluster.connect().await?).await,
        Command::Restart(jobs) => restart::run(&jobs, &cluster.connect().await?).await,
        Command::Delete(options) => delete::run(&options, &cluster.connect().await?).await,
        Command::Render(options) => Ok(render::run(&options, cluster.namespace.as_deref())),
        Command::Validate(options) => Ok(validate::run(&options, cluster.namespace.as_deref())),
        Command::Convert(options) => Ok(convert::run(&options)),
        Command::Completion(options) => completion::run(&options, Arguments::command()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_line_in_the_manual_is_understood() {
        let manual = [
            include_str!("../../../README.md"),
            include_str!("../../../docs/reference/plugin.md"),
            include_str!("../../../docs/tasks/code.md"),
            include_str!("../../../docs/tasks/hangs.md"),
            include_str!("../../../docs/tasks/kubeflow.md"),
        ];
        let lines = manual.iter().flat_map(|page| page.lines()).filter(|line| !line.contains('`'));
        let commands =
            Vec::from_iter(lines.filter_map(|line| line.split("kubectl muster ").nth(1)));
        assert!(commands.len() > 10, "{commands:?}");
        for command in commands {
            let words =
                command.split_whitespace().take_while(|it| !["|", ">", "#", "&&"].contains(it));
            let refusal = Arguments::try_parse_from([NAME].into_iter().chain(words)).err();
            assert!(refusal.is_none(), "{command}: {refusal:?}");
        }
    }
}
