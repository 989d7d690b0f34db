//! Progress, and the orders that heartbeats acknowledge.

use muster_api::{ConditionKind, Phase};
use muster_plan::HeartbeatReply;
use muster_protocol::{ExitReport, Heartbeat, Progress};
use serde_json::json;

use crate::world::*;

#[test]
fn progress_gives_the_rate_and_the_time_left() {
    let metrics = [("loss".into(), 0.123_456_789), ("lr\x1b".into(), 1e-9)].into();
    let progress = Progress {
        step: 100,
        total: Some(1100),
        steps_per_second: Some(12.5003),
        metrics,
        ..Default::default()
    };
    let mut world = World::running(job().chief());
    world.beat(CHIEF, Heartbeat { progress: Some(progress), ..Heartbeat::default() }).settle();
    let shown = json!(world.status().progress);
    assert_eq!(
        json!([shown["step"], shown["rate"], shown["secondsLeft"]]),
        json!([100, "12.5", 80])
    );
    assert_eq!(shown["metrics"], json!({"loss": "0.123457", "lr": "1e-9"}));
}

#[test]
fn however_many_replicas_step_status_is_written_every_ten_seconds() {
    let mut world = World::running(job().workers(20));
    let before = world.all_beat(&training(1)).wait(1).status_writes;
    for step in 2..62 {
        world.all_beat(&training(step)).wait(1);
    }
    assert_eq!(world.status_writes - before, 6);
}

#[test]
fn absurd_numbers_from_a_pod_stay_storable() {
    let metrics = (0..500).map(|n| (format!("m{n}"), f64::MAX)).collect();
    let progress = Progress {
        step: u64::MAX - 1,
        total: Some(u64::MAX),
        steps_per_second: Some(1e-300),
        metrics,
        ..Default::default()
    };
    let mut world = World::running(job().chief());
    world.beat(CHIEF, Heartbeat { progress: Some(progress), ..Heartbeat::default() }).settle();
    let shown = world.status().progress.clone().unwrap();
    assert_eq!(
        (shown.step, shown.seconds_left, shown.metrics.len()),
        (1 << 53, Some(1_000_000_000), 8)
    );
}

#[test]
fn a_finished_job_shows_its_last_step_and_the_threads_that_were_ended() {
    let report = ExitReport {
        step: Some(500),
        leftover_threads: Some("feeder".into()),
        ..Default::default()
    };
    let mut world = World::running(job().chief());
    world
        .beat(CHIEF, training(480))
        .settle()
        .exit(CHIEF, Exit { report: Some(report), ..0.into() })
        .settle();
    assert_eq!(
        (world.phase(), world.status().progress.as_ref().unwrap().step),
        (Phase::Succeeded, 500)
    );
    assert!(world.message().contains("(feeder)"), "{}", world.message());
}

#[test]
fn a_job_that_has_made_a_step_has_started() {
    let mut world = World::pending(job().chief().ps(1).workers(1));
    world.start(CHIEF).start(PS).unschedulable(worker(0)).beat(CHIEF, training(1)).wait(86_400);
    assert_eq!((world.phase(), world.status().attempt), (Phase::Running, 1));
}

#[test]
fn an_order_that_was_not_read_is_repeated_a_bounded_number_of_times() {
    let mut world = World::running(job().workers(2));
    let deaf = Heartbeat { pod_uid: world.uid(worker(1)), ..Heartbeat::default() };
    for _ in 0..10 {
        world
            .wait(5)
            .beat(worker(0), training(1))
            .answer(worker(1), HeartbeatReply::Heartbeat(deaf.clone().into()));
    }
    assert_eq!([0, 1].map(|it| world.orders(worker(it)).serial), [1, 4]);
}

#[test]
fn new_timeouts_reach_running_pods() {
    let mut world = World::running(job().chief());
    assert_eq!(world.orders(CHIEF).timeouts.step, 600);
    assert_eq!(
        world.edit("watchdog.stepTimeoutSeconds", 5).settle().orders(CHIEF).timeouts.step,
        5
    );
}

#[test]
fn a_pod_in_which_nothing_listens_is_told_to_set_its_command() {
    let mut world = World::running(job().chief().ps(1));
    world
        .answer(CHIEF, HeartbeatReply::Refused)
        .wait(30)
        .answer(CHIEF, HeartbeatReply::Refused)
        .settle();
    assert_eq!(world.reason(ConditionKind::DeviceFilters), "AgentAbsent");
}

#[test]
fn a_metric_that_comes_after_the_last_step_is_shown() {
    let mut world = World::running(job().chief());
    let mut evaluated = training(100);
    evaluated.progress.iter_mut().for_each(|it| it.metrics = [("accuracy".into(), 0.9)].into());
    world.beat(CHIEF, training(100)).wait(10).beat(CHIEF, evaluated).wait(10);
    assert_eq!(json!(world.status().progress)["metrics"], json!({"accuracy": "0.9"}));
}

#[test]
fn each_timeout_reaches_the_agent_under_its_own_name() {
    let watchdog = json!({
        "heartbeatTimeoutSeconds": 1, "firstStepTimeoutSeconds": 2,
        "stepTimeoutSeconds": 3, "exitTimeoutSeconds": 4,
    });
    let orders = World::pending(job().chief().with("watchdog", watchdog)).orders(CHIEF);
    assert_eq!(
        json!(orders.timeouts),
        json!({"heartbeat": 1, "firstStep": 2, "step": 3, "exit": 4})
    );
}

#[test]
fn an_order_is_given_time_to_arrive_before_it_is_repeated() {
    let mut world = World::running(job().workers(2));
    let deaf = Heartbeat { pod_uid: world.uid(worker(1)), ..Heartbeat::default() };
    let serials = [2, 1].map(|seconds| {
        world.wait(seconds).answer(worker(1), HeartbeatReply::Heartbeat(deaf.clone().into()));
        world.settle().orders(worker(1)).serial
    });
    assert_eq!(serials, [1, 2]);
}
