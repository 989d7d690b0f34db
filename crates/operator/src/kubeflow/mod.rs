//! Serves Kubeflow's jobs, the originals of the TrainingJobs that they own.
//!
//! Watches only say when to look. Each reconcile reads both objects again, so that no stale view can
//! run a job twice, and nothing of them is kept in memory.

mod task;

use std::{collections::HashSet, future::pending, sync::Arc};

use futures::future::join_all;
use kube::{
    ResourceExt,
    api::{ApiResource, DynamicObject, GroupVersionKind},
};
use muster_kubeflow::{Kind, takeover::Original};
use serde_json::json;
use tokio::sync::Notify;

use crate::{
    api::Client,
    cache::{Cache, Follower, OriginalKey},
    watch::{Sink, Watch},
};

/// Runs for ever, even with no scope.
pub async fn serve(cache: &Arc<Cache>, kinds: &[Kind], scopes: &[Option<&str>], seconds: u32) {
    let watches = scopes.iter().flat_map(|&scope| {
        Kind::ALL.into_iter().filter(|it| kinds.contains(it)).map(move |kind| async move {
            let api = |client: &Client| client.untyped(&resource(kind), scope);
            Watch::new(api, scope, OfKind { cache, kind }, cache, seconds).run().await;
        })
    });
    join_all(watches).await;
    pending().await
}

fn resource(kind: Kind) -> ApiResource {
    let version = GroupVersionKind::gvk("kubeflow.org", "v1", kind.name());
    ApiResource::from_gvk_with_plural(&version, kind.plural())
}

struct OfKind<'a> {
    cache: &'a Arc<Cache>,
    kind: Kind,
}

impl OfKind<'_> {
    fn key(&self, object: &DynamicObject) -> OriginalKey {
        let namespace = object.namespace().unwrap_or_default();
        OriginalKey { kind: self.kind, namespace, name: object.name_any() }
    }
}

impl Sink<DynamicObject> for OfKind<'_> {
    const EXCUSES: &'static [u16] = &[404];

    fn name(&self) -> &str {
        self.kind.plural()
    }

    fn apply(&self, object: DynamicObject) {
        let (key, uid) = (self.key(&object), object.uid().unwrap_or_default());
        let mut followers = self.cache.originals.0.lock();
        if let Some(follower) = followers.get(&key).filter(|it| it.uid == uid) {
            return follower.events.notify_one();
        }
        let events = Arc::new(Notify::new());
        let task = task::follow(Arc::clone(self.cache), key.clone(), Arc::clone(&events));
        followers.insert(key, Follower { uid, events, task: tokio::spawn(task).abort_handle() });
    }

    /// Years of finished jobs cost no task and no request.
    fn apply_listed(&self, object: DynamicObject) {
        if !(Original { kind: self.kind, object: json!(object) }).is_at_rest() {
            self.apply(object);
        }
    }

    fn delete(&self, object: DynamicObject) {
        self.cache.originals.0.lock().remove(&self.key(&object));
    }

    fn sweep(&self, scope: Option<&str>, listed_uids: &HashSet<String>) {
        self.cache.originals.0.lock().retain(|key, follower| {
            let in_scope = key.kind == self.kind && scope.is_none_or(|it| it == key.namespace);
            !in_scope || listed_uids.contains(&follower.uid)
        });
    }
}
