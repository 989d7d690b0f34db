//! The original's next status. Conditions come and go as under Kubeflow: the newest change is last.

use jiff::Timestamp;
use muster_api::{Phase, Role, labels};

use super::{
    Condition, Original, ReplicaStatus, Status, Step,
    status::{Standing, TAKEN_OVER},
};
use crate::Kind;

const MAX_MESSAGE_LEN: usize = 4096;

pub(super) struct NextStatus<'a> {
    original: &'a Original,
    before: &'a Status,
    next: Status,
    events: Vec<Condition>,
    now: Timestamp,
}

impl<'a> NextStatus<'a> {
    pub fn new(original: &'a Original, before: &'a Status, now: Timestamp) -> Self {
        Self { original, before, next: before.clone(), events: Vec::new(), now: whole_seconds(now) }
    }

    pub fn holds(&self, kind: &str) -> bool {
        self.next.holds(kind)
    }

    /// `None` if nothing has changed.
    pub fn into_store(self) -> Option<Step> {
        (self.next != *self.before)
            .then_some(Step::Store { status: self.next, events: self.events })
    }

    /// Says how far Muster has got in taking the job over.
    pub fn stand(&mut self, standing: Standing, message: &str) {
        if self.next.conditions.is_empty() {
            self.set("Created", true, "Created", &self.is("created"));
        }
        let Some(new) = self.revise(TAKEN_OVER, standing.has_job(), standing.reason(), message)
        else {
            return;
        };
        if !matches!(standing, Standing::Claimed) {
            self.events.push(new.clone());
        }
        self.next.conditions.retain(|it| it.kind != TAKEN_OVER);
        self.next.conditions.insert(0, new);
    }

    /// Kubeflow's webhook would have refused the job. A verdict ends the wait of whoever sent it.
    pub fn reject(&mut self, message: &str) {
        self.stand(Standing::Refused, "No TrainingJob can be made of it.");
        self.fail("FailedValidation", message);
    }

    pub fn fail(&mut self, reason: &str, message: &str) {
        self.next.replica_statuses.values_mut().for_each(|role| role.active = 0);
        self.next.completion_time = Some(self.now);
        self.halt("Failed", reason, message);
    }

    pub fn mirror(&mut self, job: &muster_api::Status) {
        let roles = job.roles.iter().map(|(&role, counts)| {
            let selector = format!("{},{}={role}", job.selector, labels::ROLE);
            let (active, succeeded, failed) = (counts.active, counts.succeeded, counts.failed);
            (self.role_name(role).to_owned(), ReplicaStatus { active, succeeded, failed, selector })
        });
        self.next.replica_statuses = roles.collect();
        if self.next.is_finished() {
            return;
        }
        self.next.start_time = job.start_time.map(whole_seconds);
        self.next.completion_time = job.completion_time.map(whole_seconds);
        if !matches!(job.phase, Phase::Suspended | Phase::Queued) && self.holds("Suspended") {
            self.set("Suspended", false, "Resumed", &self.is("resumed"));
        }
        match job.phase {
            Phase::Queued if self.holds("Running") => {
                self.halt("Suspended", "Suspended", &job.message)
            }
            Phase::Queued => self.explain_wait(&job.message),
            Phase::Starting if !self.holds("Running") => self.explain_wait(&job.message),
            Phase::Starting | Phase::Restarting => {
                self.next.conditions.retain(|it| it.kind != "Running");
                self.set("Restarting", true, "Restarting", &job.message);
            }
            Phase::Running | Phase::Finishing => {
                self.next.conditions.retain(|it| it.kind != "Restarting");
                self.set("Running", true, "Running", &self.is("running"));
            }
            Phase::Suspended => self.halt("Suspended", "Suspended", &self.is("suspended")),
            Phase::Succeeded => self.halt("Succeeded", "Succeeded", &job.message),
            Phase::Failed => self.halt("Failed", "Failed", &job.message),
        }
    }

    /// Kubeflow has no condition for a job that is starting, so the last one says what it awaits.
    fn explain_wait(&mut self, message: &str) {
        if let Some(last) = self.next.conditions.last_mut().filter(|it| it.message != message) {
            (last.message, last.last_update_time) = (message.to_owned(), Some(self.now));
        }
    }

    fn halt(&mut self, kind: &str, reason: &str, message: &str) {
        self.next.conditions.retain(|it| it.kind != "Restarting");
        if self.holds("Running") {
            self.set("Running", false, reason, message);
        }
        self.set(kind, true, reason, message);
    }

    fn set(&mut self, kind: &str, holds: bool, reason: &str, message: &str) {
        let reason = format!("{}{reason}", self.original.kind.name());
        let Some(new) = self.revise(kind, holds, reason, message) else { return };
        let is_same_state = |old: &&mut Condition| old.kind == kind && old.status == new.status;
        if let Some(old) = self.next.conditions.iter_mut().find(is_same_state) {
            *old = new;
            return;
        }
        if holds || kind == "Suspended" {
            self.events.push(new.clone());
        }
        self.next.conditions.retain(|it| it.kind != kind);
        self.next.conditions.push(new);
    }

    /// `None` if the condition says this already.
    fn revise(&self, kind: &str, holds: bool, reason: String, message: &str) -> Option<Condition> {
        let status = if holds { "True" } else { "False" };
        let message = message.split_at(message.floor_char_boundary(MAX_MESSAGE_LEN)).0;
        let same_state = self.next.condition(kind).filter(|old| old.status == status);
        if same_state.is_some_and(|old| old.reason == reason && old.message == message) {
            return None;
        }
        Some(Condition {
            kind: kind.to_owned(),
            status: status.to_owned(),
            reason,
            message: message.to_owned(),
            last_update_time: Some(self.now),
            last_transition_time: same_state.map_or(Some(self.now), |old| old.last_transition_time),
        })
    }

    fn is(&self, state: &str) -> String {
        format!("{} {} is {state}.", self.original.kind.name(), self.original.name())
    }

    fn role_name(&self, role: Role) -> &'static str {
        match role {
            Role::Chief if self.original.kind == Kind::TFJob => "Chief",
            Role::Chief | Role::Master => "Master",
            Role::Worker => "Worker",
            Role::Ps => "PS",
            Role::Evaluator => "Evaluator",
        }
    }
}

/// Kubeflow's clients keep no fraction, and one that writes a job back must not change it.
fn whole_seconds(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}
