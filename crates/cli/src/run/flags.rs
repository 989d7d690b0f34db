//! A job from the command line.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, builder::PossibleValue, value_parser};
use kube::api::DynamicObject;
use muster_api::{Framework, MAX_REPLICAS, Role, labels};
use serde_json::{Map, Value, json};

use crate::connection::object_name;

const TRAINER: &str = "trainer";
/// Of a name that is made from the image's, so that pods' names stay short.
const MAX_STEM_LEN: usize = 24;

#[derive(Args)]
#[command(next_help_heading = "Job")]
pub struct Flags {
    /// The job's name [default: the image's, and a random ending]
    #[arg(value_parser = object_name, help_heading = None)]
    name: Option<String>,
    /// The image of every replica
    #[arg(long, required_unless_present = "file")]
    image: Option<String>,
    /// How many workers. The first is the chief
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_REPLICAS)))]
    workers: u32,
    /// How many parameter servers
    #[arg(long, value_name = "N", default_value_t = 0)]
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(MAX_REPLICAS)))]
    ps: u32,
    /// How many nvidia.com/gpu each worker gets
    #[arg(long, value_name = "N", default_value_t = 0)]
    gpus: u32,
    /// The CPUs that each replica requests, as in 4 or 500m
    #[arg(long, value_name = "AMOUNT")]
    cpu: Option<String>,
    /// The memory that each replica requests, as in 16Gi
    #[arg(long, value_name = "AMOUNT")]
    memory: Option<String>,
    /// The framework whose variables the replicas get [default: tensorflow]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    framework: Option<FrameworkName>,
    /// A variable for every replica. May be repeated
    #[arg(short, long, value_name = "NAME=VALUE", value_parser = variable)]
    env: Vec<Value>,
    /// The Kueue LocalQueue to wait in
    #[arg(long, value_name = "NAME")]
    queue: Option<String>,
    /// What every replica runs [default: the image's entrypoint]
    #[arg(last = true, help_heading = None)]
    command: Vec<String>,
}

#[derive(Clone, Copy)]
struct FrameworkName(Framework);

impl Flags {
    pub fn job(&self) -> Result<DynamicObject> {
        let framework = self.framework.map(|name| name.0);
        if let Some(framework) = framework.filter(|it| it.is_collective()) {
            ensure!(self.ps == 0, "{framework:?} has no parameter servers: leave out --ps");
        }
        let image = self.image.as_deref().unwrap_or_default();
        let trainer = json!({
            "name": TRAINER,
            "image": image,
            "command": self.command,
            "env": self.env,
            "resources": {"requests": {"cpu": self.cpu, "memory": self.memory}},
        });
        let gpus = json!({"name": TRAINER, "resources": {"limits": {"nvidia.com/gpu": self.gpus}}});
        let job = json!({
            "apiVersion": "muster.dev/v1",
            "kind": "TrainingJob",
            "metadata": {
                "name": self.name,
                "generateName": self.name.is_none().then(|| stem(image) + "-"),
                "labels": {labels::QUEUE: self.queue},
            },
            "spec": {
                "framework": framework,
                "template": template(trainer),
                "roles": {
                    Role::Ps.name(): {"replicas": (self.ps > 0).then_some(self.ps)},
                    Role::Worker.name(): {
                        "replicas": self.workers,
                        "template": (self.gpus > 0).then(|| template(gpus)),
                    },
                },
            },
        });
        Ok(serde_json::from_value(pruned(job).unwrap_or_default())?)
    }
}

fn template(container: Value) -> Value {
    json!({"spec": {"containers": [container]}})
}

/// Leaves out what was not asked for: nulls, and whatever holds nothing else.
fn pruned(value: Value) -> Option<Value> {
    match value {
        Value::Null => None,
        Value::Array(items) => {
            let items: Vec<_> = items.into_iter().filter_map(pruned).collect();
            (!items.is_empty()).then_some(items.into())
        }
        Value::Object(fields) => {
            let fields = fields.into_iter().filter_map(|(name, it)| Some((name, pruned(it)?)));
            Some(fields.collect::<Map<_, _>>()).filter(|it| !it.is_empty()).map(Value::from)
        }
        other => Some(other),
    }
}

/// `my-model` for `registry:5000/team/my_model:v2`.
fn stem(image: &str) -> String {
    let name = image.rsplit('/').next().and_then(|it| it.split([':', '@']).next());
    let tidy = |it: char| if it.is_ascii_alphanumeric() { it.to_ascii_lowercase() } else { '-' };
    let stem: String = name.unwrap_or_default().chars().take(MAX_STEM_LEN).map(tidy).collect();
    Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("job").to_owned()
}

fn variable(text: &str) -> Result<Value, &'static str> {
    let pair = text.split_once('=').filter(|(name, _)| !name.is_empty());
    pair.map(|(name, value)| json!({"name": name, "value": value})).ok_or("write NAME=VALUE")
}

impl ValueEnum for FrameworkName {
    fn value_variants<'a>() -> &'a [Self] {
        use Framework::*;
        &[Self(TensorFlow), Self(PyTorch), Self(Jax), Self(XGBoost), Self(Generic)]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self.0 {
            Framework::TensorFlow => "tensorflow",
            Framework::PyTorch => "pytorch",
            Framework::Jax => "jax",
            Framework::XGBoost => "xgboost",
            Framework::Generic => "generic",
        }))
    }
}
