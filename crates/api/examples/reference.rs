//! Prints `docs/reference/api.md`, for `cargo xtask generate`. Everything in it comes from the CRD.

use serde_json::Value;

const PREAMBLE: &str = "\
<!-- Generated from crates/api by `cargo xtask generate`. -->
# API reference

`TrainingJob`, of `muster.dev/v1`, short name `tj`. `kubectl explain tj.spec` shows the same.
[Writing a job](../tasks/jobs.md) and [Status](status.md) show how the fields work together.";

/// Bounds, by keyword, with the words that go before and after the number.
const BOUNDS: [(&str, &str, &str); 5] = [
    ("minimum", "from ", ""),
    ("maximum", "up to ", ""),
    ("maxLength", "up to ", " characters"),
    ("maxItems", "", " items at most"),
    ("maxProperties", "up to ", " entries"),
];

fn main() {
    let crd = muster_api::crd();
    let job = at(&crd, "/spec/versions/0/schema/openAPIV3Schema");
    let root = at(job, "/properties");
    println!("{PREAMBLE}");
    for part in ["spec", "status"] {
        println!("\n## {part}\n\n| Field | Type | Meaning |\n| --- | --- | --- |");
        print_fields("", at(root, &format!("/{part}")));
    }
    println!("\n## Rules\n\nBeyond the types, the API server refuses these.\n");
    println!("| Field under `spec` | Refusal |\n| --- | --- |");
    let owners = [at(root, "/spec/properties/roles"), at(root, "/spec"), job];
    let rules = owners.map(|it| at(it, "/x-kubernetes-validations").as_array());
    for rule in rules.into_iter().flatten().flatten() {
        // An expression has its wording between the first two quotes.
        let computed = || text(rule, "/messageExpression").split('\'').nth(1);
        let message = at(rule, "/message").as_str().or_else(computed).unwrap_or_default();
        let path = at(rule, "/fieldPath").as_str().unwrap_or(".roles");
        let field = path.trim_start_matches(".spec").trim_start_matches('.');
        println!("| `{field}` | {} |", message.replace("%s", "NAME"));
    }
}

fn print_fields(prefix: &str, schema: &Value) {
    let required = at(schema, "/required").as_array();
    for (name, field) in at(schema, "/properties").as_object().into_iter().flatten() {
        let (path, meaning) = (format!("{prefix}{name}"), text(field, "/description"));
        let is_required = required.is_some_and(|names| names.iter().any(|it| it == name));
        let note = if is_required { ", required" } else { "" };
        if name == "template" {
            println!("| `{path}` | part of a pod template | {meaning} |");
            continue;
        }
        println!("| `{path}` | {}{note} | {meaning} |", kind(field));
        for (inner, joint) in [("", "."), ("/items", "[]."), ("/additionalProperties", ".*.")] {
            print_fields(&format!("{path}{joint}"), at(field, inner));
        }
    }
}

fn kind(schema: &Value) -> String {
    let name = match (at(schema, "/enum").as_array(), text(schema, "/type")) {
        (Some(choices), _) => {
            let quoted = choices.iter().map(|choice| format!("`{}`", text(choice, "")));
            quoted.collect::<Vec<_>>().join(", ")
        }
        (None, "array") => format!("list of {}", kind(at(schema, "/items"))),
        (None, "object") if schema.get("additionalProperties").is_some() => "map".to_owned(),
        (None, "string") if text(schema, "/format") == "date-time" => "time".to_owned(),
        (None, "") if schema.get("pattern").is_some() => "quantity".to_owned(),
        (None, "") => "integer or string".to_owned(),
        (None, other) => other.to_owned(),
    };
    let bounds = BOUNDS.into_iter().filter_map(|(keyword, before, after)| {
        // Those of an unsigned integer say nothing.
        let bound = schema.get(keyword)?.as_f64().filter(|&it| it > 0.0 && it < i32::MAX.into())?;
        Some(format!("{before}{bound}{after}"))
    });
    match Vec::from_iter(bounds).join(" ") {
        bounds if bounds.is_empty() => name,
        bounds => format!("{name} ({bounds})"),
    }
}

fn at<'a>(value: &'a Value, pointer: &str) -> &'a Value {
    value.pointer(pointer).unwrap_or(&Value::Null)
}

fn text<'a>(value: &'a Value, pointer: &str) -> &'a str {
    at(value, pointer).as_str().unwrap_or_default()
}
