//! Events about a job's pods, which carry on when the API server comes back.

use futures::{Stream, StreamExt, stream, stream::LocalBoxStream};
use k8s_openapi::api::core::v1::Pod;
use kube::{
    Api,
    api::{WatchEvent, WatchParams},
};
use muster_api::labels;
use tokio::time::{sleep, timeout};

use super::trainers::{Subject, Trainer};
use crate::connection::{ask, is_passing};
use crate::updates::{MAX_REFUSALS, PAUSE, SILENCE, WATCH_SECONDS};

pub enum PodEvent {
    /// Every pod that there is.
    Listed(Vec<Trainer>),
    Changed(Trainer),
    Deleted(Trainer),
}

pub fn open(pods: Api<Pod>, subject: &Subject) -> impl Stream<Item = kube::Result<PodEvent>> {
    let feed = Feed { pods, subject, events: stream::empty().boxed_local() };
    stream::unfold(feed, |mut feed| async { Some((feed.next().await, feed)) })
}

struct Feed<'a> {
    pods: Api<Pod>,
    subject: &'a Subject,
    events: LocalBoxStream<'static, kube::Result<WatchEvent<Pod>>>,
}

impl Feed<'_> {
    async fn next(&mut self) -> kube::Result<PodEvent> {
        while let Ok(Some(Ok(event))) = timeout(SILENCE, self.events.next()).await {
            let event = match event {
                WatchEvent::Added(pod) | WatchEvent::Modified(pod) => {
                    self.subject.trainer(&pod).map(PodEvent::Changed)
                }
                WatchEvent::Deleted(pod) => self.subject.trainer(&pod).map(PodEvent::Deleted),
                WatchEvent::Bookmark(_) => None,
                WatchEvent::Error(_) => break,
            };
            if let Some(event) = event {
                return Ok(event);
            }
        }
        let mut refusals = 0;
        loop {
            match self.list_and_watch().await {
                Err(error) if is_passing(&error) => {}
                Err(_) if refusals < MAX_REFUSALS => refusals += 1,
                listed => return listed,
            }
            sleep(PAUSE).await;
        }
    }

    async fn list_and_watch(&mut self) -> kube::Result<PodEvent> {
        let (trainers, version) = self.subject.trainers(&self.pods).await?;
        let selector = labels::selector(&self.subject.job.uid);
        let params = WatchParams::default().labels(&selector).timeout(WATCH_SECONDS);
        // A watch that keeps ending at once must not become a flood of lists.
        let pause = stream::once(sleep(PAUSE)).filter_map(|()| async { None });
        self.events = ask(|| self.pods.watch(&params, &version)).await?.chain(pause).boxed_local();
        Ok(PodEvent::Listed(trainers))
    }
}
