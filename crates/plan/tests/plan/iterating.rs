//! Code that comes with the job, edits before it has run, restarts on request, and the list of attempts.

use jiff::SignedDuration;
use muster_api::{Phase, StopCause};
use muster_protocol::{Heartbeat, Ledger};
use serde_json::json;

use crate::world::*;

fn ask_to_restart(world: &mut World) -> &mut World {
    let attempt = world.status().attempt;
    world.server.job.job.as_mut().unwrap().attempt_to_restart = Some(attempt);
    world.settle()
}

#[test]
fn a_job_gets_no_pods_while_its_code_is_on_its_way_and_goes_if_that_never_comes() {
    let mut world = World::new(job().workers(2));
    world.server.job.upload_deadline = Some(world.server.now + SignedDuration::from_secs(30));
    assert!(world.wait(29).pods().is_empty() && !world.server.job.being_deleted);
    assert!(world.wait(1).pods().is_empty() && world.server.job.being_deleted);

    let mut world = World::running(job().workers(2));
    world.server.job.upload_deadline = Some(world.server.now);
    assert!(!world.wait(60).server.job.being_deleted);
}

#[test]
fn the_trainer_runs_in_a_folder_of_its_own_made_from_the_secrets() {
    let digest = "0123456789abcdef".repeat(2);
    let world =
        World::pending(job().workers(1).with("code", json!({"digest": digest, "parts": 2})));
    let pod = json!(world.pod(worker(0)).spec);
    assert_eq!(pod["containers"][0]["workingDir"], "/muster/code");
    let sources = pod["volumes"]
        .as_array()
        .unwrap()
        .iter()
        .find_map(|it| it["projected"]["sources"].as_array());
    let names =
        Vec::from_iter(sources.unwrap().iter().map(|it| it["secret"]["name"].as_str().unwrap()));
    assert_eq!(names, [0, 1].map(|part| format!("muster-code-{digest}-{part}")));
}

#[test]
fn a_corrected_template_is_applied_at_once_even_during_a_back_off() {
    let mut world = World::running(job().workers(1));
    for _ in 0..2 {
        world.exit(worker(0), 127).recover();
    }
    assert!(world.exit(worker(0), 127).wait(3).obey().pods().is_empty());
    world
        .edit("template.spec.containers", json!([{"name": "trainer", "image": "mended"}]))
        .settle();
    assert_eq!(json!(world.pod(worker(0)).spec)["containers"][0]["image"], "mended");
}

#[test]
fn a_restart_on_request_makes_new_pods_once_and_is_not_counted() {
    let mut world = World::running(job().workers(2).with("framework", "PyTorch"));
    let before = world.all_beat(&training(7)).uid(worker(1));
    ask_to_restart(&mut world).obey().start_all().wait(600);
    assert_ne!(world.uid(worker(1)), before);
    assert_eq!(
        (world.phase(), world.status().attempt, world.restarts()),
        (Phase::Running, 2, (0, 0))
    );
}

#[test]
fn the_last_ten_attempts_are_kept_with_their_causes_steps_and_times() {
    let mut world = World::running(job().workers(1));
    let ledger = Some(Ledger { training: 90, steps: 344, ..Ledger::default() });
    world.wait(90).all_beat(&Heartbeat { ledger, ..training(344) }).exit(worker(0), 3).recover();
    let first = &world.status().earlier_attempts[0];
    assert_eq!((first.attempt, first.cause, first.steps), (1, StopCause::Fault, Some(344)));
    assert!((90..95).contains(&first.end_time.duration_since(first.start_time).as_secs()));
    assert!(first.message.contains("worker-0"), "{}", first.message);

    for _ in 0..11 {
        ask_to_restart(&mut world).obey().start_all();
    }
    let kept = world.status().earlier_attempts.iter().map(|it| (it.attempt, it.cause, it.steps));
    assert_eq!(
        Vec::from_iter(kept),
        Vec::from_iter((3..=12).map(|it| (it, StopCause::Edit, None)))
    );
}
