//! The parent of each training program, invisible when all is well.
//!
//! ```text
//! orders ──▶ post ──▶ hold ──▶ supervisor ──▶ termination message
//! http   ◀──┘                  │   ▲    ▲
//!                      signals │   │    │ channel ──▶ vitals ──▶ watchdog, shutdown
//!                              ▼ output │
//!                              program ─┴─ Python hook
//! ```

mod channel;
mod cli;
mod clock;
mod environment;
mod files;
mod hold;
mod home;
mod http;
mod install;
mod log;
mod message;
mod open_files;
mod output;
mod post;
mod processes;
mod program;
mod shared;
mod shutdown;
mod signals;
mod stacks;
mod stop;
mod supervisor;
mod sys;
mod tail;
mod termination;
mod user_site;
mod vitals;
mod watch;
mod watchdog;

use std::env;
use std::io;
use std::process::ExitCode;

use muster_protocol::Settings;

use crate::cli::Action;
use crate::hold::Hold;
use crate::home::Home;
use crate::log::say;
use crate::post::Post;
use crate::program::Program;
use crate::signals::Signals;
use crate::termination::Ending;

/// The agent's own failure, as `env` and `timeout` report theirs.
const AGENT_FAILED: u8 = 125;
const NO_STACKS: u8 = 1;
const BAD_USAGE: u8 = 2;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Install(#[from] install::Error),
    #[error("the agent failed: {0}")]
    System(#[from] io::Error),
}

fn main() -> ExitCode {
    let outcome = match Action::parse(env::args_os().skip(1)) {
        Some(Action::Install(home)) => install(&home, &settings()),
        Some(Action::Run(program)) => run(&program, &settings()),
        Some(Action::Stacks) => print_stacks(),
        None => {
            say(cli::USAGE);
            Ok(BAD_USAGE)
        }
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        say(error);
        AGENT_FAILED
    }))
}

fn install(home: &Home, settings: &Settings) -> Result<u8, Error> {
    let signals = Signals::catch()?;
    install::copy(&Home::of_this_agent()?, home)?;
    Ok(match hold::until_ordered(&mut Post::open(home, 0), settings, &signals)? {
        Hold::Over => 0,
        Hold::ToldToGo(signal) => Ending::before_start(signal).report(settings),
    })
}

fn run(program: &Program, settings: &Settings) -> Result<u8, Error> {
    let signals = Signals::catch()?;
    let home = Home::of_this_agent()?;
    let mut post = Post::open(&home, settings.port);
    let ending = match hold::until_ordered(&mut post, settings, &signals)? {
        Hold::Over => supervisor::run(program, &home, settings, &signals, post)?,
        Hold::ToldToGo(signal) => Ending::before_start(signal),
    };
    Ok(ending.report(settings))
}

fn print_stacks() -> Result<u8, Error> {
    if stacks::dump(&Home::of_this_agent()?.run(), &mut io::stdout())? > 0 {
        return Ok(0);
    }
    say("no stacks: no Python process here has loaded the hook and used a framework or `muster`");
    Ok(NO_STACKS)
}

/// Settings that can't be read must not keep the program from running.
fn settings() -> Settings {
    let Some(text) = env::var_os(Settings::VARIABLE) else { return Settings::default() };
    Settings::parse(&text.to_string_lossy()).unwrap_or_else(|error| {
        say(format_args!("ignoring {}: {error}", Settings::VARIABLE));
        Settings::default()
    })
}
