//! Says, before a job starts, that its command sends checkpoints to where they die with the pod.
//!
//! It goes by the names of flags and variables. The hook sees the real path at the first save.

use std::path::Path;

use k8s_openapi::api::core::v1::{Container, PodSpec};
use kube::api::DynamicObject;
use muster_api::Stored;

const SUBJECTS: [&str; 7] =
    ["checkpoint", "ckpt", "output", "out_", "save", "model_dir", "default_root"];
const PLACES: [&str; 4] = ["dir", "directory", "folder", "path"];
const INPUTS: [&str; 4] = ["init", "load", "pretrained", "resume"];

pub fn warning(job: &DynamicObject) -> Option<String> {
    let job = Stored::read(job.clone()).job.ok()?;
    let chief = job.roles.get(&job.chief.role)?;
    let (pod, trainer) = (chief.template.spec.as_ref()?, chief.training_container()?);
    let (name, path) = settings(trainer).find(|&(name, path)| {
        let is_local = !path.is_empty() && !path.contains("://") && !path.starts_with(['$', '-']);
        let start = trainer.working_dir.as_deref().filter(|_| job.code.is_none());
        names_an_output(name)
            && is_local
            && !is_durable(&Path::new(start.unwrap_or_default()).join(path), pod, trainer)
    })?;
    Some(format!(
        "{name} is {path}, which dies with the pod, so a restart may begin from nothing. Put it on \
         a PersistentVolumeClaim, as with --volume CLAIM:/PATH"
    ))
}

/// Each variable, each `NAME=VALUE`, and each flag with the word after it.
fn settings(trainer: &Container) -> impl Iterator<Item = (&str, &str)> {
    let words = || {
        trainer.command.iter().chain(&trainer.args).flatten().flat_map(|it| it.split_whitespace())
    };
    let flags =
        words().zip(words().skip(1)).filter(|(it, _)| it.starts_with("--") && !it.contains('='));
    let variables =
        trainer.env.iter().flatten().filter_map(|it| Some((&*it.name, it.value.as_deref()?)));
    let all = flags.chain(words().filter_map(|it| it.split_once('='))).chain(variables);
    all.map(|(name, value)| (name, value.trim_matches(['"', '\''])))
}

fn names_an_output(name: &str) -> bool {
    let name = name.to_lowercase().replace('-', "_");
    SUBJECTS.iter().any(|it| name.contains(it))
        && PLACES.iter().any(|it| name.ends_with(it))
        && !INPUTS.iter().any(|it| name.contains(it))
}

fn is_durable(path: &Path, pod: &PodSpec, trainer: &Container) -> bool {
    let mounts =
        trainer.volume_mounts.iter().flatten().filter(|it| path.starts_with(&it.mount_path));
    let nearest = mounts.max_by_key(|it| it.mount_path.len());
    let volume =
        nearest.and_then(|mount| pod.volumes.iter().flatten().find(|it| it.name == mount.name));
    volume.is_some_and(|it| it.empty_dir.is_none() && it.ephemeral.is_none())
}
