//! The training containers of the replicas that a command is about.

use anyhow::{Context, Result, bail};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;
use kube::{Api, ResourceExt, api::DynamicObject};
use muster_api::{Job, Replica, Role, Status, Stored, labels};
use muster_plan::{PodView, Program};

use crate::{
    connection::{self, Connection},
    view::{JobView, words::in_brief},
};

#[derive(Args, Clone, Default)]
pub struct Selection {
    /// Only this role. May be repeated
    #[arg(long = "role", value_name = "ROLE", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Role::ALL.map(Role::name))
        .try_map(|name| Role::from_name(&name).ok_or("not a role")))]
    roles: Vec<Role>,
    /// Only this replica, as in worker-2. May be repeated, and adds to --role
    #[arg(long = "replica", value_name = "REPLICA", value_delimiter = ',')]
    #[arg(value_parser = |name: &str| Replica::parse(name).ok_or("write ROLE-INDEX, as in worker-2"))]
    replicas: Vec<Replica>,
}

impl Selection {
    fn includes(&self, replica: Replica) -> bool {
        self.roles.is_empty() && self.replicas.is_empty()
            || self.roles.contains(&replica.role)
            || self.replicas.contains(&replica)
    }
}

/// A job as it was when the command began, and the replicas chosen from it.
pub struct Subject {
    pub object: DynamicObject,
    pub job: Job,
    pub status: Status,
    pub replicas: Vec<Replica>,
    selection: Selection,
}

impl Subject {
    pub async fn fetch(connection: &Connection, name: &str, selection: &Selection) -> Result<Self> {
        Self::of(connection.job(name).await?, selection)
    }

    pub fn of(object: DynamicObject, selection: &Selection) -> Result<Self> {
        let JobView { name, status, .. } = JobView::of(&object);
        let job = Stored::read(object.clone()).job.with_context(|| format!("{name} can't run"))?;
        let mut replicas: Vec<_> = job.replicas().collect();
        let roles = selection.roles.iter().filter(|role| !job.roles.contains_key(role));
        let strangers = selection.replicas.iter().filter(|it| !replicas.contains(it));
        if let Some(absent) =
            roles.map(Role::to_string).chain(strangers.map(Replica::to_string)).next()
        {
            bail!("{} has no {absent}: its replicas are {}", job.name, in_brief(replicas));
        }
        replicas.retain(|&replica| selection.includes(replica));
        Ok(Self { object, job, status, replicas, selection: selection.clone() })
    }

    /// The chosen replicas that have a pod, in order, and the version to watch from.
    pub async fn trainers(&self, pods: &Api<Pod>) -> kube::Result<(Vec<Trainer>, String)> {
        let (selector, mut trainers) = (labels::selector(&self.job.uid), Vec::new());
        let take = |pod| trainers.extend(self.trainer(&pod));
        let version = connection::list(pods, Some(&selector), take).await?;
        trainers.sort_by_key(|trainer| trainer.replica);
        Ok((trainers, version))
    }

    /// `None` for a pod that is not that of a chosen replica.
    pub fn trainer(&self, pod: &Pod) -> Option<Trainer> {
        let (view, container) =
            (PodView::of(pod)?, pod.annotations().get(labels::TRAINER)?.clone());
        let (replica, state) = (view.replica, State::of(&view));
        let (attempt, created) = (view.attempt, pod.creation_timestamp().map(|it| it.0));
        let trainer =
            Trainer { replica, pod: view.name, uid: view.uid, container, state, attempt, created };
        self.selection.includes(replica).then_some(trainer)
    }
}

#[derive(Clone, Debug)]
pub struct Trainer {
    pub replica: Replica,
    pub pod: String,
    pub uid: String,
    pub container: String,
    pub state: State,
    /// The last that it was given.
    pub attempt: u32,
    pub created: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Waiting,
    Running,
    Ended,
    /// The container has been removed with its log, or will never start.
    Gone,
}

impl State {
    fn of(pod: &PodView) -> Self {
        match pod.program {
            Program::Ended if pod.lost_its_log => Self::Gone,
            Program::Ended => Self::Ended,
            Program::Running => Self::Running,
            Program::NotStarted if pod.terminal => Self::Gone,
            Program::NotStarted => Self::Waiting,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_status_from_a_later_release_still_gives_its_verdict() {
        let job = json!({
            "metadata": {"name": "mnist"},
            "spec": {
                "template": {"spec": {"containers": [{"name": "trainer"}]}},
                "roles": {"worker": {}},
            },
            "status": {"phase": "Failed", "conditions": [{"type": "Blessed"}]},
        });
        let subject = Subject::of(serde_json::from_value(job).unwrap(), &Selection::default());
        assert!(subject.unwrap().status.phase.is_final());
    }
}
