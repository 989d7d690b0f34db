//! The GPUs that a job holds at this moment, by what it holds them for.

use std::collections::BTreeMap;

use muster_api::{ConditionKind, Phase, Status, Stored};

use crate::{
    observed::{Observed, PodView, Program},
    quantities::Gpus,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Training,
    Starting,
    Restarting,
    Stalled,
    Finishing,
    Stopping,
    Ended,
}

/// The sum over any number of jobs.
#[derive(Debug, Default)]
pub struct Holdings(BTreeMap<Activity, Gpus>);

impl Holdings {
    /// `stored` is `None` for a job that is gone but has left pods.
    pub fn add(&mut self, stored: Option<&Stored>, observed: &Observed) {
        let status = match stored.filter(|stored| !stored.being_deleted) {
            // A later release wrote it, so what the job is doing is unknown.
            Some(Stored { status: None, .. }) => return,
            stored => stored.and_then(|stored| stored.status.as_ref()),
        };
        let is_stalled = status.is_some_and(is_stalled);
        let holds = |pod: &&PodView| pod.gpus.any() && pod.node.is_some() && !pod.terminal;
        for pod in observed.pods().filter(holds) {
            let heartbeat = observed.heartbeats(pod).and_then(|it| it.last.as_ref());
            let is_starting = heartbeat.is_some_and(|it| it.heartbeat.starting.is_some());
            let activity = status.map(|status| match Activity::of(pod, status, is_stalled) {
                Activity::Training if is_starting => Activity::Starting,
                activity => activity,
            });
            *self.0.entry(activity.unwrap_or(Activity::Stopping)).or_default() += pod.gpus;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Activity, Gpus)> {
        self.0.iter().map(|(&activity, &gpus)| (activity, gpus))
    }
}

/// The condition outlasts a job that it has failed.
pub fn is_stalled(status: &Status) -> bool {
    status.holds(ConditionKind::Stalled) && !status.phase.is_final()
}

impl Activity {
    pub const ALL: [Self; 7] = [
        Self::Training,
        Self::Starting,
        Self::Restarting,
        Self::Stalled,
        Self::Finishing,
        Self::Stopping,
        Self::Ended,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Training => "training",
            Self::Starting => "starting",
            Self::Restarting => "restarting",
            Self::Stalled => "stalled",
            Self::Finishing => "finishing",
            Self::Stopping => "stopping",
            Self::Ended => "ended",
        }
    }

    fn of(pod: &PodView, status: &Status, is_stalled: bool) -> Self {
        match status.phase {
            Phase::Succeeded | Phase::Failed => Self::Ended,
            Phase::Finishing => Self::Finishing,
            Phase::Suspended | Phase::Queued => Self::Stopping,
            Phase::Restarting => Self::Restarting,
            _ if status.stopping.is_some() || pod.attempt < status.attempt => Self::Restarting,
            _ if pod.has_succeeded() => Self::Finishing,
            _ if pod.termination.is_some() => Self::Restarting,
            _ if is_stalled => Self::Stalled,
            Phase::Running if pod.program == Program::Running => Self::Training,
            Phase::Running | Phase::Starting => Self::Starting,
        }
    }
}
