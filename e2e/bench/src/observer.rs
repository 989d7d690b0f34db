//! One watch on the metadata of pods. Every contender is timed by what it shows.

use std::{collections::BTreeMap, pin::pin, time::Duration};

use anyhow::{Context, Result, bail};
use futures::StreamExt;
use http::{Request, header::ACCEPT};
use kube::{Client, api::WatchEvent};
use muster_api::labels;
use muster_protocol::Orders;
use serde::Deserialize;
use tokio::{sync::watch, time::timeout};

use crate::api::PODS;

const TIMEOUT: Duration = Duration::from_secs(600);
const METADATA_ONLY: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1";

#[derive(Clone, Deserialize)]
struct Object {
    metadata: Pod,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pod {
    pub name: String,
    pub uid: String,
    pub labels: BTreeMap<String, String>,
    annotations: BTreeMap<String, String>,
    resource_version: String,
    deletion_timestamp: Option<String>,
}

impl Pod {
    pub fn is_chief(&self) -> bool {
        let has = |key, value| self.labels.get(key).is_some_and(|it| it == value);
        has(labels::ROLE, "chief") || has("batch.kubernetes.io/job-completion-index", "0")
    }

    /// Whether it is being deleted, is ordered to start, and is halted.
    fn marks(&self) -> [usize; 3] {
        let orders = self.annotations.get(Orders::ANNOTATION).map(|it| Orders::parse(it));
        let Orders { start, halt, .. } = orders.unwrap_or_default();
        [self.deletion_timestamp.is_some(), start, halt.is_some()].map(usize::from)
    }
}

#[derive(Default)]
pub struct View {
    pub pods: BTreeMap<String, Pod>,
    pub being_deleted: usize,
    pub ordered_to_start: usize,
    pub halted: usize,
}

impl View {
    fn see(&mut self, pod: Pod, exists: bool) {
        let before = self.pods.remove(&pod.name).as_ref().map(Pod::marks).unwrap_or_default();
        let after = if exists { pod.marks() } else { [0; 3] };
        let counts = [&mut self.being_deleted, &mut self.ordered_to_start, &mut self.halted];
        for (count, (before, after)) in counts.into_iter().zip(before.into_iter().zip(after)) {
            *count = *count + after - before;
        }
        if exists {
            self.pods.insert(pod.name.clone(), pod);
        }
    }
}

pub struct Observer(watch::Receiver<View>);

impl Observer {
    pub fn start(client: Client) -> Self {
        let (sender, receiver) = watch::channel(View::default());
        tokio::spawn(async move {
            let Err(error) = follow(&client, &sender).await;
            eprintln!("the watch has failed: {error:#}");
        });
        Self(receiver)
    }

    pub async fn until(&self, what: &str, holds: impl FnMut(&View) -> bool) -> Result<()> {
        let mut view = self.0.clone();
        let waited = timeout(TIMEOUT, view.wait_for(holds)).await;
        waited.ok().and_then(Result::ok).map(drop).with_context(|| format!("waiting for {what}"))
    }

    pub fn pods(&self) -> Vec<Pod> {
        self.0.borrow().pods.values().cloned().collect()
    }
}

/// The API server drops a watcher that falls behind, so this takes up where it left off.
async fn follow(client: &Client, view: &watch::Sender<View>) -> Result<std::convert::Infallible> {
    let mut version = "0".to_owned();
    loop {
        let request = Request::get(format!("{PODS}?watch=true&resourceVersion={version}"));
        let request = request.header(ACCEPT, METADATA_ONLY).body(Vec::new())?;
        let mut events = pin!(client.request_events::<Object>(request).await?);
        while let Some(event) = events.next().await {
            let (Object { metadata }, exists) = match event? {
                WatchEvent::Added(it) | WatchEvent::Modified(it) => (it, true),
                WatchEvent::Deleted(it) => (it, false),
                WatchEvent::Bookmark(_) => continue,
                WatchEvent::Error(status) => bail!("{}", status.message),
            };
            version.clone_from(&metadata.resource_version);
            view.send_modify(|view| view.see(metadata, exists));
        }
    }
}
