//! Kubeflow's jobs that are being followed.

use std::{collections::HashMap, sync::Arc};

use muster_kubeflow::Kind;
use parking_lot::Mutex;
use tokio::{sync::Notify, task::AbortHandle};

/// By name, which is all that an original has in common with a TrainingJob that is in its way.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OriginalKey {
    pub kind: Kind,
    pub namespace: String,
    pub name: String,
}

/// Dropping it ends the task.
pub struct Follower {
    pub uid: String,
    pub events: Arc<Notify>,
    pub task: AbortHandle,
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.task.abort();
    }
}

#[derive(Default)]
pub struct Originals(pub Mutex<HashMap<OriginalKey, Follower>>);

impl Originals {
    pub fn count(&self) -> usize {
        self.0.lock().len()
    }

    /// The TrainingJob of this name has changed.
    pub fn wake_named(&self, namespace: &str, name: &str) {
        for kind in Kind::ALL {
            let key = OriginalKey { kind, namespace: namespace.to_owned(), name: name.to_owned() };
            if let Some(follower) = self.0.lock().get(&key) {
                follower.events.notify_one();
            }
        }
    }

    pub fn wake_all(&self) {
        self.0.lock().values().for_each(|follower| follower.events.notify_one());
    }
}
