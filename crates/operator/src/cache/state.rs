//! What is known of one job.

use std::{collections::BTreeSet, sync::Arc};

use kube::api::DynamicObject;
use muster_api::{Status, Stored};
use muster_plan::{FinishedJob, Observed, OperatorSettings};

use crate::telemetry::Unconfirmed;

pub struct State {
    /// Known from the job, or from a pod that was seen before it.
    pub name: Option<String>,
    pub stored: Option<Stored>,
    deleted: bool,
    /// It outlasts the job, as the pods do.
    pub template_bytes: usize,
    pub observed: Observed,
    pub staleness: Staleness,
    /// What a read that is under way will cure.
    being_read: Option<Staleness>,
    pub strays: BTreeSet<StrayPod>,
    unconfirmed: Option<Box<Unconfirmed>>,
}

/// A pod that has Muster's finalizer, but whose labels were edited so that it is no replica.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StrayPod {
    pub name: String,
    pub uid: String,
}

/// Whether memory can be trusted, or the job and its pods must be read again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Staleness {
    Fresh,
    /// There may be writes that it doesn't show: an earlier operator's, or ours with no reply.
    BeforeWriting,
    /// It shows something that is gone, and no watch will say so.
    Now,
}

impl State {
    pub(super) fn new(settings: Arc<OperatorSettings>) -> Self {
        Self {
            name: None,
            stored: None,
            deleted: false,
            template_bytes: 0,
            observed: Observed::new(settings),
            staleness: Staleness::BeforeWriting,
            being_read: None,
            strays: BTreeSet::new(),
            unconfirmed: None,
        }
    }

    pub fn apply_job(&mut self, job: DynamicObject) {
        self.name.clone_from(&job.metadata.name);
        let version = muster_api::Version::of(&job.metadata);
        if !self.deleted && self.stored.as_ref().is_none_or(|known| known.version < version) {
            let write = self.unconfirmed.take().map(|write| (write, job.metadata.clone()));
            let stored = self.stored.insert(Stored::read(job));
            self.template_bytes = stored.job.as_ref().map_or(0, |job| job.template_bytes);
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

    pub fn delete_job(&mut self) {
        self.stored = None;
        self.deleted = true;
    }

    pub fn mark_stale(&mut self, staleness: Staleness) {
        self.staleness = self.staleness.max(staleness);
    }

    /// A mark that is made from now on outlasts the read.
    pub fn begin_read(&mut self) {
        self.being_read = Some(std::mem::replace(&mut self.staleness, Staleness::Fresh));
    }

    pub fn finish_read(&mut self) {
        self.being_read = None;
    }

    /// Does nothing if the read has finished.
    pub fn abandon_read(&mut self) {
        self.staleness = self.being_read.take().into_iter().fold(self.staleness, Ord::max);
    }

    /// A new job needs no second read: its first write is its status, which fails if it is stale.
    pub fn trust_if_untouched(&mut self) {
        if self.staleness < Staleness::Now && self.stored.as_ref().is_some_and(Stored::is_untouched)
        {
            self.staleness = Staleness::Fresh;
        }
    }

    pub fn concerns_kueue(&self) -> bool {
        self.observed.workload().is_some() || self.stored.iter().any(muster_plan::concerns_kueue)
    }

    /// What is left to keep, if nothing is left to do but to wait for its TTL.
    pub(super) fn finished(&self) -> Option<FinishedJob> {
        let is_known = self.staleness < Staleness::Now && self.strays.is_empty();
        FinishedJob::of(self.stored.as_ref()?)
            .filter(|it| is_known && it.is_done_with(&self.observed))
    }

    pub(super) fn is_empty(&self) -> bool {
        let is_unknown = [Some(self.staleness), self.being_read].contains(&Some(Staleness::Now));
        let is_to_be_read = is_unknown && self.name.is_some() && !self.deleted;
        self.stored.is_none()
            && !is_to_be_read
            && self.observed.workload().is_none()
            && self.strays.is_empty()
            && self.observed.pods().next().is_none()
            && self.observed.endpoint_slices().next().is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_is_known_only_by_name_is_not_forgotten_while_it_is_read() {
        let mut state = State::new(Arc::default());
        (state.name, state.staleness) = (Some("mnist".into()), Staleness::Now);
        state.begin_read();
        assert!(!state.is_empty());
        state.abandon_read();
        assert_eq!(state.staleness, Staleness::Now);

        state.begin_read();
        state.finish_read();
        state.abandon_read();
        assert!(state.is_empty());
    }
}
