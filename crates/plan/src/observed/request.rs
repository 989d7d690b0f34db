//! Requests about related objects: the Workload, the PodGroup, claims, TensorBoard, and what is obsolete.
//!
//! They are made last in a reconcile, and a refusal holds up nothing but its own subject.

use serde_json::Value;

use super::Subject;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub kind: RelatedKind,
    pub verb: Verb,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verb {
    Get(String),
    /// Get any one object that has these labels.
    Find(String),
    /// Create the object, or find that this job already has it.
    Create(Value),
    /// A merge patch, which names the version that it was planned from.
    PatchStatus {
        name: String,
        patch: Value,
    },
    Delete {
        name: String,
        uid: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RelatedKind {
    Workload,
    ResourceFlavor,
    WorkloadPriorityClass,
    PriorityClass,
    NativeGroup,
    VolcanoGroup,
    CoschedulingGroup,
    ResourceClaim,
    ResourceClaimTemplate,
    DeviceClass,
    TensorBoard,
    TensorBoardService,
    /// These three are those that the job no longer needs.
    Service,
    ConfigMap,
    NetworkPolicy,
}

impl Request {
    pub(crate) fn new(kind: RelatedKind, verb: Verb) -> Self {
        Self { kind, verb }
    }
}

pub(crate) const KUEUE: &str = "kueue.x-k8s.io/v1beta2";
const DEVICES: &str = "resource.k8s.io/v1";

impl RelatedKind {
    /// Its `apiVersion`, its `kind` and its plural.
    pub const fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Workload => (KUEUE, "Workload", "workloads"),
            Self::ResourceFlavor => (KUEUE, "ResourceFlavor", "resourceflavors"),
            Self::WorkloadPriorityClass => {
                (KUEUE, "WorkloadPriorityClass", "workloadpriorityclasses")
            }
            Self::PriorityClass => ("scheduling.k8s.io/v1", "PriorityClass", "priorityclasses"),
            Self::ResourceClaim => (DEVICES, "ResourceClaim", "resourceclaims"),
            Self::ResourceClaimTemplate => {
                (DEVICES, "ResourceClaimTemplate", "resourceclaimtemplates")
            }
            Self::DeviceClass => (DEVICES, "DeviceClass", "deviceclasses"),
            Self::NativeGroup => ("scheduling.k8s.io/v1beta1", "PodGroup", "podgroups"),
            Self::VolcanoGroup => ("scheduling.volcano.sh/v1beta1", "PodGroup", "podgroups"),
            Self::CoschedulingGroup => ("scheduling.x-k8s.io/v1alpha1", "PodGroup", "podgroups"),
            Self::TensorBoard => ("apps/v1", "Deployment", "deployments"),
            Self::TensorBoardService | Self::Service => ("v1", "Service", "services"),
            Self::ConfigMap => ("v1", "ConfigMap", "configmaps"),
            Self::NetworkPolicy => ("networking.k8s.io/v1", "NetworkPolicy", "networkpolicies"),
        }
    }

    pub const fn is_namespaced(self) -> bool {
        !matches!(
            self,
            Self::ResourceFlavor
                | Self::WorkloadPriorityClass
                | Self::PriorityClass
                | Self::DeviceClass
        )
    }

    pub const fn subject(self) -> Subject {
        match self {
            Self::Workload
            | Self::ResourceFlavor
            | Self::WorkloadPriorityClass
            | Self::PriorityClass => Subject::Queue,
            Self::NativeGroup | Self::VolcanoGroup | Self::CoschedulingGroup => Subject::Gang,
            Self::ResourceClaim | Self::ResourceClaimTemplate | Self::DeviceClass => {
                Subject::Claims
            }
            Self::TensorBoard | Self::TensorBoardService => Subject::TensorBoard,
            Self::Service | Self::ConfigMap | Self::NetworkPolicy => Subject::Obsolete,
        }
    }
}
