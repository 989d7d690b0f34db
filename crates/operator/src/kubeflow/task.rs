//! One original's task: read, take the next step, wait for a change.

use std::{sync::Arc, time::Duration};

use futures::FutureExt;
use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;
use kube::{
    ResourceExt,
    api::{DeleteParams, DynamicObject, PostParams, Preconditions},
};
use muster_kubeflow::takeover::{Condition, Denial, Original, Seen, Status, Step, next_step};
use muster_plan::{Event, RefusalKind};
use serde_json::{Value, json};
use tokio::{sync::Notify, time::sleep};

use super::resource;
use crate::{
    api::{Api, events, pages},
    cache::{Cache, OriginalKey},
    clock::now,
    error::Error,
    retry::{Backoff, back_off, contain, wait_for},
};

/// Changes that come this close together are taken in by one reconcile.
const PACE: Duration = Duration::from_millis(200);

pub(super) async fn follow(cache: Arc<Cache>, key: OriginalKey, events: Arc<Notify>) {
    let mut terms = cache.leadership.subscribe();
    let api = cache.api_for(&key.namespace);
    let originals = cache.client.untyped(&resource(key.kind), Some(&key.namespace));
    loop {
        let mut task = Task {
            key: &key,
            api: &api,
            originals: &originals,
            events: &events,
            backoff: Backoff::for_job(),
            denial: None,
            last_write: None,
        };
        tokio::select! {
            biased;
            _ = terms.changed() => {}
            () = task.run(), if cache.leadership.leads() => {}
        }
    }
}

struct Task<'a> {
    key: &'a OriginalKey,
    api: &'a Arc<Api>,
    originals: &'a kube::Api<DynamicObject>,
    events: &'a Notify,
    backoff: Backoff,
    denial: Option<Denial>,
    last_write: Option<Step>,
}

impl Task<'_> {
    /// Returns if this operator no longer leads.
    async fn run(&mut self) {
        let OriginalKey { kind, namespace, name } = self.key;
        loop {
            let error = match contain(self.reconcile()).await {
                Ok(()) => continue,
                Err(Error::NotLeader) => return,
                Err(error) => error,
            };
            let delay = self.backoff.after(&error);
            tracing::warn!(kind = kind.name(), namespace, name, %error, ?delay, "a pass failed");
            back_off(&error, delay, self.events).await;
        }
    }

    async fn reconcile(&mut self) -> Result<(), Error> {
        self.events.notified().now_or_never();
        let (api, name) = (self.api, &self.key.name);
        let Some(object) = api.read(self.originals.get_opt(name)).await? else {
            return self.rest(None).await;
        };
        let jobs = api.jobs(Some(&self.key.namespace));
        let job = api.read(jobs.get_opt(name)).await?.map(|job| json!(job));
        let original = Original { kind: self.key.kind, object: json!(object) };
        let denial = self.denial.clone();
        let mut observed =
            Seen { original: &original, job: job.as_ref(), pods: None, denial: denial.as_ref() };
        let mut step = next_step(&observed, now());
        if let Step::CountPods(selector) = &step {
            observed.pods = Some(self.count_pods(selector, original.uid()).await?);
            step = next_step(&observed, now());
        }
        if self.last_write.take().is_some_and(|last| last == step) {
            return Err(Error::NotKept("a write: does an admission webhook undo it?"));
        }
        let params = PostParams::default();
        let outcome = match &step {
            Step::Rest(until) => return self.rest(*until).await,
            Step::CountPods(_) => Ok(()),
            Step::Store { status, events } => self.store(object, status, events).await,
            Step::DeleteOriginal => self.delete(&object).await,
            Step::CreateJob(job) => api
                .turn_to_create()
                .await
                .send(jobs.create(&params, &untyped(job)?))
                .await
                .map(drop),
            Step::ReplaceJob(job) => {
                api.write(jobs.replace(name, &params, &untyped(job)?)).await.map(drop)
            }
        };
        match (outcome, &step) {
            (Err(Error::Answer(answer)), Step::CreateJob(_) | Step::ReplaceJob(_))
                if matches!(answer.code, 400 | 403 | 413 | 422) =>
            {
                let is_invalid =
                    RefusalKind::of(answer.code, &answer.message) == RefusalKind::Invalid;
                self.denial = Some(observed.denied(&answer.message, is_invalid, now()));
            }
            (outcome, _) => self.last_write = outcome.map(|()| Some(step))?,
        }
        Ok(())
    }

    async fn rest(&mut self, until: Option<Timestamp>) -> Result<(), Error> {
        self.backoff.reset();
        sleep(PACE).await;
        wait_for(self.events, until).await;
        Ok(())
    }

    async fn count_pods(&self, selector: &str, owner: &str) -> Result<usize, Error> {
        let (api, mut count) = (self.api, 0);
        let pods = &api.typed::<Pod>(Some(&self.key.namespace));
        let fetch = |params| async move { api.read(pods.list_metadata(&params)).await };
        pages::list(Some(selector), pages::SIZE, fetch, |pod| {
            count += usize::from(pod.owner_references().iter().any(|it| it.uid == owner));
        })
        .await?;
        Ok(count)
    }

    /// Only over the version that was read.
    async fn store(
        &self,
        mut object: DynamicObject,
        status: &Status,
        events: &[Condition],
    ) -> Result<(), Error> {
        let OriginalKey { kind, name, .. } = self.key;
        if let Some(fields) = object.data.as_object_mut() {
            fields.insert("status".into(), json!(status));
        }
        let params = PostParams::default();
        let request = self.originals.replace_subresource("status", name, &params, &object);
        let stored = self.api.write(request).await?;
        let event = |condition: &Condition| Event {
            warning: condition.is_warning(),
            reason: condition.reason.clone(),
            note: condition.message.clone(),
        };
        let events = events.iter().map(event).collect();
        events::publish(self.api, &resource(*kind), &stored.metadata, events);
        Ok(())
    }

    async fn delete(&self, object: &DynamicObject) -> Result<(), Error> {
        let as_read =
            Preconditions { uid: object.uid(), resource_version: object.resource_version() };
        let params = DeleteParams::background().preconditions(as_read);
        self.api.write(self.originals.delete(&self.key.name, &params)).await.map(drop)
    }
}

fn untyped(job: &Value) -> Result<DynamicObject, Error> {
    Ok(serde_json::from_value(job.clone()).map_err(kube::Error::SerdeError)?)
}
