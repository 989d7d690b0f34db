//! A job from a file, with whatever else the file holds.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use kube::api::DynamicObject;
use muster_kubeflow::Kind;
use serde_json::Value;

use crate::{connection, manifest, submit::Submission, terminal};

pub fn read(path: &Path) -> Result<Submission> {
    let (name, mut notes) = (manifest::name_of(path), Vec::new());
    let documents = manifest::read(path, &mut notes).map_err(anyhow::Error::msg);
    for note in notes {
        terminal::note(format_args!("{name}: {note}"));
    }
    let objects = |documents: Vec<manifest::Document>| {
        documents.into_iter().flat_map(|document| items(document.value)).collect()
    };
    documents.map(objects).and_then(sort).context(name)
}

fn items(mut document: Value) -> Vec<Value> {
    let is_list =
        document.get("kind").and_then(Value::as_str).is_some_and(|it| it.ends_with("List"));
    match document.get_mut("items") {
        Some(Value::Array(items)) if is_list => std::mem::take(items),
        _ => vec![document],
    }
}

fn sort(objects: Vec<Value>) -> Result<Submission> {
    let (ours, mut jobs, mut companions) = (connection::job_kind(), Vec::new(), Vec::new());
    for object in objects {
        if let Some(kind) = Kind::of(&object) {
            bail!(
                "holds a {}. Convert it: kubectl muster convert -f FILE | kubectl muster run -f -",
                kind.name()
            );
        }
        let object: DynamicObject =
            serde_json::from_value(object).context("holds something that is not an object")?;
        let types = object.types.as_ref().context("every object needs an apiVersion and a kind")?;
        let is_a_job = (&types.api_version, &types.kind) == (&ours.api_version, &ours.kind);
        if is_a_job { &mut jobs } else { &mut companions }.push(object);
    }
    let mut kinds = companions.iter().filter_map(|it| it.types.as_ref());
    if let Some(namesake) = kinds.find(|it| jobs.is_empty() && it.kind == ours.kind) {
        let (theirs, ours) = (&namesake.api_version, ours.api_version);
        bail!("holds a TrainingJob of {theirs}, and run takes one with apiVersion: {ours}");
    }
    let [job] = <[_; 1]>::try_from(jobs)
        .map_err(|jobs| anyhow!("holds {} TrainingJobs, and run takes exactly one", jobs.len()))?;
    // The API server would drop such a role without a word.
    let mut roles =
        job.data.pointer("/spec/roles").and_then(Value::as_object).into_iter().flatten();
    if let Some((role, _)) = roles.find(|(_, spec)| spec.is_null()) {
        bail!("spec.roles.{role} is empty: write `{role}: {{}}`");
    }
    Ok(Submission::new(job, companions))
}
