//! Runs the program, and again in the same container for as long as the operator asks.
//!
//! ```text
//! run ─▶ fails, or is halted ─▶ clear up ─▶ stand by ─▶ run
//!  └─▶ succeeds, or gets a signal  └─▶ unsound   └─▶ dismissed, or no word ─▶ exit
//! ```

mod leftovers;
mod scratch;

use std::os::fd::AsFd;
use std::time::{Duration, Instant};
use std::{fs, io};

use muster_protocol::{Activity, Exit, Heartbeat, InPlace, Settings};

use self::leftovers::Leftovers;
use crate::link::Link;
use crate::process::code;
use crate::process::hold::POLL;
use crate::process::program::Program;
use crate::process::termination::Ending;
use crate::supervisor::{self, Rerun};
use crate::system::home::Home;
use crate::system::log::say;
use crate::system::signals::Signals;
use crate::system::{clock, sys};

/// A later run has this many times as long for its first step as the first run took.
const TRIAL_FACTOR: u32 = 3;

/// Returns how the last run ended.
pub fn run(
    program: &Program,
    home: &Home,
    settings: &Settings,
    signals: &Signals,
    link: &mut Link,
) -> io::Result<Ending> {
    let Some(in_place) = &settings.in_place else {
        return Ok(supervisor::run(program, home, settings, signals, link, None)?.ending);
    };
    let leftovers = Leftovers::before_first_run(in_place);
    let (mut rerun, mut trial) = (None, None);
    loop {
        let began = clock::of_files();
        let mut run = supervisor::run(program, home, settings, signals, link, rerun)?;
        let (ended, time) = (Instant::now(), clock::unix_millis());
        run.ending.report.attempt = link.attempt;
        run.ending.report.unproven = trial.is_some() && run.first_step.is_none();
        let has_failed_in_training = run.ending.code != 0 && run.first_step.is_some();
        if run.is_leaving || !(has_failed_in_training || run.ending.report.halted) {
            return Ok(run.ending);
        }
        let unpack = || Ok(settings.code.iter().try_for_each(code::unpack)?);
        if let Err(unsound) = leftovers.clear(&run, began).and_then(|()| unpack()) {
            say(format_args!("this container can't run the program again: {unsound}"));
            run.ending.report.unsound = Some(unsound.to_string());
            return Ok(run.ending);
        }
        let (code, message) = (run.ending.code, run.ending.preview(settings));
        let exit = Exit { code, message, time, age_millis: 0 };
        let Some(attempt) = stand_by(&exit, ended, in_place, signals, link)? else {
            return Ok(run.ending);
        };

        let least = Duration::from_secs(in_place.trial_seconds.into());
        trial = trial.or(run.first_step.map(|it| least.max(it.after * TRIAL_FACTOR)));
        (rerun, link.attempt) = (Some(Rerun { attempt, trial }), Some(attempt));
        if let Some(path) = &settings.termination_path {
            let _ = fs::write(path, "");
        }
        say(format_args!(
            "{}{attempt} begins; the last run ended with code {code} =====",
            InPlace::BANNER
        ));
    }
}

/// Shows the exit until the next attempt is to start, and returns its number if one is.
fn stand_by(
    exit: &Exit,
    ended: Instant,
    settings: &InPlace,
    signals: &Signals,
    link: &mut Link,
) -> io::Result<Option<u32>> {
    let (mut last_word, mut serial) = (Instant::now(), link.orders.serial);
    loop {
        while let Some(received) = signals.next()? {
            if received.tells_to_go() {
                return Ok(None);
            }
        }
        link.read_orders();
        let orders = &link.orders;
        let next = orders.attempt.filter(|_| orders.attempt > link.attempt);
        let is_acknowledged = next.is_some() || link.halt().is_some();
        if is_acknowledged && orders.serial != serial {
            (last_word, serial) = (Instant::now(), orders.serial);
        }
        let seconds =
            if is_acknowledged { settings.standby_seconds } else { settings.wait_seconds };
        let is_called_off = orders.dismissed || next.is_some() && orders.halt.is_some();
        if is_called_off || last_word.elapsed() >= Duration::from_secs(seconds.into()) {
            return Ok(None);
        }
        if next.is_some() && orders.start {
            return Ok(next);
        }
        let age_millis = ended.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
        let exit = Some(Exit { age_millis, ..exit.clone() }.into());
        link.publish(Heartbeat { phase: Activity::Exiting, exit, ..Heartbeat::default() });
        sys::wait_readable([signals.as_fd()], Some(POLL))?;
    }
}
