//! Writes values so that any reader of YAML 1.1 or 1.2 gets the same ones back.

use serde_json::Value;
use serde_yaml::Value as Yaml;

use crate::terminal::{escape, is_unprintable};

/// Keys that a reader looks for first. The rest are in alphabetical order, as kubectl prints them.
const FIRST: [&str; 3] = ["apiVersion", "kind", "name"];
/// serde_yaml follows YAML 1.2, and can't be told to quote a string. So it writes this word in
/// place of each that needs quotes, and the quoted string is put in afterwards.
const PLACEHOLDER: &str = "QUOTED_STRING";

pub fn to_json(value: &Value) -> String {
    format!("{value:#}").lines().map(|line| escape(line) + "\n").collect()
}

pub fn to_yaml(documents: &[Value]) -> String {
    let document = |value| {
        let mut quoted = Vec::new();
        // Every JSON value is YAML, so this can't fail.
        let text =
            serde_yaml::to_string(&with_placeholders(value, &mut quoted)).unwrap_or_default();
        let between = text.split(PLACEHOLDER).step_by(2);
        let after = quoted.iter().map(String::as_str).chain([""]);
        between.zip(after).flat_map(<[&str; 2]>::from).collect::<String>()
    };
    documents.iter().map(document).collect::<Vec<_>>().join("---\n")
}

fn with_placeholders(value: &Value, quoted: &mut Vec<String>) -> Yaml {
    match value {
        Value::String(text) if needs_quotes(text) => {
            quoted.push(escape(&value.to_string()));
            // The number keeps two keys of one map apart.
            format!("{PLACEHOLDER}{}{PLACEHOLDER}", quoted.len() - 1).into()
        }
        Value::Array(items) => items.iter().map(|it| with_placeholders(it, quoted)).collect(),
        Value::Object(map) => {
            let mut fields: Vec<_> = map.iter().collect();
            fields.sort_by_key(|(key, _)| !FIRST.contains(&key.as_str()));
            let field = |(key, value): (&String, _)| {
                (with_placeholders(&key.as_str().into(), quoted), with_placeholders(value, quoted))
            };
            Yaml::Mapping(fields.into_iter().map(field).collect())
        }
        other => serde_yaml::to_value(other).unwrap_or_default(),
    }
}

/// Errs towards quotes: what starts like a number may be a date or a time to some reader.
fn needs_quotes(text: &str) -> bool {
    let words = ["y", "n", "yes", "no", "on", "off", "true", "false", "null", "<<", "="];
    let is_quantity = text.ends_with(['m', 'i', 'G', 'M']);
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
        || !is_quantity
            && text
                .trim_start_matches(['+', '-', '.', '_'])
                .starts_with(|it: char| it.is_ascii_digit())
        || text.contains(|it| it != '\n' && is_unprintable(it))
        || text.contains(PLACEHOLDER)
}
