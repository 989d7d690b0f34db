//! The job with every default resolved, so that no later code asks "and if it is unset?".

mod policies;
mod ports;

use std::{collections::BTreeMap, sync::Arc};

use jiff::SignedDuration;
use k8s_openapi::api::core::v1::{Container, PodTemplateSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use kube::Resource;
use serde::de::DeserializeOwned;
use serde_json::json;

use self::policies::timeout;
pub use self::policies::{FailurePolicy, ShutdownPolicy, WatchdogPolicy};
use crate::{
    Cleanup, CodeSpec, Completion, DeviceFilters, Framework, Names, NetworkSpec, PyTorchSpec,
    Replica, Restart, Role, RoleSpec, SchedulingSpec, SharedMemorySpec, Spec, Template,
    TensorBoardSpec, TrainingJob, labels, names::digest,
};

/// The most replicas that one job may have.
pub const MAX_REPLICAS: u32 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub name: String,
    pub namespace: String,
    pub uid: String,
    pub names: Names,
    pub framework: Framework,
    /// The spec names it, so that it is not merely the default.
    pub chose_framework: bool,
    /// Only the roles that have replicas.
    pub roles: BTreeMap<Role, ResolvedRole>,
    /// The chief or master, or worker 0 where there is neither.
    pub chief: Replica,
    pub code: Option<CodeSpec>,
    pub port: u16,
    pub per_replica_services: bool,
    pub device_filters: DeviceFilters,
    pub pytorch: PyTorchSpec,
    pub is_from_kubeflow: bool,
    /// Katib's webhook will rewrite its command, and add a sidecar that watches its processes.
    pub is_katib_trial: bool,
    pub completion: Completion,
    pub cleanup: Cleanup,
    pub failure: FailurePolicy,
    pub watchdog: WatchdogPolicy,
    pub shutdown: ShutdownPolicy,
    pub startup_timeout: Option<SignedDuration>,
    pub active_deadline: Option<SignedDuration>,
    pub suspend: bool,
    /// The attempt that the user has asked to be ended, for one in new pods.
    pub attempt_to_restart: Option<u32>,
    pub agent: bool,
    /// For new pods. Ask [`Self::agent_port_of`] about one that exists.
    pub agent_port: u16,
    chose_agent_port: bool,
    pub sidecar_grace: SignedDuration,
    pub shared_memory: SharedMemorySpec,
    /// The Kueue LocalQueue that the job is labelled with, and the WorkloadPriorityClass.
    pub queue: Option<String>,
    pub queue_priority: Option<String>,
    /// The UID of whatever controls the job, such as a TFJob.
    pub owner_uid: Option<String>,
    /// What it leaves unset falls to the operator's settings.
    pub scheduling: SchedulingSpec,
    /// The same.
    pub network: NetworkSpec,
    pub tensorboard: Option<TensorBoardSpec>,
    /// Changes with everything that can't be edited while the job runs.
    pub template_digest: String,
    /// The size of its templates as JSON, which is about that of its largest pod.
    pub template_bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ResolvedRole {
    pub replicas: u32,
    pub min_replicas: u32,
    pub template: Arc<PodTemplateSpec>,
    /// The name of the training container, which `template` is known to have.
    pub trainer: String,
    pub finish_grace: SignedDuration,
    /// The most that it is extended to, for a replica that is at work.
    pub max_finish_grace: SignedDuration,
}

/// Why a stored job can't be run. The API server refuses most of these first.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Invalid {
    #[error("{field}: {cause}")]
    Undecodable { field: String, cause: String },
    #[error("spec.roles needs a chief, a master or a worker")]
    NobodyTrains,
    #[error(
        "spec.roles.{0} is empty, so kubectl apply dropped it: write `{0}: {{}}`, delete the job \
         and apply it again"
    )]
    DroppedRole(Role),
    #[error("spec.roles may have one chief or master at most")]
    SeveralChiefs,
    #[error("spec.roles has more than {MAX_REPLICAS} replicas")]
    TooManyReplicas,
    #[error("the {0} role has no container: add one to spec.template or spec.roles.{0}.template")]
    NoContainer(Role),
    #[error("the {role} role has no container named {name:?}: correct spec.container")]
    NoSuchContainer { role: Role, name: String },
    #[error(
        "TF_CONFIG would take {bytes} bytes, and Linux allows a variable {limit}: use fewer \
         replicas or a shorter job name"
    )]
    ClusterTooLarge { bytes: usize, limit: usize },
}

