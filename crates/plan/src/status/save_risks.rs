//! The `SaveAtRisk` condition: a stop would lose work, and the user can still prevent that.

use muster_api::ConditionKind;
use muster_protocol::{SaveRisks, SlowSave};

use super::NextStatus;
use crate::{
    snapshot::Snapshot,
    text::{self, Reason},
};

pub(super) const DURABLE_STORAGE: &str =
    "Unless the script copies them elsewhere, mount a PersistentVolumeClaim there.";

/// It stays through a restart, until the new attempt's chief has made a step and shows no risk.
pub(super) fn describe(job: &Snapshot, status: &mut NextStatus) {
    let kind = ConditionKind::SaveAtRisk;
    let Some(last) = job.pod(job.spec.chief).and_then(|chief| job.heartbeat(chief)) else { return };
    match last.heartbeat.save_risks.as_ref().and_then(explain) {
        Some((reason, message)) => status.set(kind, true, reason, message),
        None if job.status.holds(kind) && last.heartbeat.progress.is_some() => {
            status.set(
                kind,
                false,
                Reason::Cleared,
                "No risk has been seen in this attempt's saves.".into(),
            );
        }
        None => {}
    }
}

fn explain(risks: &SaveRisks) -> Option<(Reason, String)> {
    let ephemeral = risks.ephemeral_path.as_deref().map(text::quote).map(|path| {
        let message =
            format!("Checkpoints go to {path}, which dies with the pod. {DURABLE_STORAGE}");
        (Reason::EphemeralStorage, message)
    });
    let slow =
        risks.too_slow.map(|slow @ SlowSave { save_seconds, step_seconds, timeout_seconds }| {
            let what = match step_seconds.saturating_mul(3) >= timeout_seconds {
                true => format!("The script can save only every {step_seconds}s"),
                false => format!("A save takes {save_seconds}s"),
            };
            let cure = longer_timeout(slow);
            (
                Reason::SlowSave,
                format!("{what}, which a stop's {timeout_seconds}s may not cover: {cure}."),
            )
        });
    ephemeral
        .into_iter()
        .chain(slow)
        .reduce(|(reason, first), (_, next)| (reason, format!("{first} {next}")))
}

/// With room for a save that is under way, and then for the stop's own.
pub(super) fn longer_timeout(slow: SlowSave) -> String {
    let needed = 3 * (u64::from(slow.save_seconds) + u64::from(slow.step_seconds) + 2);
    format!("raise shutdown.timeoutSeconds to {}", needed.next_multiple_of(30))
}
