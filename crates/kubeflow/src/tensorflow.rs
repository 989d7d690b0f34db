//! The fields that only a TFJob has.

use crate::{
    Draft, Refusal,
    fields::Fields,
    roles::{Roles, ports},
};

/// Returns the job's port.
pub(crate) fn convert(
    theirs: &mut Fields,
    roles: &Roles,
    spec: &mut Draft,
) -> Result<u32, Refusal> {
    if theirs.choice("successPolicy", &[("AllWorkers", ())])?.is_some() {
        if roles.chiefs() == 0 {
            spec.set("completion", "All");
        } else {
            theirs.note("successPolicy", "left out: the chief decides, as it does in Kubeflow");
        }
    }
    if theirs.flag("enableDynamicWorker")? == Some(true) {
        theirs.note(
            "enableDynamicWorker",
            "left out: a change in the number of workers restarts the job, TF_CONFIG lists every \
             worker, and a worker that fails follows its restartPolicy",
        );
    }
    let port = ports::of_chief(roles);
    for role in roles.specs.values().filter(|role| role.port != port) {
        let text = format!("trains on port {port}, not {}: a job has one port", role.port);
        theirs.notes.add(&role.path, text);
    }
    Ok(port)
}
