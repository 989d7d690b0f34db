//! The parent of each training program, invisible when all is well.
//!
//! ```text
//! orders ──▶ link ──▶ hold ──▶ supervisor ──▶ termination message
//! http   ◀──┘                  │   ▲    ▲
//!                      signals │   │    │ channel ──▶ process state ──▶ watchdog, shutdown
//!                              ▼ output │
//!                              program ─┴─ Python hook
//! ```
//!
//! Each module imports only from those below it:
//!
//! ```text
//! restart     runs the program again in the same container
//! supervisor  the event loop
//! monitor     what is known of the program's processes, and the watchdog
//! shutdown    from being told to go until the signal is passed on
//! process     holds, starts, relays, stops and reports the program
//! link        orders and heartbeats, and the channel to the hook
//! system      time, files, signals, `/proc` and the log
//! ```

mod cli;
mod install;
mod link;
mod monitor;
mod process;
mod restart;
mod shutdown;
mod supervisor;
mod system;

use std::env;
use std::io;
use std::process::ExitCode;

use muster_protocol::Settings;

use crate::cli::Action;
use crate::link::Link;
use crate::process::code;
use crate::process::hold::{self, Hold};
use crate::process::program::Program;
use crate::process::termination::Ending;
use crate::system::home::Home;
use crate::system::log::say;
use crate::system::signals::Signals;
use crate::system::stacks;

/// The agent's own failure, as `env` and `timeout` report theirs.
const AGENT_FAILED: u8 = 125;
const NO_STACKS: u8 = 1;
const BAD_USAGE: u8 = 2;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Install(#[from] install::Error),
    #[error(transparent)]
    Code(#[from] code::CannotUnpack),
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
    Ok(match hold::until_ordered(&mut Link::silent(home), settings, &signals)? {
        Hold::Over => 0,
        Hold::ToldToGo(signal) => Ending::before_start(signal).report(settings),
    })
}

fn run(program: &Program, settings: &Settings) -> Result<u8, Error> {
    let signals = Signals::catch()?;
    let home = Home::of_this_agent()?;
    settings.code.iter().try_for_each(code::unpack)?;
    let mut link = Link::open(&home, settings);
    let ending = match hold::until_ordered(&mut link, settings, &signals)? {
        Hold::Over => restart::run(program, &home, settings, &signals, &mut link)?,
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
