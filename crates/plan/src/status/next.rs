//! The status that a reconcile builds up, and the Events that go with its changes.

use std::ops::{Deref, DerefMut};

use jiff::{SignedDuration, Timestamp};
use muster_api::{Condition, ConditionKind, Phase, Status, Truth};

use crate::{
    actions::{Event, Plan},
    text::Reason,
};

/// Pods of a large job change all the time, so a change of nothing but counts is stored at this pace.
const COUNTS_INTERVAL: SignedDuration = SignedDuration::from_secs(1);

/// What a program is doing may change with every heartbeat, so that is stored as seldom as progress.
const ACTIVITY_INTERVAL: SignedDuration = SignedDuration::from_secs(10);

pub(crate) struct NextStatus<'a> {
    /// The message is only about what the programs are doing.
    pub(super) can_wait: bool,
    before: &'a Status,
    next: Status,
    now: Timestamp,
    events: Vec<Event>,
}

impl<'a> NextStatus<'a> {
    pub fn new(before: &'a Status, generation: i64, now: Timestamp) -> Self {
        let next = Status { observed_generation: Some(generation), ..before.clone() };
        Self { can_wait: false, before, next, now, events: Vec::new() }
    }

    pub(super) fn before(&self) -> &'a Status {
        self.before
    }

    /// The `Running` condition says the same.
    pub(super) fn set_message(&mut self, reason: Reason, message: String) {
        self.message.clone_from(&message);
        self.set(ConditionKind::Running, self.phase == Phase::Running, reason, message);
    }

    pub(super) fn set(
        &mut self,
        kind: ConditionKind,
        holds: impl Into<Truth>,
        reason: Reason,
        message: String,
    ) {
        let status = holds.into();
        let unchanged = self.before.condition(kind).filter(|before| before.status == status);
        let last_transition_time = unchanged.map_or(self.now, |it| it.last_transition_time);
        let condition =
            Condition { kind, status, reason: reason.to_string(), message, last_transition_time };
        let deserves_event = match kind {
            ConditionKind::Running => true,
            ConditionKind::Stalled
            | ConditionKind::Released
            | ConditionKind::SidecarFailed
            | ConditionKind::Degraded
            | ConditionKind::SaveAtRisk => status == Truth::True,
            _ => false,
        };
        if deserves_event && self.condition(kind).is_none_or(|it| it.reason != condition.reason) {
            self.announce(reason, condition.message.clone());
        }
        match self.conditions.iter_mut().find(|it| it.kind == kind) {
            Some(slot) => *slot = condition,
            None => self.conditions.push(condition),
        }
    }

    pub(super) fn announce(&mut self, reason: Reason, note: String) {
        self.events.push(Event { warning: reason.is_warning(), reason: reason.to_string(), note });
    }

    /// Adds the status to `plan` if it has changed.
    pub fn store(self, plan: Plan) -> Plan {
        if !self.has_changed() {
            return plan;
        }
        Plan { status: Some(self.next), events: self.events, ..plan }
    }

    pub fn store_when_due(self, last_write: Option<Timestamp>, mut plan: Plan) -> Plan {
        let can_wait = self.can_wait && self.next.ready == self.before.ready;
        let interval = if can_wait { ACTIVITY_INTERVAL } else { COUNTS_INTERVAL };
        match last_write.map(|last| last + interval).filter(|&turn| turn > self.now) {
            Some(turn) if self.has_changed() && !self.is_urgent() => {
                plan.wake_by([turn], self.now);
                plan
            }
            _ => self.store(plan),
        }
    }

    fn has_changed(&self) -> bool {
        self.next != *self.before && self.without_accounts() != *self.before
    }

    /// The accounts change with every second, and are never worth a write of their own.
    fn without_accounts(&self) -> Status {
        Status {
            goodput: self.before.goodput,
            usage: self.before.usage.clone(),
            ..self.next.clone()
        }
    }

    /// Whether anything has changed that a later reconcile, or a `kubectl wait`, depends on.
    fn is_urgent(&self) -> bool {
        let essence = |status: &Status| {
            let mut status =
                Status { message: String::new(), ready: String::new(), ..status.clone() };
            status.conditions.iter_mut().for_each(|it| it.message.clear());
            status.roles.values_mut().for_each(|role| (role.active, role.ready) = (0, 0));
            status
        };
        essence(&self.without_accounts()) != essence(self.before)
    }
}

impl Deref for NextStatus<'_> {
    type Target = Status;

    fn deref(&self) -> &Status {
        &self.next
    }
}

impl DerefMut for NextStatus<'_> {
    fn deref_mut(&mut self) -> &mut Status {
        &mut self.next
    }
}
