//! Status tells the plain truth about a stop's save, and warns of one that would fail.

use muster_api::{ConditionKind, LastSave, SaveOutcome};
use muster_protocol::{ExitReport, Heartbeat, Save, SaveRisks, Settings, SlowSave, Unsaved};
use serde_json::json;

use crate::world::*;

const SLOW: SlowSave = SlowSave { save_seconds: 40, step_seconds: 1, timeout_seconds: 28 };

fn ephemeral() -> Option<SaveRisks> {
    Some(SaveRisks { ephemeral_path: Some("/out".into()), too_slow: None })
}

fn slow(slow: SlowSave) -> Option<SaveRisks> {
    Some(SaveRisks { ephemeral_path: None, too_slow: Some(slow) })
}

fn suspended_with(exit: Exit) -> LastSave {
    let mut world = World::running(job().chief());
    world.edit("suspend", true).settle().exit(CHIEF, exit).obey();
    world.status().last_save.clone().unwrap()
}

#[test]
fn last_save_says_what_happened() {
    use SaveOutcome::*;
    let report =
        |save, unsaved| ExitReport { told_to_go: true, save, unsaved, ..Default::default() };
    let unsaved = |why| report(Some(Save::Impossible), Some(why));
    let saved = || ExitReport { step: Some(7), ..report(Some(Save::Done), None) };
    for (report, outcome, words) in [
        (report(None, Some(Unsaved::NeverStarted)), NothingToSave, "the program had not started."),
        (unsaved(Unsaved::NoStep), NothingToSave, "the program had made no step."),
        (unsaved(Unsaved::NoSaver), NotPossible, "has no saver that Muster knows."),
        (unsaved(Unsaved::NoCommonStep), NotPossible, "at which every rank could save."),
        (
            ExitReport { save_risks: slow(SLOW), ..unsaved(Unsaved::TooSlow) },
            TimedOut,
            "raise shutdown.timeoutSeconds to 150.",
        ),
        (
            ExitReport { save_risks: ephemeral(), ..saved() },
            NotDurable,
            "at step 7 to /out, which died",
        ),
        (ExitReport { repeated_batches: Some(5), ..saved() }, Saved, "batches are repeated: 5."),
    ] {
        let repeated = report.repeated_batches.map(u64::cast_signed);
        let last = suspended_with(Exit { report: Some(report), ..143.into() });
        assert!(last.message.as_ref().unwrap().contains(words), "{last:?}");
        assert_eq!((last.outcome, last.repeated_batches), (outcome, repeated));
    }
}

#[test]
fn a_container_that_the_kubelet_never_started_had_nothing_to_save() {
    let exit = Exit { reason: "ContainerStatusUnknown", ..Exit::unreported(137) };
    assert_eq!(suspended_with(exit).outcome, SaveOutcome::NothingToSave);
}

#[test]
fn a_risk_is_named_with_its_cure_as_soon_as_it_is_known_and_announced_once() {
    let rare = SlowSave { save_seconds: 0, step_seconds: 12, ..SLOW };
    for (save_risks, reason, words) in [
        (ephemeral(), "EphemeralStorage", ["go to /out", "mount a PersistentVolumeClaim"]),
        (slow(SLOW), "SlowSave", ["A save takes 40s", "shutdown.timeoutSeconds to 150."]),
        (slow(rare), "SlowSave", ["only every 12s", "shutdown.timeoutSeconds to 60."]),
    ] {
        let mut world = World::running(job().chief());
        let heartbeat = Heartbeat { save_risks, ..training(7) };
        world.all_beat(&heartbeat).wait(10).all_beat(&heartbeat).wait(2);
        assert_eq!(world.reason(ConditionKind::SaveAtRisk), reason);
        assert!(words.iter().all(|it| world.message().contains(it)), "{}", world.message());
        assert_eq!(world.events.iter().filter(|it| it.warning && it.reason == reason).count(), 1);

        assert_eq!(world.all_beat(&training(8)).wait(2).message(), "Training.");
    }
}

#[test]
fn the_agent_is_told_which_mounts_die_with_the_pod() {
    let volumes = json!([
        {"name": "scratch", "emptyDir": {}},
        {"name": "own", "ephemeral": {}},
        {"name": "kept", "persistentVolumeClaim": {"claimName": "kept"}},
    ]);
    let mounts =
        ["scratch", "own", "kept"].map(|it| json!({"name": it, "mountPath": format!("/{it}/")}));
    let trainer =
        json!([{"name": "trainer", "image": "a", "command": ["a"], "volumeMounts": mounts}]);
    let spec = job().chief().with("template.spec.containers", trainer);
    let world = World::pending(spec.with("template.spec.volumes", volumes));
    let mut variables = world.pod(CHIEF).spec.as_ref().unwrap().containers[0].env.iter().flatten();
    let settings = variables.find(|it| it.name == Settings::VARIABLE).unwrap();
    let settings = Settings::parse(settings.value.as_ref().unwrap()).unwrap();
    assert_eq!(settings.ephemeral_mounts, ["/scratch", "/own"]);
}
