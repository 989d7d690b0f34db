//! Kubeflow's `TFJob`, `PyTorchJob`, `JAXJob` and `XGBoostJob` as a `TrainingJob`. No I/O.
//!
//! ```text
//! TFJob and others ─── convert ──▶ TrainingJob, with a note on each field that is not honoured
//!                         └──────▶ or a refusal, which names the field
//! ```
//!
//! Each module takes the fields that it understands out of the manifest. Whatever is left over
//! gets a note, so nothing can be dropped in silence.

#![forbid(unsafe_code)]

mod fields;
mod fold;
mod kind;
mod metadata;
mod pod;
mod pytorch;
mod remarks;
mod roles;
mod run_policy;
pub mod takeover;
mod tensorflow;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use muster_api::Job;
use serde_json::{Map, Value, json};

use crate::{fields::Fields, remarks::Notes, roles::Roles};
pub use crate::{
    kind::Kind,
    remarks::{Note, Refusal},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Conversion {
    /// A whole TrainingJob manifest.
    pub job: Value,
    pub notes: Vec<Note>,
}

/// The same input always gives the same output. An edit of `runPolicy` or of the number of workers
/// changes only fields that a running TrainingJob lets change.
pub fn convert(object: &Value) -> Result<Conversion, Refusal> {
    let notes = Notes::default();
    let mut manifest = Fields::root(object.clone(), &notes)?;
    let kind = Kind::take(&mut manifest)?;
    let metadata = Value::from(metadata::convert(manifest.section("metadata")?)?);
    let spec = convert_spec(kind, manifest.section("spec")?, metadata::network(&metadata)?)?;
    if manifest.take("status").is_some() {
        manifest.note("status", "left out: the TrainingJob runs from the start");
    }
    manifest.finish();
    check(&spec)?;
    let job = json!({
        "apiVersion": "muster.dev/v1", "kind": "TrainingJob", "metadata": metadata, "spec": spec,
    });
    Ok(Conversion { job, notes: notes.into_vec() })
}

fn convert_spec(kind: Kind, mut theirs: Fields, network: Option<Value>) -> Result<Value, Refusal> {
    let mut roles = Roles::take(kind, &mut theirs)?;
    let mut spec = Draft::default();
    spec.set("perReplicaServices", true);
    spec.set("network", network);
    let port = match kind {
        Kind::TFJob => tensorflow::convert(&mut theirs, &roles, &mut spec)?,
        Kind::PyTorchJob => pytorch::convert(&mut theirs, &mut roles, &mut spec)?,
        Kind::JAXJob => {
            spec.set("framework", "JAX");
            roles::ports::of_chief(&roles)
        }
        Kind::XGBoostJob => {
            spec.set("framework", "XGBoost");
            spec.set("completion", "Chief");
            roles::ports::of_all(&theirs, &roles)
        }
    };
    roles::ports::write(port, &roles, &mut spec);
    run_policy::convert(&mut theirs, &roles, &mut spec)?;
    roles.write(&mut spec)?;
    theirs.finish();
    Ok(spec.into())
}

/// What Muster itself could not run is refused now, rather than in the job's status.
fn check(spec: &Value) -> Result<(), Refusal> {
    let refuse = |cause: String| Refusal::new("spec", format!("as a TrainingJob: {cause}"));
    let spec = serde_json::from_value(spec.clone()).map_err(|error| refuse(error.to_string()))?;
    Job::resolve(&ObjectMeta::default(), &spec).map(drop).map_err(|error| refuse(error.to_string()))
}

/// A part of the TrainingJob, as it is being written.
#[derive(Default)]
struct Draft(Map<String, Value>);

impl Draft {
    /// `None` leaves the field unset.
    fn set(&mut self, field: &str, value: impl Into<Value>) {
        match value.into() {
            Value::Null => {}
            value => drop(self.0.insert(field.to_owned(), value)),
        }
    }

    fn unless_empty(self) -> Option<Self> {
        (!self.0.is_empty()).then_some(self)
    }
}

impl From<Draft> for Value {
    fn from(draft: Draft) -> Self {
        Self::Object(draft.0)
    }
}
