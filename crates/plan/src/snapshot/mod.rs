//! A job at one moment. Nothing here changes, so asking has no effect.

mod attempt;
mod input;

use jiff::Timestamp;
use muster_api::{Invalid, Job, Phase, Replica, Role, Status, StopCause};

pub(crate) use self::{attempt::Attempt, input::Input};
use crate::observed::{LastHeartbeat, Observed, PodView, Refusal, Request, Subject};

#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    pub spec: &'a Job,
    pub generation: i64,
    /// The spec has changed since status was last stored.
    pub is_edited: bool,
    /// Why `spec` has fewer workers than the user asks for.
    pub oversize: Option<&'a Invalid>,
    pub status: &'a Status,
    pub observed: &'a Observed,
    pub now: Timestamp,
}

impl<'a> Snapshot<'a> {
    /// The same moment, with a later status.
    pub fn with(&self, status: &'a Status) -> Self {
        Self { status, ..*self }
    }

    pub fn attempt(&self) -> Attempt<'a> {
        Attempt(self.status)
    }

    pub fn is_past(&self, time: Timestamp) -> bool {
        self.now >= time
    }

    pub fn deadline(&self) -> Option<Timestamp> {
        self.status.active_time.reaches(self.spec.active_deadline?)
    }

    /// Whether only a back-off, a queue or a gang can still keep the next attempt from beginning.
    pub fn is_clear_for_attempt(&self) -> bool {
        !self.spec.suspend && self.observed.pods().next().is_none()
    }

    pub fn is_due_for_attempt(&self) -> bool {
        let has_waited = match self.status.backoff.retry_time {
            Some(time) => self.is_past(time),
            // That back-off is chosen once the pods are gone.
            None => self.attempt().stop_cause() != Some(StopCause::StartupTimeout),
        };
        self.is_clear_for_attempt() && has_waited
    }

    /// Whether the pod is the current attempt's. This alone ties pods to attempts.
    pub fn is_current(&self, pod: &PodView) -> bool {
        pod.attempt == self.attempt().number()
    }

    /// The replica's pod in the current attempt.
    pub fn pod(&self, replica: Replica) -> Option<&'a PodView> {
        self.observed.pod(replica).filter(|pod| self.is_current(pod))
    }

    /// As [`Self::pod`], but as it was last seen if it is gone.
    pub fn last_pod(&self, replica: Replica) -> Option<&'a PodView> {
        self.observed.last_pod(replica).filter(|pod| self.is_current(pod))
    }

    /// Whether the current attempt has taken the pod over, and has yet to tell it so.
    pub fn has_inherited(&self, pod: &PodView) -> bool {
        self.status.reused_pods > 0
            && pod.attempt.checked_add(1) == Some(self.attempt().number())
            && pod.orders.halt.is_some()
            && pod.has_agent_running()
            && !pod.is_told_to_go()
    }

    /// As [`Self::pod`], or one that the attempt has inherited.
    pub fn intended_pod(&self, replica: Replica) -> Option<&'a PodView> {
        self.observed.pod(replica).filter(|pod| self.is_current(pod) || self.has_inherited(pod))
    }

    /// When the pod was ready for this attempt's program.
    pub fn admitted(&self, pod: &PodView) -> Option<Timestamp> {
        let reused = self.status.attempt_time.filter(|_| self.status.reused_pods > 0);
        pod.admitted.map(|admitted| reused.map_or(admitted, |it| it.max(admitted)))
    }

    /// The pod's heartbeat, if it is recent, and not of an earlier attempt in the same pod.
    pub fn heartbeat(&self, pod: &PodView) -> Option<&'a LastHeartbeat> {
        let last = self.observed.heartbeats(pod)?.fresh(self.now);
        last.filter(|it| it.heartbeat.attempt.is_none_or(|attempt| attempt == pod.attempt))
    }

    /// Whether the replica needs a pod and has none.
    pub fn lacks_pod(&self, replica: Replica) -> bool {
        let attempt = self.attempt();
        !attempt.has_launched(replica)
            && !attempt.is_replacing(replica)
            && !attempt.is_done(replica)
            && self.observed.pod(replica).is_none()
    }

    /// Whether something that may not clear by itself keeps the replica from starting.
    pub fn is_blocked(&self, replica: Replica) -> bool {
        match self.pod(replica) {
            _ if self.attempt().was_rejected(replica) => true,
            // The first pull looks the same, which is brief only if it is the agent's.
            Some(pod) if self.spec.agent && self.lacks_sandbox(pod) => true,
            Some(pod) => pod.blocker.is_some(),
            None => {
                let lacks_claim = self.refusal(Subject::Claims).is_some()
                    && self.unread_claim(replica.role).is_some();
                let is_refused = self.refusal(Subject::Pods(replica.role)).is_some();
                self.lacks_pod(replica)
                    && (lacks_claim || is_refused || self.waits_for_gang(replica))
            }
        }
    }

    /// A replica that the job can do without gets no pod until the gang is placed. It could take the
    /// gang's room, or make up its number in the chief's place.
    pub fn waits_for_gang(&self, replica: Replica) -> bool {
        let roles = &self.spec.roles;
        // A gang is placed all at once, so one of its pods speaks for it.
        let first = roles.iter().find(|(_, it)| it.min_replicas > 0).map(|(role, _)| role.at(0));
        let is_placed =
            |it| self.attempt().is_done(it) || self.pod(it).is_some_and(|it| it.node.is_some());
        self.status.pod_group.is_some()
            && self.status.reused_pods == 0
            && !matches!(self.status.phase, Phase::Running | Phase::Finishing)
            && roles.get(&replica.role).is_some_and(|it| replica.index >= it.min_replicas)
            && !first.is_none_or(is_placed)
    }

    /// What must be read before the role's pods are made. That includes the claims of every role
    /// that the job needs, or some pods would hold their GPUs while another waits.
    pub fn unread_claim(&self, role: Role) -> Option<Request> {
        let needed = self.spec.roles.values().filter(|it| it.min_replicas > 0);
        let mut pods = needed.chain(self.spec.roles.get(&role)).flat_map(|it| &it.template.spec);
        pods.find_map(|it| self.observed.related.claims.unread(it))
    }

    pub fn lacks_sandbox(&self, pod: &PodView) -> bool {
        pod.sandbox_due().is_some_and(|due| self.is_past(due))
    }

    /// Whether so many of a role's replicas are blocked that the job can't start.
    pub fn is_short_of(&self, role: Role) -> bool {
        let chief = self.spec.chief;
        // Every rank meets at the chief, however few of them are needed.
        if self.spec.framework.is_collective() && role == chief.role && self.is_blocked(chief) {
            return true;
        }
        let unblocked = self.spec.replicas_of(role).filter(|&replica| !self.is_blocked(replica));
        self.spec.roles.get(&role).is_some_and(|it| unblocked.count() < it.min_replicas as usize)
    }

    /// An earlier attempt's refusal may have been of another template.
    pub fn refusal(&self, subject: Subject) -> Option<&'a Refusal> {
        self.observed.refusals.get(&subject).filter(|it| Some(it.time) >= self.status.attempt_time)
    }

    /// The refusals that still keep something from being made.
    pub fn refusals(&self) -> impl Iterator<Item = (Subject, &'a Refusal)> {
        let refusals =
            self.observed.refusals.keys().filter_map(|&it| Some((it, self.refusal(it)?)));
        refusals.filter(|(subject, _)| match *subject {
            Subject::Discovery | Subject::Gang | Subject::Claims => true,
            Subject::Stop
            | Subject::Delete
            | Subject::Queue
            | Subject::TensorBoard
            | Subject::Obsolete => false,
            Subject::Pods(role) => self.spec.replicas_of(role).any(|it| self.lacks_pod(it)),
        })
    }
}
