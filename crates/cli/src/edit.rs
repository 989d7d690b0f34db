//! Changing or removing one very object, and never a later one of the same name.

use anyhow::{Context, Result};
use kube::{
    Api, ResourceExt,
    api::{
        ApiResource, DeleteParams, DynamicObject, GroupVersionKind, Patch, PatchParams,
        Preconditions,
    },
};
use muster_kubeflow::Kind;
use serde_json::{Value, json};

use crate::{
    connection::{self, Connection, ask},
    view::reference,
};

/// Merges in fields of `metadata` and of `spec`.
pub async fn patch(
    api: &Api<DynamicObject>,
    object: &DynamicObject,
    mut metadata: Value,
    spec: Value,
) -> Result<DynamicObject> {
    if let Value::Object(fields) = &mut metadata {
        fields.insert("uid".into(), json!(object.uid()));
    }
    let patch = Patch::Merge(json!({"metadata": metadata, "spec": spec}));
    let params = PatchParams { field_manager: Some(crate::NAME.into()), ..Default::default() };
    let name = object.name_any();
    let edited = ask(|| api.patch(&name, &params, &patch)).await;
    edited.with_context(|| format!("can't change {}", reference(object)))
}

/// One that has gone already is no error.
pub async fn delete(
    api: &Api<DynamicObject>,
    object: &DynamicObject,
    how: DeleteParams,
) -> Result<()> {
    let params = how.preconditions(Preconditions { uid: object.uid(), resource_version: None });
    let name = object.name_any();
    match ask(|| api.delete(&name, &params)).await {
        Err(kube::Error::Api(status)) if matches!(status.code, 404 | 409) => Ok(()),
        deleted => deleted.map(drop).with_context(|| format!("can't delete {}", reference(object))),
    }
}

/// A job of Kubeflow's would undo a change to the job that it owns.
pub async fn kubeflow_owner(
    job: &DynamicObject,
    connection: &Connection,
) -> Result<Option<(Kind, Api<DynamicObject>, DynamicObject)>> {
    let owner = job.owner_references().iter().find_map(|owner| {
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == owner.kind)?;
        Some((kind, owner.api_version.strip_prefix("kubeflow.org/")?, owner))
    });
    let Some((kind, version, owner)) = owner else { return Ok(None) };
    let [version, name] = [version, &owner.name].map(connection::object_name);
    let (gvk, name) = (GroupVersionKind::gvk("kubeflow.org", &version?, kind.name()), name?);
    let resource = ApiResource::from_gvk_with_plural(&gvk, kind.plural());
    let api = Api::namespaced_with(connection.client.clone(), &connection.namespace, &resource);
    let found: Option<DynamicObject> = (ask(|| api.get_opt(&name)).await)
        .with_context(|| format!("can't get {} {name}, which owns the job", kind.name()))?;
    Ok(found.filter(|it| it.uid().as_ref() == Some(&owner.uid)).map(|owner| (kind, api, owner)))
}
