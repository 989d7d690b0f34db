//! What restarts, how often, and how soon.

use muster_api::{ConditionKind, Phase, Role};

use crate::world::*;

#[test]
fn a_preempted_worker_comes_back_alone_under_its_name() {
    let mut world = World::running(job().chief().ps(1).workers(2));
    let (chief, name) = (world.uid(CHIEF), world.pod(worker(1)).metadata.name.clone());
    world.evict(worker(1)).settle();
    assert_eq!((world.phase(), world.deleted()), (Phase::Running, vec![worker(1)]));
    assert_eq!(world.message(), "Restarting worker-1: see status.failures.");

    world.restart_operator().recover();
    assert_eq!((world.uid(CHIEF), &world.pod(worker(1)).metadata.name), (chief, &name));
    assert_eq!((world.status().attempt, world.restarts()), (1, (0, 1)));
    assert!(world.ordered_to_start().contains(&worker(1)));

    let workers = &world.evict(worker(1)).recover().status().roles[&Role::Worker];
    assert_eq!([0, 1].map(|index| workers.restarts_of(index)), [0, 2]);
}

#[test]
fn one_killed_all_reduce_worker_stops_them_all_then_starts_them_all_and_counts_once() {
    let mut world = World::running(job().workers(4));
    world.exit(worker(2), 137).wait(1).exit(worker(0), 1).exit(worker(1), 1).wait(20);
    assert_eq!((world.phase(), world.pods()), (Phase::Restarting, vec![worker(3)]));

    world.obey().start_all();
    assert_eq!((world.pods().len(), world.status().attempt, world.restarts()), (4, 2, (1, 0)));
    assert_eq!(world.status().failures[0].replica, "worker-2");
}

#[test]
fn the_scope_can_be_chosen() {
    let mut world = World::running(job().workers(2).with("failure.restart", "Replica"));
    assert_eq!(world.exit(worker(0), 1).recover().status().attempt, 1);
    let mut world = World::running(job().chief().ps(1).workers(1).with("failure.restart", "Job"));
    assert_eq!(world.exit(worker(0), 1).recover().status().attempt, 2);
}

#[test]
fn a_limit_of_two_allows_three_attempts_across_operator_restarts() {
    let mut world = World::running(job().chief().ps(1).with("failure.backoffLimit", 2));
    for attempt in 1..=3 {
        assert_eq!((world.phase(), world.status().attempt), (Phase::Running, attempt));
        world.exit(CHIEF, Exit { reason: "OOMKilled", ..Exit::unreported(137) });
        world.wait(3).restart_operator().recover().restart_operator();
    }
    assert_eq!(world.reason(ConditionKind::Failed), "BackoffLimitExceeded");
    assert!(world.message().contains("OOMKilled"), "{}", world.message());
    assert_eq!((world.restarts(), world.status().failures.len()), ((2, 0), 3));
}

#[test]
fn an_hour_of_running_clears_the_count_and_an_hour_of_waiting_does_not() {
    let spec = job().chief().with("failure.backoffLimit", 1);
    let mut world = World::running(spec.clone());
    world.exit(CHIEF, 1).recover().wait(1800).evict(CHIEF).recover().wait(1800);
    assert_eq!(world.exit(CHIEF, 1).recover().phase(), Phase::Running);

    let mut world = World::running(spec);
    world.exit(CHIEF, 1).wait(7200).start_all();
    assert_eq!(world.exit(CHIEF, 1).settle().phase(), Phase::Failed);
}

#[test]
fn the_delay_doubles_up_to_a_bound_and_starts_over_after_a_long_run() {
    let mut world = World::running(job().chief());
    let delay = |world: &mut World| {
        world.evict(CHIEF).obey();
        let seconds = (1..1000).find(|_| !world.wait(1).pods().is_empty()).unwrap();
        world.start_all();
        seconds
    };
    let delays: Vec<_> = (0..9).map(|_| delay(&mut world)).collect();
    assert_eq!(delays, [1, 2, 4, 8, 16, 32, 64, 128, 128]);
    assert_eq!(delay(world.wait(600)), 1);
}

