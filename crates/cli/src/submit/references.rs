//! The claims, Secrets and ConfigMaps without which a job's pods would wait for ever.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use kube::{
    Api,
    api::{ApiResource, DynamicObject, GroupVersionKind},
};
use serde_json::Value;

use crate::{
    connection::{Connection, ask, object_name},
    view::reference,
};

/// One that this user may not look at is taken to be there.
pub async fn check(
    job: &DynamicObject,
    companions: &[DynamicObject],
    connection: &Connection,
) -> Result<()> {
    let mut needed = BTreeSet::new();
    job.data.get("spec").inspect(|spec| collect(spec, &mut needed));
    for (kind, name) in needed {
        let (name, namespace) = (object_name(name)?, &connection.namespace);
        let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("", "v1", kind));
        let api =
            Api::<DynamicObject>::namespaced_with(connection.client.clone(), namespace, &resource);
        let wanted = format!("{}/{name}", kind.to_lowercase());
        ensure!(
            companions.iter().any(|it| reference(it) == wanted)
                || !matches!(ask(|| api.get_metadata_opt(&name)).await, Ok(None)),
            "there is no {kind} named {name} in namespace {namespace}: correct the name, or create it"
        );
    }
    Ok(())
}

fn collect<'a>(value: &'a Value, needed: &mut BTreeSet<(&'static str, &'a str)>) {
    value.as_array().into_iter().flatten().for_each(|item| collect(item, needed));
    for (field, inner) in value.as_object().into_iter().flatten() {
        let kind = match field.as_str() {
            _ if inner.get("optional") == Some(&Value::Bool(true)) => None,
            "persistentVolumeClaim" => Some("PersistentVolumeClaim"),
            "secret" | "secretRef" | "secretKeyRef" => Some("Secret"),
            "configMap" | "configMapRef" | "configMapKeyRef" => Some("ConfigMap"),
            _ => None,
        };
        let name =
            ["claimName", "secretName", "name"].iter().find_map(|it| inner.get(it)?.as_str());
        needed.extend(kind.zip(name));
        collect(inner, needed);
    }
}
