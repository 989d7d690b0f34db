//! YAML as kubectl reads it. serde-saphyr does the reading; what is here keeps each part's line, and
//! follows kubectl where it leaves the standard.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Map, Value};
use serde_saphyr::{
    Spanned, Tagged, budget, options,
    options::{DuplicateKeyPolicy, MergeKeyPolicy, NonFiniteFloatPolicy},
};

use super::{Document, Outline, Remark};

const MAX_DEPTH: usize = 100;
/// These two count each copy that an alias makes.
const MAX_VALUES: usize = 500_000;
const MAX_MEBIBYTES: usize = 32;

pub(super) fn parse(text: &str) -> Result<Vec<Spanned<Node>>, Remark> {
    let options = options! {
        budget: budget! {
            max_depth: MAX_DEPTH,
            flow_nesting_limit: MAX_DEPTH,
            max_nodes: MAX_VALUES,
            max_total_scalar_bytes: MAX_MEBIBYTES << 20,
            max_documents: MAX_VALUES,
            enforce_alias_anchor_ratio: false,
        },
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        merge_keys: MergeKeyPolicy::AsOrdinary,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        legacy_octal_numbers: true,
        emit_comments: false,
        with_snippet: false,
    };
    serde_saphyr::from_multiple_with_options(text, options).map_err(|error| Remark {
        line: error.location().map(|it| it.line() as usize),
        text: explain(&error),
    })
}

fn explain(error: &serde_saphyr::Error) -> String {
    use serde_saphyr::Error::*;
    match error {
        AliasError { error, .. } => explain(error),
        Budget { .. } | AliasReplayLimitExceeded { .. } | AliasReplayStackDepthExceeded { .. } => {
            too_large()
        }
        ExternalMessage { msg, .. } if msg.contains("recursion limit") => too_large(),
        RecursiveReferencesRequireWeakTypes { .. } => {
            "an alias can't be inside its own anchor".into()
        }
        // The remark has the line already.
        other => other.to_string().split(" at line ").next().unwrap_or_default().to_owned(),
    }
}

pub(super) fn too_large() -> String {
    format!(
        "with its aliases expanded, the file is over a limit: {MAX_DEPTH} levels, {MAX_VALUES} \
         values or {MAX_MEBIBYTES} MiB"
    )
}

/// The few bare words that kubectl reads otherwise than serde-saphyr does.
fn as_kubectl_reads(value: Value, word: &str) -> Result<Value, String> {
    let is_in_one_case = |it: &str| it == it.to_lowercase() || word == word.to_uppercase();
    let is_bare = !word.starts_with(['"', '\'']);
    Ok(match value.as_str() {
        None if word.starts_with('.') && word.contains('_') => word.into(),
        None if value.is_boolean() && word.get(1..).is_some_and(|it| !is_in_one_case(it)) => {
            word.into()
        }
        // A commit such as 12e4567 is too large to be a number.
        Some(".inf" | "-.inf") if is_bare && word.contains(['e', 'E']) => word.into(),
        Some(".inf" | "-.inf" | ".nan") if is_bare => {
            return Err(format!("Kubernetes has no number {word}: put it in quotes"));
        }
        Some(text) if text == word && word.contains(['_', 'X', 'O', 'B']) => {
            let is_numeric = word.starts_with(|it: char| it.is_ascii_digit() || "+-".contains(it));
            let plain = is_numeric.then(|| parse(&word.replace('_', "").to_lowercase()).ok());
            match plain.flatten().and_then(|mut nodes| nodes.pop()).map(|node| node.value) {
                Some(Node::Scalar(number @ Value::Number(_))) => number,
                _ => value,
            }
        }
        _ => value,
    })
}

pub(super) enum Node {
    Scalar(Value),
    /// A scalar with a tag of the user's own, which kubectl takes for text.
    Text(Value),
    List(Vec<Spanned<Node>>),
    Map(Vec<(Spanned<Node>, Spanned<Node>)>),
}

