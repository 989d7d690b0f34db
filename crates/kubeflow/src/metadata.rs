//! The job's own name, labels and annotations.

use muster_api::labels;
use muster_api::name_rules;
use serde_json::Value;

use crate::{Draft, Refusal, fields::Fields, remarks::TEXT};

const NETWORK: &str = "muster.dev/network";
const SET_BY_THE_SERVER: [&str; 8] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];

pub(crate) fn convert(mut theirs: Fields) -> Result<Draft, Refusal> {
    let mut metadata = names(&mut theirs)?;

    metadata.set("labels", strings(theirs.section("labels")?)?.unless_empty());

    let mut annotations = theirs.section("annotations")?;
    annotations.leave_out(labels::LAST_APPLIED, "it describes the old object");
    let mut annotations = strings(annotations)?;
    annotations.set(labels::KUBEFLOW, "true");
    metadata.set("annotations", annotations);

    metadata.set("ownerReferences", theirs.take("ownerReferences"));
    theirs.leave_out("finalizers", "their controllers don't watch TrainingJobs");
    let stamped: Vec<_> =
        SET_BY_THE_SERVER.into_iter().filter(|field| theirs.take(field).is_some()).collect();
    if !stamped.is_empty() {
        let text = format!("left out, since the API server sets them: {}", stamped.join(", "));
        theirs.notes.add(&theirs.path, text);
    }
    theirs.finish();
    Ok(metadata)
}

/// Kubeflow's kinds have no field for it, so `spec.network` is JSON in an annotation.
pub(crate) fn network(metadata: &Value) -> Result<Option<Value>, Refusal> {
    let text = metadata.get("annotations").and_then(|it| it.get(NETWORK)?.as_str());
    let Some(text) = text else { return Ok(None) };
    let path = format!("metadata.annotations.{NETWORK}");
    let cure = r#"write JSON, as in {"isolation": "None"}"#;
    let mut network = serde_json::from_str(text)
        .map_err(|cause| Refusal::new(&path, format!("{cause}: {cure}")))?;
    let schema = muster_api::job_schema();
    let schema = schema.pointer("/properties/spec/properties/network").unwrap_or(&Value::Null);
    match muster_api::conform(schema, &mut network, &path).pop() {
        Some(violation) => Err(Refusal::new(violation.field, violation.cause)),
        None => Ok(Some(network)),
    }
}

fn names(theirs: &mut Fields) -> Result<Draft, Refusal> {
    if !theirs.has("name") && !theirs.has("generateName") {
        return Err(theirs.refuse("name", "is missing"));
    }
    let mut names = Draft::default();
    let mut copy = |field, is_valid: fn(&str) -> bool| {
        let wanted = "a name that Kubernetes takes (lower-case letters, digits and inner dashes)";
        match theirs.text(field)? {
            Some(name) if !is_valid(&name) => {
                return Err(Refusal::expected(theirs.path_of(field), wanted, &name.into()));
            }
            name => names.set(field, name),
        }
        Ok(())
    };
    copy("name", name_rules::is_dns_subdomain)?;
    copy("generateName", name_rules::is_name_prefix)?;
    copy("namespace", name_rules::is_dns_label)?;
    Ok(names)
}

fn strings(mut theirs: Fields) -> Result<Draft, Refusal> {
    let mut map = Draft::default();
    for key in theirs.names() {
        map.set(&key, theirs.read(&key, TEXT, |value| value.as_str().map(Value::from))?);
    }
    Ok(map)
}
