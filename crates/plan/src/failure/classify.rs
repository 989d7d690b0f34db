//! Replicas that ended badly and have not yet been dealt with.

use jiff::Timestamp;
use muster_api::{Failure, FailureKind, Replica};
use muster_protocol::{Failure as ProcessFailure, FailureCause};

use super::{bad_nodes, hardware, lost_nodes, stall::Diagnosis};
use crate::{
    observed::{Cause, FailureReason, PodView, Program, Termination},
    snapshot::Snapshot,
    text,
};

const SIGNALS: [(u8, &str); 4] = [(6, "SIGABRT"), (7, "SIGBUS"), (9, "SIGKILL"), (11, "SIGSEGV")];

#[derive(Clone)]
pub(crate) struct ReplicaFailure {
    pub replica: Replica,
    pub kind: FailureKind,
    pub cause: Cause,
    pub admitted: Option<Timestamp>,
    /// Whether its program had begun. If not, no peer can have lost it.
    pub had_started: bool,
    /// Its node refused to run it.
    pub is_rejection: bool,
    /// Its node has this mark, so it is to move.
    pub(super) mark: Option<String>,
    pub(super) node: Option<String>,
    /// A sentence on what led to it.
    pub(super) note: Option<String>,
}

impl ReplicaFailure {
    pub fn of(job: &Snapshot, replica: Replica) -> Option<Self> {
        if !job.attempt().has_launched(replica) || job.attempt().is_done(replica) {
            return None;
        }
        let pod = job.last_pod(replica);
        let (kind, cause) = match pod.and_then(|pod| pod.termination.as_ref()) {
            Some(Termination::Fault(cause)) => (FailureKind::Fault, Cause::clone(cause)),
            Some(Termination::Disruption(cause)) => (FailureKind::Disruption, Cause::clone(cause)),
            Some(Termination::Success) => return None,
            None if job.pod(replica).is_some() => return Self::on_marked_node(job, pod?),
            _ => (FailureKind::Disruption, Cause::named(FailureReason::Deleted)),
        };
        Some(Self::new(job, replica, pod, kind, cause))
    }

    fn on_marked_node(job: &Snapshot, pod: &PodView) -> Option<Self> {
        let mark = bad_nodes::new_mark(job, pod)?;
        let mut cause = Cause::named(FailureReason::NodeUnhealthy);
        cause.last_lines = Some(format!("The node is marked unhealthy ({mark})."));
        let failure = Self::new(job, pod.replica, Some(pod), FailureKind::Disruption, cause);
        Some(Self { mark: Some(mark.clone()), ..failure })
    }

    pub fn stalled(job: &Snapshot, stall: &Diagnosis) -> Self {
        let last_lines = Some(stall.message.clone());
        let mut cause = Cause::named(FailureReason::Stalled);
        cause.last_lines = last_lines;
        cause.process =
            stall.rank.map(|rank| ProcessFailure { rank: Some(rank), ..Default::default() });
        let pod = job.pod(stall.replica);
        let is_lost = pod.is_some_and(|pod| lost_nodes::is_silent(job, pod));
        let kind = if is_lost { FailureKind::Disruption } else { FailureKind::Fault };
        Self::new(job, stall.replica, pod, kind, cause)
    }

    /// A replica that something other than Muster's own deletion has taken away.
    pub fn found_lost(job: &Snapshot, replica: Replica) -> Option<Self> {
        let pod = job.last_pod(replica).filter(|_| job.attempt().has_launched(replica))?;
        if job.pod(replica).is_some() && pod.is_running() && lost_nodes::is_lost(job, pod) {
            let cause = Cause::named(FailureReason::NodeLost);
            return Some(Self::new(job, replica, Some(pod), FailureKind::Disruption, cause));
        }
        let failure = Self::of(job, replica)?;
        (!failure.is_fault() && failure.cause.reason != FailureReason::Deleted).then_some(failure)
    }

    fn new(
        job: &Snapshot,
        replica: Replica,
        pod: Option<&PodView>,
        kind: FailureKind,
        cause: Cause,
    ) -> Self {
        let (admitted, node) =
            pod.map(|pod| (job.admitted(pod), pod.node.clone())).unwrap_or_default();
        let had_started = pod.is_none_or(|pod| pod.program != Program::NotStarted);
        let is_rejection = kind == FailureKind::Disruption
            && !had_started
            && pod.is_some_and(|pod| pod.terminal && pod.deletion.is_none());
        Self {
            replica,
            kind,
            cause,
            admitted,
            had_started,
            is_rejection,
            mark: None,
            node,
            note: None,
        }
    }

    pub fn is_fault(&self) -> bool {
        self.kind == FailureKind::Fault
    }

    /// A rank that only lost its peer may quote that peer's error.
    pub fn is_hardware(&self) -> bool {
        self.is_fault() && !self.lost_a_peer() && hardware::is_to_blame(&self.cause)
    }

    pub fn blames_node(&self) -> bool {
        self.mark.is_some() || self.is_hardware()
    }

    pub fn lost_a_peer(&self) -> bool {
        self.cause.is(FailureCause::LostPeer)
    }

    /// The entry for `status.failures`.
    pub fn record(&self, attempt: u32, time: Timestamp) -> Failure {
        Failure {
            replica: self.replica.to_string(),
            kind: self.kind,
            attempt,
            time,
            node: self.node.clone(),
            exit_code: self.cause.exit_code,
            rank: self.cause.process.as_ref().and_then(|it| it.rank),
            exception: self.cause.process.as_ref().and_then(|it| it.exception.clone()),
            reason: self.cause.reason.as_str().to_owned(),
            last_lines: self.cause.last_lines.clone(),
        }
    }

    /// `worker-1 failed on node-2 (OOMKilled, exit code 137): rank 3 raised ...`
    pub fn describe(&self) -> String {
        let Cause { reason, exit_code, last_lines, .. } = &self.cause;
        let place = self.node.as_ref().map(|node| format!(" on {node}")).unwrap_or_default();
        let code = exit_code.map(|code| format!(", exit code {code}")).unwrap_or_default();
        let last_line = || Some(text::quote(last_lines.as_ref()?.lines().next_back()?));
        let said = self.own_words().or_else(last_line);
        let said = said.map(|it| format!(": {it}")).unwrap_or_default();
        let guess = match self.cause.is_guess {
            true => {
                " That is probable, not certain: the whole container was killed, with no reason given."
            }
            false if self.is_hardware() => " That looks like a fault of the node's hardware.",
            false => "",
        };
        if let Some((mark, node)) = self.mark.as_ref().zip(self.node.as_ref()) {
            return format!(
                "{} is moving off {node}, which is marked unhealthy ({mark}).",
                self.replica
            );
        }
        let what = if self.is_fault() { "failed" } else { "was lost" };
        let note = self.note.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
        format!("{} {what}{place} ({}{code}){said}.{guess}{note}", self.replica, reason.as_str())
    }

    fn own_words(&self) -> Option<String> {
        let process = self.cause.process.as_ref()?;
        Some(match (process.rank, &process.exception, process.exit_code) {
            (Some(rank), Some(exception), _) => format!("rank {rank} raised {exception}"),
            (None, exception, _) => exception.clone()?,
            (Some(rank), None, code) => {
                let code = code?;
                let signal = SIGNALS.iter().find(|&&(number, _)| number + 128 == code);
                let signal =
                    signal.map(|(_, name)| format!(", as after {name}")).unwrap_or_default();
                format!("rank {rank} exited with code {code}{signal}")
            }
        })
    }
}
