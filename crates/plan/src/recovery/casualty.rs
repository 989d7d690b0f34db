//! Replicas that ended badly and have not yet been dealt with.

use jiff::Timestamp;
use muster_api::{Failure, FailureKind, Replica, Role};
use muster_protocol::FailureCause;

use crate::{
    PodView, lost,
    observed::{Cause, Ending},
    pass::Pass,
    text,
    watchdog::Diagnosis,
};

const MOST_KEPT: usize = 10;
const SIGNALS: [(u8, &str); 4] = [(6, "SIGABRT"), (7, "SIGBUS"), (9, "SIGKILL"), (11, "SIGSEGV")];

pub(crate) struct Casualty {
    pub replica: Replica,
    pub kind: FailureKind,
    pub cause: Cause,
    pub admitted: Option<Timestamp>,
    node: Option<String>,
}

impl Casualty {
    pub fn all(pass: &Pass) -> Vec<Self> {
        pass.job.replicas().filter_map(|replica| Self::of(pass, replica)).collect()
    }

    pub fn of(pass: &Pass, replica: Replica) -> Option<Self> {
        if !pass.was_launched(replica) || pass.is_done(replica) {
            return None;
        }
        let pod = pass.last_pod(replica);
        let (kind, cause) = match pod.and_then(|pod| pod.ending.as_ref()) {
            Some(Ending::Fault(cause)) => (FailureKind::Fault, Cause::clone(cause)),
            Some(Ending::Disruption(cause)) => (FailureKind::Disruption, Cause::clone(cause)),
            None if pass.pod(replica).is_some() => return None,
            _ => (FailureKind::Disruption, Cause::named(Cause::DELETED)),
        };
        Some(Self::new(replica, pod, kind, cause))
    }

    pub fn stalled(pass: &Pass, Diagnosis { replica, message, .. }: Diagnosis) -> Self {
        let cause = Cause { last_lines: Some(message), ..Cause::named("Stalled") };
        let pod = pass.pod(replica);
        let is_lost = pod.is_some_and(|pod| pod.node_is_silent);
        Self::new(
            replica,
            pod,
            if is_lost { FailureKind::Disruption } else { FailureKind::Fault },
            cause,
        )
    }

    /// A replica that something other than Muster's own deletion has taken away.
    pub fn found_lost(pass: &mut Pass, replica: Replica) -> Option<Self> {
        let pod = pass.last_pod(replica).filter(|_| pass.was_launched(replica))?;
        if pass.pod(replica).is_some() && pod.is_running() && lost::is_lost(pass, pod) {
            return Some(Self::new(
                replica,
                Some(pod),
                FailureKind::Disruption,
                Cause::named(Cause::NODE_LOST),
            ));
        }
        Self::of(pass, replica).filter(|it| !it.is_fault() && it.cause.reason != Cause::DELETED)
    }

    fn new(replica: Replica, pod: Option<&PodView>, kind: FailureKind, cause: Cause) -> Self {
        let (admitted, node) = pod.map(|pod| (pod.admitted, pod.node.clone())).unwrap_or_default();
        Self { replica, kind, cause, admitted, node }
    }

    pub fn is_fault(&self) -> bool {
        self.kind == FailureKind::Fault
    }

    pub fn lost_a_peer(&self) -> bool {
        self.cause.is(FailureCause::LostPeer)
    }

    /// Sorts the likeliest first cause first. Without a report, times are whole seconds and tie:
    /// a program that has lost a peer exits 1, and nobody's loss brings a ps down.
    pub fn suspicion(&self) -> impl Ord + use<> {
        (
            self.is_fault(),
            self.lost_a_peer(),
            self.cause.onset(),
            self.cause.exit_code == Some(1),
            self.replica.role != Role::Ps,
        )
    }

    pub fn record(&self, pass: &mut Pass) {
        let failure = Failure {
            replica: self.replica.to_string(),
            kind: self.kind,
            attempt: pass.status.attempt,
            time: pass.now,
            node: self.node.clone(),
            exit_code: self.cause.exit_code,
            rank: self.cause.process.as_ref().and_then(|it| it.rank),
            exception: self.cause.process.as_ref().and_then(|it| it.exception.clone()),
            reason: self.cause.reason.clone(),
            last_lines: self.cause.last_lines.clone(),
        };
        let failures = &mut pass.status.failures;
        failures.push(failure);
        failures.drain(..failures.len().saturating_sub(MOST_KEPT));
    }

    /// The replica will not run again.
    pub fn give_up(&self, pass: &mut Pass) {
        pass.role(self.replica.role).failed_indexes.insert(self.replica.index);
    }

    /// `worker-1 failed on node-2 (OOMKilled, exit code 137): rank 3 raised ...`
    pub fn describe(&self) -> String {
        let Cause { reason, exit_code, last_lines, .. } = &self.cause;
        let place = self.node.as_ref().map(|node| format!(" on {node}")).unwrap_or_default();
        let code = exit_code.map(|code| format!(", exit code {code}")).unwrap_or_default();
        let last_line = || Some(text::quote(last_lines.as_ref()?.lines().next_back()?));
        let said = self.own_words().or_else(last_line);
        let said = said.map(|it| format!(": {it}")).unwrap_or_default();
        let what = if self.is_fault() { "failed" } else { "was lost" };
        format!("{} {what}{place} ({reason}{code}){said}.", self.replica)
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
