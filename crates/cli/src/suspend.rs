//! `kubectl muster suspend` and `resume`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use kube::api::DynamicObject;
use muster_kubeflow::takeover::Original;
use serde_json::{Value, json};

use crate::{
    connection::Connection,
    edit,
    targets::Targets,
    terminal,
    view::{JobView, reference},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Suspend,
    Resume,
}

pub async fn run(targets: &Targets, wish: Wish, connection: &Connection) -> Result<ExitCode> {
    let change = async |job| match JobView::of(&job) {
        // Some of a sweep's jobs are usually over.
        view if view.is_finished() && targets.is_by_label() => {
            Ok(format!("{} has finished", reference(&job)))
        }
        view => grant(wish, &job, &view, connection).await,
    };
    targets.change_each(false, connection, change).await
}

/// Returns what was done.
async fn grant(
    wish: Wish,
    job: &DynamicObject,
    view: &JobView,
    connection: &Connection,
) -> Result<String> {
    let suspend = wish == Wish::Suspend;
    let (done, needless) = if suspend {
        ("suspended", "is already suspended")
    } else {
        ("resumed", "is not suspended")
    };
    let (name, phase) = (&view.name, view.status.phase);
    ensure!(
        !view.is_finished(),
        "{name} can't be {done}: it has {phase:?}, and never runs again. For a new job like it: kubectl muster restart {name}"
    );

    // An owner's next edit would overwrite a change to the job, and its own status would be wrong.
    if let Some((kind, api, owner)) = edit::kubeflow_owner(job, connection).await? {
        let original = Original { kind, object: json!(owner) };
        if original.is_suspended() != suspend {
            edit::patch(&api, &owner, json!({}), json!({"runPolicy": {"suspend": suspend}}))
                .await?;
            if let Some(refusal) = original.refused_edit().filter(|_| !suspend) {
                terminal::note(format_args!("{name} stays suspended for now. {refusal}"));
            }
            return Ok(format!("{} {done}", reference(&owner)));
        }
    }
    let is_suspended = job.data.pointer("/spec/suspend") == Some(&Value::Bool(true));
    if is_suspended == suspend {
        return Ok(format!("{} {needless}", reference(job)));
    }
    edit::patch(&connection.jobs(), job, json!({}), json!({"suspend": suspend})).await?;
    Ok(format!("{} {done}", reference(job)))
}
