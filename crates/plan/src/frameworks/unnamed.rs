//! A job that names no framework, and may have forgotten to.

use k8s_openapi::api::core::v1::Container;
use muster_api::{Job, Replica, ResolvedRole, Role, labels};

/// What a template uses to give each replica work of its own.
const IDENTITY: [&str; 4] = ["MUSTER_INDEX", "MUSTER_RANK", "MUSTER_ADDRESS", labels::INDEX];

/// Whether another replica is started exactly as this one is, so that both would do the same work.
pub(super) fn has_twin(job: &Job, replica: Replica) -> bool {
    let trainer = |role| job.roles.get(&role).and_then(ResolvedRole::training_container);
    let Some(own) = trainer(replica.role).filter(|_| !job.chose_framework && !job.has(Role::Ps))
    else {
        return false;
    };
    let is_alike = |other: &Container| {
        (&other.image, &other.command, &other.args) == (&own.image, &own.command, &own.args)
    };
    let alike =
        job.roles.keys().filter(|&&role| role.trains() && trainer(role).is_some_and(is_alike));
    alike.map(|&role| job.count(role)).sum::<u32>() > 1 && !tells_replicas_apart(own)
}

fn tells_replicas_apart(trainer: &Container) -> bool {
    let variables = trainer.env.iter().flatten().filter_map(|it| {
        let field = || Some(&it.value_from.as_ref()?.field_ref.as_ref()?.field_path);
        it.value.as_ref().or_else(field)
    });
    let mut words = trainer.command.iter().chain(&trainer.args).flatten().chain(variables);
    words.any(|word| IDENTITY.iter().any(|name| word.contains(name)))
}
