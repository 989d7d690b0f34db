//! The event loop that runs from the program's start to its end.

mod termination;

use std::collections::BTreeMap;
use std::os::fd::AsFd;
use std::process::ExitStatus;
use std::time::{Duration, Instant, SystemTime};
use std::{env, io};

use muster_protocol::{Heartbeat, SaveRisks, Settings, Shutdown};
use nix::sys::prctl;
use nix::unistd::Pid;

use crate::link::Link;
use crate::link::channel::Channel;
use crate::link::message::Message;
use crate::monitor::Monitor;
use crate::process::katib::Marker;
use crate::process::output::Relay;
use crate::process::program::{self, Program};
use crate::process::stop::{self, Stop};
use crate::process::termination::Ending;
use crate::process::{environment, user_site};
use crate::shutdown::{Departure, Standing, unfinished};
use crate::system::clock::{self, Clock, Time};
use crate::system::home::Home;
use crate::system::log::{Log, say};
use crate::system::signals::Signals;
use crate::system::sys;

/// The longest sleep: orders are read this often, and the heartbeat's ages brought up to date.
const TICK: Duration = Duration::from_secs(1);
/// The sleep while peers or processes that are not the agent's children are waited for. It also
/// follows every message, so that a program that reports each step doesn't wake the agent for each.
const SHORT_TICK: Duration = Duration::from_millis(50);
/// An order to halt must not wait for the next tick.
const TICK_IN_PLACE: Duration = Duration::from_millis(250);

/// A run in a container that has been used.
#[derive(Clone, Copy)]
pub struct Rerun {
    pub attempt: u32,
    /// How long it has for its first step, if an earlier run made one.
    pub trial: Option<Duration>,
}

/// One run of the program, once it is over.
pub struct Run {
    pub ending: Ending,
    pub first_step: Option<FirstStep>,
    /// The container has been told to go.
    pub is_leaving: bool,
    /// A saver that the hook knows wrote here, and this dies with the pod.
    pub ephemeral_path: Option<String>,
}

#[derive(Clone, Copy)]
pub struct FirstStep {
    pub after: Duration,
    pub time: SystemTime,
}

pub fn run(
    program: &Program,
    home: &Home,
    settings: &Settings,
    signals: &Signals,
    link: &mut Link,
    rerun: Option<Rerun>,
) -> io::Result<Run> {
    // Some sandboxes refuse this. Orphans then go to PID 1, which is usually the agent anyway.
    let _ = prctl::set_child_subreaper(true);
    let channel = Channel::open(home, settings)
        .inspect_err(|error| {
            say(format_args!("no device filters: cannot write to {:?}: {error}", home.run()))
        })
        .ok();
    let log = Log::start(home.run())?;

    let mut command = environment::command(program, rerun.map(|it| it.attempt));
    let hook = channel.is_some().then(|| home.python());
    environment::prepare(&mut command, hook.as_deref(), settings);
    if let Some((user, hook)) = env::home_dir().zip(hook).filter(|_| settings.uses_user_site) {
        // A read-only root is no fault: PYTHONPATH is the usual way.
        let _ = user_site::link_hook(&user, &hook);
    }
    sys::start_as_main_process(&mut command, signals.inherited_mask());
    let relay = Relay::attach(&mut command)?;
    let katib = program.last_argument().and_then(Marker::of);
    let program = match program::start(command) {
        Ok(pid) => pid,
        Err(error) => {
            say(&error);
            let ending = Ending::failed_to_start(&error);
            return Ok(Run { ending, first_step: None, is_leaving: false, ephemeral_path: None });
        }
    };

    let mut supervisor = Supervisor {
        program,
        shutdown: &settings.shutdown,
        now: Time::ZERO,
        status: None,
        trial: rerun.and_then(|it| it.trial),
        first_step: None,
        is_halted: false,
        is_leaving: false,
        departure: None,
        signalled: None,
        stop: None,
        katib,
        monitor: Monitor::new(program),
        relay: &relay,
        output_at_failure: BTreeMap::new(),
        channel,
        link,
        log,
    };
    let code = supervisor.run(signals)?;
    if code == 0 && supervisor.departure.is_none() {
        supervisor.katib.iter().for_each(Marker::complete);
    }
    if let Some(checkpoint) = supervisor.monitor.state.saves.unfinished.take() {
        let (path, aside) = (checkpoint.path.clone(), checkpoint.aside.clone());
        if unfinished::set_aside(checkpoint) {
            supervisor.log.say(format_args!("{path:?} was not finished; moved it to {aside:?}"));
        }
    }
    let (mut ending, ranks_own_output) = supervisor.ending(code);
    let (first_step, is_leaving) = (supervisor.first_step, supervisor.is_leaving);
    let ephemeral_path = supervisor.save_risks().and_then(|it| it.ephemeral_path);
    let (log, deadline) = (supervisor.log, supervisor.departure.and_then(|it| it.deadline()));
    let output = relay.finish(deadline);
    log.finish();
    ending.report.output_cut = output.is_cut;
    ending.last_output = ranks_own_output.unwrap_or(output.tail);
    Ok(Run { ending, first_step, is_leaving, ephemeral_path })
}

