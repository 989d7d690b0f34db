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
    Ok(ports::of_all(theirs, roles))
}
