//! Feeds the cache from three watches a namespace: jobs, their pods and their endpoints.
//! A fourth, on Workloads, begins when a job first names a queue.

mod kinds;
mod transport;
mod watcher;

use std::{collections::HashSet, sync::Arc};

use futures::future::join_all;
use k8s_openapi::{NamespaceResourceScope, api::discovery::v1::EndpointSlice};
use kube::{Resource, ResourceExt};
use muster_plan::{TrimmedPod, Workload};

use self::kinds::Watched;
pub use self::watcher::{Sink, Watch};
use crate::{
    api::Client,
    cache::{Cache, Key, State},
};

/// Runs for ever. A scope is a namespace, or `None` for all of them.
pub async fn everything(cache: &Arc<Cache>, scopes: &[Option<&str>], seconds: u32) {
    let watch_scope = async |&scope: &Option<&str>| {
        let mut jobs = Watch::new(|it| it.jobs(scope), scope, ByJob(cache), cache, seconds);
        let mut pods = children::<TrimmedPod>(cache, scope, seconds);
        let mut slices = children::<EndpointSlice>(cache, scope, seconds);
        let listed = [jobs.listed.subscribe(), pods.listed.subscribe(), slices.listed.subscribe()];
        let announce = async {
            for mut listed in listed {
                let _ = listed.wait_for(|&listed| listed).await;
            }
            cache.mark_synced(scope);
        };
        let workloads = async {
            let _ = cache.needs_workloads.subscribe().wait_for(|&needed| needed).await;
            children::<Workload>(cache, scope, seconds).run().await;
        };
        tokio::join!(jobs.run(), pods.run(), slices.run(), workloads, announce);
    };
    join_all(scopes.iter().map(watch_scope)).await;
}

fn children<'a, K>(
    cache: &'a Arc<Cache>,
    scope: Option<&'a str>,
    seconds: u32,
) -> Watch<'a, K, ByJob<'a>>
where
    K: Watched + Resource<Scope = NamespaceResourceScope, DynamicType = ()>,
{
    Watch::new(|client: &Client| client.typed(scope), scope, ByJob(cache), cache, seconds)
}

/// Files each object under its job.
struct ByJob<'a>(&'a Arc<Cache>);

impl ByJob<'_> {
    fn deliver<K: Watched>(&self, object: K, change: fn(K, &mut State)) {
        if let (Some(namespace), Some(uid)) = (object.namespace(), object.job_uid()) {
            if K::IS_JOB {
                self.0.originals.wake_named(&namespace, &object.name_any());
            }
            self.0.update(&Key { namespace, uid }, |state| change(object, state));
        }
    }
}

impl<K: Watched> Sink<K> for ByJob<'_> {
    const SELECTOR: Option<&'static str> = K::SELECTOR;
    const EXCUSES: &'static [u16] = K::EXCUSES;

    fn name(&self) -> &str {
        K::NAME
    }

    fn apply(&self, object: K) {
        self.deliver(object, K::apply);
    }

    fn apply_listed(&self, object: K) {
        self.deliver(object, K::apply_listed);
    }

    fn delete(&self, object: K) {
        self.deliver(object, K::delete);
    }

    fn sweep(&self, scope: Option<&str>, listed_uids: &HashSet<String>) {
        let in_scope = |key: &Key| scope.is_none_or(|namespace| namespace == key.namespace);
        for key in self.0.keys().into_iter().filter(in_scope) {
            self.0.update(&key, |state| K::sweep(&key, state, listed_uids));
        }
        if K::IS_JOB {
            self.0.originals.wake_all();
        }
    }
}
