//! The API server's own rules for any object's name, labels and annotations.

use muster_api::name_rules::{
    MAX_LABEL_LEN, is_dns_label, is_dns_subdomain, is_label_key, is_label_value, is_name_prefix,
};
use serde_json::Value;

use super::Fault;

const MAX_ANNOTATION_BYTES: usize = 256 << 10;
/// Stands for the letters that the server adds to `generateName`, which it first cuts to fit a word.
const SUFFIX: &str = "xxxxx";

const NAME: &str = "must be up to 253 lower-case letters, digits, - and ., with a letter or digit \
                    at each end and on each side of a dot";
pub const LABEL: &str =
    "must be up to 63 lower-case letters, digits and -, with no - at either end";
const WORD: &str = "up to 63 letters, digits, -, _ and ., with a letter or digit at each end";

/// Generates a name if one is asked for, and returns what is wrong.
pub fn apply(job: &mut Value) -> Vec<Fault> {
    let text = |field: &str| {
        let text = job.get("metadata")?.get(field)?.as_str()?;
        (!text.is_empty()).then(|| text.to_owned())
    };
    let (name, stem, namespace) = (text("name"), text("generateName"), text("namespace"));
    let mut faults = Vec::new();
    let mut require = |holds: bool, field: &str, cause: &str| {
        faults.extend((!holds).then(|| Fault::new(format!("metadata.{field}"), cause)));
    };
    require(name.is_some() || stem.is_some(), "name", "is required");
    require(name.as_deref().is_none_or(is_dns_subdomain), "name", NAME);
    require(stem.as_deref().is_none_or(is_name_prefix), "generateName", NAME);
    require(namespace.as_deref().is_none_or(is_dns_label), "namespace", LABEL);

    let bad_key = format!("the key must be {WORD}, after an optional DOMAIN/");
    for (key, value) in entries(job, "labels") {
        let field = format!("labels.{key}");
        require(is_label_key(key), &field, &bad_key);
        require(is_label_value(value), &field, &format!("must be {WORD}"));
    }
    for (key, _) in entries(job, "annotations") {
        require(is_label_key(&key.to_lowercase()), &format!("annotations.{key}"), &bad_key);
    }
    let bytes: usize =
        entries(job, "annotations").map(|(key, value)| key.len() + value.len()).sum();
    require(bytes <= MAX_ANNOTATION_BYTES, "annotations", "must be at most 256 KiB in all");

    if let Some(Value::Object(metadata)) = job.get_mut("metadata") {
        if let (None, Some(stem)) = (name, stem) {
            let stem: String = stem.chars().take(MAX_LABEL_LEN - SUFFIX.len()).collect();
            metadata.insert("name".into(), (stem + SUFFIX).into());
        }
        if namespace.is_none() {
            metadata.remove("namespace");
        }
    }
    faults
}

fn entries<'a>(job: &'a Value, field: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let map = job.get("metadata").and_then(|it| it.get(field)?.as_object());
    map.into_iter().flatten().filter_map(|(key, value)| Some((key.as_str(), value.as_str()?)))
}
