//! A PodGroup for each attempt, so that a gang scheduler places its pods together or not at all.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{Pod, PodSchedulingGroup, PodSpec};
use muster_api::{Gang, Job, PodGroup, Role};
use serde_json::{Value, json};

use crate::{
    observed::{RelatedKind, Request, Subject, Verb},
    quantities::Requests,
    resources,
    snapshot::Snapshot,
    text::Reason,
};

const VOLCANO_GROUP: &str = "scheduling.k8s.io/group-name";
const VOLCANO_TASK: &str = "volcano.sh/task-spec";
const VOLCANO_QUEUE: &str = "scheduling.volcano.sh/queue-name";
const COSCHEDULING_GROUP: &str = "scheduling.x-k8s.io/pod-group";

/// The group of the attempt that is about to begin.
pub(crate) fn choose(job: &Snapshot, attempt: u32) -> Option<PodGroup> {
    let chosen = job.spec.scheduling.gang.or(job.observed.settings.gang);
    let is_native = job.observed.has_native_gangs && suits_native_gang(job.spec);
    let gang = match chosen.or(is_native.then_some(Gang::Native))? {
        Gang::None => return None,
        Gang::Native if members(job.spec).any(|(pod, _)| pod.scheduling_group.is_some()) => {
            return None;
        }
        gang => gang,
    };
    Some(PodGroup { gang, name: job.spec.names.pod_group(attempt) })
}

/// The pods that make up the number, and how many of each.
fn members(job: &Job) -> impl Iterator<Item = (&PodSpec, u32)> {
    let roles = job.roles.values().filter(|it| it.min_replicas > 0);
    roles.filter_map(|it| Some((it.template.spec.as_ref()?, it.min_replicas)))
}

fn priority_class(pod: &PodSpec) -> Option<&str> {
    pod.priority_class_name.as_deref().filter(|it| !it.is_empty())
}

/// Kubernetes' scheduler refuses a group whose pods differ in priority.
fn has_one_priority(job: &Job) -> bool {
    let priority = members(job).next().map(|(pod, _)| priority_class(pod));
    members(job).all(|(pod, _)| Some(priority_class(pod)) == priority)
}

/// Other schedulers know of no such group.
fn suits_native_gang(job: &Job) -> bool {
    let is_ordinary = |pod: &PodSpec| {
        matches!(pod.scheduler_name.as_deref().unwrap_or_default(), "" | "default-scheduler")
    };
    members(job).map(|(_, count)| count).sum::<u32>() > 1
        && members(job).all(|(pod, _)| is_ordinary(pod))
        && has_one_priority(job)
}

fn kind(group: &PodGroup) -> RelatedKind {
    match group.gang {
        Gang::Native => RelatedKind::NativeGroup,
        Gang::Volcano => RelatedKind::VolcanoGroup,
        Gang::Coscheduling | Gang::None => RelatedKind::CoschedulingGroup,
    }
}

fn queue<'a>(job: &Snapshot<'a>) -> Option<&'a String> {
    job.spec.scheduling.queue.as_ref().or(job.observed.settings.gang_queue.as_ref())
}

/// The request that must succeed before pods are made, if there is one.
pub(crate) fn creation(job: &Snapshot) -> Option<Request> {
    let group = job.status.pod_group.as_ref().filter(|it| exists(job, it) != Some(true))?;
    Some(Request::new(kind(group), Verb::Create(manifest(job, group))))
}

/// Deletes the group once its pods have ended: Volcano would go on keeping room for it.
pub(crate) fn deletion(job: &Snapshot) -> Option<Request> {
    let group = unused_group(job).filter(|it| exists(job, it) != Some(false))?;
    Some(Request::new(kind(group), Verb::Delete { name: group.name.clone(), uid: None }))
}

pub(crate) fn is_deleted(job: &Snapshot) -> bool {
    unused_group(job).is_some_and(|it| exists(job, it) == Some(false))
}

fn unused_group<'a>(job: &Snapshot<'a>) -> Option<&'a PodGroup> {
    job.status
        .pod_group
        .as_ref()
        .filter(|_| !job.attempt().is_under_way() && job.observed.is_idle())
}

fn exists(job: &Snapshot, group: &PodGroup) -> Option<bool> {
    job.observed.related.exists(kind(group), &group.name)
}

