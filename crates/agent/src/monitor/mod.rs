//! Makes the watchdog's rounds: looks at the program, and acts on what the clocks say.

mod inquiry;
mod process_state;
mod watchdog;

use std::collections::BTreeMap;
use std::time::Duration;

use muster_protocol::{Save, Stall, StallKind, Timeouts};
use nix::unistd::Pid;

use crate::link::channel::Channel;
use crate::monitor::inquiry::Inquiries;
use crate::monitor::process_state::{MAX_LOOK_INTERVAL, ProcessState};
use crate::monitor::watchdog::{Leftover, Watchdog};
use crate::process::stop;
use crate::shutdown::{Ability, Pausing};
use crate::system::clock::{self, Time};
use crate::system::log::Log;
use crate::system::processes::{self, Process, Usage};
use crate::system::signals::Signal;
use crate::system::{network, open_files, sys};

/// While a process that has raised is still there, since it gets only a few seconds.
const SHORT_INTERVAL: Duration = Duration::from_secs(1);
/// How long a process has to exit when it is asked to, before it is killed.
const TIME_TO_EXIT: Duration = Duration::from_secs(3);

pub struct Monitor {
    pub state: ProcessState,
    stall: Option<Stall>,
    program: Pid,
    last_round: Time,
    inquiries: Inquiries,
    /// The finished processes that have been asked to exit, and when.
    dismissed: BTreeMap<Pid, Time>,
    /// The last thing that was ended.
    pub leftover: Option<Leftover>,
    /// The code that the program had asked for, if the agent had to kill it.
    pub code_asked_for: Option<u8>,
}

impl Monitor {
    pub fn new(program: Pid) -> Self {
        Self {
            state: ProcessState::default(),
            stall: None,
            program,
            last_round: Time::ZERO,
            inquiries: Inquiries::default(),
            dismissed: BTreeMap::new(),
            leftover: None,
            code_asked_for: None,
        }
    }

    /// Reading `/proc` is most of what the agent costs, so it is done no more than is needed.
    pub fn interval(&self, Timeouts { heartbeat, first_step, step, exit }: Timeouts) -> Duration {
        let mut endings = self.state.family.iter().filter_map(|(_, it)| it.ending.as_ref());
        let is_urgent = endings.any(|it| it.has_raised)
            || !self.dismissed.is_empty()
            || self.state.processes.values().any(|it| it.signalled.is_some());
        let longest = if is_urgent { SHORT_INTERVAL } else { MAX_LOOK_INTERVAL };
        let timeouts = [heartbeat, first_step, step, exit].into_iter().filter_map(clock::limit);
        timeouts.map(|timeout| timeout / 4).fold(longest, Duration::min)
    }

    /// Brings the process state up to date, unless that was done within `interval`.
    pub fn look(
        &mut self,
        now: Time,
        interval: Duration,
        channel: Option<&Channel>,
    ) -> Option<Vec<Process>> {
        (now - self.last_round >= interval).then(|| {
            let mut family = processes::descendants();
            for Process { pid, hooks_usage, .. } in &mut family {
                let thread = self.state.processes.get(pid).and_then(|it| it.motion.seen.thread);
                *hooks_usage = thread.and_then(|thread| Usage::of_thread(*pid, thread));
            }
            for gone in self.state.examine(now, &family, open_files::for_writing) {
                self.dismissed.remove(&gone);
                channel.inspect(|channel| channel.forget(gone));
            }
            let bytes = network::bytes();
            self.state.uploads.record(now, bytes.sent);
            self.state.downloads.record(now, bytes.received);
            self.last_round = now;
            family
        })
    }

    pub fn round(&mut self, now: Time, timeouts: Timeouts, channel: Option<&Channel>, log: &Log) {
        let Some(family) = self.look(now, self.interval(timeouts), channel) else { return };
        self.inquiries.make(&mut self.state, now, timeouts, channel.map(Channel::directory));
        let watchdog = Watchdog { state: &self.state, timeouts, now, program: self.program };
        let stall = watchdog.stall(|| family.iter().any(Process::has_framework));
        let (leftovers, wrapper) = (watchdog.leftovers(), watchdog.idle_wrapper());
        let kind_before = self.stall.as_ref().map(|it| it.kind);
        if let Some(stall) = stall.as_ref().filter(|it| Some(it.kind) != kind_before) {
            log.say(watchdog::describe(stall));
            log.stacks();
        }
        self.stall = stall;

        for leftover in leftovers {
            self.dismiss(now, leftover, channel, log);
        }
        for pid in self.state.blocked_ranks(now) {
            log.say(format_args!("a rank has failed, and process {pid} is blocked; killing it"));
            sys::send(pid, Signal::KILL);
        }
        if let Some(wrapper) = wrapper {
            self.code_asked_for = Some(wrapper.exit_code);
            self.announce(wrapper, log);
            stop::kill_all();
        }
    }

    /// Only the process itself can give its parent the right code. If it doesn't, it is killed.
    fn dismiss(&mut self, now: Time, leftover: Leftover, channel: Option<&Channel>, log: &Log) {
        let Leftover { pid, exit_code, .. } = leftover;
        match self.dismissed.get(&pid) {
            Some(&asked) if now - asked >= TIME_TO_EXIT => {
                self.code_asked_for = Some(exit_code).filter(|_| pid == self.program);
                sys::send(pid, Signal::KILL);
            }
            Some(_) => {}
            None => {
                self.dismissed.insert(pid, now);
                self.announce(leftover, log);
                channel.inspect(|channel| channel.ask_to_exit(pid));
            }
        }
    }

    fn announce(&mut self, leftover: Leftover, log: &Log) {
        let what = match &leftover.threads {
            Some(threads) => format!("idle threads keep it alive ({threads})"),
            None => format!("sits idle in {}", leftover.place),
        };
        let code = leftover.exit_code;
        log.say(format_args!("the program has finished, and {what}; ending it with code {code}"));
        self.leftover = Some(leftover);
    }

    /// As of the last round, unless the program has moved since. The next round may be seconds away,
    /// and by then its peers no longer show what it was waiting for.
    pub fn stall(&self) -> Option<&Stall> {
        let moves = self.state.participants().map(|(_, it)| it.motion.moved);
        let has_moved = moves.chain(self.state.last_step).any(|it| it > self.last_round);
        self.stall.as_ref().filter(|it| !has_moved || it.kind < StallKind::Storage)
    }

    pub fn ability(&self, now: Time) -> Ability {
        match self.state.ability(now) {
            ability if self.stall().is_some() && ability.save == Save::Possible => {
                Ability { save: Save::Impossible, ..ability }
            }
            ability => ability,
        }
    }

    /// No step is to be expected of a program that is hung.
    pub fn pausing(&self, now: Time) -> Pausing {
        let pausing = self.state.pausing(now);
        match self.stall() {
            Some(_) => Pausing { stepping: false, fence: Some(0), ..pausing },
            None => pausing,
        }
    }
}
