//! `clear-finalizers`: lets Muster's pods be deleted once no operator is left to release them.

use std::time::Duration;

use anyhow::{Context, Result};
use futures::{StreamExt, stream};
use jiff::Timestamp;
use k8s_openapi::api::core::v1::Pod;
use kube::{
    ResourceExt,
    api::{ListParams, Patch},
};
use muster_api::labels;
use serde_json::json;
use tokio::time::sleep;

use crate::{
    api::{Client, pages},
    error::Error,
};

const CONCURRENCY: usize = 16;

/// Waits until no pod of the home namespace that matches `selector` can still be running.
pub async fn wait_for_operators(client: &Client, selector: &str) -> Result<()> {
    let pods = client.typed::<Pod>(Some(client.home()));
    let params = ListParams::default().labels(selector);
    loop {
        let found = client.send(pods.list(&params)).await.context("can't list the operators")?;
        let Some(pod) = found.iter().find(|pod| may_run(pod)) else { return Ok(()) };
        tracing::info!(pod = pod.name_any(), "waiting for an operator to go");
        sleep(Duration::from_secs(1)).await;
    }
}

/// A pod on a dead node outstays its grace period for ever.
fn may_run(pod: &Pod) -> bool {
    let phase = pod.status.as_ref().and_then(|status| status.phase.as_deref());
    let grace_end = pod.metadata.deletion_timestamp.as_ref();
    !matches!(phase, Some("Succeeded" | "Failed"))
        && grace_end.is_none_or(|end| Timestamp::now() < end.0)
}

/// Clears all that it can, and fails if any is left.
pub async fn finalizers(client: &Client, scopes: &[Option<&str>]) -> Result<()> {
    let (mut cleared, mut failures) = (0, 0);
    for &scope in scopes {
        let pods = holding_finalizer(client, scope).await.unwrap_or_else(|error| {
            tracing::error!(namespace = scope, %error, "can't list pods");
            failures += 1;
            Vec::new()
        });
        let outcomes = stream::iter(&pods).map(|(namespace, name)| clear(client, namespace, name));
        let outcomes: Vec<_> = outcomes.buffer_unordered(CONCURRENCY).collect().await;
        cleared += outcomes.iter().filter(|&&done| done).count();
        failures += outcomes.iter().filter(|&&done| !done).count();
    }
    tracing::info!(pods = cleared, "cleared {}", labels::FINALIZER);
    anyhow::ensure!(failures == 0, "{failures} of the requests failed, so finalizers may be left");
    Ok(())
}

/// Namespaces and names. No selector is used, because a pod may have had its labels removed.
async fn holding_finalizer(
    client: &Client,
    scope: Option<&str>,
) -> Result<Vec<(String, String)>, Error> {
    let pods = &client.typed::<Pod>(scope);
    let fetch = |params| async move { client.send(pods.list_metadata(&params)).await };
    let mut found = Vec::new();
    pages::list(None, pages::SIZE, fetch, |pod| {
        if pod.finalizers().iter().any(|it| it == labels::FINALIZER) {
            found.push((pod.namespace().unwrap_or_default(), pod.name_any()));
        }
    })
    .await?;
    Ok(found)
}

async fn clear(client: &Client, namespace: &str, name: &str) -> bool {
    let patch = json!({"metadata": {"$deleteFromPrimitiveList/finalizers": [labels::FINALIZER]}});
    let pods = client.typed::<Pod>(Some(namespace));
    match client.send(pods.patch(name, &Default::default(), &Patch::Strategic(patch))).await {
        Err(error) if error.code() != Some(404) => {
            tracing::error!(namespace, name, %error, "can't clear a pod's finalizer");
            false
        }
        _ => true,
    }
}
