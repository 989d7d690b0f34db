//! How a replica ended. This comes from the training container, never from the pod's phase.

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::ContainerStateTerminated;
use muster_api::labels;
use muster_protocol::{Exit, ExitReport, Failure, FailureCause, Orders};

use super::pod::{PodReader, has_fatal_probe};
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub enum Termination {
    /// The program exited 0, unasked.
    Success,
    /// The replica's own doing.
    Fault(Box<Cause>),
    /// The cluster's doing, whatever the exit code.
    Disruption(Box<Cause>),
    /// Muster's doing.
    Stopped,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cause {
    pub reason: FailureReason,
    pub exit_code: Option<i32>,
    pub last_lines: Option<String>,
    /// The reason is inferred, and may be wrong.
    pub is_guess: bool,
    /// When the first process failed, when the container ended, and when it was told to go.
    pub(super) failed: Option<Timestamp>,
    pub(super) exited: Option<Timestamp>,
    told: Option<Timestamp>,
    /// When the agent told of it, where that was at once and not through the kubelet.
    pub(crate) heard: Option<Timestamp>,
    /// What the agent knows of the process with which the failure began.
    pub process: Option<Failure>,
}

/// The word in `status.failures` that rules match. Those that decisions turn on are told apart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FailureReason {
    #[default]
    Error,
    OomKilled,
    BadLaunch,
    Stalled,
    Deleted,
    NodeLost,
    NodeUnhealthy,
    Other(String),
}

impl FailureReason {
    pub(crate) fn parse(word: &str) -> Self {
        use FailureReason::*;
        let mut known =
            [Error, OomKilled, BadLaunch, Stalled, Deleted, NodeLost, NodeUnhealthy].into_iter();
        known.find(|it| it.as_str() == word).unwrap_or_else(|| Other(word.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Error => "Error",
            Self::OomKilled => "OOMKilled",
            Self::BadLaunch => "BadLaunch",
            Self::Stalled => "Stalled",
            Self::Deleted => "Deleted",
            Self::NodeLost => "NodeLost",
            Self::NodeUnhealthy => "NodeUnhealthy",
            Self::Other(word) => word,
        }
    }
}

impl Cause {
    /// When the trouble began. A launcher, or a hang at exit, can make the container much later.
    pub fn onset(&self) -> Option<Timestamp> {
        self.failed.or(self.end())
    }

    /// When the program exited, or was told to go if that came first. A program can take its whole
    /// grace period to go, and peers fail meanwhile.
    pub fn end(&self) -> Option<Timestamp> {
        self.exited.map(|exit| self.told.map_or(exit, |told| told.min(exit)))
    }

    pub fn is(&self, cause: FailureCause) -> bool {
        self.process.as_ref().is_some_and(|it| it.cause == cause)
    }

    pub fn named(reason: FailureReason) -> Self {
        Self { reason, ..Self::default() }
    }

    fn of_exit(exit: &ContainerStateTerminated, last_lines: &str) -> Self {
        Self {
            reason: exit.reason.as_deref().map(FailureReason::parse).unwrap_or_default(),
            exit_code: Some(exit.exit_code),
            last_lines: text::last_lines(last_lines),
            exited: exit.finished_at.as_ref().map(|time| time.0),
            ..Self::default()
        }
    }

    fn with(self, process: Option<Failure>) -> Self {
        let quoted =
            |it: Failure| Failure { exception: it.exception.map(|it| text::quote(&it)), ..it };
        let failed = process.as_ref().and_then(|it| Timestamp::from_millisecond(it.time).ok());
        let cause = Self { failed, process: process.map(quoted), ..self };
        match cause.is(FailureCause::BadLaunch) {
            true => Self { reason: FailureReason::BadLaunch, ..cause },
            false => cause,
        }
    }

