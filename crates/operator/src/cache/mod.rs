//! Everything that the operator holds in memory, by job. An entry and its task last while
//! there may be something to do for the job, or for anything that it left behind.

mod archive;
mod originals;
mod state;

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc, Weak,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use muster_plan::{MarkedNodes, OperatorSettings};
use parking_lot::Mutex;
use tokio::{
    sync::{Notify, OnceCell, Semaphore, watch},
    task::AbortHandle,
};

pub use self::{
    originals::{Follower, OriginalKey, Originals},
    state::{Staleness, State, StrayPod},
};
use crate::{
    api::{Api, Client},
    leader::Leadership,
    telemetry::health::Health,
};

/// For all jobs together. It leaves room under the usual limit of 1,024 open files.
const MAX_AGENT_CONNECTIONS: usize = 512;
/// Those that wait for a program's end have what the process may open beyond that, up to this.
const MAX_WAITING_CONNECTIONS: u64 = 4096;
const USUAL_OPEN_FILES: u64 = 1024;

/// A job that is deleted and applied again is another job.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub namespace: String,
    pub uid: String,
}

pub struct Entry {
    pub key: Key,
    pub api: Arc<Api>,
    pub state: Mutex<State>,
    pub changed: Notify,
}

/// Runs a job's reconciles, until it is aborted.
pub type Spawn = fn(Arc<Cache>, Arc<Entry>) -> AbortHandle;

pub struct Cache {
    pub client: Client,
    pub leadership: Arc<Leadership>,
    pub health: Health,
    pub agent_connections: Semaphore,
    pub waiting_connections: Semaphore,
    pub originals: Originals,
    /// Whether any job has yet had to do with Kueue.
    pub needs_workloads: watch::Sender<bool>,
    /// The first job asks.
    pub has_native_gangs: OnceCell<bool>,
    pub settings: Arc<OperatorSettings>,
    marked_nodes: Mutex<Option<Arc<MarkedNodes>>>,
    spawn: Spawn,
    entries: Mutex<HashMap<Key, (Arc<Entry>, AbortHandle)>>,
    archive: Mutex<archive::Archive>,
    largest_template: AtomicUsize,
    /// By namespace. Each is kept alive by that namespace's entries.
    apis: Mutex<HashMap<String, Weak<Api>>>,
    /// The namespaces whose watches have all had a list. `None` stands for every namespace.
    synced: watch::Sender<HashSet<Option<String>>>,
}

impl Cache {
    pub fn new(
        client: Client,
        leadership: Arc<Leadership>,
        settings: OperatorSettings,
        spawn: Spawn,
    ) -> Self {
        let open_files = rlimit::increase_nofile_limit(USUAL_OPEN_FILES + MAX_WAITING_CONNECTIONS);
        let spare = open_files.unwrap_or_default().saturating_sub(USUAL_OPEN_FILES);
        Self {
            client,
            leadership,
            health: Health::default(),
            agent_connections: Semaphore::new(MAX_AGENT_CONNECTIONS),
            waiting_connections: Semaphore::new(spare.min(MAX_WAITING_CONNECTIONS) as usize),
            originals: Originals::default(),
            marked_nodes: Mutex::default(),
            needs_workloads: watch::Sender::default(),
            has_native_gangs: OnceCell::new(),
            settings: settings.into(),
            spawn,
            entries: Mutex::default(),
            archive: Mutex::default(),
            largest_template: AtomicUsize::default(),
            apis: Mutex::default(),
            synced: watch::Sender::default(),
        }
    }

    pub fn mark_synced(&self, scope: Option<&str>) {
        self.synced.send_if_modified(|synced| synced.insert(scope.map(String::from)));
    }

    pub async fn wait_until_synced(&self, namespace: &str) {
        let own = Some(namespace.to_owned());
        let _ =
            self.synced.subscribe().wait_for(|it| it.contains(&None) || it.contains(&own)).await;
    }

    /// Changes what is known of one job, and has it reconciled.
    pub fn update(self: &Arc<Self>, key: &Key, change: impl FnOnce(&mut State)) {
        let mut entries = self.entries.lock();
        let (entry, task) = entries.entry(key.clone()).or_insert_with(|| self.start(key.clone()));
        let mut state = entry.state.lock();
        change(&mut state);
        if !*self.needs_workloads.borrow() && state.concerns_kueue() {
            self.needs_workloads.send_replace(true);
        }
        self.largest_template.fetch_max(state.template_bytes, Relaxed);
        let is_empty = state.is_empty();
        drop(state);
        if is_empty {
            task.abort();
            entries.remove(key);
        } else {
            entry.changed.notify_one();
        }
    }

    pub fn update_all(self: &Arc<Self>, scope: Option<&str>, change: impl Fn(&Key, &mut State)) {
        let in_scope = |key: &Key| scope.is_none_or(|namespace| namespace == key.namespace);
        for key in self.keys().into_iter().filter(in_scope) {
            self.update(&key, |state| change(&key, state));
        }
    }

    pub fn set_marked_nodes(self: &Arc<Self>, nodes: &MarkedNodes) {
        if self.marked_nodes.lock().as_deref() != Some(nodes) {
            let nodes = Some(Arc::new(nodes.clone()));
            self.marked_nodes.lock().clone_from(&nodes);
            self.update_all(None, |_, state| state.observed.marked_nodes.clone_from(&nodes));
        }
    }

    /// In bytes, of any job that has been seen.
    pub fn largest_template(&self) -> usize {
        self.largest_template.load(Relaxed)
    }

    pub fn keys(&self) -> Vec<Key> {
        self.entries.lock().keys().cloned().collect()
    }

    pub fn for_each(&self, mut read: impl FnMut(&Key, &State)) {
        self.entries.lock().iter().for_each(|(key, (entry, _))| read(key, &entry.state.lock()));
    }

    fn start(self: &Arc<Self>, key: Key) -> (Arc<Entry>, AbortHandle) {
        let mut state = State::new(Arc::clone(&self.settings));
        state.observed.marked_nodes.clone_from(&self.marked_nodes.lock());
        if let Some(archived) = self.archive.lock().remove(&key) {
            (state.name, state.staleness) = (Some(archived.name), Staleness::Now);
        }
        let api = self.api_for(&key.namespace);
        let entry = Arc::new(Entry { key, api, state: state.into(), changed: Notify::new() });
        let task = (self.spawn)(Arc::clone(self), Arc::clone(&entry));
        (entry, task)
    }

    pub fn api_for(&self, namespace: &str) -> Arc<Api> {
        let mut apis = self.apis.lock();
        apis.get(namespace).and_then(Weak::upgrade).unwrap_or_else(|| {
            apis.retain(|_, api| api.strong_count() > 0);
            let api = Arc::new(Api::new(self.client.clone(), Arc::clone(&self.leadership)));
            apis.insert(namespace.to_owned(), Arc::downgrade(&api));
            api
        })
    }
}
