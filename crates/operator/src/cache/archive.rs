//! Finished jobs. A cluster keeps thousands, so each is cut down to a few fields and has no task.
//! One that needs something again is read anew.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use jiff::{SignedDuration, Timestamp};
use kube::api::DynamicObject;
use muster_api::Version;
use muster_plan::FinishedJob;
use tokio::time::sleep;

use super::{Cache, Key};
use crate::clock::now;

const EXPIRY_INTERVAL: Duration = Duration::from_secs(1);
/// A job whose TTL is as near as this keeps its task.
const SOON: SignedDuration = SignedDuration::from_secs(5);

pub(super) type Archive = HashMap<Key, Archived>;

pub(super) struct Archived {
    pub name: String,
    job: FinishedJob,
}

impl Cache {
    pub fn finished(&self, key: &Key) -> Option<FinishedJob> {
        self.archive.lock().get(key).map(|it| it.job)
    }

    pub fn for_each_finished(&self, mut read: impl FnMut(&Key, &FinishedJob)) {
        self.archive.lock().iter().for_each(|(key, it)| read(key, &it.job));
    }

    /// A job that is finished when it is first seen never gets a task to run.
    pub fn apply_job(self: &Arc<Self>, key: &Key, job: DynamicObject) {
        if self.finished(key).is_some_and(|known| known.version >= Version::of(&job.metadata)) {
            return;
        }
        let is_new = !self.entries.lock().contains_key(key);
        self.update(key, |state| state.apply_job(job));
        if is_new {
            self.archive_if_finished(key, None);
        }
    }

    /// `wake` is what its last plan asked for.
    pub fn archive_if_finished(&self, key: &Key, wake: Option<Timestamp>) {
        let mut entries = self.entries.lock();
        let Some((entry, task)) = entries.get(key) else { return };
        let state = entry.state.lock();
        let can_wait =
            |job: &FinishedJob| (wake.is_none() || wake == job.expiry) && !expires_soon(job);
        let Some((job, name)) = state.finished().filter(can_wait).zip(state.name.clone()) else {
            return;
        };
        drop(state);
        task.abort();
        entries.remove(key);
        self.archive.lock().insert(key.clone(), Archived { name, job });
    }

    /// Takes in a list of all the jobs in a scope.
    pub fn retain_finished(&self, scope: Option<&str>, uids: &HashSet<String>) {
        let is_elsewhere = |key: &Key| scope.is_some_and(|namespace| namespace != key.namespace);
        self.archive.lock().retain(|key, _| is_elsewhere(key) || uids.contains(&key.uid));
    }

    /// Gives a job its task back when its TTL is nearly up. Runs for ever.
    pub async fn wake_expiring(self: &Arc<Self>) {
        loop {
            sleep(EXPIRY_INTERVAL).await;
            let mut due = Vec::new();
            self.for_each_finished(|key, job| due.extend(expires_soon(job).then(|| key.clone())));
            due.iter().for_each(|key| self.update(key, |_| {}));
        }
    }
}

fn expires_soon(job: &FinishedJob) -> bool {
    job.expiry.is_some_and(|time| time <= now() + SOON)
}
