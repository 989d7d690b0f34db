//! What the API server does with a new job, going by the CRD that the chart installs.

use kube::{
    Resource,
    api::DynamicObject,
    core::cel::{CompiledSchema, ErrorKind, Validator, compile_schema},
};
use muster_api::{TrainingJob, conform};
use serde_json::{Value, json};

use super::{Fault, metadata};
use crate::terminal;

pub struct Crd {
    schema: Value,
    rules: CompiledSchema,
    validator: Validator,
}

impl Crd {
    pub fn new() -> Self {
        let mut schema = muster_api::job_schema();
        // A CRD leaves these three to the server. A pod template's metadata is of the same type.
        let metadata = schema.pointer("/properties/spec/properties/template/properties/metadata");
        let metadata = metadata.cloned().unwrap_or_default();
        if let Some(Value::Object(fields)) = schema.get_mut("properties") {
            fields.insert("apiVersion".into(), json!({"enum": [TrainingJob::api_version(&())]}));
            fields.insert("kind".into(), json!({"enum": [TrainingJob::kind(&())]}));
            fields.insert("metadata".into(), metadata);
        }
        Self { rules: compile_schema(&schema), schema, validator: Validator::new() }
    }

    /// The job as it would be stored.
    pub fn admit(&self, mut job: Value) -> Result<DynamicObject, Vec<Fault>> {
        // Only the operator writes status.
        job.as_object_mut().and_then(|job| job.remove("status"));
        let violations = conform(&self.schema, &mut job, "").into_iter();
        let mut faults: Vec<_> = violations.map(|it| Fault::new(it.field, it.cause)).collect();
        // The rules take the types for granted.
        if faults.is_empty() {
            faults = self.broken_rules(&job);
        }
        faults.extend(metadata::apply(&mut job));
        if !faults.is_empty() {
            return Err(faults);
        }
        serde_json::from_value(job).map_err(|error| vec![Fault::new("metadata", error.to_string())])
    }

    fn broken_rules(&self, job: &Value) -> Vec<Fault> {
        let mut job = job.clone();
        muster_api::drop_nulls(&mut job);
        let errors = self.validator.validate_compiled(&self.rules, &job, None).err();
        let (broken, unknown): (Vec<_>, _) = (errors.into_iter().flatten())
            .partition(|error| error.kind == ErrorKind::ValidationFailure);
        for error in unknown {
            terminal::note(format_args!(
                "one of the CRD's rules can't be checked offline: {error}"
            ));
        }
        broken.into_iter().map(|error| Fault::new(error.field_path, error.message)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_width_digit_makes_no_quantity() {
        let crd = Crd::new();
        for (memory, faults) in [("4Gi", 0), ("\u{ff14}Gi", 1)] {
            let template = json!({"spec": {"overhead": {"memory": memory}}});
            let mut job = json!({"spec": {"roles": {"worker": {}}, "template": template}});
            assert_eq!(conform(&crd.schema, &mut job, "").len(), faults, "{memory}");
        }
    }

    #[test]
    fn the_crd_uses_no_keyword_that_would_go_unchecked() {
        let known = "type format enum minimum maximum minLength maxLength pattern minItems maxItems \
                     minProperties maxProperties required default nullable description title \
                     properties additionalProperties items x-kubernetes-int-or-string \
                     x-kubernetes-preserve-unknown-fields x-kubernetes-validations";
        let crd = Crd::new();
        let mut schemas = vec![&crd.schema["properties"]["spec"]];
        while let Some(schema) = schemas.pop() {
            for keyword in schema.as_object().unwrap().keys() {
                assert!(known.split(' ').any(|it| it == keyword), "teach `conform` {keyword}");
            }
            schemas.extend(schema["properties"].as_object().into_iter().flat_map(|it| it.values()));
            schemas
                .extend(["items", "additionalProperties"].iter().filter_map(|it| schema.get(it)));
        }
    }
}
