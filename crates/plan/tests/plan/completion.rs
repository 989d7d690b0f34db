//! Who decides the verdict, and who gets a grace.

use muster_api::{ConditionKind, Phase, Role};
use muster_protocol::{Activity, ExitReport, Heartbeat};

use crate::world::*;

#[test]
fn the_chiefs_success_ends_the_job_at_once_whatever_the_others_then_exit_with() {
    let mut world = World::running(job().chief().ps(1).workers(2));
    world.exit(CHIEF, 0).settle();
    assert_eq!(world.phase(), Phase::Succeeded);
    assert_eq!(world.deleted(), [worker(0), worker(1), PS]);

    world.exit(PS, Exit::unreported(137)).obey();
    assert_eq!((world.phase(), world.pods()), (Phase::Succeeded, vec![CHIEF]));
    assert_eq!(world.status().roles[&Role::Ps].failed, 0);
    assert_eq!(world.status().failures, []);
}

#[test]
fn a_worker_that_fails_as_the_chief_succeeds_changes_nothing() {
    let mut world = World::running(job().chief().ps(1).workers(1));
    world.edit("failure.backoffLimit", 0).exit(worker(0), 1).wait(1).exit(CHIEF, 0).settle();
    assert_eq!(world.phase(), Phase::Succeeded);
}

#[test]
fn with_no_chief_worker_zero_decides() {
    let mut world = World::running(job().ps(1).workers(3));
    world.exit(worker(1), 0).settle();
    assert_eq!(world.phase(), Phase::Running);
    world.exit(worker(0), 0).settle();
    assert_eq!(world.phase(), Phase::Succeeded);
}

#[test]
fn with_completion_all_the_job_runs_until_every_worker_has_succeeded() {
    let mut world = World::running(job().ps(1).workers(2).with("completion", "All"));
    world.exit(worker(0), 0).wait(3600);
    assert_eq!(world.phase(), Phase::Running);
    world.exit(worker(1), 0).settle();
    assert_eq!((world.phase(), world.deleted()), (Phase::Succeeded, vec![PS]));
}

#[test]
fn a_ps_never_decides_success() {
    let mut world = World::running(job().ps(1).workers(1));
    world.exit(PS, 0).wait(60);
    assert_eq!(world.phase(), Phase::Running);
}

#[test]
fn a_parent_that_exits_zero_after_its_child_was_oom_killed_has_succeeded() {
    let mut world = World::running(job().chief());
    world.exit(CHIEF, Exit { reason: "OOMKilled", ..0.into() }).settle();
    assert_eq!(world.phase(), Phase::Succeeded);
}

#[test]
fn a_finished_worker_whose_pod_disappears_is_not_run_again() {
    let mut world = World::running(job().chief().ps(1).workers(1));
    world.exit(worker(0), 0).delete(worker(0)).settle().restart_operator().wait(60);
    assert_eq!((world.phase(), world.pods()), (Phase::Running, vec![CHIEF, PS]));
}

#[test]
fn the_evaluator_may_finish_while_everyone_elses_gpus_are_freed() {
    let mut world = World::running(job().chief().ps(1).workers(1).evaluator());
    world.exit(CHIEF, 0).obey().wait(20);
    assert_eq!((world.phase(), world.pods()), (Phase::Finishing, vec![CHIEF, EVALUATOR]));

    world.exit(EVALUATOR, 0).settle();
    assert_eq!((world.phase(), world.message()), (Phase::Succeeded, "chief-0 succeeded."));
}

#[test]
fn an_evaluator_that_never_exits_is_cut_short_at_its_grace_across_an_operator_restart() {
    let mut world = World::running(job().chief().evaluator());
    world.exit(CHIEF, 0).wait(300).restart_operator().wait(299);
    assert_eq!(world.phase(), Phase::Finishing);

    world.wait(1);
    assert_eq!((world.phase(), world.deleted()), (Phase::Succeeded, vec![EVALUATOR]));
    assert_eq!(world.message(), "chief-0 succeeded. Cut short by finishGraceSeconds: evaluator-0.");
}

