//! A map of the manifest, from which fields are taken one by one.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::remarks::{Notes, Refusal, TEXT};

/// The largest number that the API server stores in a TrainingJob.
pub(crate) const MAX_COUNT: u32 = i32::MAX.unsigned_abs();

/// A null counts as an absent field, as it does for the API server.
pub(crate) struct Fields<'a> {
    pub(crate) path: String,
    pub(crate) notes: &'a Notes,
    rest: Map<String, Value>,
}

impl<'a> Fields<'a> {
    pub(crate) fn root(value: Value, notes: &'a Notes) -> Result<Self, Refusal> {
        match value {
            Value::Object(_) => Self::new(String::new(), value, notes),
            other => Err(Refusal::expected("the manifest", "a map", &other)),
        }
    }

    fn new(path: String, value: Value, notes: &'a Notes) -> Result<Self, Refusal> {
        let mut rest = match value {
            Value::Object(map) => map,
            Value::Null => Map::new(),
            other => return Err(Refusal::expected(path, "a map", &other)),
        };
        rest.retain(|_, value| !value.is_null());
        Ok(Self { path, notes, rest })
    }

    pub(crate) fn path_of(&self, field: &str) -> String {
        if self.path.is_empty() { field.to_owned() } else { format!("{}.{field}", self.path) }
    }

    pub(crate) fn has(&self, field: &str) -> bool {
        self.rest.contains_key(field)
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.rest.keys().cloned().collect()
    }

    pub(crate) fn take(&mut self, field: &str) -> Option<Value> {
        self.rest.remove(field)
    }

    /// An inner map, empty if it is absent.
    pub(crate) fn section(&mut self, field: &str) -> Result<Self, Refusal> {
        Self::new(self.path_of(field), self.take(field).unwrap_or_default(), self.notes)
    }

    /// A list of maps, empty if it is absent.
    pub(crate) fn sections(&mut self, field: &str) -> Result<Vec<Self>, Refusal> {
        let items = self.read(field, "a list", |value| value.as_array().cloned())?;
        let path = self.path_of(field);
        let section = |(index, item)| Self::new(format!("{path}[{index}]"), item, self.notes);
        items.into_iter().flatten().enumerate().map(section).collect()
    }

    pub(crate) fn read<T>(
        &mut self,
        field: &str,
        wanted: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>, Refusal> {
        let Some(value) = self.take(field) else { return Ok(None) };
        read(&value).map(Some).ok_or_else(|| Refusal::expected(self.path_of(field), wanted, &value))
    }

    /// Go writes an unset string as an empty one.
    pub(crate) fn text(&mut self, field: &str) -> Result<Option<String>, Refusal> {
        let text = self.read(field, TEXT, |value| value.as_str().map(str::to_owned))?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    pub(crate) fn flag(&mut self, field: &str) -> Result<Option<bool>, Refusal> {
        self.read(field, "true or false", Value::as_bool)
    }

    pub(crate) fn number(
        &mut self,
        field: &str,
        range: RangeInclusive<u32>,
    ) -> Result<Option<u32>, Refusal> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(field, &wanted, |value| {
            u32::try_from(value.as_u64()?).ok().filter(|number| range.contains(number))
        })
    }

    pub(crate) fn choice<T: Copy>(
        &mut self,
        field: &str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, Refusal> {
        let Some(text) = self.text(field)? else { return Ok(None) };
        let chosen = choices.iter().find(|(name, _)| *name == text);
        chosen.map(|&(_, choice)| Some(choice)).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            let wanted = format!("one of {}", names.join(", "));
            Refusal::expected(self.path_of(field), &wanted, &text.into())
        })
    }

    pub(crate) fn note(&self, field: &str, text: impl Into<String>) {
        self.notes.add(self.path_of(field), text);
    }

    pub(crate) fn refuse(&self, field: &str, cause: impl Into<String>) -> Refusal {
        Refusal::new(self.path_of(field), cause)
    }

    /// Drops a field, and says why if it was there.
    pub(crate) fn leave_out(&mut self, field: &str, why: &str) {
        if self.take(field).is_some() {
            self.note(field, format!("left out: {why}"));
        }
    }

    /// Notes every field that nobody took.
    pub(crate) fn finish(mut self) {
        for field in self.names() {
            self.leave_out(&field, "Muster knows no such field here");
        }
    }
}
