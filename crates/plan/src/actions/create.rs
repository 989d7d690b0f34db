//! Creates what an attempt lacks: its Services, ConfigMap and policy, its PodGroup, and then its pods.

use std::{collections::BTreeSet, fmt, sync::Arc};

use k8s_openapi::api::core::v1::Pod;
use muster_api::{Replica, Role};

use super::Plan;
use crate::{
    observed::{Request, Subject, Verb},
    resources::Blueprint,
    scheduling::{
        gang::{self, Membership},
        kueue::{self, Placement},
    },
    snapshot::Snapshot,
};

/// A pod that is built only when it is sent, since each is as large as its template.
pub struct NewPod {
    pub replica: Replica,
    role: Arc<(Blueprint, Placement, Option<Membership>)>,
}

impl NewPod {
    pub fn build(&self) -> Pod {
        let (blueprint, placement, membership) = &*self.role;
        // The replica is one of the blueprint's own.
        let mut pod = blueprint.pod(self.replica).unwrap_or_default();
        placement.apply(&mut pod);
        membership.iter().for_each(|it| it.apply(&mut pod));
        pod
    }
}

impl fmt::Debug for NewPod {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.replica.fmt(formatter)
    }
}

pub(super) fn missing(job: &Snapshot, roles: &[Role], plan: &mut Plan) {
    let blueprint = Blueprint::new(job);
    let mut discovery =
        blueprint.discovery(|name| !job.observed.discovery.contains_key(name)).peekable();
    if discovery.peek().is_none() {
        // Never sooner, or a job whose new policy is refused would have none.
        plan.request(job, obsolete(job, &blueprint));
    } else {
        let room = plan.room_for(job, Subject::Discovery);
        plan.discovery.extend(discovery.by_ref().take(room));
        if discovery.peek().is_some() {
            return;
        }
    }
    for &role in roles {
        let is_due = |&it: &Replica| job.lacks_pod(it) && !job.waits_for_gang(it);
        let missing: Vec<_> = job.spec.replicas_of(role).filter(is_due).collect();
        if missing.is_empty() {
            continue;
        }
        if let request @ Some(_) = job.unread_claim(role) {
            plan.request(job, request);
            continue;
        }
        let placement = match kueue::placement(job, role) {
            Ok(placement) => placement,
            Err(request) => return plan.request(job, request),
        };
        if let request @ Some(_) = gang::creation(job) {
            return plan.request(job, request);
        }
        let room = plan.room_for(job, Subject::Pods(role)).min(Plan::MAX_WRITES - plan.pods.len());
        let role = Arc::new((Blueprint::new(job), placement, gang::membership(job, role)));
        let new = missing.into_iter().map(|replica| NewPod { replica, role: Arc::clone(&role) });
        plan.pods.extend(new.take(room));
    }
}

/// Deletes a Service or ConfigMap of a size that the job no longer has, or an earlier policy.
fn obsolete(job: &Snapshot, blueprint: &Blueprint) -> Option<Request> {
    let wanted: BTreeSet<_> = blueprint.discovery_names().collect();
    let (name, object) = job.observed.discovery.iter().find(|(name, _)| !wanted.contains(*name))?;
    Some(Request::new(
        object.kind,
        Verb::Delete { name: name.clone(), uid: Some(object.uid.clone()) },
    ))
}
