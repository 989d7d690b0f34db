//! The CustomResourceDefinition: the derived schema, tidied, with the rules that it can't express.

mod conform;
mod pod_schema;
mod rules;

use kube::CustomResourceExt;
use serde_json::{Map, Value, json};

pub use self::conform::{Violation, conform};
pub(crate) use self::pod_schema::quantity_schema;
use crate::TrainingJob;

const ROOT: &str = "/spec/versions/0/schema/openAPIV3Schema";

pub fn crd() -> Value {
    let mut crd = json!(TrainingJob::crd());
    if let Some(root) = crd.pointer_mut(ROOT) {
        each_schema(root, &mut tidy);
        let role = "/properties/spec/properties/roles/additionalProperties";
        for owner in ["/properties/spec", role] {
            if let Some(template) = root.pointer_mut(&format!("{owner}/properties/template")) {
                each_schema(template, &mut pod_schema::allow_nulls);
            }
        }
        let mut set = |path, key: &str, value| {
            if let Some(Value::Object(schema)) = root.pointer_mut(path) {
                schema.insert(key.to_owned(), value);
            }
        };
        // YAML reads a bare `chief:` as null, which would otherwise be dropped in silence.
        // Client-side apply drops it before any schema can see it.
        set(role, "default", json!({}));
        set(
            "/properties/spec/properties/roles",
            "x-kubernetes-validations",
            json!(rules::for_roles()),
        );
        set("/properties/spec", "x-kubernetes-validations", json!(rules::for_spec()));
        set("", "x-kubernetes-validations", json!(rules::for_job()));
    }
    // Every job would go with it.
    if let Some(Value::Object(metadata)) = crd.get_mut("metadata") {
        let keep = json!({"argocd.argoproj.io/sync-options": "Prune=false,Delete=false"});
        metadata.insert("annotations".to_owned(), keep);
    }
    crd
}

/// The CRD's schema of a whole job.
pub fn job_schema() -> Value {
    crd().pointer_mut(ROOT).map(Value::take).unwrap_or_default()
}

pub fn crd_yaml() -> Result<String, serde_yaml::Error> {
    let yaml = serde_yaml::to_string(&crd())?;
    Ok(format!("# Generated from crates/api by `cargo xtask generate`.\n{yaml}"))
}

fn tidy(schema: &mut Map<String, Value>) {
    // Where null is not allowed the API server drops it (or, in a server-side apply, refuses it),
    // so that no rule has to tell null from unset.
    schema.remove("nullable");
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    // The defaults that serde needs are not the API's.
    if schema.get("default").is_some_and(|default| default != 1) {
        schema.remove("default");
    }
    // Kubernetes knows no unsigned formats, and warns of them.
    if schema.get("format").and_then(Value::as_str).is_some_and(|it| it.starts_with("uint")) {
        schema.insert("format".into(), "int32".into());
        schema.entry("maximum").or_insert(i32::MAX.into());
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

/// Visits a schema and every schema within it.
fn each_schema(schema: &mut Value, visit: &mut impl FnMut(&mut Map<String, Value>)) {
    let Value::Object(schema) = schema else { return };
    visit(schema);
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(fields)) => {
                fields.values_mut().for_each(|field| each_schema(field, visit));
            }
            ("items" | "additionalProperties", inner) => each_schema(inner, visit),
            _ => {}
        }
    }
}
