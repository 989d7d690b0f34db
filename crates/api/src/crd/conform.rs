//! A structural schema, applied as the API server applies it under kubectl's strict validation.
//!
//! A JSON Schema library would not do: Kubernetes drops nulls, fills in defound, and refuses
//! fields that the schema doesn't name.

use std::sync::LazyLock;

use jiff::Timestamp;
use regex::Regex;
use serde_json::{Map, Value};

use super::pod_schema::QUANTITY;

/// How alike two names must be for one to be offered in place of the other.
const ALIKE: f64 = 0.85;
const MAX_QUOTE_LEN: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub field: String,
    pub cause: String,
    /// The schema has no such field, and it has been taken out.
    pub is_unknown: bool,
}

impl Violation {
    fn new(field: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { field: field.into(), cause: cause.into(), is_unknown: false }
    }
}

/// Drops nulls and unknown fields, fills in defound, and returns what is wrong. `path` is where
/// `value` stands in its manifest.
pub fn conform(schema: &Value, value: &mut Value, path: &str) -> Vec<Violation> {
    let mut found = Vec::new();
    visit(schema, value, path, &mut found);
    found
}

fn visit(schema: &Value, value: &mut Value, path: &str, found: &mut Vec<Violation>) {
    if value.is_null() && is_set(schema, "nullable") {
        return;
    }
    if let Some(cause) = wrong_type(schema, value) {
        return found.push(Violation::new(path, cause));
    }
    match (&mut *value, schema.get("items")) {
        (Value::Object(fields), _) => visit_fields(schema, fields, path, found),
        (Value::Array(items), Some(schema)) => {
            for (index, item) in items.iter_mut().enumerate() {
                visit(schema, item, &format!("{path}[{index}]"), found);
            }
        }
        _ => {}
    }
    let cause = out_of_bounds(schema, value).or_else(|| wrong_text(schema, value.as_str()?));
    found.extend(cause.map(|cause| Violation::new(path, cause)));
}

fn visit_fields(
    schema: &Value,
    fields: &mut Map<String, Value>,
    path: &str,
    found: &mut Vec<Violation>,
) {
    let path_of =
        |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
    let named = schema.get("properties").and_then(Value::as_object);
    for (name, field) in named.into_iter().flatten() {
        if let Some(default) = field.get("default") {
            fields.entry(name).or_insert_with(|| default.clone());
        }
    }
    fields.retain(|name, value| {
        let Some(field) = named.and_then(|it| it.get(name)).or(schema.get("additionalProperties"))
        else {
            if is_set(schema, "x-kubernetes-preserve-unknown-fields") {
                return true;
            }
            let cause = unknown_field(name, named.into_iter().flat_map(Map::keys));
            found.push(Violation { is_unknown: true, ..Violation::new(path_of(name), cause) });
            return false;
        };
        if value.is_null() && !is_set(field, "nullable") {
            let Some(default) = field.get("default") else { return false };
            value.clone_from(default);
        }
        visit(field, value, &path_of(name), found);
        true
    });
    for name in words(schema, "required").filter(|name| !fields.contains_key(*name)) {
        found.push(Violation::new(path_of(name), "is required"));
    }
}

fn unknown_field<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> String {
    let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), &known.to_lowercase());
    match known.map(|it| (likeness(it), it)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, known)) if likeness >= ALIKE => {
            format!("unknown field: did you mean {known}?")
        }
        _ => "unknown field: check its spelling and indentation".to_owned(),
    }
}

fn wrong_type(schema: &Value, value: &Value) -> Option<String> {
    let (fits, wanted) = match schema.get("type").and_then(Value::as_str) {
        _ if is_quantity(schema) => (
            value.is_number() || value.as_str().is_some_and(reads_as_quantity),
            "a quantity such as 500m or 4Gi",
        ),
        _ if is_set(schema, "x-kubernetes-int-or-string") => {
            (value.is_i64() || value.is_string(), "a whole number or a string")
        }
        Some("object") => (value.is_object(), "a map"),
        Some("array") => (value.is_array(), "a list"),
        Some("string") => (value.is_string(), "a string"),
        Some("integer") => (value.is_i64(), "a whole number"),
        Some("number") => (value.is_number(), "a number"),
        Some("boolean") => (value.is_boolean(), "true or false"),
        _ => return None,
    };
    let cure = match value {
        Value::String(text) if text.contains('$') || text.contains("{{") => {
            ": fill in the file's variables first"
        }
        Value::Bool(_) | Value::Number(_) if wanted == "a string" => ": put it in quotes",
        _ => "",
    };
    (!fits).then(|| format!("must be {wanted}, not {}{cure}", quote(value)))
}

fn out_of_bounds(schema: &Value, value: &Value) -> Option<String> {
    let (size, [least, most], verb, unit) = match value {
        Value::Number(number) => (number.as_f64()?, ["minimum", "maximum"], "be", ""),
        Value::String(text) => {
            (text.chars().count() as f64, ["minLength", "maxLength"], "have", " character(s)")
        }
        Value::Array(items) => (items.len() as f64, ["minItems", "maxItems"], "have", " item(s)"),
        Value::Object(map) => {
            (map.len() as f64, ["minProperties", "maxProperties"], "have", " key(s)")
        }
        _ => return None,
    };
    let bound = |keyword| schema.get(keyword).and_then(Value::as_f64);
    match (bound(least), bound(most)) {
        (Some(least), _) if size < least => {
            Some(format!("must {verb} at least {least}{unit}, not {size}"))
        }
        (_, Some(most)) if size > most => {
            Some(format!("must {verb} at most {most}{unit}, not {size}"))
        }
        _ => None,
    }
}

fn wrong_text(schema: &Value, text: &str) -> Option<String> {
    let keyword = |name| schema.get(name).and_then(Value::as_str);
    let choices: Vec<_> = words(schema, "enum").collect();
    let pattern =
        keyword("pattern").filter(|_| !is_quantity(schema)).and_then(|it| Regex::new(it).ok());
    let wanted = match (choices.as_slice(), pattern) {
        ([only], _) if *only != text => (*only).to_owned(),
        ([_, ..], _) if !choices.contains(&text) => format!("one of {}", choices.join(", ")),
        (_, Some(pattern)) if !pattern.is_match(text) => format!("like {pattern}"),
        _ if keyword("format") == Some("date-time") && text.parse::<Timestamp>().is_err() => {
            "a time such as 2026-01-31T12:00:00Z".to_owned()
        }
        _ => return None,
    };
    Some(format!("must be {wanted}, not {}", quote(&text.into())))
}

fn quote(value: &Value) -> String {
    match value {
        Value::Object(_) => "a map".to_owned(),
        Value::Array(_) => "a list".to_owned(),
        Value::Null => "empty".to_owned(),
        other => match other.to_string() {
            text if text.chars().count() <= MAX_QUOTE_LEN => text,
            text => text.chars().take(MAX_QUOTE_LEN - 3).chain("...".chars()).collect(),
        },
    }
}

fn is_quantity(schema: &Value) -> bool {
    schema.get("pattern").is_some_and(|pattern| pattern == QUANTITY)
}

fn reads_as_quantity(text: &str) -> bool {
    static PATTERN: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(QUANTITY).ok());
    PATTERN.as_ref().is_some_and(|pattern| pattern.is_match(text))
}

fn is_set(schema: &Value, keyword: &str) -> bool {
    schema.get(keyword).is_some_and(|value| value == true)
}

fn words<'a>(schema: &'a Value, keyword: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    schema.get(keyword).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}
