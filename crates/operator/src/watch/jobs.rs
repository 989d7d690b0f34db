//! Puts TrainingJobs into the cache.

use std::{collections::HashSet, sync::Arc};

use kube::{ResourceExt, api::DynamicObject};

use super::Sink;
use crate::cache::{Cache, Key, Staleness, State};

pub(super) struct Jobs<'a>(pub &'a Arc<Cache>);

impl Jobs<'_> {
    fn key(&self, job: &DynamicObject) -> Option<Key> {
        let key = Key { namespace: job.namespace()?, uid: job.uid()? };
        self.0.originals.wake_named(&key.namespace, &job.name_any());
        Some(key)
    }
}

impl Sink<DynamicObject> for Jobs<'_> {
    fn name(&self) -> &str {
        "trainingjobs"
    }

    fn apply(&self, job: DynamicObject) {
        if let Some(key) = self.key(&job) {
            self.0.apply_job(&key, job);
        }
    }

    fn apply_listed(&self, job: DynamicObject) {
        self.apply(job);
    }

    fn delete(&self, job: DynamicObject) {
        if let Some(key) = self.key(&job) {
            self.0.update(&key, State::delete_job);
        }
    }

    fn sweep(&self, scope: Option<&str>, listed_uids: &HashSet<String>) {
        self.0.retain_finished(scope, listed_uids);
        self.0.update_all(scope, |key, state| {
            if state.stored.is_some() && !listed_uids.contains(&key.uid) {
                state.mark_stale(Staleness::Now);
            }
        });
        self.0.originals.wake_all();
    }
}