#[test]
fn an_evaluator_that_fails_in_its_grace_is_named_and_the_job_succeeds() {
    let mut world = World::running(job().chief().evaluator().fragile());
    world.exit(CHIEF, 0).settle().exit(EVALUATOR, 1).settle();
    assert_eq!(world.phase(), Phase::Succeeded);
    assert!(world.message().ends_with("evaluator-0."), "{}", world.message());
    assert_eq!(world.status().failures[0].exit_code, Some(1));
}

#[test]
fn an_evaluator_that_was_waiting_for_quota_still_gets_its_turn() {
    let mut world = World::new(job().chief().evaluator());
    world.refusing = Some((Role::Evaluator, 403, "exceeded quota: pods"));
    world.settle().start_all().exit(CHIEF, 0).settle().refusing = None;
    assert_eq!(world.wait(10).start_all().phase(), Phase::Finishing);
    assert_eq!(world.exit(EVALUATOR, 0).settle().message(), "chief-0 succeeded.");
}

#[test]
fn each_role_has_its_own_grace() {
    let mut world = World::running(job().workers(2).evaluator());
    world.exit(worker(0), 0).wait(29);
    assert_eq!(world.deleted(), []);
    world.wait(1);
    assert_eq!((world.phase(), world.deleted()), (Phase::Finishing, vec![worker(1)]));

    world.obey().exit(EVALUATOR, 0).settle();
    assert_eq!(world.message(), "worker-0 succeeded. Cut short by finishGraceSeconds: worker-1.");
    assert!(world.status().holds(ConditionKind::Released));
}

/// Lets time pass, with each worker saying every 5 s how long ago it last worked.
fn go_on(world: &mut World, seconds: i64, idle: &[u32]) {
    for _ in 0..seconds / 5 {
        for (index, &seconds) in (0..).zip(idle) {
            if !world.deleted().contains(&worker(index)) {
                let heartbeat = Heartbeat { seconds_since_work: Some(seconds), ..training(9) };
                world.beat(worker(index), heartbeat);
            }
        }
        world.wait(5);
    }
}

#[test]
fn a_worker_that_is_at_work_outlasts_the_default_grace_and_a_blocked_one_does_not() {
    let mut world = World::running(job().chief().workers(2));
    go_on(world.exit(CHIEF, 0).settle(), 30, &[0, 100]);
    assert_eq!((world.phase(), world.deleted()), (Phase::Finishing, vec![worker(1)]));
    assert!(world.message().ends_with("worker-0, since work is still going on."));

    go_on(world.restart_operator().wait(4), 60, &[0, 100]);
    assert!(world.exit(worker(0), 0).settle().message().ends_with("finishGraceSeconds: worker-1."));
}

#[test]
fn the_extension_ends_with_the_work_or_after_ten_minutes_and_a_grace_that_is_set_is_exact() {
    for (grace, works, goes) in [(None, 50, 85), (None, 595, 600), (Some(30), 25, 30)] {
        let spec = job().chief().workers(1).with("roles.worker.finishGraceSeconds", grace);
        let mut world = World::running(spec);
        go_on(world.exit(CHIEF, 0).settle(), works, &[0]);
        assert_eq!(world.wait(goes - works - 1).phase(), Phase::Finishing);
        assert_eq!(world.wait(1).deleted(), [worker(0)]);
    }
}

#[test]
fn a_program_that_has_finished_is_not_said_to_be_training() {
    let mut world = World::running(job().chief().ps(1));
    world.beat(CHIEF, Heartbeat { phase: Activity::Exiting, ..training(9) }).wait(1);
    assert!(
        world
            .message()
            .starts_with("The program of chief-0 has finished or failed, and has yet to exit.")
    );

    let report = ExitReport { hung_in: Some("`tee`".into()), ..ExitReport::default() };
    world.exit(CHIEF, Exit { report: Some(report), ..0.into() }).settle();
    assert!(world.message().ends_with("sat idle in `tee` until it was ended."));
}
