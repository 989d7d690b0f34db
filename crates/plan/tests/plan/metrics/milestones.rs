//! Each thing that happens to a job is told once, with its cause.

use jiff::SignedDuration;
use muster_api::{Phase, Status, StopCause, Stopping};
use muster_plan::metrics::{
    Milestone::{self, *},
    RestartCause::{self, *},
    Scope::{self, Job, Replica},
    milestones,
};
use muster_protocol::StallKind;
use serde_json::json;

use crate::world::*;

/// Runs the job for a while, a pass at a time, and compares each status with the last. Deleted pods
/// go within a second, unless they are `stuck`.
fn run(world: &mut World, seconds: u32, stuck: bool) -> Vec<Milestone> {
    let mut told = Vec::new();
    for _ in 0..seconds {
        let mut plan = world.plan();
        while plan.writes() {
            if let Some(status) = plan.status {
                told.extend(milestones(world.status(), &status));
                world.server.store_status(status);
            }
            for write in &plan.changes {
                world.server.change(write);
            }
            plan.discovery.into_iter().for_each(|object| world.create_discovery_object(object));
            plan.pods.iter().for_each(|pod| drop(world.server.create(pod.replica, pod.build())));
            plan.requests.iter().for_each(|request| world.send_request(request));
            plan = world.plan();
        }
        let deleted = world.pods_where(|pod| pod.metadata.deletion_grace_period_seconds > Some(0));
        deleted.into_iter().filter(|_| !stuck).for_each(|replica| world.terminate(replica));
        world.server.now += SignedDuration::from_secs(1);
    }
    told
}

fn restarts(told: Vec<Milestone>) -> Vec<(Scope, RestartCause)> {
    let restart = |it| if let Restarted(scope, cause) = it { Some((scope, cause)) } else { None };
    told.into_iter().filter_map(restart).collect()
}

fn cluster() -> Spec {
    job().chief().ps(1).workers(2).evaluator()
}

#[test]
fn the_time_to_start_leaves_out_suspension_and_the_time_to_release_runs_from_the_verdict() {
    let seconds = SignedDuration::from_secs;
    let world = &mut World::new(job().chief().ps(1).with("suspend", true));
    assert_eq!(run(world, 100, false), [Entered(Phase::Suspended)]);
    assert_eq!(run(world.edit("suspend", false), 7, false), [Entered(Phase::Starting)]);
    world.start(CHIEF).start(PS);
    assert_eq!(run(world, 50, false), [Entered(Phase::Running), Started(seconds(7))]);
    assert_eq!(run(world.exit(CHIEF, 0), 12, true), [Entered(Phase::Succeeded)]);
    world.terminate(PS);
    assert_eq!(run(world, 5, false), [Released(seconds(12))]);
    assert_eq!(run(world.restart_operator().delete(CHIEF), 5, false), []);
}

#[test]
fn a_job_that_never_had_a_pod_has_a_verdict_and_no_time_to_release() {
    assert_eq!(run(&mut World::new(job()), 5, false), [Entered(Phase::Failed)]);
}