pub(super) fn document(
    node: Spanned<Node>,
    text: &str,
    notes: &mut Vec<Remark>,
) -> Result<Document, Remark> {
    let (mut outline, word) = (Outline::at(line(&node)), source(&node, text));
    let is_block = is_block(&node, text);
    let value = match node.value {
        Node::Scalar(value) if is_block => value,
        Node::Scalar(value) => {
            as_kubectl_reads(value, word).map_err(|it| Remark::at(outline.line, it))?
        }
        Node::Text(value) => value.as_str().unwrap_or(word).into(),
        Node::List(items) => {
            let mut values = Vec::new();
            for item in items {
                let item = document(item, text, notes)?;
                values.push(item.value);
                outline.items.push(item.outline);
            }
            values.into()
        }
        Node::Map(entries) => map(entries, text, &mut outline, notes)?.into(),
    };
    Ok(Document { value, outline })
}

fn map(
    entries: Vec<(Spanned<Node>, Spanned<Node>)>,
    text: &str,
    outline: &mut Outline,
    notes: &mut Vec<Remark>,
) -> Result<Map<String, Value>, Remark> {
    let mut map = Map::new();
    for (key, value) in entries {
        let (line, is_merge) = (line(&key), source(&key, text) == "<<");
        let key = match document(key, text, notes)?.value {
            Value::String(key) => key,
            key @ (Value::Bool(_) | Value::Number(_)) => key.to_string(),
            _ => {
                return Err(Remark::at(
                    line,
                    "a key must be a string: is this a template to fill in?",
                ));
            }
        };
        let field = document(value, text, notes)?;
        if !is_merge {
            if outline.fields.insert(key.clone(), Outline { line, ..field.outline }).is_some() {
                notes.push(Remark::at(line, format!("{key:?} is given twice: the last wins")));
            }
            map.insert(key, field.value);
            continue;
        }
        // Of several maps the first wins. Unlike the standard, kubectl lets them replace keys above.
        let sources = if let Value::Array(all) = field.value { all } else { vec![field.value] };
        for source in sources.into_iter().rev() {
            let Value::Object(source) = source else {
                return Err(Remark::at(line, "<< takes a map, or a list of maps"));
            };
            for key in source.keys().filter(|key| outline.fields.remove(*key).is_some()) {
                let note = format!("<< replaces the {key:?} above it, as in kubectl: put << first");
                notes.push(Remark::at(line, note));
            }
            map.extend(source);
        }
    }
    Ok(map)
}

/// The node as it is written.
fn source<'a>(node: &Spanned<Node>, text: &'a str) -> &'a str {
    let span = node.defined.span();
    let bytes = span.byte_offset().zip(span.byte_len());
    bytes
        .and_then(|(start, len)| text.get(start as usize..(start + len) as usize))
        .unwrap_or_default()
}

/// Whether it is text under a `|` or a `>`, which its span leaves out.
fn is_block(node: &Spanned<Node>, text: &str) -> bool {
    let before = node.defined.span().byte_offset().and_then(|start| text.get(..start as usize));
    let Some(above) = before.and_then(|it| it.trim_end_matches(' ').strip_suffix('\n')) else {
        return false;
    };
    let header = above.trim_end().rsplit('\n').next().unwrap_or_default();
    let mut words = header.split_whitespace().take_while(|it| !it.starts_with('#'));
    words.any(|it| matches!(it.trim_end_matches(|it| "+-123456789".contains(it)), "|" | ">"))
        && words.next().is_none()
}

fn line(node: &Spanned<Node>) -> usize {
    node.referenced.line() as usize
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_users_own = |tag: &str| tag.starts_with('!') && !tag.starts_with("!!");
        Ok(match Tagged::deserialize(deserializer)? {
            Tagged(Untagged(Self::Scalar(it)), Some(tag)) if is_users_own(&tag) => Self::Text(it),
            Tagged(Untagged(node), _) => node,
        })
    }
}

struct Untagged(Node);

impl<'de> Deserialize<'de> for Untagged {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor).map(Self)
    }
}

struct NodeVisitor;

macro_rules! visit_scalars {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E: Error>(self, value: $type) -> Result<Node, E> {
            Ok(Node::Scalar(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value that JSON can hold")
    }

    visit_scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_str(&str));

    /// kubectl goes by way of JSON, where `2.0` and `1e3` become whole numbers.
    fn visit_f64<E: Error>(self, number: f64) -> Result<Node, E> {
        Ok(Node::Scalar(number.to_string().parse::<i64>().map_or(number.into(), Value::from)))
    }

    fn visit_unit<E: Error>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_none<E: Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Node::Map)
    }
}
