//! From being told to go until the signal is passed on.
//!
//! ```text
//! chief:  Gathering ─▶ Fencing ─▶ Saving ─▶ Over      a lone chief starts at Saving
//! rank:   Staying ───▶ Fencing ─▶ Saving ─▶ Over      a ps only stays
//! ```
//!
//! Agents only read each other's heartbeats. The chief waits until every rank has been told to go,
//! so that none is held at its fence while another trains on. It then shows its fence, the ranks
//! show theirs, and it shows the highest as the step at which to save. It says `Done` when all have.
//!
//! Where there is no checkpoint to ask for, the [`Gate`] still keeps the signal from cutting a save.

mod gate;
mod machine;
mod peers;
#[cfg(test)]
mod tests;
pub mod unfinished;

use std::time::{Duration, Instant};

use muster_protocol::{Duty, Heartbeat, Orders, Pause, Save, Shutdown, Unsaved};

use self::gate::Gate;
pub use self::gate::{Pausing, Saving};
pub use self::machine::{Machine, TIME_TO_ASK};
use self::peers::Peers;
use crate::link::message::{Answer, Request};
use crate::system::clock;
use crate::system::signals::Signal;

/// A paused program is held for this long after the signal, which may have a launcher to pass.
const SIGNALS_WAY: Duration = Duration::from_secs(5);
/// The same for one with a handler, which may need to go on in order to save.
const SIGNALS_WAY_TO_A_HANDLER: Duration = Duration::from_millis(500);
/// For a handler to begin saving, when its peers are of no more use to it.
const TIME_AFTER_A_FAULT: Duration = Duration::from_secs(2);

/// What the program could do about a request for a checkpoint.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ability {
    /// `Possible`, `OwnHandler` or `Impossible`.
    pub save: Save,
    /// It can save at an agreed step.
    pub in_step: bool,
    /// How many of its processes will answer.
    pub savers: usize,
    pub is_stuck: bool,
    /// Why, if a save is impossible.
    pub unsaved: Unsaved,
    pub automatic: Option<Automatic>,
}

/// A trainer's own saver, which the hook drives though the script never asked for that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Automatic {
    /// How many processes, in all pods, must save together.
    pub world: u64,
    pub save_time: Duration,
    pub saving: Saving,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Peer {
    #[default]
    Unknown,
    Known(Standing),
    Gone,
}

impl Peer {
    fn standing(&self) -> Option<Standing> {
        if let Self::Known(standing) = self { Some(*standing) } else { None }
    }
}

/// The part of a heartbeat that is about the save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub lame: bool,
    pub broken: bool,
    pub save: Save,
    pub fence: Option<u64>,
    pub save_at_step: Option<u64>,
    pub pause: Option<Pause>,
}

impl Standing {
    fn of(&Heartbeat { lame, broken, save, fence, save_at_step, pause, .. }: &Heartbeat) -> Self {
        Self { lame, broken, save, fence, save_at_step, pause }
    }
}

/// A shutdown that has begun: the [`Machine`], with a real clock and real peers.
pub struct Departure {
    pub machine: Machine,
    /// A rank had died or hung before it began, so no common step can come.
    pub is_broken: bool,
    /// The program has long made no step, and is not merely being waited for, as in an evaluation.
    pub is_held_up: bool,
    /// Every rank in this pod had finished before it began.
    pub is_late: bool,
    gate: Gate,
    /// Until when the program is to pause, once the gate has opened.
    pause_until: Option<Instant>,
    /// The signal that told the agent to go, until it is passed on.
    withheld: Option<Signal>,
    passed_on: Option<Instant>,
    peers: Peers,
    step_at_answer: Option<u64>,
    /// The kubelet's grace period doesn't stand still with the agent, so nor does this.
    began: Instant,
    timeout: Option<Duration>,
    has_expired: bool,
}

