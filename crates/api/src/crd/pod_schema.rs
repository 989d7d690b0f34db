//! The schema of a partial pod template.

use std::borrow::Cow;

use k8s_openapi::api::core::v1::PodTemplateSpec;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::each_schema;
use crate::Template;

/// Without `\d`, which to the plugin's regular expressions is a digit of any script.
pub(super) const QUANTITY: &str =
    r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$";

impl JsonSchema for Template {
    fn schema_name() -> Cow<'static, str> {
        "Template".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = PodTemplateSpec::json_schema(generator).to_value();
        each_schema(&mut schema, &mut loosen);
        // The rules search containers by name, and the API server prices that by these bounds.
        let containers = "/properties/spec/properties/containers";
        let name = format!("{containers}/items/properties/name");
        for (path, bound, limit) in [(containers, "maxItems", 64), (&name, "maxLength", 63)] {
            if let Some(Value::Object(bounded)) = schema.pointer_mut(path) {
                bounded.insert(bound.into(), limit.into());
            }
        }
        schema.try_into().unwrap_or_default()
    }
}

pub(crate) fn quantity_schema(_: &mut SchemaGenerator) -> Schema {
    quantity().into()
}

/// A Pod takes `cpu: 0.5`, which int-or-string refuses.
fn quantity() -> Map<String, Value> {
    Map::from_iter([
        ("x-kubernetes-preserve-unknown-fields".into(), json!(true)),
        ("pattern".into(), json!(QUANTITY)),
    ])
}

fn loosen(schema: &mut Map<String, Value>) {
    // With Kubernetes' own descriptions, the CRD is too large for `kubectl apply`.
    let description = schema.remove("description");
    if description.as_ref().and_then(Value::as_str).is_some_and(|it| it.starts_with("Quantity is"))
    {
        *schema = quantity();
    }
    // The other template may supply any field but those that items are merged by.
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|field| field == "name" || field == "mountPath");
        if required.is_empty() {
            schema.remove("required");
        }
    }
}

/// A Pod takes `args: null` and `creationTimestamp: null`, and tools write them. Server-side apply
/// refuses such a null unless the schema allows it.
pub(super) fn allow_nulls(schema: &mut Map<String, Value>) {
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    let Some(Value::Object(fields)) = schema.get_mut("properties") else { return };
    let optional = fields.iter_mut().filter(|(name, _)| !required.iter().any(|it| it == *name));
    for field in optional.filter_map(|(_, field)| field.as_object_mut()) {
        field.insert("nullable".into(), true.into());
    }
}
