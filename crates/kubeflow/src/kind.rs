//! The four kinds, and what Training Operator fixes for each.

use muster_api::Role;
use serde_json::Value;

use crate::{Refusal, fields::Fields};

const GROUP: &str = "kubeflow.org/";
const VERSIONS: [&str; 5] = ["v1", "v1beta2", "v1beta1", "v1alpha2", "v1alpha1"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    TFJob,
    PyTorchJob,
    JAXJob,
    XGBoostJob,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::TFJob, Self::PyTorchJob, Self::JAXJob, Self::XGBoostJob];

    /// The kind that a manifest names, whatever its `apiVersion`.
    pub fn of(object: &Value) -> Option<Self> {
        let name = object.get("kind")?;
        Self::ALL.into_iter().find(|kind| name == kind.name())
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::TFJob => "TFJob",
            Self::PyTorchJob => "PyTorchJob",
            Self::JAXJob => "JAXJob",
            Self::XGBoostJob => "XGBoostJob",
        }
    }

    pub const fn plural(self) -> &'static str {
        match self {
            Self::TFJob => "tfjobs",
            Self::PyTorchJob => "pytorchjobs",
            Self::JAXJob => "jaxjobs",
            Self::XGBoostJob => "xgboostjobs",
        }
    }

    /// The field under `spec` that holds the roles.
    pub const fn replica_specs(self) -> &'static str {
        match self {
            Self::TFJob => "tfReplicaSpecs",
            Self::PyTorchJob => "pytorchReplicaSpecs",
            Self::JAXJob => "jaxReplicaSpecs",
            Self::XGBoostJob => "xgbReplicaSpecs",
        }
    }

    pub(crate) const fn roles(self) -> &'static [Role] {
        match self {
            Self::TFJob => &Role::ALL,
            Self::PyTorchJob | Self::XGBoostJob => &[Role::Master, Role::Worker],
            Self::JAXJob => &[Role::Worker],
        }
    }

    /// The name of the training container.
    pub(crate) const fn container(self) -> &'static str {
        match self {
            Self::TFJob => "tensorflow",
            Self::PyTorchJob => "pytorch",
            Self::JAXJob => "jax",
            Self::XGBoostJob => "xgboost",
        }
    }

    pub(crate) fn take(manifest: &mut Fields) -> Result<Self, Refusal> {
        let kind = manifest.choice("kind", &Self::ALL.map(|kind| (kind.name(), kind)))?;
        let known = VERSIONS.map(|version| format!("{GROUP}{version}"));
        let version = manifest.choice("apiVersion", &known.each_ref().map(|it| (&**it, ())))?;
        version.ok_or_else(|| manifest.refuse("apiVersion", "is missing"))?;
        kind.ok_or_else(|| manifest.refuse("kind", "is missing"))
    }
}
