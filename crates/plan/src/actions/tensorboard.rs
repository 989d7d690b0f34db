//! Makes the job's TensorBoard, once. A Deployment keeps it running from then on.

use muster_api::{ConditionKind, Phase};

use crate::{
    observed::{Request, Verb},
    resources,
    snapshot::Snapshot,
};

/// Any sooner, it could take the quota, room or volume that the job needs in order to start.
pub(crate) fn is_due(job: &Snapshot) -> bool {
    let phase = job.status.phase;
    let has_run = matches!(phase, Phase::Running | Phase::Finishing)
        || phase.is_final() && job.attempt().number() > 0;
    job.spec.tensorboard.is_some() && has_run && !job.status.holds(ConditionKind::TensorBoard)
}

pub(crate) fn creation(job: &Snapshot) -> Option<Request> {
    let spec = job.spec.tensorboard.as_ref().filter(|_| is_due(job))?;
    let name = job.spec.names.tensorboard();
    let mut objects =
        resources::tensorboard(job.spec, spec, job.observed.settings.is_ipv6).into_iter();
    let (kind, object) =
        objects.find(|(kind, _)| job.observed.related.exists(*kind, &name).is_none())?;
    Some(Request::new(kind, Verb::Create(object)))
}
