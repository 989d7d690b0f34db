//! Kubernetes Events. They repeat what status says, so one that is lost is not retried.
//!
//! kube's `Recorder` is not used: it keeps every Event in memory for minutes after its job has
//! gone, and folds Events that differ only in their note.

use k8s_openapi::{
    api::{core::v1::ObjectReference, events::v1::Event},
    apimachinery::pkg::apis::meta::v1::{MicroTime, ObjectMeta},
};
use kube::api::ApiResource;

use crate::{driver::now, registry::Key, server::Server};

const LONGEST_NOTE: usize = 1024;
const REPORTER: &str = "muster.dev/operator";

pub async fn publish(
    server: &Server,
    kind: &ApiResource,
    job: &Key,
    name: &str,
    events: Vec<muster_plan::Event>,
) {
    let namespace = &job.namespace;
    for muster_plan::Event { warning, reason, mut note } in events {
        tracing::info!(kind = kind.kind, namespace, name, reason, "{note}");
        note.truncate(note.floor_char_boundary(LONGEST_NOTE));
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
                namespace: Some(job.namespace.clone()),
                name: Some(name.into()),
                uid: Some(job.uid.clone()),
                ..ObjectReference::default()
            }),
            reporting_controller: Some(REPORTER.into()),
            reporting_instance: Some(REPORTER.into()),
            ..Event::default()
        };
        let api = server.api::<Event>(Some(&job.namespace));
        if let Err(error) = server.ask(api.create(&Default::default(), &event)).await {
            tracing::warn!(namespace, name, %error, "an Event was lost");
        }
    }
}
