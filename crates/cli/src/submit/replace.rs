//! `run --replace`: the job that has the name makes way.

use anyhow::{Context, Result, bail};
use k8s_openapi::api::core::v1::Pod;
use kube::{
    ResourceExt,
    api::{DeleteParams, DynamicObject, ListParams, PostParams},
};
use muster_api::{ConditionKind, Phase, SaveOutcome, labels};
use serde_json::json;

use super::references;
use crate::{
    connection::{Connection, ask},
    delete, edit, terminal,
    updates::Updates,
    validate,
    view::{JobView, reference},
};

pub async fn predecessor(
    job: &DynamicObject,
    connection: &Connection,
) -> Result<Option<DynamicObject>> {
    let Some(old) = connection.job_if_any(&job.name_any()).await? else { return Ok(None) };
    if let Some((_, _, owner)) = edit::kubeflow_owner(&old, connection).await? {
        let (name, owner) = (old.name_any(), reference(&owner));
        bail!("{name} belongs to {owner}. Delete them first: kubectl muster delete {name}");
    }
    Ok(Some(old))
}

/// The API server takes a job without looking at the pods that it will make.
pub async fn check_pods(
    job: &DynamicObject,
    companions: &[DynamicObject],
    connection: &Connection,
) -> Result<()> {
    let refusal = "the new job can't run, so the old one is left as it is";
    references::check(job, companions, connection).await.context(refusal)?;
    let (pods, params) = (connection.pods(), PostParams { dry_run: true, field_manager: None });
    for object in validate::objects_of(job, &connection.namespace).context(refusal)? {
        let Ok(mut pod) = serde_json::from_value::<Pod>(object) else { continue };
        pod.metadata.owner_references = None;
        // Any other refusal may be of this user, or of the old job's quota.
        if let Err(kube::Error::Api(status)) = ask(|| pods.create(&params, &pod)).await
            && [" is invalid: ", "violates PodSecurity"]
                .iter()
                .any(|it| status.message.contains(it))
        {
            bail!("{refusal}: {}", status.message);
        }
    }
    Ok(())
}

/// Says what has become of the old job, if it is dropped before the new one has been made.
#[derive(Default)]
pub struct Aftermath(pub Option<String>);

impl Drop for Aftermath {
    fn drop(&mut self) {
        self.0.iter().for_each(terminal::hint);
    }
}

/// It is suspended first, since a deletion would take away the names by which its ranks agree to save.
pub async fn remove(
    old: &DynamicObject,
    aftermath: &mut Aftermath,
    connection: &Connection,
) -> Result<()> {
    let (jobs, name, namespace) = (connection.jobs(), old.name_any(), &connection.namespace);
    let has_stopped = |job: &DynamicObject| {
        let JobView { status, spec, .. } = JobView::of(job);
        let is_released = status.phase == Phase::Suspended && status.holds(ConditionKind::Released);
        let is_beyond_the_operator = spec.is_none() || job.metadata.deletion_timestamp.is_some();
        is_released || status.attempt == 0 || status.phase.is_final() || is_beyond_the_operator
    };
    if !has_stopped(old) {
        terminal::note(format_args!("stopping the old {name}"));
        aftermath.0 = Some(format!(
            "the old job may be left suspended. To go on with it: kubectl muster resume -n {namespace} {name}"
        ));
        let job = edit::patch(&jobs, old, json!({}), json!({"suspend": true})).await?;
        if !has_stopped(&job)
            && let Some(job) = Updates::until(&job, connection, has_stopped).await?
        {
            tell_of_save(&JobView::of(&job));
            remove_ended_pods(&job, connection).await;
        }
    }
    edit::delete(&jobs, old, DeleteParams::foreground()).await?;
    aftermath.0 = Some(format!(
        "the old {name} has been deleted. Run the command again to start the new one"
    ));
    delete::until_gone(old, connection).await
}

/// The new pods need their names, and a kubelet takes most of a second to give those up.
async fn remove_ended_pods(job: &DynamicObject, connection: &Connection) {
    let has_ended = "status.phase!=Pending,status.phase!=Running,status.phase!=Unknown";
    let own = labels::selector(&job.uid().unwrap_or_default());
    let which = ListParams::default().labels(&own).fields(has_ended);
    let (pods, at_once) = (connection.pods(), DeleteParams::default().grace_period(0));
    // Without the right, it only takes longer.
    let _ = ask(|| pods.delete_collection(&at_once, &which)).await;
}

fn tell_of_save(JobView { status, .. }: &JobView) {
    let save = status.last_save.iter().filter(|it| it.attempt == status.attempt);
    let save = save.filter(|it| it.outcome != SaveOutcome::NothingToSave);
    save.filter_map(|it| it.message.as_ref()).for_each(terminal::note);
}
