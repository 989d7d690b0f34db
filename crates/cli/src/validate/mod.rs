//! `kubectl muster validate`: the checks that a job meets in a cluster, in the same order.
//!
//! ```text
//! TFJob ─ convert ─▶ TrainingJob ─▶ metadata, schema ─▶ CEL rules ─▶ muster_plan::render
//!                                   └────── as the API server ─────┘   as the operator
//! ```

mod containers;
mod crd;
mod metadata;

use std::process::ExitCode;

use clap::Args;
use kube::{Resource, api::DynamicObject};
use muster_api::{Invalid, Stored, TrainingJob};
use muster_plan::AgentImage;
use serde_json::Value;

use self::crd::Crd;
use crate::manifest::{File, Files, Outline, Remark};
use crate::{convert, terminal};

/// The chart's default.
pub const AGENT_IMAGE: &str = concat!("localhost/muster:", env!("CARGO_PKG_VERSION"));
const PLACEHOLDER_UID: &str = "00000000-0000-0000-0000-000000000000";

/// Check jobs by the rules of the CRD and the operator
///
/// Takes TrainingJobs and the kinds that convert, and skips other kinds. No cluster is needed. The exit
/// code is 0 if there is a job and every job is valid, 1 if not, and 2 for a wrong command line.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    files: Files,
}

pub fn run(options: &Options, namespace: Option<&str>) -> ExitCode {
    let mut verdicts = String::new();
    let is_valid = Checker::new(namespace, AGENT_IMAGE, 1).check(&options.files, |file, job| {
        verdicts += &(terminal::escape(&format!("{}: {} is valid", file.name, job.name)) + "\n");
    });
    let printed = terminal::finish_with(&verdicts);
    if is_valid { printed } else { ExitCode::FAILURE }
}

/// Something wrong with one field.
#[derive(Debug)]
struct Fault {
    field: String,
    cause: String,
}

impl Fault {
    fn new(field: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { field: field.into(), cause: cause.into() }
    }
}

impl From<Invalid> for Fault {
    fn from(invalid: Invalid) -> Self {
        match invalid {
            Invalid::Undecodable { field, cause } => Self { field, cause },
            other => Self::new("spec", other.to_string()),
        }
    }
}

pub struct ValidJob {
    pub name: String,
    /// What the operator would make.
    pub objects: Vec<Value>,
}

pub struct Checker<'a> {
    crd: Crd,
    namespace: Option<&'a str>,
    agent: AgentImage,
    pods_per_role: u32,
}

impl<'a> Checker<'a> {
    pub fn new(namespace: Option<&'a str>, agent_image: &str, pods_per_role: u32) -> Self {
        let agent = AgentImage { image: agent_image.to_owned(), ..AgentImage::default() };
        Self { crd: Crd::new(), namespace, agent, pods_per_role }
    }

    /// Hands over each valid job, and says whether all is well. What is not is said on stderr.
    pub fn check(&self, files: &Files, mut take: impl FnMut(&File, ValidJob)) -> bool {
        let mut has_job = false;
        let is_sound = files.each(|file, document| {
            self.object(file, document.value, &document.outline, &mut |file, job| {
                has_job = true;
                take(file, job);
            });
        });
        if is_sound && !has_job {
            terminal::error("found no TrainingJob, and no job that converts to one");
        }
        is_sound && has_job
    }

    fn object(
        &self,
        file: &mut File,
        mut object: Value,
        outline: &Outline,
        take: &mut dyn FnMut(&File, ValidJob),
    ) {
        let Some((version, kind)) = file.type_of(&object, outline) else { return };
        if let (true, Some(Value::Array(items))) = (kind.ends_with("List"), object.get_mut("items"))
        {
            for (index, item) in items.drain(..).enumerate() {
                self.object(file, item, outline.find("items").item(index), take);
            }
            return;
        }
        let line = |field: &str| outline.find(field).line;
        let (job, aside) = if convert::is_convertible(&object, &version) {
            (convert::training_job(file, &object, outline), "as a TrainingJob: ")
        } else if is_meant_for_muster(&version, &kind) {
            file.notes.extend(bare_roles(&object).map(|it| Remark::at(line(&it.field), it.cause)));
            (Some(object), "")
        } else {
            let text =
                format!("{kind:?} of {version} is skipped: it is not a job that Muster runs");
            return file.notes.push(Remark::at(line("kind"), text));
        };
        match job.map(|job| self.job(job)) {
            Some(Ok(job)) => take(file, job),
            Some(Err(faults)) => file.errors.extend(faults.iter().map(|Fault { field, cause }| {
                Remark::at(line(field), format!("{aside}{field}: {cause}"))
            })),
            None => {}
        }
    }

    fn job(&self, job: Value) -> Result<ValidJob, Vec<Fault>> {
        let mut job: DynamicObject = self.crd.admit(job)?;
        let metadata = &mut job.metadata;
        match (self.namespace, &metadata.namespace) {
            (Some(flag), Some(own)) if flag != own => {
                let cause = format!("is {own:?}, but --namespace is {flag:?}");
                return Err(vec![Fault::new("metadata.namespace", cause)]);
            }
            (flag, _) => metadata.namespace.get_or_insert(flag.unwrap_or("default").to_owned()),
        };
        let name = metadata.name.clone().unwrap_or_default();
        Ok(ValidJob { name, objects: render(job, self.agent.clone(), self.pods_per_role)? })
    }
}

/// What the operator would make of a job that the API server takes, with one pod for each role.
pub fn objects_of(job: &DynamicObject, namespace: &str) -> anyhow::Result<Vec<Value>> {
    let agent = AgentImage { image: AGENT_IMAGE.to_owned(), ..AgentImage::default() };
    render(job.clone().within(namespace), agent, 1).map_err(|faults| {
        let faults = faults.iter().map(|Fault { field, cause }| format!("{field}: {cause}"));
        anyhow::Error::msg(faults.collect::<Vec<_>>().join("; "))
    })
}

fn render(
    mut job: DynamicObject,
    agent: AgentImage,
    per_role: u32,
) -> Result<Vec<Value>, Vec<Fault>> {
    job.metadata.uid = Some(PLACEHOLDER_UID.to_owned());
    let objects = muster_plan::render(&Stored::read(job), agent, per_role);
    let objects = objects.map_err(|invalid| vec![invalid.into()])?;
    match containers::faults(&objects) {
        faults if faults.is_empty() => Ok(objects),
        faults => Err(faults),
    }
}

/// A slip in the version or the kind is a fault, and no reason to skip the object.
fn is_meant_for_muster(version: &str, kind: &str) -> bool {
    let group = version.split_once('/').map(|(group, _)| group);
    version.starts_with(&*TrainingJob::group(&()))
        || kind == TrainingJob::kind(&()) && group.is_none_or(|group| group.starts_with("muster"))
}

/// The API server takes a bare `chief:`, but `kubectl apply` never sends it.
fn bare_roles(job: &Value) -> impl Iterator<Item = Fault> {
    let roles = job.pointer("/spec/roles").and_then(Value::as_object).into_iter().flatten();
    roles.filter(|(_, role)| role.is_null()).map(|(name, _)| {
        let field = format!("spec.roles.{name}");
        let cause =
            format!("{field} is empty, so kubectl apply would drop it: write `{name}: {{}}`");
        Fault { field, cause }
    })
}
