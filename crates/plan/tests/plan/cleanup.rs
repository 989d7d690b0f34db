//! What becomes of pods when a job ends.

use muster_api::{ConditionKind, Phase};
use muster_plan::{Change, RefusalKind, Subject, plan};

use crate::world::*;

#[test]
fn each_cleanup_value_does_what_it_says() {
    let both = || vec![worker(0), PS];
    for (cleanup, code, stopped, left) in [
        ("Auto", 0, vec![], vec![CHIEF]),
        ("Auto", 1, both(), vec![CHIEF, worker(0), PS]),
        ("Stop", 0, both(), vec![CHIEF, worker(0), PS]),
        ("Stop", 1, both(), vec![CHIEF, worker(0), PS]),
        ("Delete", 0, vec![], vec![]),
        ("Delete", 1, vec![], vec![]),
        ("None", 0, vec![], vec![CHIEF, worker(0), PS]),
        ("None", 1, vec![], vec![CHIEF, worker(0), PS]),
    ] {
        let mut world =
            World::running(job().chief().ps(1).workers(1).fragile().with("cleanup", cleanup));
        world.exit(CHIEF, code).wait(5).obey();
        assert_eq!((world.stopped(), world.pods()), (stopped, left), "{cleanup} after {code}");
        assert_eq!(world.status().holds(ConditionKind::Released), cleanup != "None");
    }
}

#[test]
fn pods_left_for_debugging_go_when_cleanup_is_changed() {
    let mut world = World::running(job().chief().ps(1).with("cleanup", "None"));
    world.exit(CHIEF, 0).settle();
    assert_eq!(world.reason(ConditionKind::Released), "LeftRunning");
    world.edit("cleanup", "Auto").obey();
    assert_eq!(world.pods(), [CHIEF]);
}

#[test]
fn the_verdict_follows_the_trainer_and_a_sidecar_that_outlives_it_is_stopped() {
    for (code, verdict) in [(0, Phase::Succeeded), (1, Phase::Failed)] {
        let mut world = World::running(job().chief().sidecar().fragile());
        world.exit(CHIEF, code).settle();
        assert_eq!((world.phase(), world.wait(29).stopped()), (verdict, vec![]));
        assert_eq!(world.wait(1).stopped(), [CHIEF]);
        assert!(!world.status().holds(ConditionKind::Released));
        world.obey();
        assert_eq!(world.phase(), verdict);
        assert!(world.status().holds(ConditionKind::Released));
    }
}

#[test]
fn a_finished_workers_sidecar_is_stopped_while_the_job_goes_on() {
    let mut world = World::running(job().chief().ps(1).workers(1).sidecar());
    assert_eq!(world.exit(worker(0), 0).wait(29).stopped(), []);
    world.wait(1).obey();
    assert_eq!((world.phase(), world.stopped()), (Phase::Running, vec![worker(0)]));
}

#[test]
fn a_sidecar_has_its_grace_while_the_other_pods_go_and_even_if_its_own_is_to_be_deleted() {
    let spec = job().chief().ps(1).workers(1).sidecar().with("sidecarGraceSeconds", 5);
    let mut world =
        World::running(spec.with("cleanup", "Delete").with("ttlSecondsAfterFinished", 0));
    assert_eq!(world.exit(CHIEF, 0).settle().deleted(), [worker(0), PS]);
    assert!(!world.wait(4).plan().delete_job && !world.deleted().contains(&CHIEF));
    world.server.now += jiff::SignedDuration::from_secs(1);
    let plan = world.plan();
    assert!(plan.delete_job && plan.changes.iter().any(|it| it.replica == CHIEF));
}

#[test]
fn a_worker_that_fails_for_good_stops_the_sleeping_chief_and_keeps_every_log() {
    let mut world = World::running(job().chief().workers(1).fragile());
    let exit = Exit { last_lines: "Traceback\nValueError: no data\n", ..3.into() };
    world.exit(worker(0), exit).wait(5);
    assert_eq!(
        (world.phase(), world.stopped(), world.deleted()),
        (Phase::Failed, vec![CHIEF], vec![])
    );
    let cause = "worker-0 failed on node-1 (Error, exit code 3): ValueError: no data.";
    assert!(world.message().starts_with(cause), "{}", world.message());
}

#[test]
fn a_pod_that_never_started_is_deleted_since_a_deadline_would_let_it_run() {
    let mut world = World::pending(job().chief().ps(1).workers(1).with("cleanup", "Stop"));
    world.start(CHIEF).start(PS).exit(CHIEF, 0).settle();
    assert_eq!((world.pods(), world.stopped()), (vec![CHIEF, PS], vec![PS]));
}

#[test]
fn a_pod_that_may_not_be_stopped_is_deleted_and_if_that_is_refused_too_status_says_so() {
    let mut world = World::running(job().chief().ps(1).with("cleanup", "Stop"));
    for subject in [Subject::Stop, Subject::Delete] {
        world.observed.record_refusal(
            subject,
            RefusalKind::Other,
            "denied by policy",
            world.server.now,
        );
    }
    let plan = world.exit(CHIEF, 0).plan();
    assert_eq!((plan.changes[0].replica, &plan.changes[0].change), (PS, &Change::Delete));
    let released = plan.status.unwrap().condition(ConditionKind::Released).unwrap().clone();
    assert!(released.message.contains("to delete a pod: denied by policy"), "{released:?}");
}

#[test]
fn only_pods_that_decide_have_a_finalizer_and_none_outlasts_the_verdict() {
    let held = |world: &World| world.pods_where(|pod| pod.metadata.finalizers.is_some());
    let mut world = World::running(job().chief().ps(1).workers(1));
    assert_eq!(held(&world), [CHIEF]);
    assert_eq!(held(world.exit(CHIEF, 0).settle()), []);
}

#[test]
fn a_deleted_job_lets_go_of_its_pods_and_makes_no_more() {
    let mut world = World::running(job().chief().ps(1));
    world.server.job.being_deleted = true;
    for plan in [world.delete(PS).plan(), plan(None, &world.observed, world.server.now)] {
        let changes: Vec<_> = plan.changes.iter().map(|it| (it.replica, &it.change)).collect();
        assert_eq!(changes, [(CHIEF, &Change::RemoveFinalizer)]);
        assert!(plan.status.is_none() && plan.pods.is_empty());
    }
}

#[test]
fn a_finished_job_may_be_forgotten_only_once_no_plan_would_write_for_it() {
    for cleanup in ["Auto", "Stop", "Delete", "None"] {
        let mut world = World::running(job().chief().ps(1).with("cleanup", cleanup));
        let is_done = |world: &mut World| {
            let plan = world.plan();
            let finished = muster_plan::FinishedJob::of(&world.server.job);
            let is_done = finished.is_some_and(|it| it.is_done_with(&world.observed));
            assert!(!(is_done && plan.writes()), "{cleanup}: {plan:?}");
            is_done
        };
        assert!(!is_done(world.exit(CHIEF, 0).settle()));
        assert_eq!(is_done(world.obey()), cleanup != "None");
        assert!(!is_done(world.edit("cleanup", "Delete")));
    }
}
