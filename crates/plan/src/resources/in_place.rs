//! Prepares a pod to run its program more than once, where its template allows that.

use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::{Container, EnvVar, PodSpec};
use muster_api::{Role, labels};
use muster_protocol::InPlace;

use super::{Blueprint, environment::variable, shared_memory};
use crate::{frameworks, observed::has_fatal_probe};

const ATTEMPT: &str = "MUSTER_ATTEMPT";
/// A round of heartbeats and an order's way, should the operator not hear at once.
const WAIT_SECONDS: u32 = 8;
const TRIAL_SECONDS: u32 = 60;
/// An init container that has one of these words is taken to fetch the latest checkpoint.
const FETCHES_A_CHECKPOINT: [&str; 4] = ["checkpoint", "ckpt", "restore", "resume"];

impl Blueprint {
    /// `None` where a second run would differ from that of a new pod.
    pub(super) fn in_place(&self, pod: &PodSpec, trainer: &str, role: Role) -> Option<InPlace> {
        let others = || {
            let all = pod.containers.iter().chain(pod.init_containers.iter().flatten());
            all.filter(|it| it.name != trainer)
        };
        let trainer = pod.containers.iter().find(|it| it.name == trainer)?;
        let mut paths =
            trainer.volume_mounts.iter().flatten().filter_map(|it| it.sub_path_expr.as_ref());
        let is_sound = self.job.failure.in_place
            && !self.has_older_agent
            // Its collector ends with the first run.
            && !self.job.is_katib_trial
            // It steps only when a checkpoint comes, so it could not pass a trial.
            && role != Role::Evaluator
            && !has_sidecar_that_may_end(pod, trainer)
            && !fetches_a_checkpoint(pod, trainer)
            && pod.active_deadline_seconds.is_none()
            && !has_fatal_probe(trainer)
            && trainer.lifecycle.is_none()
            && !others().any(|it| it.env.iter().flatten().any(reads_attempt_label))
            && !paths.any(|path| Dependents::of(trainer).rewrite(path).is_some());
        let is_alone = pod.containers.len() == 1 && !others().any(is_sidecar);
        is_sound.then(|| InPlace {
            attempt: self.attempt,
            wait_seconds: WAIT_SECONDS,
            standby_seconds: frameworks::MAX_HOLD_SECONDS,
            trial_seconds: TRIAL_SECONDS,
            scratch: vec!["/".to_owned()],
            shared_memory: shared_memory::PATH.to_owned(),
            owns_shared_memory: is_alone && shared_memory::is_the_pods_own(pod, trainer),
        })
    }
}

fn is_sidecar(init_container: &Container) -> bool {
    init_container.restart_policy.as_deref() == Some("Always")
}

/// A plain sidecar runs once. One that can see the program's markers or processes may end with it.
fn has_sidecar_that_may_end(pod: &PodSpec, trainer: &Container) -> bool {
    let mut sidecars = pod.containers.iter().filter(|it| it.name != trainer.name);
    sidecars.any(|it| pod.share_process_namespace == Some(true) || shares_files(pod, it, trainer))
}

/// A kept pod would resume from what was the latest when the pod was made.
fn fetches_a_checkpoint(pod: &PodSpec, trainer: &Container) -> bool {
    let mentions_one = |it: &Container| {
        let variables = it.env.iter().flatten().flat_map(|it| it.value.iter().chain([&it.name]));
        let paths = it.volume_mounts.iter().flatten().flat_map(|it| [&it.name, &it.mount_path]);
        let words = it.command.iter().chain(&it.args).flatten().chain([&it.name]);
        let mut texts = words.chain(variables).chain(paths).map(|it| it.to_lowercase());
        texts.any(|text| FETCHES_A_CHECKPOINT.iter().any(|word| text.contains(word)))
    };
    let mut run_once = pod.init_containers.iter().flatten().filter(|it| !is_sidecar(it));
    run_once.any(|it| shares_files(pod, it, trainer) && mentions_one(it))
}

/// Whether both mount a volume that is this pod's or its node's alone.
fn shares_files(pod: &PodSpec, one: &Container, other: &Container) -> bool {
    let mounts = |container: &Container, name: &str| {
        container.volume_mounts.iter().flatten().any(|it| it.name == name)
    };
    pod.volumes.iter().flatten().any(|it| {
        let is_local = it.empty_dir.is_some() || it.ephemeral.is_some() || it.host_path.is_some();
        is_local
            && it.name != shared_memory::VOLUME
            && mounts(one, &it.name)
            && mounts(other, &it.name)
    })
}

/// Gives whatever is built from the attempt's number a twin that is built from a mark instead. The
/// kubelet expands both, so the agent has only the mark to replace.
pub(super) fn add_next_values(trainer: &mut Container) {
    let (mut dependents, mut variables) = (Dependents::default(), Vec::new());
    for own in trainer.env.take().unwrap_or_default() {
        let twin = dependents.twin(&own);
        variables.extend([own].into_iter().chain(twin));
    }
    let words = trainer.command.iter().chain(&trainer.args).flatten().rev().zip(1..);
    variables.extend(words.filter_map(|(word, place): (_, u32)| {
        Some(variable(&format!("{}{place}", InPlace::ARGUMENT), dependents.rewrite(word)?))
    }));
    trainer.env = Some(variables);
}

/// The variables so far that have a twin.
#[derive(Default)]
struct Dependents(BTreeSet<String>);

impl Dependents {
    fn of(container: &Container) -> Self {
        let mut dependents = Self::default();
        container.env.iter().flatten().for_each(|it| drop(dependents.twin(it)));
        dependents
    }

    fn twin(&mut self, own: &EnvVar) -> Option<EnvVar> {
        let name = format!("{}{}", InPlace::VARIABLE, own.name);
        let twin = match own.value.as_ref().and_then(|value| self.rewrite(value)) {
            Some(value) => variable(&name, value),
            // It is given anew, and no longer follows the attempt.
            None if self.0.contains(&own.name) && !reads_attempt_label(own) => {
                EnvVar { name, ..own.clone() }
            }
            None if own.name == ATTEMPT || reads_attempt_label(own) => {
                variable(&name, InPlace::MARK.to_owned())
            }
            None => return None,
        };
        self.0.insert(own.name.clone());
        Some(twin)
    }

    /// The text with twins in place of these variables, if it refers to any. `$$` is an escape.
    fn rewrite(&self, text: &str) -> Option<String> {
        let with_twins = |part: &str| {
            self.0.iter().fold(part.to_owned(), |part, name| {
                part.replace(&format!("$({name})"), &format!("$({}{name})", InPlace::VARIABLE))
            })
        };
        let rewritten = text.split("$$").map(with_twins).collect::<Vec<_>>().join("$$");
        (rewritten != text).then_some(rewritten)
    }
}

fn reads_attempt_label(variable: &EnvVar) -> bool {
    let field = variable.value_from.as_ref().and_then(|it| it.field_ref.as_ref());
    field.is_some_and(|it| it.field_path.contains(labels::ATTEMPT))
}
