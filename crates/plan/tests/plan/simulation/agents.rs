//! The agents of pods that can restart in place. Orders reach one only when the dice say so.

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::Pod;
use muster_protocol::{Heartbeat, Orders};

use crate::world::{Exit, standing_by, training};

const WAIT: SignedDuration = SignedDuration::from_secs(8);
const STANDBY: SignedDuration = SignedDuration::from_secs(300);

pub struct Agent {
    pub attempt: u32,
    pub program: Program,
    /// No order reaches it any more.
    pub is_deaf: bool,
    pub has_stepped: bool,
    had_stepped: bool,
    orders: Orders,
    last_word: Timestamp,
}

pub enum Program {
    Runs,
    IsHalted,
    Ended(Box<Exit>),
}

pub fn orders_of(pod: &Pod) -> Orders {
    Orders::parse(&pod.metadata.annotations.as_ref().unwrap()[Orders::ANNOTATION])
}

impl Agent {
    pub fn new(pod: &Pod, attempt: u32, now: Timestamp) -> Self {
        let (orders, program) = (orders_of(pod), Program::Runs);
        let (is_deaf, has_stepped, had_stepped) = Default::default();
        Self { attempt, program, is_deaf, has_stepped, had_stepped, orders, last_word: now }
    }

    pub fn has_news(&self, pod: &Pod) -> bool {
        !self.is_deaf && pod.metadata.deletion_timestamp.is_none() && orders_of(pod) != self.orders
    }

    /// Returns whether it has begun another attempt.
    pub fn read_orders(&mut self, pod: &Pod, now: Timestamp) -> bool {
        (self.orders, self.last_word) = (orders_of(pod), now);
        let Orders { attempt, start, halt, .. } = self.orders;
        let next = attempt.filter(|&it| it > self.attempt && start && halt.is_none());
        match (&self.program, next) {
            (Program::Ended(_), Some(next)) => {
                self.had_stepped |= std::mem::take(&mut self.has_stepped);
                (self.attempt, self.program) = (next, Program::Runs);
                return true;
            }
            (_, Some(_)) => panic!("a program that runs is ordered to begin another attempt"),
            (Program::Runs, _) if halt.is_some() => self.program = Program::IsHalted,
            _ => {}
        }
        false
    }

    pub fn is_on_trial(&self) -> bool {
        self.had_stepped && !self.has_stepped
    }

    /// The exit, with what this agent would add to its report.
    pub fn reported(&self, exit: Exit) -> Exit {
        exit.reporting(|it| {
            (it.attempt, it.unproven) = (Some(self.attempt), self.is_on_trial());
            it.step = self.has_stepped.then_some(7);
        })
    }

    pub fn end(&mut self, exit: Exit, now: Timestamp) {
        (self.program, self.last_word) = (Program::Ended(self.reported(exit).into()), now);
    }

    /// When one that stands by exits of its own accord.
    pub fn gives_up(&self) -> Option<Timestamp> {
        let is_for_later = self.orders.attempt > Some(self.attempt);
        let wait = match (self.orders.halt, is_for_later) {
            _ if self.orders.dismissed => SignedDuration::ZERO,
            (Some(_), true) => SignedDuration::ZERO,
            (None, false) => WAIT,
            _ => STANDBY,
        };
        matches!(self.program, Program::Ended(_)).then_some(self.last_word + wait)
    }

    pub fn heartbeat(&self, pod_uid: String) -> Heartbeat {
        let heartbeat = match &self.program {
            Program::Ended(exit) => standing_by(exit, self.attempt),
            _ if self.has_stepped => training(7),
            _ => Heartbeat::default(),
        };
        let (lame, attempt) = (matches!(self.program, Program::IsHalted), Some(self.attempt));
        Heartbeat { pod_uid, lame, attempt, orders_serial: self.orders.serial, ..heartbeat }
    }
}
