//! One replica, from the job's status, its pod and its heartbeat. Any but the first may be missing.

use muster_api::{ConditionKind, Phase as JobPhase, Replica, Role, RoleStatus, Truth};
use muster_plan::{Cause, FailureReason, PodView, Program, Termination};
use muster_protocol::{Activity, Heartbeat, Stall, StallKind};
use serde::{Serialize, Serializer};

use super::{heartbeats::Answer, report::Seen};
use crate::view::{JobView, words};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReplicaView {
    #[serde(serialize_with = "as_text")]
    pub replica: Replica,
    pub pod: Option<String>,
    pub node: Option<String>,
    pub phase: Phase,
    pub step: Option<u64>,
    /// How long the program has given no sign of life.
    pub heartbeat_age_seconds: Option<u32>,
    /// Its agent was asked, and gave no heartbeat.
    #[serde(rename = "silent")]
    pub is_silent: bool,
    pub restarts: u32,
    /// What is wrong with it.
    pub trouble: Option<String>,
}

/// From the most to the least in need of attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Phase {
    Failed,
    Frozen,
    Stalled,
    Restarting,
    Pending,
    Waiting,
    Starting,
    Stopping,
    Exiting,
    Running,
    Serving,
    /// It has had a pod, which can't be seen.
    Launched,
    Stopped,
    Succeeded,
}

impl ReplicaView {
    pub fn new(replica: Replica, job: &JobView, seen: &Seen) -> Self {
        let status = &job.status;
        let nothing = RoleStatus::default();
        let role = status.roles.get(&replica.role).unwrap_or(&nothing);
        let pod = seen.pods.as_ref().and_then(|pods| pods.get(&replica));
        // Resumes and resizes begin attempts too, and are not restarts.
        let with_the_job = status
            .attempt
            .saturating_sub(1)
            .min(status.restarts.total.saturating_sub(status.restarts.alone));
        let mut view = Self {
            replica,
            pod: pod.map(|pod| pod.name.clone()),
            node: pod.and_then(|pod| pod.node.clone()),
            phase: Phase::Pending,
            step: None,
            heartbeat_age_seconds: None,
            is_silent: false,
            restarts: role.restarts_of(replica.index).saturating_add(with_the_job),
            trouble: None,
        };
        let is_halted = matches!(status.phase, JobPhase::Suspended | JobPhase::Restarting);
        match pod {
            Some(pod) => view.add_pod(pod, seen.answers.get(&replica), job),
            None if job.is_finished() || is_halted => view.phase = Phase::Stopped,
            None if !role.launched_indexes.contains(replica.index) => {}
            None if seen.pods.is_none() => view.phase = Phase::Launched,
            None if status.finishing_time.is_some() => view.phase = Phase::Stopped,
            None => {}
        }
        view.add_status(job, role);
        view
    }

    fn add_pod(&mut self, pod: &PodView, answer: Option<&Answer>, job: &JobView) {
        if !pod.is_active() {
            return self.add_termination(pod);
        }
        if pod.program == Program::Running {
            self.phase = Phase::Running;
        }
        match answer {
            Some(Answer::Heartbeat(heartbeat)) => self.add_heartbeat(heartbeat, job),
            _ if pod.is_told_to_go() => {}
            Some(Answer::None(cause)) => {
                (self.is_silent, self.trouble) = (true, Some(cause.clone()))
            }
            None => self.trouble = pod.obstacle(),
        }
        if pod.is_told_to_go() {
            self.phase = Phase::Stopping;
        }
    }

    fn add_termination(&mut self, pod: &PodView) {
        self.step = pod.report.as_ref().and_then(|report| report.step);
        let was_asked =
            |cause: &Cause| pod.report.is_some() || cause.reason == FailureReason::Deleted;
        (self.phase, self.trouble) = match &pod.termination {
            Some(Termination::Success) => (Phase::Succeeded, None),
            Some(Termination::Disruption(cause)) if was_asked(cause) => (Phase::Stopped, None),
            Some(Termination::Fault(cause) | Termination::Disruption(cause)) => {
                (Phase::Failed, Some(words::cause(cause.reason.as_str(), cause.exit_code)))
            }
            Some(Termination::Stopped) | None => (Phase::Stopped, None),
        };
    }

