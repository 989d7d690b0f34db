//! Follows one job through the API server's restarts and dropped connections.
//!
//! It watches rather than polls, and goes on from the last version that it saw. So it sees the
//! verdict even of a job that is deleted the moment that it has one.

use std::time::Duration;

use anyhow::{Context, Result};
use futures::{
    StreamExt,
    stream::{self, BoxStream},
};
use kube::{
    Api, ResourceExt,
    api::{DynamicObject, ListParams, WatchEvent, WatchParams},
};
use tokio::time::{sleep, timeout};

use crate::{
    connection::{self, Connection, ask},
    terminal,
};

pub const WATCH_SECONDS: u32 = 120;
/// The server ends each watch in time, so a longer silence is a dead connection.
pub const SILENCE: Duration = Duration::from_secs(WATCH_SECONDS as u64 + 15);
pub const PAUSE: Duration = Duration::from_secs(1);
/// An API server that has just started may refuse what it will soon allow.
pub const MAX_REFUSALS: u32 = 5;

pub enum Update {
    Changed(Box<DynamicObject>),
    Deleted,
    /// The API server can't be reached, for this reason. It is being asked again.
    Lost(String),
    Regained,
}

pub struct Updates(BoxStream<'static, Result<Update>>);

impl Updates {
    pub fn after(job: &DynamicObject, connection: &Connection) -> Self {
        let watcher = Watcher {
            jobs: connection.jobs(),
            selector: format!("metadata.name={}", job.name_any()),
            uid: job.uid(),
            version: job.resource_version(),
            events: None,
            is_lost: false,
            refusals: 0,
        };
        let next = |mut watcher: Watcher| async { Some((watcher.next().await, watcher)) };
        Self(stream::unfold(watcher, next).boxed())
    }

    /// The job once a change has made it pass the test, or `None` if it goes first.
    pub async fn until(
        job: &DynamicObject,
        connection: &Connection,
        test: impl Fn(&DynamicObject) -> bool,
    ) -> Result<Option<DynamicObject>> {
        let mut updates = Self::after(job, connection);
        loop {
            match updates.next().await? {
                Update::Changed(job) if test(&job) => return Ok(Some(*job)),
                Update::Deleted => return Ok(None),
                Update::Lost(cause) => terminal::note(format_args!("trying again: {cause}")),
                Update::Changed(_) | Update::Regained => {}
            }
        }
    }

    /// Nothing is missed if this is cancelled.
    pub async fn next(&mut self) -> Result<Update> {
        self.0.next().await.context("the watch has ended")?
    }
}

struct Watcher {
    jobs: Api<DynamicObject>,
    selector: String,
    uid: Option<String>,
    /// `None` once the API server has forgotten it.
    version: Option<String>,
    events: Option<BoxStream<'static, kube::Result<WatchEvent<DynamicObject>>>>,
    is_lost: bool,
    refusals: u32,
}

impl Watcher {
    async fn next(&mut self) -> Result<Update> {
        loop {
            let error = match self.step().await {
                Ok(Some(update)) => return Ok(update),
                Ok(None) => continue,
                Err(error) => error,
            };
            self.events = None;
            if matches!(&error, kube::Error::Api(status) if status.code == 410) {
                self.version = None;
                continue;
            }
            self.refusals += u32::from(!connection::is_passing(&error));
            if self.refusals > MAX_REFUSALS {
                return Err(error).context("can't follow the job");
            }
            sleep(PAUSE).await;
            if !std::mem::replace(&mut self.is_lost, true) {
                return Ok(Update::Lost(connection::explain(error)));
            }
        }
    }

    async fn step(&mut self) -> kube::Result<Option<Update>> {
        let Some(version) = &self.version else { return self.list().await.map(Some) };
        let Some(events) = &mut self.events else {
            let params = WatchParams::default().fields(&self.selector).timeout(WATCH_SECONDS);
            self.events = Some(ask(|| self.jobs.watch(&params, version)).await?.boxed());
            self.refusals = 0;
            return Ok(std::mem::take(&mut self.is_lost).then_some(Update::Regained));
        };
        match timeout(SILENCE, events.next()).await.ok().flatten().transpose()? {
            Some(WatchEvent::Added(job) | WatchEvent::Modified(job)) => {
                self.version = job.resource_version();
                return Ok(Some(self.identify(Some(job))));
            }
            Some(WatchEvent::Deleted(_)) => return Ok(Some(Update::Deleted)),
            Some(WatchEvent::Bookmark(mark)) => self.version = Some(mark.metadata.resource_version),
            Some(WatchEvent::Error(status)) => return Err(kube::Error::Api(status)),
            None => {
                self.events = None;
                sleep(PAUSE).await;
            }
        }
        Ok(None)
    }

    async fn list(&mut self) -> kube::Result<Update> {
        let params = ListParams::default().fields(&self.selector);
        let mut list = ask(|| self.jobs.list(&params)).await?;
        self.version = Some(list.metadata.resource_version.unwrap_or_default());
        Ok(self.identify(list.items.pop()))
    }

    /// Another job may have taken the name while the API server was out of reach.
    fn identify(&self, job: Option<DynamicObject>) -> Update {
        let job = job.filter(|job| job.uid() == self.uid);
        job.map_or(Update::Deleted, |job| Update::Changed(job.into()))
    }
}
