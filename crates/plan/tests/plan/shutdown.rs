//! The chief saves first, and its peers outlive the save.

use muster_api::{Phase, Replica, SaveOutcome};
use muster_protocol::{Duty, ExitReport, Save, Settings, Shutdown};
use serde_json::json;

use crate::world::*;

fn after(save: Save) -> Exit {
    let report =
        ExitReport { told_to_go: true, save: Some(save), step: Some(120), ..Default::default() };
    Exit { report: Some(report), ..143.into() }
}

fn shutdown(world: &World, replica: Replica) -> Shutdown {
    let mut variables =
        world.pod(replica).spec.as_ref().unwrap().containers[0].env.iter().flatten();
    let settings = variables.find(|it| it.name == Settings::VARIABLE).unwrap();
    Settings::parse(settings.value.as_ref().unwrap()).unwrap().shutdown
}

#[test]
fn a_lame_ps_leads_to_one_save_and_the_next_attempt_waits_until_it_is_gone() {
    let mut world = World::running(job().chief().ps(2).workers(1));
    assert_eq!(world.orders(PS).coordinator.unwrap().pod_uid, world.uid(CHIEF));
    assert_eq!(world.evict(PS).wait(5).deleted(), [CHIEF, PS]);

    world.exit(CHIEF, after(Save::Done)).settle();
    assert_eq!(world.deleted().len(), world.pods().len());
    assert!(world.message().contains("The chief saved at step 120."), "{}", world.message());
    assert_eq!(world.wait(10).status().attempt, 1);

    world.recover();
    assert_eq!((world.status().attempt, world.restarts()), (2, (0, 1)));
    assert_eq!(world.events.iter().filter(|event| event.reason == "Saved").count(), 1);
}

#[test]
fn suspend_and_the_deadline_stop_the_chief_first_and_say_whether_it_saved() {
    for (field, value, save, outcome) in [
        ("suspend", json!(true), Save::Done, SaveOutcome::Saved),
        ("activeDeadlineSeconds", json!(1), Save::TimedOut, SaveOutcome::TimedOut),
    ] {
        let mut world = World::running(job().chief().ps(1).workers(1));
        world.wait(5).edit(field, value).settle();
        assert_eq!([world.deleted(), world.stopped()].concat(), [CHIEF]);
        world.exit(CHIEF, after(save)).obey();
        assert_eq!(world.status().last_save.as_ref().unwrap().outcome, outcome);
        assert_eq!(world.pods_where(kubelet::is_running), []);
    }
}

#[test]
fn a_chief_on_a_dead_node_does_not_keep_the_others_running() {
    let mut world = World::running(job().chief().ps(1).workers(1));
    assert_eq!(world.evict(CHIEF).wait(40).deleted(), [CHIEF, worker(0), PS]);
}

#[test]
fn all_reduce_workers_are_told_together_and_the_chief_knows_where_they_are() {
    let mut world = World::running(job().workers(3));
    let ranks = shutdown(&world, worker(0)).ranks.unwrap();
    assert_eq!(
        json!(ranks),
        json!({"before": "mnist-worker-", "after": ".mnist:21222", "first": 1, "end": 3})
    );
    assert_eq!(
        (shutdown(&world, worker(2)).duty, world.orders(worker(2)).serial),
        (Duty::SaveInStep, 1)
    );
    assert_eq!(world.edit("suspend", true).settle().deleted().len(), 3);
}

#[test]
fn only_replicas_whose_loss_restarts_the_job_wait_for_the_chief() {
    let duties = |spec: Spec| {
        let world = World::pending(spec.chief().ps(1).workers(1).evaluator());
        [CHIEF, PS, worker(0), EVALUATOR].map(|it| shutdown(&world, it).duty)
    };
    assert_eq!(duties(job()), [Duty::Save, Duty::Stay, Duty::Go, Duty::Go]);
    assert_eq!(duties(job().with("shutdown.mode", "AfterTimeout")), [Duty::Go; 4]);
}

#[test]
fn the_grace_period_is_raised_to_cover_the_timeout_and_never_lowered() {
    for (timeout, grace, wanted) in [
        (json!(null), json!(null), json!([28, null])),
        (json!(90), json!(null), json!([90, 92])),
        (json!(10), json!(60), json!([10, 60])),
    ] {
        let spec = job().chief().with("shutdown.timeoutSeconds", timeout);
        let world = World::pending(spec.with("template.spec.terminationGracePeriodSeconds", grace));
        let grace = world.pod(CHIEF).spec.as_ref().unwrap().termination_grace_period_seconds;
        assert_eq!(json!([shutdown(&world, CHIEF).timeout_seconds, grace]), wanted);
    }
}

#[test]
fn a_resize_saves_and_goes_on_with_the_new_number_of_workers_uncounted() {
    let mut world = World::running(job().chief().ps(1).workers(2));
    for (workers, attempt) in [(3, 2), (1, 3)] {
        assert_eq!(world.edit("roles.worker.replicas", workers).settle().deleted(), [CHIEF]);
        world.exit(CHIEF, after(Save::Done)).obey().start_all();
        assert_eq!((world.pods().len(), world.status().attempt), (2 + workers, attempt));
    }
    assert_eq!((world.phase(), world.restarts()), (Phase::Running, (0, 0)));
}

#[test]
fn a_resize_does_not_reopen_a_job_that_is_finishing() {
    let mut world = World::running(job().workers(1).evaluator().with("completion", "All"));
    world.exit(worker(0), 0).settle().edit("roles.worker.replicas", 2).wait(600);
    assert_eq!((world.phase(), world.status().attempt), (Phase::Succeeded, 1));
}

#[test]
fn a_status_that_lacks_the_number_of_workers_is_no_resize() {
    let mut world = World::running(job().workers(2));
    let mut status = world.status().clone();
    status.roles.values_mut().for_each(|role| role.replicas = 0);
    world.server.store_status(status);
    assert_eq!(world.settle().phase(), muster_api::Phase::Running);
}

#[test]
fn a_save_that_was_not_made_says_why_and_warns_only_if_it_was_tried() {
    for (save, outcome, warnings) in [
        (Save::Failed, SaveOutcome::Failed, 1),
        (Save::TimedOut, SaveOutcome::TimedOut, 1),
        (Save::Impossible, SaveOutcome::NotPossible, 0),
        (Save::OwnHandler, SaveOutcome::Unknown, 0),
    ] {
        let mut world = World::running(job().chief().ps(1));
        world.edit("suspend", true).settle().exit(CHIEF, after(save)).obey();
        let last = world.status().last_save.as_ref().unwrap();
        assert_eq!((last.outcome, last.step), (outcome, Some(120)));
        let told = world.events.iter().filter(|it| it.warning && it.reason == "NotSaved");
        assert_eq!(told.count(), warnings, "{save:?}");
    }
}
