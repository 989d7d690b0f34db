//! Feeds the cache from six watches a namespace: jobs, and their pods, endpoints, Services,
//! ConfigMaps and NetworkPolicies. Another, on Workloads, begins when a job first names a queue.
//! Nodes are watched only if an admin has listed marks.

mod children;
mod jobs;
mod nodes;
mod transport;
mod watcher;

use std::sync::Arc;

use futures::future::join_all;
use k8s_openapi::{
    NamespaceResourceScope,
    api::{
        core::v1::{ConfigMap, Service},
        discovery::v1::EndpointSlice,
        networking::v1::NetworkPolicy,
    },
};
use kube::{Resource, core::PartialObjectMeta};
use muster_plan::{TrimmedPod, Workload};
use tokio::sync::watch::Receiver;

pub use self::watcher::{Sink, Watch};
use self::{
    children::{Child, Children},
    jobs::Jobs,
    nodes::Nodes,
};
use crate::{api::Client, cache::Cache, options::NodeMarks};

/// Runs for ever. A scope is a namespace, or `None` for all of them.
pub async fn everything(
    cache: &Arc<Cache>,
    scopes: &[Option<&str>],
    marks: &NodeMarks,
    seconds: u32,
) {
    let nodes = async {
        if marks.any() {
            Watch::new(Client::nodes, None, Nodes::new(cache, marks), cache, seconds).run().await;
        }
    };
    tokio::join!(nodes, join_all(scopes.iter().map(|&scope| in_scope(cache, scope, seconds))));
}

async fn in_scope(cache: &Arc<Cache>, scope: Option<&str>, seconds: u32) {
    let mut jobs = Watch::new(|client| client.jobs(scope), scope, Jobs(cache), cache, seconds);
    let mut pods = of::<TrimmedPod>(cache, scope, seconds);
    let mut slices = of::<EndpointSlice>(cache, scope, seconds);
    let mut services = of::<PartialObjectMeta<Service>>(cache, scope, seconds);
    let mut maps = of::<PartialObjectMeta<ConfigMap>>(cache, scope, seconds);
    let mut policies = of::<PartialObjectMeta<NetworkPolicy>>(cache, scope, seconds);
    let [jobs_listed, pods_listed, slices_listed] =
        [&jobs.listed, &pods.listed, &slices.listed].map(|it| it.subscribe());
    let synced = async {
        until(pods_listed).await;
        until(slices_listed).await;
        cache.mark_synced(scope);
    };
    let workloads = async {
        until(cache.needs_workloads.subscribe()).await;
        of::<Workload>(cache, scope, seconds).run().await;
    };
    // The jobs say how large their pods are, and whose children need not be kept.
    let children = async {
        until(jobs_listed).await;
        let discovery = async { tokio::join!(services.run(), maps.run(), policies.run()) };
        tokio::join!(pods.run(), slices.run(), discovery, workloads, synced)
    };
    tokio::join!(jobs.run(), children);
}

fn of<'a, K>(
    cache: &'a Arc<Cache>,
    scope: Option<&'a str>,
    seconds: u32,
) -> Watch<'a, K, Children<'a>>
where
    K: Child + Resource<Scope = NamespaceResourceScope, DynamicType = ()>,
{
    Watch::new(|client: &Client| client.typed(scope), scope, Children(cache), cache, seconds)
}

async fn until(mut flag: Receiver<bool>) {
    let _ = flag.wait_for(|&is_set| is_set).await;
}
