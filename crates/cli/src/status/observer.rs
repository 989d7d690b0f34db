//! Gathers what the user's rights allow, and notes what they don't.

use std::collections::BTreeMap;

use muster_api::{Job, Replica, labels};
use muster_plan::PodView;

use super::{
    heartbeats::{self, Answer},
    report::{self, Report, Seen},
};
use crate::{
    connection::{self, Connection},
    view::{JobView, words},
};

pub struct Observer<'a> {
    connection: &'a Connection,
    may_proxy: bool,
}

impl<'a> Observer<'a> {
    pub async fn new(connection: &'a Connection) -> Self {
        Self { connection, may_proxy: !heartbeats::are_forbidden(connection).await }
    }

    pub async fn report(&self, job: JobView) -> Report {
        let mut seen = Seen::default();
        if let Some(spec) = &job.spec {
            match self.pods(spec).await {
                Ok(pods) => {
                    seen.answers = self.answers(&job, spec, &pods, &mut seen.notes).await;
                    seen.pods = Some(pods);
                }
                Err(cause) => seen.notes.push(format!(
                    "this is from the job's status alone, since its pods can't be listed: {}",
                    connection::explain(cause)
                )),
            }
        }
        Report::new(job, seen)
    }

    async fn pods(&self, job: &Job) -> kube::Result<BTreeMap<Replica, PodView>> {
        let mut pods = BTreeMap::new();
        connection::list(&self.connection.pods(), Some(&labels::selector(&job.uid)), |pod| {
            pods.extend(PodView::of(&pod).map(|pod| (pod.replica, pod)));
        })
        .await?;
        Ok(pods)
    }

    async fn answers(
        &self,
        job: &JobView,
        spec: &Job,
        pods: &BTreeMap<Replica, PodView>,
        notes: &mut Vec<String>,
    ) -> BTreeMap<Replica, Answer> {
        let mut running: Vec<_> =
            pods.iter().filter(|(_, pod)| pod.is_running()).map(|(&it, pod)| (it, pod)).collect();
        let obstacle = match (spec.agent, self.may_proxy) {
            (true, true) => None,
            (false, _) => Some("spec.agent.enabled is false".to_owned()),
            (_, false) => {
                Some(format!("you may not get pods/proxy in namespace {}", job.namespace))
            }
        };
        if let Some(obstacle) = obstacle {
            let note = format!("replicas' own steps and heartbeats are not shown: {obstacle}");
            notes.extend((!running.is_empty()).then_some(note));
            return BTreeMap::new();
        }
        let blamed = report::blamed(job);
        running.sort_by_key(|&(replica, _)| Some(replica) != blamed);
        let answers = heartbeats::collect(self.connection, &running, spec).await;
        if answers.len() < running.len() {
            let rest = words::count(running.len() - answers.len(), "replica");
            notes.push(format!("there was no time to ask {rest} for a heartbeat"));
        }
        answers
    }
}
