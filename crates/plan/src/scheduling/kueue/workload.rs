//! The Workload that asks for a job's quota.

use muster_api::Job;
use serde_json::{Value, json};

use super::topology;
use crate::{
    observed::{RelatedKind, Request, Verb, Workload},
    resources,
    snapshot::Snapshot,
};

/// Annotation: a digest of what was asked for. Kueue's defaults make the spec itself unfit to compare.
const REQUEST: &str = "muster.dev/request";
/// Kueue's label for the object that it made a Workload for.
const OWNER: &str = "kueue.x-k8s.io/job-uid";

/// Creates the Workload, once what it depends on has been looked up.
pub(super) fn creation(job: &Snapshot, queue: &str) -> Request {
    let known = &job.observed.related;
    // Kueue may queue the owner, such as a TFJob, and then has its Workload before it lets it run.
    let is_unasked = known.owner_is_queued.is_none() && !job.attempt().is_under_way();
    if let Some(owner) = job.spec.owner_uid.as_ref().filter(|_| is_unasked) {
        return Request::new(RelatedKind::Workload, Verb::Find(format!("{OWNER}={owner}")));
    }
    let priority = match priority_class(job.spec) {
        None => 0,
        Some(class) => match known.priorities.get(&class) {
            Some(&priority) => priority,
            None => return Request::new(class.0, Verb::Get(class.1)),
        },
    };
    Request::new(RelatedKind::Workload, Verb::Create(manifest(job.spec, queue, priority)))
}

pub(crate) fn manifest(job: &Job, queue: &str, priority: i64) -> Value {
    let pod_sets = job.roles.iter().map(|(role, resolved)| {
        let mut pod = resolved.template.spec.clone().unwrap_or_default();
        pod.restart_policy = Some("Never".to_owned());
        // A Pod may repeat an entry of these lists, and a Workload may not. Quota needs none of them.
        (pod.image_pull_secrets, pod.host_aliases) = (None, None);
        for container in pod.containers.iter_mut().chain(pod.init_containers.iter_mut().flatten()) {
            container.env = None;
            container.ports.iter_mut().for_each(|all| all.retain(|it| it.host_port.is_some()));
        }
        json!({
            "name": role.name(),
            "count": resolved.replicas,
            "template": {"spec": pod},
            "topologyRequest": topology::request(resolved),
        })
    });
    let class = priority_class(job).map(|(kind, name)| {
        let (api_version, kind, _) = kind.names();
        json!({"group": api_version.split('/').next(), "kind": kind, "name": name})
    });
    let spec = json!({
        "queueName": queue,
        "podSets": Vec::from_iter(pod_sets),
        "priority": priority,
        "priorityClassRef": class,
    });
    let mut metadata = resources::metadata(job, job.names.workload(&job.uid));
    metadata.labels.get_or_insert_default().insert(OWNER.to_owned(), job.uid.clone());
    metadata.annotations = Some([(REQUEST.to_owned(), digest(job, queue))].into());
    resources::manifest(RelatedKind::Workload, metadata, spec)
}

pub(super) fn is_current(job: &Job, workload: &Workload) -> bool {
    let asked = workload.metadata.annotations.as_ref().and_then(|it| it.get(REQUEST));
    job.queue.as_ref().is_some_and(|queue| asked == Some(&digest(job, queue)))
}

fn digest(job: &Job, queue: &str) -> String {
    let counts: Vec<_> = job.roles.values().map(|role| role.replicas).collect();
    let request = json!([queue, job.queue_priority, counts, job.template_digest]);
    muster_api::digest(&request.to_string())
}

/// The class that the job is labelled with, else the pods' own.
fn priority_class(job: &Job) -> Option<(RelatedKind, String)> {
    let labelled =
        job.queue_priority.clone().map(|name| (RelatedKind::WorkloadPriorityClass, name));
    labelled.or_else(|| Some((RelatedKind::PriorityClass, job.priority_class()?.to_owned())))
}
