//! One kind of object in one scope, watched for ever through kube-runtime's `watcher`.

use std::{collections::HashSet, fmt::Debug, pin::pin, sync::Arc, time::Duration};

use futures::StreamExt;
use kube::{
    Api, Resource, ResourceExt,
    runtime::watcher::{self, Event, watcher},
};
use serde::de::DeserializeOwned;
use tokio::{sync::watch, time::sleep};

use super::transport;
use crate::{api::Client, cache::Cache, error::Error, retry::Backoff, telemetry::health::Check};

/// How often to look for an optional kind's CRD.
const WHILE_ABSENT: Duration = Duration::from_secs(5);

/// Nothing is known of their size beforehand, and each may be over a megabyte.
const PAGE_OF_JOBS: u32 = 25;

/// Takes in what a watch sees.
pub trait Sink<K> {
    const SELECTOR: Option<&'static str> = None;
    /// The HTTP statuses with which the watch may be refused, and the operator still be well.
    const EXCUSES: &'static [u16] = &[];

    fn name(&self) -> &str;

    /// For the next list.
    fn page_size(&self) -> u32 {
        PAGE_OF_JOBS
    }

    fn apply(&self, object: K);

    fn apply_listed(&self, object: K);

    fn delete(&self, object: K);

    /// Deals with what a new list lacks: it went while the watch was broken.
    fn sweep(&self, scope: Option<&str>, listed_uids: &HashSet<String>);
}

pub struct Watch<'a, K, S> {
    api: Api<K>,
    scope: Option<&'a str>,
    sink: S,
    config: watcher::Config,
    check: Arc<Check>,
    /// Whether it has had its first list.
    pub listed: watch::Sender<bool>,
    backoff: Backoff,
    is_absent: bool,
}

impl<'a, K, S> Watch<'a, K, S>
where
    K: Resource + Clone + Debug + DeserializeOwned + Send + 'static,
    S: Sink<K>,
{
    pub fn new(
        api: impl FnOnce(&Client) -> Api<K>,
        scope: Option<&'a str>,
        sink: S,
        cache: &Cache,
        seconds: u32,
    ) -> Self {
        let name = format!("the watch on {} in {}", sink.name(), scope.unwrap_or("all namespaces"));
        let check = cache.health.check(name);
        let config = watcher::Config::default().timeout(seconds);
        Self {
            api: api(&transport::monitored(&cache.client, Arc::clone(&check), seconds)),
            scope,
            sink,
            config: watcher::Config { label_selector: S::SELECTOR.map(String::from), ..config },
            check,
            listed: Default::default(),
            backoff: Backoff::for_watch(),
            is_absent: false,
        }
    }

    pub async fn run(&mut self) {
        loop {
            self.follow().await;
        }
    }

    /// Returns when a new watcher is needed, since this one would not list again.
    async fn follow(&mut self) {
        let config = self.config.clone().page_size(self.sink.page_size());
        let mut events = pin!(watcher(self.api.clone(), config));
        let mut listed_uids = HashSet::new();
        while let Some(event) = events.next().await {
            let error = match event {
                Ok(event) => {
                    self.deliver(event, &mut listed_uids);
                    continue;
                }
                Err(error) => cause(error),
            };
            match error.code() {
                Some(code) if S::EXCUSES.contains(&code) => return self.do_without(&error).await,
                // The version is too old, which is routine.
                Some(410) => {}
                _ => self.check.fail(&error),
            }
            sleep(self.backoff.after(&error)).await;
            // With 504, the version may be newer than this API server knows.
            if matches!(error.code(), Some(410 | 504)) {
                return;
            }
        }
    }

    fn deliver(&mut self, event: Event<K>, listed_uids: &mut HashSet<String>) {
        match event {
            Event::Init => listed_uids.clear(),
            Event::InitApply(object) => {
                listed_uids.extend(object.uid());
                self.sink.apply_listed(object);
            }
            Event::InitDone => {
                self.sink.sweep(self.scope, &std::mem::take(listed_uids));
                self.is_absent = false;
                self.listed.send_replace(true);
            }
            Event::Apply(object) => {
                self.backoff.reset();
                self.sink.apply(object);
            }
            Event::Delete(object) => self.sink.delete(object),
        }
    }

    async fn do_without(&mut self, error: &Error) {
        if !std::mem::replace(&mut self.is_absent, true) {
            let cure = match error.code() {
                Some(403) => "the operator may watch them",
                _ => "their CRD is installed",
            };
            tracing::warn!("{} are not served until {cure}", self.sink.name());
        }
        if error.code() == Some(404) {
            self.sink.sweep(self.scope, &HashSet::new());
        }
        self.check.pass();
        sleep(WHILE_ABSENT).await;
    }
}

fn cause(error: watcher::Error) -> Error {
    match error {
        watcher::Error::InitialListFailed(cause)
        | watcher::Error::WatchStartFailed(cause)
        | watcher::Error::WatchFailed(cause) => cause.into(),
        watcher::Error::WatchError(status) => Error::Answer(status),
        watcher::Error::NoResourceVersion => Error::NotKept("the version of a list"),
    }
}
