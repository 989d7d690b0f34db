//! What a job would be made of, for people to read.

use std::sync::Arc;

use jiff::Timestamp;
use muster_api::{Invalid, Status, Stored};
use serde_json::{Value, json};

use crate::{
    lifecycle::{self, Transition, attempt},
    observed::{AgentImage, Observed, OperatorSettings},
    resources::{self, Blueprint, DiscoveryObject},
    scheduling::{gang, kueue},
    snapshot::Input,
};

/// Every object of the job's first attempt, less what only a cluster knows: Kueue's flavors, and
/// the value of a priority class. A role's pods are alike, so a check needs only one `per_role`.
pub fn render(
    stored: &Stored,
    agent_image: AgentImage,
    per_role: u32,
) -> Result<Vec<Value>, Invalid> {
    let observed = Observed::new(Arc::new(OperatorSettings { agent_image, ..Default::default() }));
    let stored = Stored { status: None, ..stored.clone() };
    let (input, blank) = (Input::of(&stored)?, Status::default());
    let (new, mut status) =
        (input.snapshot(&blank, &observed, Timestamp::UNIX_EPOCH), blank.clone());
    lifecycle::apply(&Transition::Begin(attempt::next(&new, None)), &mut status, new.now);

    let (job, spec) = (new.with(&status), new.spec);
    let blueprint = Blueprint::new(&job);
    let workload = spec.queue.as_ref().map(|name| kueue::manifest(spec, name, 0));
    let group = status.pod_group.as_ref().map(|group| gang::manifest(&job, group));
    let discovery = blueprint.discovery(|_| true).map(|object| match object {
        DiscoveryObject::Service(service) => json!(service),
        DiscoveryObject::ConfigMap(map) => json!(map),
        DiscoveryObject::NetworkPolicy(policy) => json!(policy),
    });
    let pods = spec.replicas().filter(|it| it.index < per_role).filter_map(|replica| {
        let mut pod = blueprint.pod(replica)?;
        gang::membership(&job, replica.role).inspect(|it| it.apply(&mut pod));
        Some(json!(pod))
    });
    let tensorboard =
        spec.tensorboard.iter().flat_map(|it| resources::tensorboard(spec, it, false));
    let tensorboard = tensorboard.map(|(_, object)| object);
    Ok(workload.into_iter().chain(group).chain(discovery).chain(pods).chain(tensorboard).collect())
}