impl Job {
    pub fn resolve(metadata: &ObjectMeta, spec: &Spec) -> Result<Self, Invalid> {
        let present = || spec.roles.iter().filter(|(_, role)| role.replicas > 0);
        let chief = chief(present().map(|(&role, spec)| (role, spec.replicas)))?;
        if present().map(|(_, role)| u64::from(role.replicas)).sum::<u64>() > MAX_REPLICAS.into() {
            return Err(Invalid::TooManyReplicas);
        }
        let mut plain = None;
        let roles: BTreeMap<_, _> = present()
            .map(|(&role, own)| Ok((role, ResolvedRole::resolve(spec, role, own, &mut plain)?)))
            .collect::<Result<_, _>>()?;
        let framework = spec.framework.unwrap_or_default();
        let port = spec.port.unwrap_or(framework.default_port());
        let agent_port = spec.agent.as_ref().and_then(|agent| agent.port);
        let name = metadata.name.clone().unwrap_or_default();
        let label = |key| metadata.labels.as_ref()?.get(key).filter(|it| !it.is_empty()).cloned();
        let annotation = |key| metadata.annotations.as_ref()?.get(key);
        let mut owners = metadata.owner_references.iter().flatten();
        let templates = templates_as_json(spec);
        Ok(Self {
            names: Names::derive(&name, max_replica_name_len(&roles)),
            name,
            namespace: metadata.namespace.clone().unwrap_or_default(),
            uid: metadata.uid.clone().unwrap_or_default(),
            framework,
            chose_framework: spec.framework.is_some(),
            chief,
            code: spec.code.clone(),
            port,
            agent_port: agent_port
                .unwrap_or_else(|| ports::default_for_agent(port, roles.values())),
            chose_agent_port: agent_port.is_some(),
            roles,
            sidecar_grace: seconds(spec.sidecar_grace_seconds.unwrap_or(30)),
            shared_memory: spec.shared_memory.clone().unwrap_or_default(),
            per_replica_services: spec.per_replica_services.unwrap_or(false),
            device_filters: (spec.tensorflow.as_ref())
                .and_then(|tensorflow| tensorflow.device_filters)
                .unwrap_or_default(),
            pytorch: spec.pytorch.clone().unwrap_or_default(),
            is_from_kubeflow: annotation(labels::KUBEFLOW).is_some_and(|it| it == "true"),
            is_katib_trial: annotation(labels::KATIB).is_some_and(|it| it == "true")
                || owners.clone().any(is_katib_trial),
            attempt_to_restart: annotation(labels::RESTART).and_then(|it| it.parse().ok()),
            completion: spec.completion.unwrap_or_else(|| default_completion(spec)),
            cleanup: spec.cleanup.unwrap_or_default(),
            failure: spec.failure.clone().unwrap_or_default().into(),
            watchdog: spec.watchdog.clone().unwrap_or_default().into(),
            shutdown: spec.shutdown.clone().unwrap_or_default().into(),
            startup_timeout: timeout(spec.startup_timeout_seconds, 600),
            active_deadline: spec.active_deadline_seconds.map(seconds),
            suspend: spec.suspend.unwrap_or(false),
            queue: label(labels::QUEUE),
            queue_priority: label(labels::QUEUE_PRIORITY),
            owner_uid: owners.find(|it| it.controller == Some(true)).map(|it| it.uid.clone()),
            scheduling: spec.scheduling.clone().unwrap_or_default(),
            network: spec.network.clone().unwrap_or_default(),
            tensorboard: spec.tensorboard.clone(),
            template_digest: digest(&templates),
            template_bytes: templates.len(),
            agent: spec.agent.as_ref().and_then(|agent| agent.enabled).unwrap_or(true),
        })
    }

    /// Every replica, in the order of ranks.
    pub fn replicas(&self) -> impl Iterator<Item = Replica> {
        self.roles.keys().flat_map(|&role| self.replicas_of(role))
    }

    pub fn replicas_of(&self, role: Role) -> impl Iterator<Item = Replica> + use<> {
        (0..self.count(role)).map(move |index| role.at(index))
    }

    pub fn count(&self, role: Role) -> u32 {
        self.roles.get(&role).map_or(0, |role| role.replicas)
    }

    pub fn size(&self) -> u32 {
        self.roles.values().map(|role| role.replicas).sum()
    }

    /// Nobody may wait for an evaluator, so it ranks outside the world.
    pub fn world_size(&self) -> u32 {
        self.size() - self.count(Role::Evaluator)
    }

    pub fn rank(&self, replica: Replica) -> u32 {
        self.roles.range(..replica.role).map(|(_, role)| role.replicas).sum::<u32>() + replica.index
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.contains_key(&role)
    }

    /// Whether the job's success needs this replica's.
    pub fn decides(&self, replica: Replica) -> bool {
        match self.completion {
            Completion::Chief => replica == self.chief,
            Completion::All => replica.role.trains(),
        }
    }

    /// Whether the job can go on while this replica is replaced.
    pub fn restarts_alone(&self, replica: Replica) -> bool {
        replica.role == Role::Evaluator
            || match self.failure.restart {
                Restart::Auto => {
                    let can_rejoin = self.has(Role::Ps) || self.pytorch.elastic.is_some();
                    replica.role == Role::Worker && replica != self.chief && can_rejoin
                }
                Restart::Replica => true,
                Restart::Job => false,
            }
    }

    /// The first that a role's pods name.
    pub fn priority_class(&self) -> Option<&str> {
        let pods = self.roles.values().filter_map(|role| role.template.spec.as_ref());
        pods.filter_map(|pod| pod.priority_class_name.as_deref()).find(|name| !name.is_empty())
    }

