//! Everything that the operator holds in memory, by job. An entry and its task last exactly as
//! long as the job, or anything that it left behind.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::{Arc, Weak},
};

use kube::api::DynamicObject;
use muster_api::{Status, Stored};
use muster_plan::{Observed, OperatorSettings};
use parking_lot::Mutex;
use tokio::{
    sync::{Notify, Semaphore, watch},
    task::AbortHandle,
};

use crate::{
    client::Client, driver, health::Health, heartbeats, kubeflow::Originals,
    leadership::Leadership, metrics::Unconfirmed, server::Server,
};

/// A job that is deleted and applied again is another job.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub namespace: String,
    pub uid: String,
}

pub struct Entry {
    pub key: Key,
    pub server: Arc<Server>,
    pub state: Mutex<State>,
    pub changed: Notify,
}

pub struct State {
    /// Known from the job, or from a pod that was seen before it.
    pub name: Option<String>,
    pub stored: Option<Stored>,
    deleted: bool,
    pub seen: Observed,
    pub doubt: Doubt,
    pub strays: BTreeSet<Stray>,
    unconfirmed: Option<Box<Unconfirmed>>,
}

/// A pod that has Muster's finalizer, but whose labels were edited so that it is no replica.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stray {
    pub name: String,
    pub uid: String,
}

/// Whether memory can be trusted, or the job and its pods must be read afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    None,
    /// There may be writes that it doesn't show: an earlier operator's, or ours with no reply.
    BeforeWriting,
    /// It shows something that is gone, and no watch will say so.
    Now,
}

impl State {
    pub fn see_job(&mut self, job: DynamicObject) {
        self.name.clone_from(&job.metadata.name);
        let version = muster_api::Version::of(&job.metadata);
        if !self.deleted && self.stored.as_ref().is_none_or(|known| known.version < version) {
            let write = self.unconfirmed.take().map(|write| (write, job.metadata.clone()));
            let stored = self.stored.insert(Stored::read(job));
            if let Some((write, job)) = write {
                write.settle(&job, stored.status.as_ref());
            }
        }
    }

    /// Notes a status that is about to be written.
    pub fn expect_status(&mut self, status: Status) {
        let before = self.stored.as_ref().and_then(|stored| stored.status.as_ref());
        self.unconfirmed = before.and_then(|before| Unconfirmed::new(before, status));
    }

    pub fn see_job_gone(&mut self) {
        self.stored = None;
        self.deleted = true;
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        self.doubt = self.doubt.max(doubt);
    }

    /// A new job needs no second read: its first write is its status, which fails if it is stale.
    pub fn trust_if_untouched(&mut self) {
        if self.doubt < Doubt::Now && self.stored.as_ref().is_some_and(Stored::is_untouched) {
            self.doubt = Doubt::None;
        }
    }

    pub fn concerns_kueue(&self) -> bool {
        self.seen.workload().is_some() || self.stored.iter().any(muster_plan::concerns_kueue)
    }

    fn is_empty(&self) -> bool {
        self.stored.is_none()
            && self.seen.workload().is_none()
            && self.strays.is_empty()
            && self.seen.pods().next().is_none()
            && self.seen.endpoint_slices().next().is_none()
    }
}

pub struct Registry {
    pub client: Client,
    pub leadership: Arc<Leadership>,
    pub health: Health,
    pub agent_connections: Semaphore,
    pub originals: Originals,
    /// Whether any job has yet had to do with Kueue.
    pub needs_workloads: watch::Sender<bool>,
    settings: Arc<OperatorSettings>,
    entries: Mutex<HashMap<Key, (Arc<Entry>, AbortHandle)>>,
    /// By namespace. Each is kept alive by that namespace's entries.
    servers: Mutex<HashMap<String, Weak<Server>>>,
    /// The namespaces whose watches have all had a list. `None` stands for every namespace.
    synced: watch::Sender<HashSet<Option<String>>>,
}

impl Registry {
    pub fn new(client: Client, leadership: Arc<Leadership>, settings: OperatorSettings) -> Self {
        Self {
            client,
            leadership,
            health: Health::default(),
            agent_connections: Semaphore::new(heartbeats::MOST_CONNECTIONS),
            originals: Originals::default(),
            needs_workloads: watch::Sender::default(),
            settings: settings.into(),
            entries: Mutex::default(),
            servers: Mutex::default(),
            synced: watch::Sender::default(),
        }
    }

    pub fn see_synced(&self, scope: Option<&str>) {
        self.synced.send_if_modified(|synced| synced.insert(scope.map(String::from)));
    }

    pub async fn wait_until_synced(&self, namespace: &str) {
        let own = Some(namespace.to_owned());
        let _ =
            self.synced.subscribe().wait_for(|it| it.contains(&None) || it.contains(&own)).await;
    }

    /// Takes in news of one job, and has the job planned again.
    pub fn update(self: &Arc<Self>, key: &Key, news: impl FnOnce(&mut State)) {
        let mut entries = self.entries.lock();
        let (entry, task) = entries.entry(key.clone()).or_insert_with(|| self.start(key.clone()));
        let mut state = entry.state.lock();
        news(&mut state);
        if !*self.needs_workloads.borrow() && state.concerns_kueue() {
            self.needs_workloads.send_replace(true);
        }
        let is_empty = state.is_empty();
        drop(state);
        if is_empty {
            task.abort();
            entries.remove(key);
        } else {
            entry.changed.notify_one();
        }
    }

    pub fn keys(&self) -> Vec<Key> {
        self.entries.lock().keys().cloned().collect()
    }

    pub fn for_each(&self, mut read: impl FnMut(&Key, &State)) {
        self.entries.lock().iter().for_each(|(key, (entry, _))| read(key, &entry.state.lock()));
    }

    fn start(self: &Arc<Self>, key: Key) -> (Arc<Entry>, AbortHandle) {
        let state = State {
            name: None,
            stored: None,
            deleted: false,
            seen: Observed::new(Arc::clone(&self.settings)),
            doubt: Doubt::BeforeWriting,
            strays: BTreeSet::new(),
            unconfirmed: None,
        };
        let server = self.server_for(&key.namespace);
        let entry = Arc::new(Entry { key, server, state: state.into(), changed: Notify::new() });
        let task = tokio::spawn(driver::drive(Arc::clone(self), Arc::clone(&entry)));
        (entry, task.abort_handle())
    }

    pub fn server_for(&self, namespace: &str) -> Arc<Server> {
        let mut servers = self.servers.lock();
        servers.get(namespace).and_then(Weak::upgrade).unwrap_or_else(|| {
            servers.retain(|_, server| server.strong_count() > 0);
            let server = Arc::new(Server::new(self.client.clone(), Arc::clone(&self.leadership)));
            servers.insert(namespace.to_owned(), Arc::downgrade(&server));
            server
        })
    }
}
