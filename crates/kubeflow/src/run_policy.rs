//! `runPolicy`, whose fields older manifests have directly under `spec`.

use crate::fields::{Fields, MAX_COUNT};
use crate::{
    Draft, Refusal,
    roles::{Roles, restarts},
};

const TRAINING_OPERATOR: &str = "kubeflow.org/training-operator";
const DEADLINE: &str = "activeDeadlineSeconds";
const TTL: &str = "ttlSecondsAfterFinished";

pub(crate) fn convert(theirs: &mut Fields, roles: &Roles, spec: &mut Draft) -> Result<(), Refusal> {
    let mut places = Places { policy: theirs.section("runPolicy")?, spec: theirs };

    spec.set("cleanup", cleanup(places.of("cleanPodPolicy"))?);
    spec.set(DEADLINE, deadline(places.of(DEADLINE))?);
    spec.set(TTL, places.of(TTL).number(TTL, 0..=MAX_COUNT)?);
    spec.set("suspend", places.of("suspend").flag("suspend")?.filter(|&suspend| suspend));
    let backoff_limit = places.of("backoffLimit").number("backoffLimit", 0..=MAX_COUNT)?;
    spec.set("failure", restarts::failure(roles, backoff_limit));

    let policy = places.of("schedulingPolicy").section("schedulingPolicy")?;
    spec.set("scheduling", scheduling(policy)?.unless_empty());
    let place = places.of("managedBy");
    if place.text("managedBy")?.is_some_and(|manager| manager != TRAINING_OPERATOR) {
        place.note("managedBy", "left out: Muster runs every TrainingJob itself");
    }
    places.policy.finish();
    Ok(())
}

struct Places<'a, 'notes> {
    policy: Fields<'notes>,
    spec: &'a mut Fields<'notes>,
}

impl<'notes> Places<'_, 'notes> {
    /// Where to read a field from.
    fn of(&mut self, field: &str) -> &mut Fields<'notes> {
        if self.policy.has(field) {
            self.spec.leave_out(field, "the one in runPolicy wins");
            &mut self.policy
        } else {
            self.spec
        }
    }
}

/// As under Kubeflow, it is the operator's setting that turns gangs on.
fn scheduling(mut policy: Fields) -> Result<Draft, Refusal> {
    let mut scheduling = Draft::default();
    scheduling.set("queue", policy.text("queue")?);
    policy.leave_out("minAvailable", "a gang's size is the sum of the roles' minReplicas");
    policy.leave_out("minResources", "Muster adds up the pods' requests");
    policy.leave_out("priorityClass", "a gang has its pods' priorityClassName");
    policy.leave_out("scheduleTimeoutSeconds", "the scheduler's own setting applies");
    policy.finish();
    Ok(scheduling)
}

/// Kubeflow's has 64 bits, and people write a row of nines for "never".
fn deadline(place: &mut Fields) -> Result<Option<u64>, Refusal> {
    let seconds =
        place.read(DEADLINE, "a whole number above 0", |it| it.as_u64().filter(|&it| it > 0))?;
    if seconds > Some(MAX_COUNT.into()) {
        place.note(DEADLINE, format!("lowered to {MAX_COUNT}, which is 68 years"));
    }
    Ok(seconds.map(|seconds| seconds.min(MAX_COUNT.into())))
}

fn cleanup(place: &mut Fields) -> Result<&'static str, Refusal> {
    let choices = [("None", "Stop"), ("Running", "Auto"), ("All", "Delete")];
    let cleanup = place.choice("cleanPodPolicy", &choices)?;
    if cleanup == Some("Stop") {
        place.note("cleanPodPolicy", "pods and logs are kept, but pods still running are stopped");
    }
    Ok(cleanup.unwrap_or("Stop"))
}
