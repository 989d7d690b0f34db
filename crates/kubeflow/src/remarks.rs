//! What a conversion has to say about a field.

use std::{cell::RefCell, fmt};

use serde_json::Value;

/// A field that is left out, or that does something else than it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub field: String,
    pub text: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.text)
    }
}

/// Why a manifest can't become a TrainingJob.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct Refusal {
    pub field: String,
    pub cause: String,
}

impl Refusal {
    pub(crate) fn new(field: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { field: field.into(), cause: cause.into() }
    }

    pub(crate) fn expected(field: impl Into<String>, wanted: &str, found: &Value) -> Self {
        let cure = match found {
            Value::String(text) if text.contains('$') || text.contains("{{") => {
                ": fill in the file's variables first"
            }
            Value::Bool(_) | Value::Number(_) if wanted == TEXT => ": put it in quotes",
            _ => "",
        };
        Self::new(field, format!("must be {wanted}, not {}{cure}", describe(found)))
    }
}

pub(crate) const TEXT: &str = "a string";

fn describe(value: &Value) -> String {
    const MAX_LEN: usize = 80;
    match value {
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "a map".to_owned(),
        Value::String(text) if text.chars().count() > MAX_LEN => {
            format!("{:?}...", text.chars().take(MAX_LEN).collect::<String>())
        }
        Value::String(text) => format!("{text:?}"),
        other => other.to_string(),
    }
}

/// The notes of one conversion, which every part of it adds to.
#[derive(Default)]
pub(crate) struct Notes(RefCell<Vec<Note>>);

impl Notes {
    pub(crate) fn add(&self, field: impl Into<String>, text: impl Into<String>) {
        self.0.borrow_mut().push(Note { field: field.into(), text: text.into() });
    }

    pub(crate) fn into_vec(self) -> Vec<Note> {
        self.0.into_inner()
    }
}
