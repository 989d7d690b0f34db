//! Kubeflow has a port for each role, and Muster one for the job.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::{Draft, Kind, Refusal, fields::Fields, pod, roles::Roles};

pub(crate) const PORTS: RangeInclusive<u32> = 1..=65535;
/// Muster's default too.
const TENSORFLOW: u32 = 2222;

/// The port of one role.
pub(crate) fn take(kind: Kind, role: &mut Fields, trainer: &Value) -> Result<u32, Refusal> {
    let (name, v1alpha1, usual) = match kind {
        Kind::TFJob => ("tfjob-port", Some("tfPort"), TENSORFLOW),
        Kind::PyTorchJob => ("pytorchjob-port", Some("masterPort"), 23456),
        Kind::JAXJob => ("jaxjob-port", None, 6666),
        Kind::XGBoostJob => ("xgboostjob-port", None, 9999),
    };
    if let Some(field) = v1alpha1
        && let Some(port) = role.number(field, PORTS)?
    {
        return Ok(port);
    }
    let Some(named) = pod::items(trainer, "/ports").iter().find(|it| pod::name(it) == name) else {
        return Ok(usual);
    };
    number(named).filter(|port| PORTS.contains(port)).ok_or_else(|| {
        role.refuse("template", format!("{name} needs a containerPort from 1 to 65535"))
    })
}

/// The port of the role that ranks first, which the others dial.
pub(crate) fn of_chief(roles: &Roles) -> u32 {
    roles.specs.values().find(|spec| spec.replicas > 0).map_or(TENSORFLOW, |spec| spec.port)
}

/// The same, where every role listens.
pub(crate) fn of_all(theirs: &Fields, roles: &Roles) -> u32 {
    let port = of_chief(roles);
    for role in roles.specs.values().filter(|role| role.port != port) {
        let text = format!("trains on port {port}, not {}: a job has one port", role.port);
        theirs.notes.add(&role.path, text);
    }
    port
}

pub(crate) fn write(port: u32, roles: &Roles, spec: &mut Draft) {
    if (roles.kind, port) != (Kind::TFJob, TENSORFLOW) {
        spec.set("port", port);
    }
}

fn number(port: &Value) -> Option<u32> {
    port.get("containerPort")?.as_u64()?.try_into().ok()
}
