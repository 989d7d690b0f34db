//! The requests that create a job and apply its companions.

use anyhow::{Context, Result, anyhow, ensure};
use kube::{
    Api, Resource, ResourceExt,
    api::{DynamicObject, GroupVersionKind, Patch, PatchParams},
    discovery::{self, Scope},
};

use crate::connection::{self, Connection, ask, object_name};

pub async fn create(
    job: &DynamicObject,
    connection: &Connection,
    is_dry: bool,
) -> Result<DynamicObject> {
    create_unless_taken(job, connection, is_dry).await?.ok_or_else(|| {
        anyhow!(
            "there is already a TrainingJob named {} in namespace {}: add --replace, or use another name",
            job.name_any(),
            connection.namespace
        )
    })
}

/// `None` if the name is taken, which the API server looks at only once all else is in order.
/// `Api::create` can't ask for strict validation, without which a mistyped field is dropped.
pub async fn create_unless_taken(
    job: &DynamicObject,
    connection: &Connection,
    is_dry: bool,
) -> Result<Option<DynamicObject>> {
    let path = DynamicObject::url_path(&connection::job_kind(), Some(&connection.namespace));
    let dry_run = if is_dry { "&dryRun=All" } else { "" };
    let request = http::Request::post(format!(
        "{path}?fieldManager={}&fieldValidation=Strict{dry_run}",
        crate::NAME
    ))
    .header(http::header::CONTENT_TYPE, "application/json")
    .body(serde_json::to_vec(job)?)?;
    match ask(|| connection.client.request(request.clone())).await {
        Err(kube::Error::Api(status)) if status.is_already_exists() => Ok(None),
        made => {
            made.map(Some).map_err(connection::unless_not_installed).context("can't create the job")
        }
    }
}

pub async fn apply(
    object: &DynamicObject,
    connection: &Connection,
    is_dry: bool,
) -> Result<DynamicObject> {
    let client = &connection.client;
    let kind = GroupVersionKind::try_from(object.types.clone().unwrap_or_default())?;
    let (resource, abilities) = ask(|| discovery::pinned_kind(client, &kind)).await?;
    let api = match abilities.scope {
        Scope::Cluster => Api::all_with(client.clone(), &resource),
        Scope::Namespaced => {
            let namespace = object.metadata.namespace.as_ref().unwrap_or(&connection.namespace);
            Api::namespaced_with(client.clone(), &object_name(namespace)?, &resource)
        }
    };
    let name = object.metadata.name.as_ref().context("it needs a metadata.name")?;
    ensure!(!name.contains(['/', '?', '#', '%']), "{name:?} is not a name");
    // Forced, so that it replaces what `kubectl apply` made of an earlier version of the file.
    let params = PatchParams {
        dry_run: is_dry,
        ..PatchParams::apply(crate::NAME).force().validation_strict()
    };
    let patch = Patch::Apply(object);
    Ok(ask(|| api.patch(name, &params, &patch)).await?)
}