    pub fn as_owner(&self) -> OwnerReference {
        OwnerReference {
            api_version: TrainingJob::api_version(&()).into_owned(),
            kind: TrainingJob::kind(&()).into_owned(),
            name: self.name.clone(),
            uid: self.uid.clone(),
            controller: Some(true),
            block_owner_deletion: Some(true),
        }
    }

    /// Where peers reach a replica, as `host:port`.
    pub fn address(&self, replica: Replica) -> String {
        format!("{}:{}", self.names.host(replica), self.port)
    }
}

impl ResolvedRole {
    pub fn training_container(&self) -> Option<&Container> {
        self.template.spec.as_ref()?.containers.iter().find(|it| it.name == self.trainer)
    }

    /// `plain` is the one template of all the roles that add nothing to the job's.
    fn resolve(
        spec: &Spec,
        role: Role,
        own: &RoleSpec,
        plain: &mut Option<Arc<PodTemplateSpec>>,
    ) -> Result<Self, Invalid> {
        let nothing = Template::default();
        let [shared, overlay] =
            [&spec.template, &own.template].map(|template| template.as_ref().unwrap_or(&nothing));
        let trainer = (spec.container.as_deref())
            .or(shared.first_container())
            .or(overlay.first_container())
            .ok_or(Invalid::NoContainer(role))?;
        let merge =
            || decode(shared.merged_with(overlay), &format!("{role}: template")).map(Arc::new);
        let template: Arc<PodTemplateSpec> = match (&own.template, &plain) {
            (Some(_), _) => merge()?,
            (None, Some(plain)) => Arc::clone(plain),
            (None, None) => Arc::clone(plain.insert(merge()?)),
        };
        if !template.spec.iter().flat_map(|pod| &pod.containers).any(|it| it.name == trainer) {
            return Err(Invalid::NoSuchContainer { role, name: trainer.to_owned() });
        }
        let has_ps = spec.roles.get(&Role::Ps).is_some_and(|ps| ps.replicas > 0);
        let default_minimum = if role == Role::Evaluator { 0 } else { own.replicas };
        let (default_grace, max_grace) = match role {
            Role::Evaluator => (600, 600),
            // All-reduce workers finish together, and may still be writing their results.
            Role::Worker if !has_ps => (30, 600),
            _ => (0, 0),
        };
        Ok(Self {
            replicas: own.replicas,
            min_replicas: own.min_replicas.unwrap_or(default_minimum).min(own.replicas),
            template,
            trainer: trainer.to_owned(),
            finish_grace: seconds(own.finish_grace_seconds.unwrap_or(default_grace)),
            max_finish_grace: seconds(own.finish_grace_seconds.unwrap_or(max_grace)),
        })
    }
}

pub fn is_katib_trial(owner: &OwnerReference) -> bool {
    owner.kind == "Trial" && owner.api_version.starts_with("kubeflow.org/")
}

/// An elastic job can finish without some of its workers, which then have nothing left to join.
fn default_completion(spec: &Spec) -> Completion {
    let is_elastic = spec.pytorch.as_ref().is_some_and(|pytorch| pytorch.elastic.is_some());
    let needs_all = spec.framework.is_some_and(Framework::is_collective) && !is_elastic;
    if needs_all { Completion::All } else { Completion::Chief }
}

/// Decodes JSON, naming the field at fault under `root`.
pub(crate) fn decode<T: DeserializeOwned>(
    json: serde_json::Value,
    root: &str,
) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(json).map_err(|error| Invalid::Undecodable {
        field: format!("{root}.{}", error.path()).trim_end_matches(['.', '?']).to_owned(),
        cause: error.into_inner().to_string(),
    })
}

/// The templates as stored, so that their digest stays the same when Muster is upgraded.
fn templates_as_json(spec: &Spec) -> String {
    let own: Vec<_> = spec.roles.values().map(|role| &role.template).collect();
    let mut parts =
        vec![json!(spec.template), json!(own), json!(spec.shutdown), json!(spec.scheduling)];
    parts.extend(spec.shared_memory.as_ref().map(|it| json!(it)));
    json!(parts).to_string()
}

pub(crate) fn seconds(count: u32) -> SignedDuration {
    SignedDuration::from_secs(count.into())
}

fn chief(roles: impl Iterator<Item = (Role, u32)>) -> Result<Replica, Invalid> {
    let trainers: Vec<_> = roles.filter(|(role, _)| role.trains()).collect();
    match trainers.as_slice() {
        [] => Err(Invalid::NobodyTrains),
        [(Role::Worker, _)] => Ok(Role::Worker.at(0)),
        [(role, 1)] | [(role, 1), (Role::Worker, _)] => Ok(role.at(0)),
        _ => Err(Invalid::SeveralChiefs),
    }
}

/// Workers get room for any index, so that a change in their number renames nothing.
fn max_replica_name_len(roles: &BTreeMap<Role, ResolvedRole>) -> usize {
    let last = |(&role, resolved): (&Role, &ResolvedRole)| {
        let count = if role == Role::Worker { MAX_REPLICAS } else { resolved.replicas };
        role.at(count - 1).to_string().len()
    };
    roles.iter().map(last).max().unwrap_or_default()
}
