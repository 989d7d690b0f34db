//! `list --sort-by`.

use std::{cmp::Ordering, fmt};

use kube::api::DynamicObject;
use serde_json::{Value, json};

#[derive(Clone)]
pub enum Key {
    Metric(String),
    /// As kubectl has it, with or without braces.
    Field(String),
}

#[derive(PartialEq, PartialOrd)]
enum Rank {
    Number(f64),
    Text(String),
}

impl From<String> for Key {
    fn from(text: String) -> Self {
        match text.trim_matches(['{', '}']) {
            path if path.starts_with('.') => Self::Field(path.to_owned()),
            _ => Self::Metric(text),
        }
    }
}

impl Key {
    pub fn metric(&self) -> Option<&str> {
        if let Self::Metric(name) = self { Some(name) } else { None }
    }

    pub fn is_in(&self, job: &DynamicObject) -> bool {
        self.value(job).is_some()
    }

    /// A job that has no value, or NaN, is never the best, so it comes last in either order.
    pub fn sort(&self, jobs: &mut Vec<DynamicObject>, is_reversed: bool) {
        let mut ranked = Vec::from_iter(jobs.drain(..).map(|job| (self.rank(&job), job)));
        ranked.sort_by(|(one, _), (other, _)| {
            let order = one.partial_cmp(other).unwrap_or(Ordering::Equal);
            one.is_none().cmp(&other.is_none()).then(if is_reversed {
                order.reverse()
            } else {
                order
            })
        });
        jobs.extend(ranked.into_iter().map(|(_, job)| job));
    }

    fn value(&self, job: &DynamicObject) -> Option<Value> {
        match self {
            Self::Metric(name) => job.data.pointer("/status/progress/metrics")?.get(name).cloned(),
            Self::Field(path) => json!(job).pointer_mut(&path.replace('.', "/")).map(Value::take),
        }
    }

    fn rank(&self, job: &DynamicObject) -> Option<Rank> {
        let text = match self.value(job)? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        match text.parse::<f64>() {
            Ok(number) if !number.is_nan() => Some(Rank::Number(number)),
            _ => (text != "NaN").then_some(Rank::Text(text)),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Metric(text) | Self::Field(text)) = self;
        out.write_str(text)
    }
}

#[cfg(test)]
mod tests {
    use kube::ResourceExt;

    use super::*;

    #[test]
    fn values_are_compared_as_numbers_and_a_job_without_one_is_last_either_way() {
        let losses = [
            ("nan", json!("NaN")),
            ("ten", json!("10")),
            ("none", Value::Null),
            ("tiny", json!("2e-7")),
            ("nine", json!("9")),
        ];
        let sorted = |key: &str, is_reversed| {
            let job = |(name, loss): &(&str, Value)| {
                let mut job = json!({"metadata": {"name": name}, "status": {"progress": {"metrics": {"val/loss": loss}}}});
                muster_api::drop_nulls(&mut job);
                serde_json::from_value(job).unwrap()
            };
            let mut jobs = losses.iter().map(job).collect();
            Key::from(key.to_owned()).sort(&mut jobs, is_reversed);
            jobs.iter().map(ResourceExt::name_any).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(sorted("val/loss", false), "tiny nine ten nan none");
        assert_eq!(sorted("val/loss", true), "ten nine tiny nan none");
        assert_eq!(sorted("{.metadata.name}", false), "nan nine none ten tiny");
    }
}