struct Supervisor<'a> {
    program: Pid,
    shutdown: &'a Shutdown,
    now: Time,
    /// Set once the program has ended.
    status: Option<ExitStatus>,
    trial: Option<Duration>,
    first_step: Option<FirstStep>,
    is_halted: bool,
    is_leaving: bool,
    /// Set once the agent has been told to go, by a signal or an order.
    departure: Option<Departure>,
    /// When the departure let the signal through.
    signalled: Option<Time>,
    /// Set once SIGTERM has been passed on.
    stop: Option<Stop>,
    katib: Option<Marker>,
    monitor: Monitor,
    relay: &'a Relay,
    /// How the output ended when a process exited with no traceback, before its launcher spoke.
    output_at_failure: BTreeMap<Pid, Vec<u8>>,
    channel: Option<Channel>,
    link: &'a mut Link,
    log: Log,
}

impl Supervisor<'_> {
    fn run(&mut self, signals: &Signals) -> io::Result<u8> {
        let (mut clock, mut has_messages, mut last_orders) = (Clock::start(), false, Time::ZERO);
        loop {
            self.link.publish(self.heartbeat());
            let longest = if self.link.attempt.is_some() { TICK_IN_PLACE } else { TICK };
            let tick = longest.min(self.monitor.interval(self.link.orders.timeouts));
            let is_brisk = has_messages || self.departure.is_some() || self.stop.is_some();
            let channel = self.channel.as_ref().filter(|_| !has_messages).map(AsFd::as_fd);
            let sources = channel.into_iter().chain([signals.as_fd()]);
            sys::wait_readable(sources, Some(if is_brisk { SHORT_TICK } else { tick }))?;
            self.now = clock.after_sleep(tick);

            if self.now - last_orders >= tick / 2 {
                self.link.read_orders();
                last_orders = self.now;
            }
            self.note_output();
            has_messages = self.listen();
            while let Some(received) = signals.next()? {
                self.on_signal(&received);
            }
            self.note_first_step();
            self.heed_halt();
            if self.departure.is_some() {
                self.depart();
            } else {
                self.end_failed_trial();
                let timeouts = self.link.orders.timeouts;
                self.monitor.round(self.now, timeouts, self.channel.as_ref(), &self.log);
            }
            if let Some(code) = self.conclude() {
                return Ok(code);
            }
        }
    }

    fn note_first_step(&mut self) {
        if self.first_step.is_none() && self.monitor.state.last_step.is_some() {
            self.first_step = Some(FirstStep { after: self.now, time: SystemTime::now() });
        }
    }

    /// Something that the last run left may be what this one waits for.
    fn end_failed_trial(&mut self) {
        if let Some(limit) = self.trial.take_if(|it| self.first_step.is_none() && self.now >= *it) {
            let seconds = limit.as_secs();
            self.log
                .say(format_args!("no step in {seconds}s in a used container; ending the program"));
            stop::kill_all();
        }
    }

    /// Returns whether the program had written anything.
    fn listen(&mut self) -> bool {
        let Some(channel) = &mut self.channel else { return false };
        channel.receive(|message| match (message, &mut self.departure) {
            (Message::Answer(answer), Some(departure)) => {
                departure.record(answer, self.monitor.state.progress(self.now).map(|it| it.step));
            }
            (message, _) => {
                if let Message::Failed(failed) = &message
                    && failed.traceback.is_none()
                {
                    let output = self.output_at_failure.entry(failed.pid).or_default();
                    if failed.has_exited && output.is_empty() {
                        *output = self.relay.tail_until(clock::instant_of(failed.failure.time));
                    }
                }
                self.monitor.state.record(self.now, message);
            }
        })
    }

    /// A round after the failure was heard of, by when what the process printed has come too.
    fn note_output(&mut self) {
        for output in self.output_at_failure.values_mut().filter(|it| it.is_empty()) {
            *output = self.relay.tail_until(Instant::now());
        }
        self.output_at_failure.retain(|&pid, _| self.monitor.state.failures.knows(pid));
    }

    fn save_risks(&self) -> Option<SaveRisks> {
        let timeout = clock::limit(self.shutdown.timeout_seconds);
        self.monitor.state.saves.risks(timeout.filter(|_| self.shutdown.between_steps))
    }

    fn heartbeat(&self) -> Heartbeat {
        let Standing { lame, broken, save, fence, save_at_step, pause } = match &self.departure {
            Some(departure) => departure.standing(),
            None => Standing {
                save: self.monitor.ability(self.now).save,
                pause: self
                    .monitor
                    .pausing(self.now)
                    .standing()
                    .filter(|_| self.shutdown.between_steps),
                ..Standing::default()
            },
        };
        let stall = self.monitor.stall().cloned().filter(|_| !lame);
        Heartbeat {
            lame,
            broken,
            save,
            fence,
            save_at_step,
            pause,
            stall,
            save_risks: self.save_risks(),
            ..self.monitor.state.heartbeat(self.now)
        }
    }
}
