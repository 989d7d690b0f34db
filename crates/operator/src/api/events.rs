//! Kubernetes Events. They repeat what status says, so one that is lost is not retried.
//!
//! kube's `Recorder` is not used: it keeps every Event in memory for minutes after its job has
//! gone, and folds Events that differ only in their note.

use std::sync::Arc;

use k8s_openapi::{
    api::{core::v1::ObjectReference, events::v1::Event},
    apimachinery::pkg::apis::meta::v1::{MicroTime, ObjectMeta},
};
use kube::api::ApiResource;
use tokio::{sync::OwnedSemaphorePermit, time::Instant};

use super::{Api, MAX_EVENT_BACKLOG};
use crate::clock::now;

const MAX_NOTE_LEN: usize = 1024;
const REPORTER: &str = "muster.dev/operator";

/// Returns at once, so that Events that hang hold up no verdict and no clean-up.
pub fn publish(
    api: &Arc<Api>,
    kind: &ApiResource,
    job: &ObjectMeta,
    events: Vec<muster_plan::Event>,
) {
    let ObjectMeta { namespace, name, uid, .. } = job;
    for muster_plan::Event { warning, reason, mut note } in events {
        tracing::info!(kind = kind.kind, namespace, name, reason, "{note}");
        note.truncate(note.floor_char_boundary(MAX_NOTE_LEN));
        let event = Event {
            metadata: ObjectMeta { generate_name: Some("muster-".into()), ..ObjectMeta::default() },
            event_time: Some(MicroTime(now())),
            type_: Some(if warning { "Warning" } else { "Normal" }.into()),
            action: Some("Reconcile".into()),
            reason: Some(reason),
            note: Some(note),
            regarding: Some(ObjectReference {
                api_version: Some(kind.api_version.clone()),
                kind: Some(kind.kind.clone()),
                namespace: namespace.clone(),
                name: name.clone(),
                uid: uid.clone(),
                ..ObjectReference::default()
            }),
            reporting_controller: Some(REPORTER.into()),
            reporting_instance: Some(REPORTER.into()),
            ..Event::default()
        };
        match Arc::clone(&api.event_backlog).try_acquire_owned() {
            Ok(place) => drop(tokio::spawn(send(Arc::clone(api), event.into(), place))),
            Err(_) => {
                tracing::warn!(namespace, name, "an Event was dropped, as too many are waiting")
            }
        }
    }
}

async fn send(api: Arc<Api>, event: Box<Event>, _place: OwnedSemaphorePermit) {
    let ObjectReference { namespace, name, .. } = event.regarding.clone().unwrap_or_default();
    // Better early than dropped.
    if api.event_backlog.available_permits() > MAX_EVENT_BACKLOG / 2 {
        api.rush.give_way(Instant::now()).await;
    }
    let _turn = api.events.acquire().await;
    let events = api.typed::<Event>(namespace.as_deref());
    if api.leadership.leads()
        && let Err(error) =
            Box::pin(api.client.send(events.create(&Default::default(), &event))).await
    {
        tracing::warn!(namespace, name, %error, "an Event was lost");
    }
}