pub(crate) fn manifest(job: &Snapshot, group: &PodGroup) -> Value {
    let roles = job.spec.roles.iter().filter(|(_, role)| role.min_replicas > 0);
    let least: BTreeMap<_, _> = roles.map(|(role, it)| (role.name(), it.min_replicas)).collect();
    let count = least.values().sum::<u32>().max(1);
    let resources = Requests::of_all(members(job.spec)).quantities();
    let spec = match group.gang {
        Gang::Native => json!({
            "schedulingPolicy": {"gang": {"minCount": count}},
            "priorityClassName": members(job.spec).find_map(|(pod, _)| priority_class(pod)),
        }),
        Gang::Volcano => json!({
            "minMember": count,
            "minResources": resources,
            "minTaskMember": least,
            "queue": queue(job),
            "priorityClassName": job.spec.priority_class(),
        }),
        _ => json!({"minMember": count, "minResources": resources}),
    };
    resources::manifest(kind(group), resources::metadata(job.spec, group.name.clone()), spec)
}

/// What hands a role's pods to the gang scheduler.
pub(crate) struct Membership {
    gang: Gang,
    marks: BTreeMap<String, String>,
    scheduler: Option<String>,
    native_group: Option<PodSchedulingGroup>,
}

impl Membership {
    pub fn apply(&self, Pod { metadata, spec, .. }: &mut Pod) {
        let marks = if self.gang == Gang::Volcano {
            &mut metadata.annotations
        } else {
            &mut metadata.labels
        };
        marks.get_or_insert_default().extend(self.marks.clone());
        let PodSpec { scheduler_name, scheduling_group, .. } = spec.get_or_insert_default();
        *scheduler_name = scheduler_name.take().or_else(|| self.scheduler.clone());
        *scheduling_group = scheduling_group.take().or_else(|| self.native_group.clone());
    }
}

pub(crate) fn membership(job: &Snapshot, role: Role) -> Option<Membership> {
    let group = job.status.pod_group.as_ref()?;
    // A pod that the job can do without must not make up the number. Nor can the number be
    // reached again once a replica has finished.
    let is_member = job.spec.roles.get(&role).is_some_and(|it| it.min_replicas > 0)
        && job.status.finishing_time.is_none()
        && job.status.roles.values().all(|it| it.succeeded_indexes.is_empty());
    let name = is_member.then_some(group.name.as_str());
    let (pairs, scheduler) = match group.gang {
        Gang::Native => (Vec::new(), None),
        Gang::Volcano => {
            let queue = queue(job).map(String::as_str);
            let pairs = vec![
                (VOLCANO_GROUP, name),
                (VOLCANO_TASK, Some(role.name())),
                (VOLCANO_QUEUE, queue),
            ];
            (pairs, Some("volcano"))
        }
        _ => {
            let scheduler = job.observed.settings.coscheduler.as_deref();
            (vec![(COSCHEDULING_GROUP, name)], scheduler)
        }
    };
    let pairs = pairs.into_iter().filter_map(|(key, value)| Some((key.into(), value?.into())));
    Some(Membership {
        gang: group.gang,
        marks: pairs.collect(),
        scheduler: scheduler.map(String::from),
        native_group: (name.filter(|_| group.gang == Gang::Native))
            .map(|it| PodSchedulingGroup { pod_group_name: Some(it.to_owned()) }),
    })
}

pub(crate) fn refusal(job: &Snapshot) -> Option<(Reason, String)> {
    let refusal = job.refusal(Subject::Gang).filter(|_| job.status.pod_group.is_some())?;
    Some(refusal.explain(Subject::Gang))
}

/// A gang scheduler may say nothing on a pod until its whole group fits.
pub(crate) fn wait(job: &Snapshot) -> Option<(Reason, String)> {
    let PodGroup { gang, name } = job.status.pod_group.as_ref()?;
    job.observed.pods().next().filter(|_| job.observed.pods().all(|pod| pod.node.is_none()))?;
    if *gang == Gang::Native && !has_one_priority(job.spec) {
        let message = "Kubernetes places no gang whose pods differ in priority. Give every role \
                       the same priorityClassName, or set scheduling.gang to None.";
        return Some((Reason::Unschedulable, message.to_owned()));
    }
    let placer = if *gang == Gang::Native { "Kubernetes".into() } else { format!("{gang:?}") };
    let message = format!(
        "Waiting for {placer} to place PodGroup {name}. If there is room for it, see that the \
         scheduler is running."
    );
    Some((Reason::Unschedulable, message))
}
