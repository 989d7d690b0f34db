//! `kubectl muster restart`.

use std::{collections::HashSet, process::ExitCode};

use anyhow::{Context, Result, ensure};
use kube::{
    ResourceExt,
    api::{DynamicObject, ObjectMeta},
};
use muster_api::{Job, labels};
use serde_json::json;

use crate::{
    connection::Connection,
    edit,
    submit::{Manner, Submission},
    targets::Targets,
    terminal,
    view::{JobView, reference},
};

pub async fn run(targets: &Targets, connection: &Connection) -> Result<ExitCode> {
    let mut images = HashSet::new();
    let change = async |job| {
        let view = JobView::of(&job);
        if let Some(image) = view.spec.as_ref().and_then(cached_image)
            && images.insert(image.to_owned())
        {
            terminal::note(format_args!(
                "a node that has {image} won't pull it again. If you have pushed to that tag, run \
                 the job with a new one, or with imagePullPolicy: Always"
            ));
        }
        restart(&job, &view, connection).await
    };
    targets.change_each(false, connection, change).await
}

async fn restart(job: &DynamicObject, view: &JobView, connection: &Connection) -> Result<String> {
    if view.is_finished() {
        let made =
            Submission::new(copy(job), Vec::new()).submit(Manner::default(), connection).await?;
        return Ok(format!(
            "{} created from {}",
            reference(&made.context("interrupted")?.job),
            view.name
        ));
    }
    let (name, attempt) = (&view.name, view.status.attempt);
    let is_suspended = view.spec.as_ref().is_some_and(|it| it.suspend);
    ensure!(
        !is_suspended,
        "{name} is suspended. This gives it new pods: kubectl muster resume {name}"
    );
    ensure!(
        view.status.finishing_time.is_none(),
        "{name} is finishing: restart it once it has ended"
    );
    if attempt == 0 {
        return Ok(format!("{} has no pods yet", reference(job)));
    }
    let request = json!({"annotations": {labels::RESTART: attempt.to_string()}});
    edit::patch(&connection.jobs(), job, request, json!({})).await?;
    Ok(format!("{} restarted", reference(job)))
}

/// A finished job keeps its name, its verdict and its logs.
fn copy(job: &DynamicObject) -> DynamicObject {
    let stem = job.metadata.generate_name.clone();
    let metadata = ObjectMeta {
        generate_name: stem.or_else(|| Some(format!("{}-", job.name_any()))),
        labels: job.metadata.labels.clone(),
        annotations: job.metadata.annotations.clone(),
        ..ObjectMeta::default()
    };
    let mut spec = job.data.get("spec").cloned().unwrap_or_default();
    spec.as_object_mut().and_then(|it| it.remove("suspend"));
    let mut copy =
        DynamicObject { types: job.types.clone(), metadata, data: json!({"spec": spec}) };
    copy.annotations_mut().remove(labels::LAST_APPLIED);
    copy.labels_mut().retain(|key, _| !labels::RESTORED.contains(&key.as_str()));
    copy
}

/// An image whose tag may have moved, and which Kubernetes pulls only where it is missing.
fn cached_image(job: &Job) -> Option<&str> {
    job.roles.values().filter_map(|it| it.training_container()).find_map(|trainer| {
        let image = trainer.image.as_deref().filter(|it| !it.contains('@'))?;
        let tag = image.rsplit('/').next()?.split_once(':').map(|(_, tag)| tag);
        let is_pulled = match trainer.image_pull_policy.as_deref() {
            Some(policy) => policy == "Always",
            None => tag.is_none_or(|it| it == "latest"),
        };
        (!is_pulled).then_some(image)
    })
}
