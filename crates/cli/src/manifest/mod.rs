//! Manifests, read as kubectl reads them and written so that it reads the same values back.
//!
//! kubectl's YAML is version 1.1, where `0755` is octal and `on` is true.

mod file;
mod outline;
#[cfg(test)]
mod tests;
mod text;
mod write;
mod yaml;

use std::{fmt, path::Path};

use serde_json::{Deserializer, Value};

pub use self::file::{File, Files};
pub use self::outline::Outline;
pub use self::text::name_of;
pub use self::write::{to_json, to_yaml};

pub struct Document {
    pub value: Value,
    pub outline: Outline,
}

/// Something to say about a file, or one line of it.
#[derive(Debug)]
pub struct Remark {
    pub line: Option<usize>,
    pub text: String,
}

impl Remark {
    pub fn at(line: usize, text: impl Into<String>) -> Self {
        Self { line: Some(line), text: text.into() }
    }

    fn on_file(text: impl Into<String>) -> Self {
        Self { line: None, text: text.into() }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.text),
            None => formatter.write_str(&self.text),
        }
    }
}

/// The documents of a file, less the empty ones.
pub fn read(path: &Path, notes: &mut Vec<Remark>) -> Result<Vec<Document>, Remark> {
    let (text, damage) = text::decode(&text::load(path)?)?;
    let mut documents = parse(&text, notes)?;
    documents.retain(|document| !document.value.is_null());
    // Bytes of another encoding do no harm in a comment.
    let is_damaged = |it: &Document| it.value.to_string().contains(char::REPLACEMENT_CHARACTER);
    match damage {
        Some(damage) if documents.iter().any(is_damaged) => Err(damage),
        _ if documents.is_empty() => Err(Remark::on_file("holds no objects")),
        _ => Ok(documents),
    }
}

/// Nearly all JSON is YAML. Several objects in a row, as `jq` prints them, are not.
fn parse(text: &str, notes: &mut Vec<Remark>) -> Result<Vec<Document>, Remark> {
    let looks_like_json =
        text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    match yaml::parse(text) {
        Ok(nodes) => nodes.into_iter().map(|node| yaml::document(node, text, notes)).collect(),
        Err(remark) if looks_like_json && remark.text != yaml::too_large() => parse_json(text),
        Err(remark) => Err(hint_at_odd_space(remark, text)),
    }
}

/// Text copied from a web page has spaces that look right and are not.
fn hint_at_odd_space(mut remark: Remark, text: &str) -> Remark {
    let lines = (1..=remark.line.unwrap_or(0)).zip(text.lines());
    if let Some((line, _)) = lines.filter(|(_, line)| line.contains('\u{a0}')).last() {
        remark.text +=
            &format!(" (line {line} has a no-break space, which YAML reads as a letter)");
    }
    remark
}

fn parse_json(text: &str) -> Result<Vec<Document>, Remark> {
    let mut stream = Deserializer::from_str(text).into_iter();
    let (mut documents, mut line, mut start) = (Vec::new(), 1, 0);
    while let Some(value) = stream.next() {
        let value =
            value.map_err(|error| Remark::at(error.line(), format!("bad JSON: {error}")))?;
        let source = text.get(start..stream.byte_offset()).unwrap_or_default();
        let [all, own] = [source, source.trim_start()].map(|part| part.matches('\n').count());
        documents.push(Document { value, outline: Outline::at(line + all - own) });
        (line, start) = (line + all, stream.byte_offset());
    }
    Ok(documents)
}
