//! Where a job's time went, through restarts of the job and of the operator.

use muster_api::{ConditionKind::Degraded, Goodput, Phase};
use muster_protocol::{Heartbeat, Ledger};
use serde_json::json;

use crate::world::*;

fn with_gpus() -> Spec {
    job().workers(2).trainer("resources", json!({"limits": {"nvidia.com/gpu": 4}}))
}

/// Ten steps a second.
fn ledger(first_step: Option<u64>, training: u32) -> Ledger {
    Ledger { training, steps: u64::from(training) * 10, first_step, ..Ledger::default() }
}

fn showing(ledger: Ledger) -> Heartbeat {
    Heartbeat { ledger: Some(ledger), ..training(ledger.first_step.unwrap_or(0) + ledger.steps) }
}

fn ending(code: i32, ledger: Ledger) -> Exit {
    Exit::from(code).at_step(ledger.steps).reporting(|it| it.ledger = Some(ledger))
}

#[test]
fn every_second_that_pods_were_held_is_in_one_part_though_the_operator_was_away() {
    let mut world = World::running(with_gpus());
    world.wait(40).all_beat(&showing(ledger(Some(0), 10))).restart_operator().wait(890);
    let first = Ledger { saving: 50, stalled: 200, other: 50, ..ledger(Some(0), 600) };
    world.exit(worker(0), ending(1, first)).wait(20).obey().wait(1).start_all();
    assert_eq!(world.status().attempt, 2);

    // It resumes from step 5000, of 6000.
    world.wait(45).all_beat(&showing(ledger(Some(5000), 5))).wait(295).restart_operator();
    world.exit(worker(0), ending(0, ledger(Some(5000), 300))).wait(10).exit(worker(1), 0).wait(999);
    let expected = Goodput {
        percent: 62,
        training_seconds: 800,
        starting_seconds: 30,
        saving_seconds: 50,
        stalled_seconds: 200,
        recovering_seconds: 60,
        repeated_seconds: 100,
        other_seconds: 60,
        repeated_steps: 1000,
        gpu_seconds: 8 * 1300 - 4 * (20 + 10),
    };
    assert_eq!((world.phase(), world.status().goodput), (Phase::Succeeded, Some(expected)));
}

#[test]
fn a_restart_inside_the_pod_costs_what_its_agent_says() {
    let mut world = World::running(with_gpus());
    world.wait(100).all_beat(&showing(ledger(Some(0), 100)));
    let after = Ledger { recovering: 20, repeated: 40, repeated_steps: 400, ..ledger(Some(0), 65) };
    world.wait(25).all_beat(&showing(after)).wait(10).all_beat(&showing(after));
    let it = world.status().goodput.unwrap();
    let seconds = [it.training_seconds, it.recovering_seconds, it.repeated_seconds];
    assert_eq!((seconds, it.repeated_steps), ([65, 20, 40], 400));
}

#[test]
fn time_without_pods_is_not_counted() {
    let mut world = World::running(with_gpus());
    world.wait(100).all_beat(&showing(ledger(Some(0), 100)));
    world
        .edit("suspend", true)
        .obey()
        .wait(3600)
        .edit("suspend", false)
        .settle()
        .wait(50)
        .start_all();
    world.wait(100).all_beat(&showing(ledger(Some(1000), 100)));
    let goodput = world.status().goodput.unwrap();
    assert_eq!((goodput.percent, goodput.seconds(), goodput.gpu_seconds), (100, 200, 1600));
}

#[test]
fn where_steps_count_from_zero_the_saves_and_restores_say_what_was_lost() {
    for (has_saved, has_restored, repeated, is_degraded) in
        [(true, true, 300, false), (true, false, 1000, true), (false, false, 300, false)]
    {
        let mut world = World::running(job().chief());
        let first = Ledger { unsaved_steps: 300, has_saved, ..ledger(None, 100) };
        world.wait(100).exit(CHIEF, ending(1, first)).recover().wait(10);
        world.beat(CHIEF, showing(Ledger { has_restored, ..ledger(None, 5) })).settle();
        let status = world.status();
        assert_eq!(
            (status.goodput.unwrap().repeated_steps, status.holds(Degraded)),
            (repeated, is_degraded)
        );
    }
}

#[test]
fn an_attempt_that_begins_at_step_zero_after_a_save_is_degraded_until_one_resumes() {
    let mut world = World::running(job().chief());
    let saved = |first_step| Ledger { has_saved: true, ..ledger(Some(first_step), 100) };
    world.exit(CHIEF, ending(1, saved(0))).recover().beat(CHIEF, showing(saved(0))).settle();
    assert_eq!(world.reason(Degraded), "NotResumed");
    assert!(
        world.message().starts_with("Training. Attempt 2 began from nothing"),
        "{}",
        world.message()
    );
    assert!(world.exit(CHIEF, ending(1, saved(0))).recover().status().holds(Degraded));
    assert_eq!(world.beat(CHIEF, showing(saved(1000))).settle().reason(Degraded), "Cleared");
}

#[test]
fn it_costs_no_write_and_is_absent_without_steps() {
    let mut world = World::running(with_gpus());
    let before = world.all_beat(&showing(ledger(Some(0), 3))).wait(1).status_writes;
    for second in 4..64 {
        world.all_beat(&showing(ledger(Some(0), second))).wait(1);
    }
    assert_eq!(world.status_writes - before, 6);

    let mut world = World::running(with_gpus());
    let silent = Heartbeat { progress: None, ..training(0) };
    let before = world.all_beat(&silent).wait(10).status_writes;
    for _ in 0..100 {
        world.all_beat(&silent).wait(5);
    }
    assert_eq!(
        (world.status_writes, world.status().goodput, world.message()),
        (before, None, "Training.")
    );
}

#[test]
fn absurd_numbers_from_a_pod_stay_storable() {
    let huge = Ledger {
        training: u32::MAX,
        other: u32::MAX,
        steps: u64::MAX,
        first_step: Some(u64::MAX),
        ..Ledger::default()
    };
    let mut world = World::running(with_gpus());
    for _ in 0..2 {
        world
            .wait(5)
            .exit(worker(0), Exit::from(1).reporting(|it| it.ledger = Some(huge)))
            .recover();
    }
    let goodput = world.status().goodput.unwrap();
    assert!(
        goodput.parts().iter().all(|&(_, it)| i32::try_from(it).is_ok()) && goodput.percent <= 100
    );
}