    fn because(self, reason: &str, detail: Option<&String>) -> Box<Self> {
        let last_lines = detail.and_then(|it| text::last_lines(it)).or(self.last_lines);
        Box::new(Self { reason: FailureReason::parse(reason), last_lines, ..self })
    }
}

impl Termination {
    pub(super) fn of(pod: PodReader) -> Option<Self> {
        let exit = pod.trainer_state().and_then(|state| state.terminated.as_ref());
        if exit.is_none() && !pod.is_terminal() && pod.0.metadata.deletion_timestamp.is_none() {
            return None;
        }
        let (report, last_lines) = pod.termination_message();
        let cause = exit.map(|exit| Cause::of_exit(exit, last_lines)).unwrap_or_default();
        let told_to_go = report.as_ref().map(|report| report.told_to_go);
        let was_halted = report.as_ref().is_some_and(|report| report.halted);
        let cause = cause.with(report.and_then(|report| report.failure));
        let hooks = pod.trainer().and_then(|trainer| trainer.lifecycle.as_ref());
        // A preStop hook can end the program before the agent hears anything.
        if told_to_go == Some(false) && hooks.is_none_or(|hooks| hooks.pre_stop.is_none()) {
            return Some(Self::by_exit_code(cause));
        }
        if let Some(termination) = Self::from_outside(pod, &cause) {
            return Some(termination);
        }
        Some(match (exit, told_to_go) {
            (None, _) => Self::before_the_program(pod),
            _ if was_halted => Self::Stopped,
            (Some(_), Some(true)) if pod.trainer().is_some_and(has_fatal_probe) => {
                Self::Fault(cause.because("ProbeFailed", None))
            }
            (Some(_), Some(true)) if hooks.is_some_and(|hooks| hooks.post_start.is_some()) => {
                Self::Fault(cause.because("PostStartHookFailed", None))
            }
            // A kubelet's eviction can leave no other trace.
            (Some(_), Some(true)) => Self::Disruption(cause.because("Terminated", None)),
            // The kubelet lost track of the container, as it does when its node restarts.
            _ if matches!(cause.reason.as_str(), "ContainerStatusUnknown" | "Unknown") => {
                Self::Disruption(cause.into())
            }
            (Some(_), None) if took_the_agent_along(pod, &cause) => Self::Fault(
                Cause { reason: FailureReason::OomKilled, is_guess: true, ..cause }.into(),
            ),
            _ => Self::by_exit_code(cause),
        })
    }

    /// A program that failed in a container that runs on. Its times are put on the hearer's clock.
    pub(super) fn heard(
        exit: &Exit,
        report: &ExitReport,
        last_lines: &str,
        now: Timestamp,
    ) -> Self {
        let before =
            |time: Timestamp, millis| time.checked_sub(SignedDuration::from_millis(millis)).ok();
        let exited = before(now, exit.age_millis.into());
        let lead = report.failure.as_ref().map(|it| exit.time.saturating_sub(it.time).max(0));
        let cause = Cause {
            exit_code: Some(exit.code.into()),
            last_lines: text::last_lines(last_lines),
            exited,
            heard: Some(now),
            ..Cause::default()
        };
        let failed = exited.zip(lead).and_then(|(exited, lead)| before(exited, lead));
        Self::Fault(Cause { failed, ..cause.with(report.failure.clone()) }.into())
    }

    /// The code comes first: a parent that outlives an OOM-killed child is `OOMKilled` with 0.
    fn by_exit_code(cause: Cause) -> Self {
        if cause.exit_code == Some(0) { Self::Success } else { Self::Fault(cause.into()) }
    }

    /// For a pod that shows who ended it.
    fn from_outside(pod: PodReader, cause: &Cause) -> Option<Self> {
        if pod.annotation(labels::STOPPED).is_some() {
            return Some(Self::Stopped);
        }
        let told = pod.deleted_at();
        let because = |reason, detail| Cause { told, ..cause.clone() }.because(reason, detail);
        let by_kubelet = pod.status().and_then(|it| Some((it.reason.as_deref()?, &it.message)));
        if let Some((reason, message)) = by_kubelet {
            let is_own_doing = matches!(reason, "DeadlineExceeded" | "SysctlForbidden")
                || reason == "Evicted" && message.as_deref().is_some_and(names_own_limit);
            let termination = if is_own_doing { Self::Fault } else { Self::Disruption };
            return Some(termination(because(reason, message.as_ref())));
        }
        if let Some(target) = pod.condition("DisruptionTarget").filter(|it| it.status == "True") {
            let reason = match target.reason.as_deref() {
                Some("PreemptionByScheduler") => "Preempted",
                Some("DeletionByPodGC" | "DeletionByTaintManager") => "NodeLost",
                _ => "Evicted",
            };
            return Some(Self::Disruption(because(reason, target.message.as_ref())));
        }
        let being_deleted = pod.0.metadata.deletion_timestamp.is_some();
        being_deleted.then(|| Self::Disruption(because("Deleted", None)))
    }

    fn before_the_program(pod: PodReader) -> Self {
        let failed_init = (pod.init_containers().iter())
            .filter_map(|container| container.state.as_ref()?.terminated.as_ref())
            .find(|exit| exit.exit_code != 0);
        match failed_init {
            Some(exit) => {
                let cause = Cause::of_exit(exit, exit.message.as_deref().unwrap_or_default());
                Self::Fault(cause.because("InitContainerFailed", None))
            }
            None => Self::Disruption(Cause::named(FailureReason::parse("NeverStarted")).into()),
        }
    }
}

/// The kubelet's three messages for a pod that used more storage than it asked for.
fn names_own_limit(message: &str) -> bool {
    ["exceeded its local ephemeral storage limit", "exceeds the total limit", "exceeds the limit"]
        .iter()
        .any(|phrase| message.contains(phrase))
}

/// Under cgroup v2 a memory kill ends the whole container, and the runtime may not say why.
fn took_the_agent_along(pod: PodReader, cause: &Cause) -> bool {
    let has_agent = pod.annotation(Orders::ANNOTATION).is_some();
    has_agent && cause.exit_code == Some(137) && cause.reason == FailureReason::Error
}
