//! A role's pod template, checked against the schema that the API server will check it against.

use std::sync::LazyLock;

use serde_json::Value;

use crate::remarks::{Notes, Refusal};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let template = "/properties/spec/properties/template";
    muster_api::job_schema().pointer_mut(template).map(Value::take).unwrap_or_default()
});

/// The template without its nulls, and without the fields that a pod doesn't have.
pub(crate) fn tidy(mut template: Value, path: &str, notes: &Notes) -> Result<Value, Refusal> {
    muster_api::drop_nulls(&mut template);
    for violation in muster_api::conform(&SCHEMA, &mut template, path) {
        if !violation.is_unknown {
            return Err(Refusal::new(violation.field, violation.cause));
        }
        notes.add(violation.field, "left out: a pod has no such field here");
    }
    Ok(template)
}

/// The items of a list within a template or container.
pub(crate) fn items<'a>(owner: &'a Value, pointer: &str) -> &'a [Value] {
    owner.pointer(pointer).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub(crate) fn name(item: &Value) -> &str {
    item.get("name").and_then(Value::as_str).unwrap_or_default()
}
