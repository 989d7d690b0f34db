//! The event loop's handling of signals, and of the program's end.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use muster_protocol::{Duty, ExitReport, Failure, Progress};

use super::Supervisor;
use crate::link::message::Answer;
use crate::process::katib::Marker;
use crate::process::stop::{self, Stop};
use crate::process::termination::Ending;
use crate::shutdown::{Departure, Saving};
use crate::system::signals::{Received, Signal};
use crate::system::{clock, sys};

/// How often the program is looked at while its signal is held back.
const LOOK: Duration = Duration::from_millis(100);

impl Supervisor<'_> {
    pub(super) fn on_signal(&mut self, received: &Received) {
        // Asked before the sender is reaped, while it can still be recognised.
        let tells_to_go = received.tells_to_go();
        self.is_leaving |= tells_to_go;
        self.reap();
        match &self.departure {
            _ if self.status.is_some() || received.signal == Signal::CHILD => {}
            None if tells_to_go => self.begin_departure(received.signal),
            Some(departure) if tells_to_go && departure.withholds_signal() => {}
            _ => self.pass_on(received.signal),
        }
    }

    pub(super) fn heed_halt(&mut self) {
        if self.departure.is_none() && self.link.halt().is_some() {
            self.reap();
            self.is_halted = self.status.is_none();
            if self.is_halted {
                self.begin_departure(Signal::TERMINATE);
            }
        }
    }

    /// It comes first, since a program that had already finished was not told to go.
    fn reap(&mut self) {
        while let Some((pid, status)) = sys::reap() {
            if pid == self.program {
                self.status.get_or_insert(status);
                // Its last words.
                self.listen();
                self.note_first_step();
            }
        }
    }

    fn pass_on(&mut self, signal: Signal) {
        match signal {
            _ if self.status.is_some() => {}
            Signal::TERMINATE => self.stop.get_or_insert_default().signal(self.program),
            other => sys::send(self.program, other),
        }
    }

    fn begin_departure(&mut self, signal: Signal) {
        self.link.read_orders();
        self.monitor.look(self.now, Duration::ZERO, self.channel.as_ref());
        let (ability, pausing) = (self.monitor.ability(self.now), self.monitor.pausing(self.now));
        let mut departure =
            Departure::begin(signal, self.shutdown, &self.link.orders, ability, pausing);
        departure.is_broken =
            self.monitor.stall().is_some() || self.link.halt().is_some_and(|it| it.after_fault);
        departure.is_late = self.monitor.state.is_at_the_exit_barrier();
        if self.shutdown.duty == Duty::Save && !departure.machine.is_over() {
            self.log.say("told to go; asking the program for a checkpoint first");
        } else if self.shutdown.between_steps && pausing.saving != Saving::No {
            self.log.say("told to go; letting the program finish what it is writing first");
        }
        self.departure = Some(departure);
    }

    pub(super) fn depart(&mut self) {
        let Some(departure) = &mut self.departure else { return };
        let interval =
            if departure.withholds_signal() || departure.is_broken { LOOK } else { super::TICK };
        self.monitor.look(self.now, interval, self.channel.as_ref());
        if self.status.is_some() {
            departure.machine.lose_program();
        }
        // A rank that waits may spin, so after a fault its use of the CPU is no excuse.
        let (state, halt) = (&self.monitor.state, self.link.halt());
        departure.is_held_up = state.is_overdue(self.now, self.link.orders.timeouts)
            && (halt.is_some_and(|it| it.after_fault) || state.is_idle(self.now));
        let signal =
            departure.advance(self.monitor.ability(self.now), self.monitor.pausing(self.now));
        if let Some(timeout) = departure.expire() {
            self.log.say(format_args!("told to go {timeout:?} ago; killing the program"));
            return stop::kill_all();
        }
        // A handler may wait for the other ranks, as Lightning's does, or never get its turn.
        let state = &self.monitor.state;
        let is_alone = departure.is_broken || state.is_at_the_rendezvous();
        let is_idle = state.has_nothing_to_finish(self.now)
            || departure.is_late && state.is_at_the_exit_barrier()
            || is_alone && self.signalled.is_some_and(|it| state.is_blocked(self.now, it));
        if self.shutdown.between_steps && is_idle && departure.is_lingering() {
            return stop::kill_all();
        }
        let (checkpoint, pause) = (departure.machine.request(), departure.pause_request());
        // The signal comes first, or a program that is let go from its fence would train on.
        if let Some(signal) = signal {
            self.signalled = Some(self.now);
            self.pass_on(signal);
        }
        let Some(channel) = &mut self.channel else { return };
        // Without its pause, the signal goes through when a third of the timeout has passed.
        let _ = channel.request_pause(pause);
        if let Err(error) = channel.request_checkpoint(checkpoint) {
            self.log.say(format_args!("cannot ask for a checkpoint: {error}"));
            self.departure.iter_mut().for_each(|it| it.machine.record(Answer::Failed));
        }
    }

    /// The program's exit code, once there is nothing more to wait for.
    pub(super) fn conclude(&mut self) -> Option<u8> {
        self.stop.iter_mut().for_each(Stop::signal_readers);
        let status = self.status?;
        if self.departure.as_ref().is_some_and(|it| !it.machine.is_over()) {
            return None;
        }
        let ended_by = status.signal().map(Signal);
        // Katib's signal has then ended only the shell.
        let is_stopped_early = self.katib.as_ref().is_some_and(Marker::is_stopped_early);
        if is_stopped_early {
            self.stop.get_or_insert_default();
        }
        if let Some(stop) = &mut self.stop {
            if ended_by == Some(Signal::TERMINATE) {
                stop.signal_orphans();
            }
            if stop.is_under_way() {
                return None;
            }
            stop::kill_all();
        }
        let imposed = self.departure.as_ref().and(self.shutdown.exit_code);
        let imposed = is_stopped_early.then_some(0).or(imposed);
        let asked = self.monitor.code_asked_for;
        let own = status.code().and_then(|code| u8::try_from(code).ok());
        Some(imposed.or(asked).or(ended_by.map(Signal::exit_code)).or(own).unwrap_or(u8::MAX))
    }

    /// How the program ended, and the output to show for it if that is not the container's last.
    pub(super) fn ending(&self, code: u8) -> (Ending, Option<Vec<u8>>) {
        let mut ending = Ending { code, report: self.report(), last_output: Vec::new() };
        if code == 0 || self.departure.is_some() {
            return (ending, None);
        }
        ending.report.left_early = self.monitor.state.rank_that_left();
        let Some(root_cause) = self.monitor.state.failures.root_cause(self.now, code) else {
            let time = clock::unix_millis();
            ending.report.failure = Some(Failure { time, ..Failure::default() });
            return (ending, None);
        };
        (ending.code, ending.report.failure) =
            (root_cause.code, Some(root_cause.failed.failure.clone()));
        let before_the_launchers = (self.output_at_failure.get(&root_cause.failed.pid))
            .filter(|it| !it.is_empty() && root_cause.failed.failure.rank.is_some());
        let traceback = root_cause.failed.traceback.clone().map(String::into_bytes);
        (ending, traceback.or(before_the_launchers.cloned()))
    }

    fn report(&self) -> ExitReport {
        let saves = matches!(self.shutdown.duty, Duty::Save | Duty::SaveInStep);
        let progress = self.monitor.state.progress(self.now);
        let saved_step = self.departure.as_ref().and_then(Departure::saved_step);
        let leftover = self.monitor.leftover.as_ref();
        ExitReport {
            told_to_go: self.departure.is_some(),
            halted: self.is_halted,
            filters: self.monitor.state.filters(),
            save: self.departure.as_ref().filter(|_| saves).map(|it| it.machine.standing().save),
            unsaved: self.departure.as_ref().and_then(|it| it.machine.unsaved()),
            save_risks: self.departure.as_ref().and_then(|_| self.save_risks()),
            repeated_batches: self.monitor.state.saves.repeated_batches,
            step: saved_step.or(progress.as_ref().map(|it| it.step)),
            leftover_threads: leftover.and_then(|it| it.threads.clone()),
            hung_in: leftover.filter(|it| it.threads.is_none()).map(|it| it.place.clone()),
            progress: progress.map(|it| Progress { steps_per_second: None, ..it }),
            ledger: self.monitor.state.ledger(self.now),
            ..ExitReport::default()
        }
    }
}
