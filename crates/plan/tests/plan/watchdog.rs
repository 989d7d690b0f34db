//! Hangs are named, and healthy jobs are left alone.

use muster_api::{ConditionKind::Stalled, Phase, Truth};
use muster_plan::HeartbeatReply;
use muster_protocol::{Activity, Filters, Heartbeat, MissingVariables, Quiet, StallKind};

use crate::world::*;

fn healthy(action: &str) -> World {
    let mut world = World::running(job().chief().ps(1).workers(2).with("watchdog.action", action));
    world.all_beat(&training(1));
    assert_eq!(world.reason(Stalled), "Healthy");
    world
}

fn waiting_for_variables(seconds_since_check: u32) -> Heartbeat {
    let missing =
        MissingVariables { names: "run5782/w".into(), seconds_waiting: 180, seconds_since_check };
    Heartbeat { phase: Activity::Waiting, missing_variables: Some(missing), ..Heartbeat::default() }
}

#[test]
fn variables_that_the_chief_never_made_are_named_once_a_check_postdates_its_own() {
    let mut world = healthy("Report");
    assert!(!world.beat(worker(1), waiting_for_variables(25)).settle().status().holds(Stalled));
    assert_eq!(
        world.beat(worker(1), waiting_for_variables(2)).settle().message(),
        "worker-1 has waited 3m for variables that the chief never made (run5782/w). Variable \
         names must be the same in every process."
    );
    assert_eq!((world.phase(), world.deleted()), (Phase::Running, vec![]));
    assert!(!world.beat(worker(1), training(9)).settle().status().holds(Stalled));
}

#[test]
fn a_chief_that_steps_before_it_has_made_its_variables_leaves_the_waiter_its_timeout() {
    let mut world = healthy("Report");
    world.beat(CHIEF, Heartbeat { seconds_since_variables_made: None, ..training(5) });
    assert!(!world.beat(worker(1), waiting_for_variables(2)).settle().status().holds(Stalled));
    let stall = stalled(StallKind::NoFirstStep, 1800).stall;
    world.beat(worker(1), Heartbeat { stall, ..waiting_for_variables(2) });
    assert_eq!(world.settle().reason(Stalled), "MissingVariables");
}

#[test]
fn time_spent_on_a_peers_checkpoint_is_not_held_against_a_replica() {
    for (seconds, seconds_since_end, is_stalled) in
        [(890, 0, false), (800, 90, false), (10, 0, true), (890, 2000, true)]
    {
        let mut world = healthy("Report");
        let quiet = Some(Quiet { seconds, seconds_since_end });
        world.beat(CHIEF, Heartbeat { quiet, ..training(7) });
        world.beat(worker(0), stalled(StallKind::NoStep, 900)).settle();
        assert_eq!(world.status().holds(Stalled), is_stalled, "{quiet:?}");
    }
}

#[test]
fn evictions_before_the_first_step_are_not_fruitless_attempts() {
    let mut world = World::running(job().chief().with("watchdog.action", "Fail"));
    world.beat(CHIEF, training(50)).settle();
    for _ in 0..6 {
        world.evict(CHIEF).recover();
    }
    assert_eq!(world.phase(), Phase::Running);
}

#[test]
fn with_action_fail_a_stall_frees_the_gpus_and_keeps_the_logs() {
    let mut world = healthy("Fail");
    world.beat(worker(1), waiting_for_variables(2)).obey();
    assert_eq!((world.phase(), world.stopped().len()), (Phase::Failed, 4));
    assert_eq!(world.reason(Stalled), "MissingVariables");
}

#[test]
fn a_frozen_worker_is_blamed_and_restarted_and_those_that_waited_for_it_are_not() {
    let mut world = healthy("Restart");
    world.beat(worker(1), Heartbeat { frozen_seconds: 60, ..training(1) });
    world.beat(CHIEF, stalled(StallKind::NoStep, 600)).settle();
    assert_eq!((world.deleted(), world.restarts()), (vec![worker(1)], (1, 0)));
    assert!(
        world.status().failures[0].last_lines.as_ref().unwrap().starts_with("worker-1 is frozen")
    );

    world.recover().beat(CHIEF, stalled(StallKind::NoStep, 740)).settle();
    assert_eq!((world.status().attempt, world.restarts()), (1, (1, 0)));
}

