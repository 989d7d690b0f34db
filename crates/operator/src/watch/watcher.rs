//! Lists and watches one kind of object in one scope, for ever.
//!
//! kube-runtime's `watcher` is not used: it gives a list no deadline, and replaces a stalled watch
//! without saying so.

use std::{collections::HashSet, fmt::Debug, pin::pin, sync::Arc, time::Duration};

use futures::StreamExt;
use kube::{
    Api, Resource, ResourceExt,
    api::{WatchEvent, WatchParams},
};
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use crate::{
    backoff::Backoff, client::Client, error::Error, health::Check, pages, registry::Registry,
};

/// How late the API server may be in ending a watch.
const SLACK: Duration = Duration::from_secs(5);
/// Keeps a server that ends every watch at once from being asked in a tight loop.
const SHORTEST_ROUND: Duration = Duration::from_millis(500);
/// How often to look for an optional kind's CRD.
const WHILE_ABSENT: Duration = Duration::from_secs(5);

/// Takes in what a watch sees.
pub trait Sink<K> {
    const SELECTOR: Option<&'static str> = None;
    /// The HTTP statuses with which the watch may be refused, and the operator still be well.
    const EXCUSES: &'static [u16] = &[];

    fn name(&self) -> &str;

    fn exists(&self, object: K);

    fn listed(&self, object: K);

    fn went(&self, object: K);

    /// Deals with what a fresh list lacks: it went while the watch was broken.
    fn sweep(&self, scope: Option<&str>, listed_uids: &HashSet<String>);
}

pub struct Watch<'a, K, S> {
    api: Api<K>,
    scope: Option<&'a str>,
    sink: S,
    client: &'a Client,
    seconds: u32,
    check: Arc<Check>,
    /// Whether it has had its first list.
    pub listed: tokio::sync::watch::Sender<bool>,
    /// Where to carry on from. Without one, a list is due.
    version: Option<String>,
    backoff: Backoff,
    is_absent: bool,
}

impl<'a, K, S> Watch<'a, K, S>
where
    K: Resource + Clone + Debug + DeserializeOwned + Send + 'static,
    S: Sink<K>,
{
    pub fn new(
        api: Api<K>,
        scope: Option<&'a str>,
        sink: S,
        registry: &'a Registry,
        seconds: u32,
    ) -> Self {
        let name = format!("the watch on {} in {}", sink.name(), scope.unwrap_or("all namespaces"));
        let (check, backoff) = (registry.health.check(name), Backoff::for_watch());
        Self {
            api,
            scope,
            sink,
            client: &registry.client,
            seconds,
            check,
            listed: Default::default(),
            version: None,
            backoff,
            is_absent: false,
        }
    }

    pub async fn run(&mut self) {
        loop {
            let began = Instant::now();
            let Err(error) = self.round().await else {
                sleep_until(began + SHORTEST_ROUND).await;
                continue;
            };
            match error.code() {
                // The version is too old, which is routine.
                Some(410) => self.version = None,
                Some(code) if S::EXCUSES.contains(&code) => {
                    self.version = None;
                    self.do_without(&error).await;
                    continue;
                }
                // It may be newer than this API server knows.
                Some(504) => {
                    self.version = None;
                    self.check.fail(&error);
                }
                _ => self.check.fail(&error),
            }
            sleep(self.backoff.after(&error)).await;
        }
    }

    /// Follows one watch until the API server ends it.
    async fn round(&mut self) -> Result<(), Error> {
        let version = match self.version.clone() {
            Some(version) => version,
            None => self.list().await?,
        };
        let label_selector = S::SELECTOR.map(String::from);
        let params = WatchParams { label_selector, ..WatchParams::default().timeout(self.seconds) };
        let api = self.api.clone();
        let mut events = pin!(self.client.ask(api.watch(&params, &version)).await?);
        self.check.pass_unless_stalled();
        let patience = Duration::from_secs(self.seconds.into()) + SLACK;
        loop {
            let event = timeout(patience, events.next()).await.map_err(|_| Error::Stalled)?;
            let ended = event.is_none();
            event.map_or(Ok(()), |event| self.apply(event?))?;
            self.check.pass();
            self.backoff.reset();
            if ended {
                return Ok(());
            }
        }
    }

    fn apply(&mut self, event: WatchEvent<K>) -> Result<(), Error> {
        match event {
            WatchEvent::Added(object) | WatchEvent::Modified(object) => {
                self.version = object.resource_version();
                self.sink.exists(object);
            }
            WatchEvent::Deleted(object) => {
                self.version = object.resource_version();
                self.sink.went(object);
            }
            WatchEvent::Bookmark(mark) => self.version = Some(mark.metadata.resource_version),
            WatchEvent::Error(status) => return Err(Error::Answer(status)),
        }
        Ok(())
    }

    /// Returns the list's version.
    async fn list(&mut self) -> Result<String, Error> {
        let (client, api) = (self.client, &self.api);
        let fetch = |params| async move { client.ask(api.list(&params)).await };
        let mut uids = HashSet::new();
        let take = |object: K| {
            uids.extend(object.uid());
            self.sink.listed(object);
        };
        let version = pages::list(S::SELECTOR, fetch, take).await?;
        self.sink.sweep(self.scope, &uids);
        self.is_absent = false;
        self.listed.send_replace(true);
        Ok(self.version.insert(version).clone())
    }

    async fn do_without(&mut self, error: &Error) {
        if !std::mem::replace(&mut self.is_absent, true) {
            let cure = match error.code() {
                Some(403) => "the operator may watch them",
                _ => "their CRD is installed",
            };
            tracing::warn!("{} are not served until {cure}", self.sink.name());
        }
        self.sink.sweep(self.scope, &HashSet::new());
        self.check.pass();
        sleep(WHILE_ABSENT).await;
    }
}