#[test]
fn each_restart_is_told_once_with_its_scope_and_cause() {
    const OUT_OF_MEMORY: Exit =
        Exit { code: 137, reason: "OOMKilled", report: None, last_lines: "" };
    type Case = (fn(&mut World) -> &mut World, &'static [(Scope, RestartCause)]);
    let cases: [Case; 10] = [
        (|it| it.exit(CHIEF, 3), &[(Job, Fault)]),
        (|it| it.exit(PS, OUT_OF_MEMORY).exit(CHIEF, 1), &[(Job, OutOfMemory)]),
        (|it| it.evict(PS).exit(CHIEF, 1), &[(Job, Disruption)]),
        (|it| it.exit(worker(0), 3).exit(worker(1), 3), &[(Replica, Fault)]),
        (|it| it.exit(worker(1), OUT_OF_MEMORY), &[(Replica, OutOfMemory)]),
        (|it| it.evict(worker(0)), &[(Replica, Disruption)]),
        (|it| it.exit(EVALUATOR, 3), &[(Replica, Fault)]),
        (|it| it.exit(EVALUATOR, 3).evict(worker(0)), &[(Replica, Fault), (Replica, Disruption)]),
        (|it| it.edit("roles.worker.replicas", 3), &[(Job, Edit)]),
        (|it| it.exit(CHIEF, 0), &[]),
    ];
    for (number, (mishap, expected)) in cases.into_iter().enumerate() {
        let world = &mut World::running(cluster());
        assert_eq!(restarts(run(mishap(world), 200, false)), expected, "case {number}");
    }
}

#[test]
fn an_evaluator_that_fails_with_the_job_lends_it_no_cause() {
    let world = &mut World::running(job().chief().evaluator());
    world.exit(EVALUATOR, Exit { reason: "OOMKilled", ..137.into() }).exit(CHIEF, 3);
    assert_eq!(restarts(run(world, 60, false)), [(Replica, OutOfMemory), (Job, Fault)]);
}

#[test]
fn a_fault_that_a_rule_leaves_uncounted_is_still_a_fault() {
    let rules = json!([{"exitCodes": [75], "action": "RestartUncounted"}]);
    let world = &mut World::running(job().chief().with("failure.rules", rules));
    assert_eq!(restarts(run(world.exit(CHIEF, 75), 60, false)), [(Job, Fault)]);
    assert_eq!(world.restarts(), (0, 1));
}

#[test]
fn a_fault_that_turns_out_to_be_a_lost_peer_is_told_only_as_a_disruption() {
    let world = &mut World::running(job().chief().ps(1));
    assert_eq!(restarts(run(world.exit(CHIEF, 1), 600, true)), [(Job, Disruption)]);
}

#[test]
fn neither_a_resume_nor_the_fault_that_fails_a_job_is_a_restart() {
    let world = &mut World::running(job().chief().ps(1).workers(1).fragile());
    let mut told = run(world.edit("suspend", true), 60, false);
    told.extend(run(world.edit("suspend", false), 5, false));
    told.extend(run(world.start_all().exit(worker(0), 3), 60, false));
    assert_eq!((world.status().attempt, world.phase()), (2, Phase::Failed));
    assert_eq!(restarts(told), []);
}

#[test]
fn a_half_started_job_and_one_with_no_pods_restart_for_causes_of_their_own() {
    let world = &mut World::pending(job().workers(2));
    world.start(worker(0)).unschedulable(worker(1));
    assert_eq!(restarts(run(world, 700, false)), [(Job, StartupTimeout)]);

    let before = Status { attempt: 1, observed_generation: Some(1), ..Status::default() };
    let after = Status { attempt: 2, ..before.clone() };
    assert_eq!(milestones(&before, &after), [Restarted(Job, Edit)]);
    let (cause, time) = (StopCause::Eviction, world.server.now);
    let evicted = Status {
        stopping: Some(Stopping {
            in_place: false,
            cause,
            message: "".into(),
            replicas: Vec::new(),
            time,
        }),
        ..before
    };
    assert_eq!(milestones(&evicted, &after), [Restarted(Job, QueueEviction)]);
}

#[test]
fn a_stall_is_told_once_whatever_follows_from_it() {
    for (action, replica, restart) in [
        ("Report", CHIEF, None),
        ("Fail", CHIEF, None),
        ("Restart", CHIEF, Some((Job, Stall))),
        ("Restart", worker(0), Some((Replica, Stall))),
    ] {
        let world = &mut World::running(cluster().with("watchdog.action", action));
        world.all_beat(&training(7)).beat(replica, stalled(StallKind::Frozen, 301));
        let told = run(world, 200, false);
        assert_eq!(told.iter().filter(|it| **it == Stalled).count(), 1, "{action}: {told:?}");
        assert_eq!(restarts(told), Vec::from_iter(restart), "{action}");
    }
}
