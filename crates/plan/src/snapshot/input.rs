//! The spec that a reconcile works from.

use std::borrow::Cow;

use jiff::Timestamp;
use muster_api::{Invalid, Job, Role, Status, Stored};

use super::Snapshot;
use crate::{frameworks, observed::Observed};

pub(crate) struct Input<'a> {
    spec: Cow<'a, Job>,
    generation: i64,
    oversize: Option<Invalid>,
}

impl<'a> Input<'a> {
    /// `kubectl scale` can ask for more workers than `TF_CONFIG` has room for, and no CEL rule can
    /// tell. The job then keeps the size that it had, so that it still gets its verdict and lets go.
    pub fn of(stored: &'a Stored) -> Result<Self, Invalid> {
        let (spec, generation) = (stored.job.as_ref().map_err(Clone::clone)?, stored.generation);
        let Err(cause) = frameworks::check(spec) else {
            return Ok(Self { spec: Cow::Borrowed(spec), generation, oversize: None });
        };
        let spec = at_last_size(spec, stored).ok_or_else(|| cause.clone())?;
        frameworks::check(&spec)?;
        Ok(Self { spec: Cow::Owned(spec), generation, oversize: Some(cause) })
    }

    pub fn snapshot(
        &'a self,
        status: &'a Status,
        observed: &'a Observed,
        now: Timestamp,
    ) -> Snapshot<'a> {
        Snapshot {
            spec: &self.spec,
            generation: self.generation,
            is_edited: status.observed_generation != Some(self.generation),
            oversize: self.oversize.as_ref(),
            status,
            observed,
            now,
        }
    }
}

fn at_last_size(spec: &Job, stored: &Stored) -> Option<Job> {
    let last = stored.status.as_ref()?.roles.get(&Role::Worker)?.replicas;
    let mut spec = spec.clone();
    let workers = spec.roles.get_mut(&Role::Worker)?;
    (workers.replicas, workers.min_replicas) = (last, workers.min_replicas.min(last));
    (last > 0).then_some(spec)
}