impl Departure {
    pub fn begin(
        signal: Signal,
        settings: &Shutdown,
        orders: &Orders,
        ability: Ability,
        pausing: Pausing,
    ) -> Self {
        let timeout = clock::limit(settings.timeout_seconds);
        let machine = Machine::new(settings.duty, ability, settings.ranks.is_some(), timeout);
        let gate = Gate::new(settings.duty, timeout.filter(|_| settings.between_steps), pausing);
        let may_pause = !gate.is_open() && pausing.standing().is_some();
        let peers = match settings.duty {
            Duty::Save if may_pause || ability.in_step && !machine.is_over() => {
                Peers::ranks(settings.ranks.as_ref())
            }
            Duty::Save => Peers::default(),
            Duty::Go if !may_pause => Peers::default(),
            _ if machine.is_over() && gate.is_open() => Peers::default(),
            _ => Peers::chief(orders.coordinator.as_ref()),
        };
        Self {
            machine,
            is_broken: false,
            is_held_up: false,
            is_late: false,
            pause_until: gate.is_open().then(Instant::now),
            gate,
            withheld: Some(signal),
            passed_on: None,
            peers,
            step_at_answer: None,
            began: Instant::now(),
            timeout,
            has_expired: false,
        }
    }

    pub fn record(&mut self, answer: Answer, step: Option<u64>) {
        if !self.machine.is_over() {
            self.machine.record(answer);
            self.step_at_answer = step;
        }
    }

    /// A program may train on between its save and the signal.
    pub fn saved_step(&self) -> Option<u64> {
        self.step_at_answer.filter(|_| self.machine.standing().save == Save::Done)
    }

    /// Returns the signal, once, when it is time to pass it on.
    pub fn advance(&mut self, ability: Ability, pausing: Pausing) -> Option<Signal> {
        let (now, mut peers) = (self.began.elapsed(), self.peers.latest());
        self.is_broken |= self.peers.had_lost_one()
            || peers.iter().filter_map(Peer::standing).any(|it| it.broken);
        // A rank that hangs is of no more use than one that has gone.
        if self.is_broken && self.is_held_up && !peers.is_empty() && !self.machine.has_saved() {
            peers.push(Peer::Gone);
        }
        // A chief that saves alone has asked its ranks only for the gate's sake.
        let is_alone = self.machine.saves_alone();
        self.machine.advance(now, ability, if is_alone { &[] } else { &peers });
        match self.machine.standing().save {
            Save::Done if self.machine.is_over() => {
                self.gate.open();
                self.pause_until.get_or_insert_with(Instant::now);
            }
            Save::Possible | Save::UnderWay | Save::Done => {}
            _ => self.gate.advance(now, pausing, &peers),
        }
        if self.gate.is_open() {
            let way = if pausing.has_handler { SIGNALS_WAY_TO_A_HANDLER } else { SIGNALS_WAY };
            self.pause_until.get_or_insert_with(|| Instant::now() + way);
        }
        let signal = self.withheld.take_if(|_| self.machine.is_over() && self.gate.is_open());
        signal.inspect(|_| self.passed_on = Some(Instant::now()))
    }

    /// Whether the program has had the signal for long enough to have ended of it.
    pub fn is_lingering(&self) -> bool {
        let time = if self.is_broken { TIME_AFTER_A_FAULT } else { SIGNALS_WAY };
        self.passed_on.is_some_and(|then| then.elapsed() >= time)
    }

    /// When the timeout passes.
    pub fn deadline(&self) -> Option<Instant> {
        Some(self.began + self.timeout?)
    }

    pub fn withholds_signal(&self) -> bool {
        self.withheld.is_some()
    }

    pub fn pause_request(&self) -> Option<Request> {
        self.gate.request().filter(|_| self.pause_until.is_none_or(|end| Instant::now() < end))
    }

    pub fn standing(&self) -> Standing {
        Standing { pause: self.gate.standing(), broken: self.is_broken, ..self.machine.standing() }
    }

    /// Returns the timeout, once, when it has passed.
    pub fn expire(&mut self) -> Option<Duration> {
        let timeout = self.timeout.filter(|&it| !self.has_expired && self.began.elapsed() >= it)?;
        self.has_expired = true;
        self.machine.time_out();
        self.withheld = None;
        Some(timeout)
    }
}
