//! A job from the command line.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result, bail, ensure};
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
    /// The job's name [default: the folder's or the image's, and a random ending]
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
    /// The framework whose variables the replicas get [default: pytorch for its launchers, else tensorflow]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    framework: Option<FrameworkName>,
    /// A variable for every replica. May be repeated
    #[arg(short, long, value_name = "NAME=VALUE", value_parser = variable)]
    env: Vec<Value>,
    /// Variables from secret/NAME or configmap/NAME. May be repeated
    #[arg(long, value_name = "KIND/NAME", value_parser = source)]
    env_from: Vec<Value>,
    /// Mount a PersistentVolumeClaim in every replica. May be repeated
    #[arg(long, value_name = "CLAIM:PATH[:ro]", value_parser = Mount::parse)]
    volume: Vec<Mount>,
    /// The Kueue LocalQueue to wait in
    #[arg(long, value_name = "NAME")]
    queue: Option<String>,
    /// What every replica runs [default: the image's entrypoint]
    #[arg(last = true, help_heading = None)]
    command: Vec<String>,
}

#[derive(Clone, Copy)]
struct FrameworkName(Framework);

#[derive(Clone)]
struct Mount {
    claim: String,
    path: String,
    is_read_only: bool,
}

impl Flags {
    pub fn job(&self, folder: Option<&Path>) -> Result<DynamicObject> {
        ensure!(
            folder.is_none() || !self.command.is_empty(),
            "say what to run in the folder, as in: -- python train.py"
        );
        let folder =
            folder.and_then(|it| Some(it.canonicalize().ok()?.file_name()?.to_str()?.to_owned()));
        let implied =
            (self.ps == 0 && launches_pytorch(&self.command)).then_some(Framework::PyTorch);
        let framework = self.framework.map(|name| name.0).or(implied);
        if let Some(framework) = framework.filter(|it| it.is_collective()) {
            ensure!(self.ps == 0, "{framework:?} has no parameter servers: leave out --ps");
        }
        let image = self.image.as_deref().unwrap_or_default();
        let (volumes, mounts) = self.storage();
        let trainer = json!({
            "name": TRAINER,
            "image": image,
            "command": self.command,
            "env": self.env,
            "envFrom": self.env_from,
            "volumeMounts": mounts,
            "resources": {"requests": {"cpu": self.cpu, "memory": self.memory}},
        });
        let gpus = json!({"name": TRAINER, "resources": {"limits": {"nvidia.com/gpu": self.gpus}}});
        let job = json!({
            "apiVersion": "muster.dev/v1",
            "kind": "TrainingJob",
            "metadata": {
                "name": self.name,
                "generateName": self.name.is_none().then(|| stem(folder.as_deref().unwrap_or(image)) + "-"),
                "labels": {labels::QUEUE: self.queue},
            },
            "spec": {
                "framework": framework,
                "template": {"spec": {"containers": [trainer], "volumes": volumes}},
                "roles": {
                    Role::Ps.name(): {"replicas": (self.ps > 0).then_some(self.ps)},
                    Role::Worker.name(): {
                        "replicas": self.workers,
                        "template": (self.gpus > 0).then(|| json!({"spec": {"containers": [gpus]}})),
                    },
                },
            },
        });
        Ok(serde_json::from_value(pruned(job).unwrap_or_default())?)
    }

    /// A pod that has two volumes of one claim may never start.
    fn storage(&self) -> (Vec<Value>, Vec<Value>) {
        let claims = BTreeSet::from_iter(self.volume.iter().map(|it| &it.claim));
        let name =
            |claim| format!("claim-{}", claims.iter().take_while(|it| **it != claim).count());
        let volume =
            |&claim| json!({"name": name(claim), "persistentVolumeClaim": {"claimName": claim}});
        let mounts = self.volume.iter().map(|it| {
            json!({"name": name(&it.claim), "mountPath": it.path, "readOnly": it.is_read_only.then_some(true)})
        });
        (claims.iter().map(volume).collect(), mounts.collect())
    }
}

impl Mount {
    fn parse(text: &str) -> Result<Self> {
        let rest = text.strip_suffix(":ro");
        let parts = rest
            .unwrap_or(text)
            .split_once(':')
            .filter(|(_, it)| it.starts_with('/') && !it.contains(':'));
        let (claim, path) = parts.context("write CLAIM:/PATH or CLAIM:/PATH:ro")?;
        Ok(Self { claim: object_name(claim)?, path: path.to_owned(), is_read_only: rest.is_some() })
    }
}

/// The launcher may be in a shell's script, as in `sh -c 'pip install . && torchrun train.py'`.
fn launches_pytorch(command: &[String]) -> bool {
    let words = command.iter().flat_map(|it| it.split([' ', '\t', '\n', ';', '&', '|', '(']));
    let words =
        Vec::from_iter(words.filter_map(|it| it.rsplit('/').next()).filter(|it| !it.is_empty()));
    words.iter().any(|it| ["torchrun", "torch.distributed.run", "torch.distributed.launch", "accelerate.commands.launch"].contains(it))
        || words.first() == Some(&"deepspeed")
        // `pip install accelerate` launches nothing.
        || words.windows(2).any(|it| it == ["accelerate", "launch"])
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

fn source(text: &str) -> Result<Value> {
    let (field, name) = match text.split_once('/') {
        Some(("secret" | "secrets", name)) => ("secretRef", name),
        Some(("configmap" | "configmaps" | "cm", name)) => ("configMapRef", name),
        _ => bail!("write secret/NAME or configmap/NAME"),
    };
    Ok(json!({field: {"name": object_name(name)?}}))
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
