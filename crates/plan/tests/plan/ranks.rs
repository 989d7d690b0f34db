//! What an exit report says of the rank that failed, and of the last step.

use muster_api::Phase;
use muster_protocol::{ExitReport, Failure, FailureCause, Progress};
use serde_json::json;

use crate::world::*;

fn pytorch() -> Spec {
    job().workers(2).with("framework", "PyTorch").fragile()
}

/// `age` is how long before the container's end the rank failed, in milliseconds.
fn fails(world: &World, rank: u32, code: u8, error: Option<&str>, age: i64) -> Exit {
    let is_knock_on = error.is_some_and(|it| it.contains("peer"));
    let failure = Failure {
        time: world.server.now.as_millisecond() - age,
        cause: if is_knock_on { FailureCause::LostPeer } else { FailureCause::Own },
        rank: Some(rank),
        exit_code: Some(code),
        exception: error.map(str::to_owned),
    };
    let report = ExitReport { failure: Some(failure), ..ExitReport::default() };
    Exit { report: Some(report), last_lines: "======", ..i32::from(code).into() }
}

#[test]
fn the_rank_that_failed_first_is_named_though_its_container_ended_last() {
    let mut world = World::running(pytorch());
    let second = fails(&world, 0, 1, Some("RuntimeError: aborted"), 100);
    world.exit(worker(0), second).wait(2);
    let first = fails(&world, 1, 1, Some("KeyError: 'label'"), 2300);
    world.exit(worker(1), first).wait(1);
    let cause = "worker-1 failed on node-1 (Error, exit code 1): rank 1 raised KeyError: 'label'.";
    assert!(world.message().starts_with(cause), "{}", world.message());
    let failure = &world.status().failures[0];
    assert_eq!((failure.rank, failure.exception.as_deref()), (Some(1), Some("KeyError: 'label'")));
}

#[test]
fn a_rank_that_only_lost_a_peer_waits_for_that_peers_report_but_not_for_ever() {
    let lost = |world: &World| fails(world, 0, 1, Some("Connection closed by peer"), 0);
    let rules = json!([{"exitCodes": [42], "action": "RestartUncounted"}]);
    let mut world = World::running(pytorch().with("failure.rules", rules));
    let exit = lost(&world);
    world.exit(worker(0), exit).wait(10);
    let exit = fails(&world, 1, 42, None, 0);
    assert_eq!(world.exit(worker(1), exit).settle().restarts(), (0, 1));
    assert!(world.message().contains("exit code 42): rank 1 exited with code 42."));

    let mut world = World::running(pytorch());
    let exit = lost(&world);
    assert_eq!(world.exit(worker(0), exit).wait(15).phase(), Phase::Failed);
}

#[test]
fn a_launch_that_would_train_alone_fails_the_job_without_restarts() {
    let mut world = World::running(job().workers(2));
    let mut exit = fails(&world, 0, 1, Some("LaunchError: Set spec.framework"), 0);
    exit.report.as_mut().unwrap().failure.as_mut().unwrap().cause = FailureCause::BadLaunch;
    world.exit(worker(0), exit).wait(3);
    assert_eq!((world.phase(), &*world.status().failures[0].reason), (Phase::Failed, "BadLaunch"));
    assert!(world.message().ends_with("Set spec.framework. No restart would cure that."));
}

#[test]
fn the_last_step_and_metrics_are_stored_with_either_verdict() {
    for (replica, code, verdict) in
        [(worker(0), 0, Phase::Succeeded), (worker(1), 1, Phase::Failed)]
    {
        let mut world = World::running(job().workers(2).fragile());
        let mut early = training(10);
        early.progress.as_mut().unwrap().metrics.insert("loss".into(), 0.9);
        let metrics = [("loss".to_owned(), 0.25), ("val_loss".to_owned(), f64::NAN)];
        let last = Progress { step: 120, total: Some(120), ..Progress::default() };
        let progress = Some(last.with_metrics(metrics));
        let report = Some(ExitReport { step: Some(120), progress, ..ExitReport::default() });
        world.all_beat(&early).exit(replica, Exit { report, ..code.into() }).wait(30);

        let shown = json!(world.status().progress);
        assert_eq!(
            (world.phase(), &shown["step"], &shown["total"]),
            (verdict, &json!(120), &json!(120))
        );
        assert_eq!(shown["metrics"], json!({"loss": "0.25", "val_loss": "NaN"}));
    }
}