#[test]
fn a_chief_that_holds_the_gil_while_it_waits_for_a_stopped_worker_is_not_blamed() {
    let mut world = healthy("Restart");
    world.beat(worker(1), Heartbeat { stopped: true, ..training(1) });
    world.beat(CHIEF, stalled(StallKind::Frozen, 300)).settle();
    assert_eq!((world.deleted(), world.restarts()), (vec![worker(1)], (1, 0)));

    world.recover().beat(CHIEF, stalled(StallKind::Frozen, 310)).settle();
    assert_eq!((world.status().attempt, world.restarts()), (1, (1, 0)));
}

#[test]
fn a_replaced_worker_that_freezes_is_caught_and_its_predecessors_heartbeat_is_forgotten() {
    let mut world = healthy("Restart");
    world.beat(worker(0), stalled(StallKind::Frozen, 300)).obey().wait(1).start_all().wait(5);
    assert_eq!(world.wait(300).restarts(), (1, 0));
    assert_eq!(world.beat(worker(0), stalled(StallKind::Frozen, 300)).settle().restarts(), (2, 0));
}

#[test]
fn a_pod_that_stops_answering_is_blamed_only_when_a_peer_times_out() {
    let mut world = healthy("Report");
    world.answer(PS, HeartbeatReply::None).wait(40).answer(PS, HeartbeatReply::None).settle();
    assert_eq!(world.status().condition(Stalled).unwrap().status, Truth::Unknown);
    world.beat(CHIEF, stalled(StallKind::NoStep, 600)).settle();
    assert!(world.message().starts_with("ps-0 is frozen"), "{}", world.message());
}

#[test]
fn a_peer_that_never_answered_is_named_unless_filters_leave_it_out() {
    for (filters, start) in [
        (
            Filters::NotNeeded,
            "worker-1 never answered: it has started no TensorFlow server, and chief-0",
        ),
        (Filters::Applied, "chief-0 has made no first step in 30m."),
    ] {
        let mut world = healthy("Report");
        world.beat(worker(1), Heartbeat { filters: Filters::NotNeeded, ..Heartbeat::default() });
        let waiting = Heartbeat {
            phase: Activity::Waiting,
            filters,
            ..stalled(StallKind::NoFirstStep, 1800)
        };
        world.beat(CHIEF, waiting).settle();
        assert!(world.message().starts_with(start), "{}", world.message());
    }
}

#[test]
fn each_kind_of_stall_has_its_own_reason() {
    for (kind, reason) in [
        (StallKind::SessionClosing, "SessionWontClose"),
        (StallKind::LeftoverThreads, "LeftoverThreads"),
        (StallKind::HookNotLoaded, "HookNotLoaded"),
        (StallKind::NoStep, "NoSteps"),
    ] {
        let mut world = healthy("Report");
        assert_eq!(world.beat(worker(0), stalled(kind, 1800)).settle().reason(Stalled), reason);
        assert_eq!(world.events.last().unwrap().reason, reason);
    }
}

#[test]
fn a_firewall_is_reported_and_the_job_finishes_untouched() {
    let mut world = World::running(job().chief().ps(1).with("watchdog.action", "Fail"));
    for _ in 0..100 {
        world.answer(CHIEF, HeartbeatReply::None).answer(PS, HeartbeatReply::None).wait(60);
    }
    assert_eq!((world.phase(), world.reason(Stalled)), (Phase::Running, "Unreachable"));
    assert_eq!(world.exit(CHIEF, 0).settle().phase(), Phase::Succeeded);
}

#[test]
fn what_is_no_evidence_raises_no_alarm() {
    let frozen = stalled(StallKind::Frozen, 300);
    let mut world = healthy("Fail");
    world.beat(PS, stalled(StallKind::NoFirstStep, 1800));
    world.beat(worker(0), Heartbeat { lame: true, ..frozen.clone() });
    world.answer(
        worker(1),
        HeartbeatReply::Heartbeat(Heartbeat { pod_uid: "another".into(), ..frozen }.into()),
    );
    assert_eq!(world.settle().phase(), Phase::Running);

    world.edit("watchdog.stepTimeoutSeconds", 0).beat(CHIEF, stalled(StallKind::NoStep, 600));
    assert_eq!(world.settle().restart_operator().wait(86_400).phase(), Phase::Running);
}

