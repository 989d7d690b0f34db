//! Makes the writes of one plan, and feeds every reply back into what is known.

use std::sync::Arc;

use futures::{StreamExt, future::join_all, stream};
use k8s_openapi::api::core::v1::Pod;
use kube::{
    Resource,
    api::{ApiResource, DeleteParams, ObjectMeta, Patch, Preconditions},
};
use muster_api::{Status, TrainingJob, Version};
use muster_plan::{Change, Plan, PodView, PodWrite, RefusalKind, TrimmedPod};
use parking_lot::Mutex;
use serde_json::json;

use crate::{
    api::{Api, Turn, events, load},
    cache::{Entry, Key, Staleness, StrayPod},
    clock::now,
    error::Error,
};

pub struct Execution<'a> {
    pub api: &'a Arc<Api>,
    pub entry: &'a Entry,
}

impl Execution<'_> {
    pub async fn run(&self, plan: Plan, version: Version) -> Result<(), Error> {
        let _urgent = plan.moves_pods().then(|| self.api.rush.join());
        let name = self.entry.state.lock().name.clone().unwrap_or_default();
        if let Some(status) = plan.status {
            self.store_status(&name, version, status).await?;
        }
        let changed = self.change_pods(plan.changes).await;
        let is_throttled = changed.as_ref().is_err_and(Error::is_throttle);
        let created =
            if is_throttled { Ok(()) } else { self.create(plan.discovery, plan.pods).await };
        let written = first_unless_throttled(changed, created);
        let kind = ApiResource::erase::<TrainingJob>(&());
        events::publish(self.api, &kind, &self.job_metadata(&name), plan.events);
        // The next plan asks for all else again, but not for these Events.
        if written.as_ref().is_err_and(Error::is_throttle) {
            return written;
        }
        if plan.delete_job {
            self.delete_job(&name, version).await?;
        }
        let requests = join_all(plan.requests.into_iter().map(|it| self.send_request(it))).await;
        written.and(requests.into_iter().collect())
    }

    async fn delete_job(&self, name: &str, at: Version) -> Result<(), Error> {
        let (uid, resource_version) = (Some(self.entry.key.uid.clone()), Some(at.0.to_string()));
        let params =
            DeleteParams::background().preconditions(Preconditions { uid, resource_version });
        let reply = self.api.write(self.api.jobs(self.namespace()).delete(name, &params)).await?;
        match reply.left().filter(|job| job.metadata.deletion_timestamp.is_some()) {
            Some(held_by_finalizer) => self.entry.state.lock().apply_job(held_by_finalizer),
            None => self.entry.state.lock().delete_job(),
        }
        Ok(())
    }

    fn job_metadata(&self, name: &str) -> ObjectMeta {
        let Key { namespace, uid } = self.entry.key.clone();
        let name = Some(name.to_owned());
        ObjectMeta { namespace: Some(namespace), name, uid: Some(uid), ..ObjectMeta::default() }
    }

    pub fn concurrency(&self) -> usize {
        load::concurrency(self.entry.state.lock().template_bytes)
    }

    pub fn namespace(&self) -> Option<&str> {
        Some(&self.entry.key.namespace)
    }

    async fn store_status(&self, name: &str, over: Version, status: Status) -> Result<(), Error> {
        let turn = self.api.turn_to_write().await;
        let body = json!({
            "apiVersion": TrainingJob::api_version(&()),
            "kind": TrainingJob::kind(&()),
            "metadata": {"name": name, "uid": self.entry.key.uid, "resourceVersion": over.0.to_string()},
            "status": status,
        });
        self.entry.state.lock().expect_status(status);
        let (jobs, params) = (self.api.jobs(self.namespace()), Default::default());
        let request = jobs.replace_subresource("status", name, &params, &body);
        let job = Box::pin(turn.send(request)).await?;
        // An older CRD prunes fields, and acting on a status that wasn't stored isn't safe.
        let kept = job.data.get("status") == body.get("status");
        let mut state = self.entry.state.lock();
        state.apply_job(job);
        state.observed.record_status_write(now());
        kept.then_some(()).ok_or(Error::NotKept("the whole status: apply this release's CRD"))
    }

    /// One pod's failure spares no other, but once the API server says 429 no more are begun.
    async fn change_pods(&self, writes: Vec<PodWrite>) -> Result<(), Error> {
        let failure = Mutex::new(None::<Error>);
        let change = |write| async {
            let turn = self.api.turn_to_write().await;
            let is_throttled = || failure.lock().as_ref().is_some_and(Error::is_throttle);
            if !is_throttled()
                && let Err(error) = Box::pin(self.change_pod(turn, write)).await
                && (error.is_throttle() || failure.lock().is_none())
            {
                *failure.lock() = Some(error);
            }
        };
        stream::iter(writes).for_each_concurrent(self.concurrency(), change).await;
        failure.into_inner().map_or(Ok(()), Err)
    }

    async fn change_pod(&self, turn: Turn<'_>, write: PodWrite) -> Result<(), Error> {
        let pods = self.api.typed::<TrimmedPod>(self.namespace());
        let reply = match write.change.patch(&write.uid) {
            Some(patch) => {
                let (params, patch) = (Default::default(), Patch::Strategic(patch));
                turn.send(pods.patch(&write.name, &params, &patch)).await.map(Some)
            }
            None => {
                let this_pod = Preconditions { uid: Some(write.uid), resource_version: None };
                let mut params = DeleteParams::default().preconditions(this_pod);
                params.grace_period_seconds = (write.change == Change::Force).then_some(0);
                turn.send(pods.delete(&write.name, &params)).await.map(|it| it.left())
            }
        };
        if let Some(subject) = write.change.subject() {
            let observed = &mut self.entry.state.lock().observed;
            match &reply {
                Ok(_) => observed.clear_refusal(subject),
                Err(Error::Answer(answer)) if is_policy(answer) => {
                    observed.record_refusal(subject, RefusalKind::Other, &answer.message, now());
                }
                Err(_) => {}
            }
        }
        match reply {
            Ok(Some(pod)) => self.record(&pod),
            Ok(None) => self.entry.state.lock().mark_stale(Staleness::Now),
            Err(error) if error.code() == Some(404) => {
                self.entry.state.lock().mark_stale(Staleness::Now)
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub async fn release(&self, StrayPod { name, uid }: &StrayPod) -> Result<(), Error> {
        let pods = self.api.typed::<TrimmedPod>(self.namespace());
        let patch = Patch::Strategic(Change::RemoveFinalizer.patch(uid));
        match self.api.write(pods.patch(name, &Default::default(), &patch)).await {
            // It has gone, or may not be changed. Neither should hold up its job.
            Err(error) if error.code() == Some(404) || error.is_refusal() => Ok(()),
            reply => reply.map(drop),
        }
    }

    pub fn record(&self, pod: &Pod) {
        if let Some(pod) = PodView::of(pod) {
            self.entry.state.lock().observed.apply_pod(pod, now());
        }
    }
}

/// A 429 comes before any other failure, as it says how long to wait.
fn first_unless_throttled(
    first: Result<(), Error>,
    second: Result<(), Error>,
) -> Result<(), Error> {
    if second.as_ref().is_err_and(Error::is_throttle) { second } else { first.and(second) }
}

/// Whether a change was forbidden, and not merely aimed at a pod that has been replaced.
fn is_policy(answer: &kube::core::Status) -> bool {
    matches!(answer.code, 400 | 403 | 422) && !answer.message.contains("metadata.uid")
}
