//! Creates what an attempt lacks: its Services and ConfigMap, its PodGroup, and then its pods.

use muster_api::Role;

use super::Plan;
use crate::{
    observed::Subject,
    resources::Blueprint,
    scheduling::{gang, kueue},
    snapshot::Snapshot,
};

pub(super) fn missing(job: &Snapshot, roles: &[Role], plan: &mut Plan) {
    let blueprint = Blueprint::new(job);
    let mut discovery =
        blueprint.discovery(|name| !job.observed.discovery.contains(name)).peekable();
    if discovery.peek().is_some() {
        let room = plan.room_for(job, Subject::Discovery);
        plan.discovery.extend(discovery.by_ref().take(room));
        if discovery.peek().is_some() {
            return;
        }
    }
    for &role in roles {
        let missing: Vec<_> = job.spec.replicas_of(role).filter(|&it| job.lacks_pod(it)).collect();
        if missing.is_empty() {
            continue;
        }
        let placements = match kueue::placements(job) {
            Ok(placements) => placements,
            Err(request) => return plan.request(job, request),
        };
        if let request @ Some(_) = gang::creation(job) {
            return plan.request(job, request);
        }
        let room = plan.room_for(job, Subject::Pods(role)).min(Plan::MAX_WRITES - plan.pods.len());
        for replica in missing.into_iter().take(room) {
            let Some(mut pod) = blueprint.pod(replica) else { continue };
            placements.apply(role, &mut pod);
            gang::add_to_group(job, role, &mut pod);
            plan.pods.push((replica, pod));
        }
    }
}