#[test]
fn a_new_operator_does_not_clear_a_stall_before_it_has_heard_from_everyone() {
    let mut world = healthy("Report");
    world.beat(worker(1), stalled(StallKind::Frozen, 300)).settle().restart_operator();
    assert!(world.beat(CHIEF, training(1)).settle().status().holds(Stalled));
}

#[test]
fn attempts_that_get_no_further_are_a_stall_until_one_does() {
    let mut world = World::running(job().chief().with("failure.backoffLimit", 10));
    for step in [50, 50, 48, 50] {
        assert!(!world.status().holds(Stalled));
        world.beat(CHIEF, training(step)).settle().exit(CHIEF, 1).recover();
    }
    assert!(world.message().starts_with("3 attempts in a row have got no further than step 50"));
    assert_eq!(world.reason(Stalled), "NoProgress");
    assert!(!world.beat(CHIEF, training(51)).settle().status().holds(Stalled));
}

#[test]
fn a_program_that_shows_no_steps_is_never_judged_by_them() {
    let mut world = World::running(job().chief().with("watchdog.action", "Fail"));
    for _ in 0..6 {
        world.beat(CHIEF, Heartbeat::default()).evict(CHIEF).recover();
    }
    assert_eq!(world.phase(), Phase::Running);
}

#[test]
fn a_first_step_is_due_at_the_jobs_own_timeout() {
    for (timeout, is_stalled) in [(60, true), (61, false), (0, false)] {
        let mut world = healthy("Report");
        world.edit("watchdog.firstStepTimeoutSeconds", timeout);
        world.beat(worker(0), stalled(StallKind::NoFirstStep, 60)).settle();
        assert_eq!(world.status().holds(Stalled), is_stalled, "{timeout}");
    }
}

#[test]
fn steps_that_count_from_zero_in_each_attempt_are_not_compared() {
    let mut world = World::running(job().chief().with("failure.backoffLimit", 10));
    let mut counting = training(50);
    counting.progress.iter_mut().for_each(|it| it.is_global = false);
    for _ in 0..5 {
        world.beat(CHIEF, counting.clone()).settle().exit(CHIEF, 1).recover();
        assert!(!world.status().holds(Stalled), "{}", world.message());
    }
}

#[test]
fn busy_threads_are_named_and_the_stall_ends_with_its_attempt() {
    let mut world = healthy("Report");
    let mut busy = stalled(StallKind::LeftoverThreads, 300);
    busy.stall.iter_mut().for_each(|it| it.detail = Some("uploader".into()));
    world.beat(worker(0), busy).settle();
    assert!(world.message().contains("(uploader)"), "{}", world.message());
    assert_eq!(world.edit("suspend", true).settle().reason(Stalled), "Cleared");
}

#[test]
fn peers_that_time_out_on_a_lost_node_restart_uncounted_whatever_the_action() {
    for (action, lost) in [("Restart", PS), ("Fail", PS), ("Fail", worker(1))] {
        let mut world = healthy(action);
        world.update(lost, kubelet::node_goes_quiet).beat(CHIEF, stalled(StallKind::NoStep, 600));
        assert_eq!(world.settle().restarts(), (0, 1), "{action}: {}", world.message());
        assert_eq!(world.status().failures[0].replica, lost.to_string());
        assert!(!world.phase().is_final());
    }
}

#[test]
fn a_job_that_has_fallen_back_and_is_catching_up_is_making_progress() {
    let mut world = World::running(job().chief().with("watchdog.action", "Fail"));
    for step in [1000, 600, 700, 800, 300, 400, 500, 600] {
        world.beat(CHIEF, training(step)).settle().evict(CHIEF).recover();
        assert_eq!(world.phase(), Phase::Running, "after {step}: {}", world.message());
    }
    assert_eq!(world.status().progress.as_ref().unwrap().furthest_step, Some(1000));
}

#[test]
fn restarts_that_keep_coming_do_not_hide_a_hang() {
    for (replica, restarts) in [(EVALUATOR, 2), (worker(1), 3)] {
        let mut world = World::running(job().chief().ps(1).workers(2).evaluator());
        for restart in 1..=restarts {
            world.wait(409).evict(replica).recover();
            let waited =
                stalled(StallKind::NoStep, 540 * restart).stall.filter(|it| it.seconds >= 600);
            world.beat(CHIEF, Heartbeat { stall: waited, ..training(7) }).settle();
        }
        assert!(world.status().holds(Stalled), "{replica}");
    }
}