    fn add_heartbeat(&mut self, heartbeat: &Heartbeat, job: &JobView) {
        // An agent only keeps the time. The operator knows who may wait, as for a peer's save.
        let is_excused = self.replica.role == Role::Evaluator
            || job.condition(ConditionKind::Stalled, Truth::False).is_some();
        let timeout =
            (heartbeat.stall.as_ref()).filter(|it| it.kind == StallKind::Frozen || !is_excused);
        self.step = heartbeat.progress.as_ref().map(|progress| progress.step);
        self.heartbeat_age_seconds = Some(heartbeat.frozen_seconds);
        self.phase = match (timeout, heartbeat.phase) {
            _ if heartbeat.exit.is_some() => Phase::Restarting,
            _ if heartbeat.lame => Phase::Stopping,
            (Some(Stall { kind: StallKind::Frozen, .. }), _) => Phase::Frozen,
            (Some(_), _) => Phase::Stalled,
            (None, Activity::Starting) => Phase::Starting,
            (None, Activity::Waiting) => Phase::Waiting,
            (None, Activity::Running) if heartbeat.starting.is_some() => Phase::Starting,
            (None, Activity::Running) => Phase::Running,
            (None, Activity::Serving) => Phase::Serving,
            (None, Activity::Exiting) => Phase::Exiting,
        };
        let stall = timeout.map(stall);
        let variables = (heartbeat.missing_variables.as_ref())
            .map(|missing| format!("waits for the variables {}", missing.names));
        let is_held_up = stall.is_some() || self.phase == Phase::Waiting;
        let doing = variables.or_else(|| heartbeat.detail.clone().filter(|_| is_held_up));
        self.trouble = stall.into_iter().chain(doing).reduce(|stall, doing| stall + "; " + &doing);
    }

    /// The operator's judgement outlasts the pod, and overrules what the pod seems to say.
    fn add_status(&mut self, job: &JobView, role: &RoleStatus) {
        let (status, index, name) = (&job.status, self.replica.index, self.replica.to_string());
        let failure = (status.failures.iter())
            .rfind(|failure| failure.replica == name && failure.attempt == status.attempt);
        let ended_the_attempt = failure.is_some_and(|failure| {
            let end = status.stopping.as_ref().map(|it| it.time).or(status.completion_time);
            status.phase != JobPhase::Succeeded && end.is_some_and(|end| failure.time >= end)
        });
        if role.succeeded_indexes.contains(index) {
            (self.phase, self.trouble) = (Phase::Succeeded, None);
            return;
        } else if role.failed_indexes.contains(index) || ended_the_attempt {
            self.phase = Phase::Failed;
        } else if role.replacing_indexes.contains(index) && !job.is_finished() {
            self.phase = Phase::Restarting;
        } else {
            return;
        }
        if let Some(failure) = failure {
            self.trouble = Some(words::cause(&failure.reason, failure.exit_code));
            self.node = self.node.take().or_else(|| failure.node.clone());
        }
    }
}

fn stall(stall: &Stall) -> String {
    let what = match stall.kind {
        StallKind::Frozen => "no sign of life",
        StallKind::SessionClosing => "closing its session",
        StallKind::LeftoverThreads => "kept alive by threads",
        StallKind::HookNotLoaded => "idle without Muster's hook",
        StallKind::Storage => "no I/O",
        StallKind::NoFirstStep => "no first step",
        StallKind::NoStep => "no step",
    };
    let detail = stall.detail.as_ref().map(|detail| format!(" ({detail})")).unwrap_or_default();
    format!("{what} for {}{detail}", words::duration(stall.seconds.into()))
}

fn as_text<S: Serializer>(replica: &Replica, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(replica)
}
