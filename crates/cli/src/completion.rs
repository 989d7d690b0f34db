//! Completion: a script for `kubectl-muster`, and answers for kubectl's own.
//!
//! kubectl completes `kubectl muster ...` by running `kubectl_complete-muster` with the words so
//! far. A link of that name to this program serves.

use std::{env, ffi::OsStr, path::Path, process::ExitCode, time::Duration};

use anyhow::Result;
use clap::{Arg, Args, Command, FromArgMatches};
use clap_complete::Shell;
use kube::ResourceExt;
use tokio::time::timeout;

use crate::{connection, terminal};

const TIMEOUT: Duration = Duration::from_secs(3);
/// The last line of an answer tells the shell whether to offer files as well.
const WITH_FILES: &str = ":0";
const WITHOUT_FILES: &str = ":4";

/// Print a script that completes kubectl-muster
///
/// To complete `kubectl muster`, with the names of jobs, set up kubectl's own completion, and put a
/// link to this program on the PATH under the name kubectl_complete-muster.
#[derive(Args)]
pub struct Options {
    shell: Shell,
}

pub fn run(options: &Options, mut program: Command) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut program, crate::NAME, &mut script);
    // For bash, clap_complete spells the name's hyphen in two ways, and so finds no subcommand.
    let script = String::from_utf8_lossy(&script);
    terminal::print(&script.replace("kubectl__subcmd__muster", "kubectl__muster"))?;
    Ok(ExitCode::SUCCESS)
}

/// The words to complete, if that is what this program was started for.
pub fn request() -> Option<Vec<String>> {
    let mut words = env::args_os();
    let is_link =
        Path::new(&words.next()?).file_stem() == Some(OsStr::new("kubectl_complete-muster"));
    is_link.then(|| words.map(|word| word.to_string_lossy().into_owned()).collect())
}

pub async fn answer(program: Command, words: &[String]) -> Result<ExitCode> {
    let (partial, before) = words.split_last().map_or(("", words), |(last, rest)| (last, rest));
    let (mut candidates, directive) = match Wanted::after(program.clone(), before, partial) {
        Wanted::Files => (Vec::new(), WITH_FILES),
        Wanted::OneOf(words) => (words, WITHOUT_FILES),
        Wanted::Jobs => {
            let jobs = timeout(TIMEOUT, jobs(program, before)).await;
            (jobs.ok().and_then(Result::ok).unwrap_or_default(), WITHOUT_FILES)
        }
    };
    candidates.retain(|candidate| candidate.starts_with(partial));
    candidates.push(directive.to_owned());
    terminal::print(&candidates.iter().map(|it| terminal::escape(it) + "\n").collect::<String>())?;
    Ok(ExitCode::SUCCESS)
}

enum Wanted {
    Files,
    Jobs,
    OneOf(Vec<String>),
}

impl Wanted {
    fn after(mut program: Command, before: &[String], partial: &str) -> Self {
        program.build();
        let (mut command, mut awaits_value) = (&program, None::<&Arg>);
        for word in before {
            if word == "--" {
                return Self::Files;
            } else if awaits_value.take().is_none() {
                let flag =
                    command.get_arguments().find(|flag| spellings(flag).any(|it| it == *word));
                awaits_value =
                    flag.filter(|it| it.get_action().takes_values() && !it.is_require_equals_set());
                command = command.find_subcommand(word).unwrap_or(command);
            }
        }
        if awaits_value.is_none() && partial.starts_with('-') {
            let flags = command.get_arguments().filter_map(Arg::get_long);
            return Self::OneOf(flags.map(|flag| format!("--{flag}")).collect());
        }
        match awaits_value.or_else(|| command.get_positionals().next()) {
            Some(argument) => Self::value_of(argument),
            None => Self::OneOf(command.get_subcommands().map(|it| it.get_name().into()).collect()),
        }
    }

    fn value_of(argument: &Arg) -> Self {
        let name = argument.get_value_names().and_then(<[_]>::first);
        match name.map(|name| name.as_str()) {
            Some("JOB") => Self::Jobs,
            Some("FILE" | "DIR") => Self::Files,
            _ => Self::OneOf(
                argument.get_possible_values().iter().map(|it| it.get_name().into()).collect(),
            ),
        }
    }
}

fn spellings(flag: &Arg) -> impl Iterator<Item = String> {
    let long = flag.get_long().map(|long| format!("--{long}"));
    long.into_iter().chain(flag.get_short().map(|short| format!("-{short}")))
}

/// The jobs of the cluster and namespace that the words so far choose.
async fn jobs(program: Command, before: &[String]) -> Result<Vec<String>> {
    let matches = program.no_binary_name(true).ignore_errors(true).try_get_matches_from(before)?;
    let jobs = connection::Flags::from_arg_matches(&matches)?.connect().await?.jobs();
    let mut names = Vec::new();
    connection::list(&jobs, None, |job| names.push(job.name_any())).await?;
    Ok(names)
}