#[test]
fn the_delay_starts_over_when_an_attempt_gets_further_unless_the_replica_restarts_alone() {
    let delays = |mut world: World, replica, steps: [u64; 5]| {
        steps.map(|step| {
            world.beat(CHIEF, training(step)).wait(60).evict(replica).obey();
            let seconds = (1..1000).find(|_| world.wait(1).pods().contains(&replica)).unwrap();
            world.start_all();
            seconds
        })
    };
    let alone = World::running(job().chief());
    assert_eq!(delays(alone, CHIEF, [10, 20, 5, 6, 30]), [1, 1, 2, 4, 1]);
    let with_a_ps = World::running(job().chief().ps(1).workers(1));
    assert_eq!(delays(with_a_ps, worker(0), [10, 20, 30, 40, 50]), [1, 2, 4, 8, 16]);
}

#[test]
fn workers_that_fail_together_use_one_restart() {
    let mut world = World::running(job().chief().ps(1).workers(50));
    for index in 0..50 {
        world.exit(worker(index), 1).settle();
    }
    world.recover();
    assert_eq!((world.phase(), world.restarts(), world.pods().len()), (Phase::Running, (1, 0), 52));
}

#[test]
fn only_the_last_ten_failures_are_kept() {
    let mut world = World::running(job().chief());
    for _ in 0..12 {
        world.evict(CHIEF).recover();
    }
    let attempts: Vec<_> = world.status().failures.iter().map(|it| it.attempt).collect();
    assert_eq!(attempts, Vec::from_iter(3..=12));
}

#[test]
fn an_evaluator_has_its_own_count_and_never_fails_the_job() {
    let mut world = World::running(job().chief().evaluator().with("failure.backoffLimit", 1));
    world.exit(EVALUATOR, 1).recover().exit(EVALUATOR, 1).recover();
    assert_eq!((world.phase(), world.status().roles[&Role::Evaluator].failed), (Phase::Running, 1));
    assert_eq!(world.exit(CHIEF, 1).recover().status().attempt, 2);
}

#[test]
fn a_replacement_that_the_api_server_refuses_does_not_end_a_job_that_is_training() {
    let mut world = World::running(job().chief().ps(1).workers(1));
    world.refusing = Some((Role::Worker, 422, "denied by a new policy"));
    world.evict(worker(0)).recover();
    assert_eq!(world.phase(), Phase::Running);
    assert!(world.message().contains("denied by a new policy"), "{}", world.message());
}

#[test]
fn a_policy_that_denies_the_next_attempts_pods_is_a_wait_and_not_a_verdict() {
    for (code, message) in [
        (400, "admission webhook \"policy.example\" denied the request: frozen"),
        (422, "ValidatingAdmissionPolicy 'freeze' with binding 'freeze' denied request: frozen"),
    ] {
        let mut world = World::running(job().chief());
        world.refusing = Some((Role::Chief, code, message));
        world.evict(CHIEF).recover().refusing = None;
        assert_eq!(world.wait(10).start_all().phase(), Phase::Running);
    }
}

#[test]
fn an_evaluator_is_restarted_within_its_grace() {
    let mut world = World::running(job().chief().evaluator());
    world.evict(EVALUATOR).settle().exit(CHIEF, 0).recover().evict(EVALUATOR).recover();
    assert_eq!(world.exit(EVALUATOR, 0).settle().message(), "chief-0 succeeded.");
}

#[test]
fn crashes_that_are_reported_over_several_seconds_use_one_restart_and_a_second_round_another() {
    let mut world = World::running(job().chief().ps(1).workers(900));
    for round in 1..=2 {
        for third in 0..3 {
            (300 * third..300 * (third + 1)).for_each(|index| _ = world.exit(worker(index), 1));
            world.wait(4);
        }
        assert_eq!(world.start_all().wait(2).start_all().restarts(), (round, 0));
    }
}

#[test]
fn a_crash_that_the_operator_was_down_for_belongs_to_the_fault_that_it_came_with() {
    let mut world = World::running(job().chief().ps(1).workers(2));
    world.exit(worker(0), 1).wait(4).exit(worker(1), 1);
    world.server.now += jiff::SignedDuration::from_mins(1);
    assert_eq!(world.wait(4).restarts(), (1, 0));
}

#[test]
fn a_restart_alone_is_remembered_for_its_replica_across_attempts() {
    let mut world = World::running(job().chief().ps(1).workers(2));
    world.evict(worker(1)).recover().edit("suspend", true).obey().edit("suspend", false).recover();
    let workers = &world.status().roles[&Role::Worker];
    assert_eq!([0, 1].map(|index| workers.restarts_of(index)), [0, 1]);
    assert_eq!((world.status().attempt, world.status().restarts.alone), (2, 1));
}
