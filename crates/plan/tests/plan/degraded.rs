//! A job that runs and wastes its GPUs says so, and gets the verdict that it would have got.

use muster_api::{ConditionKind::Degraded, Phase};
use muster_protocol::{Heartbeat, Ledger, Load, Progress, RankState};

use crate::world::*;

fn pytorch() -> World {
    World::running(job().workers(3).with("framework", "PyTorch").with("watchdog.action", "Fail"))
}

fn stepping(rank: u32, world_size: Option<u32>) -> Heartbeat {
    let ranks =
        vec![RankState { ranks: Vec::from_iter(world_size.map(|_| rank)), ..RankState::default() }];
    let ledger = Some(Ledger { training: 30, steps: 7, ..Ledger::default() });
    Heartbeat { ranks, world_size, ledger, has_server: false, ..training(7) }
}

fn with_loss(name: &str, value: f64) -> Progress {
    Progress { step: 7, ..Progress::default() }.with_metrics([(name.to_owned(), value)])
}

#[test]
fn a_straggler_is_named_once_and_stays_named_until_it_is_nearly_as_fast() {
    let mut world = pytorch();
    let mut named = |percents: [u8; 3]| {
        world.wait(10);
        for rank in [0, 2, 1] {
            let percent = percents[rank as usize];
            let loads = vec![Load { rank, percent }];
            world.beat(worker(rank), Heartbeat { loads, ..stepping(rank, Some(3)) });
        }
        world.wait(10).message().contains("Rank 1 (worker-1, on node-1) is a straggler")
    };
    let shares = [[3, 20, 4], [20, 38, 22], [20, 95, 22], [20, 38, 39], [20, 25, 22]];
    assert_eq!(shares.map(&mut named), [false, false, true, true, false]);
    assert_eq!(world.events.iter().filter(|it| it.reason == "Straggler").count(), 1);
}

#[test]
fn a_training_loss_that_is_not_finite_on_any_rank_counts() {
    for (name, is_degraded) in [("loss", true), ("train/loss", true), ("best_loss", false)] {
        let mut world = pytorch();
        let progress = Some(with_loss(name, f64::INFINITY));
        world.beat(worker(2), Heartbeat { progress, ..stepping(2, Some(3)) }).settle();
        assert_eq!(world.status().holds(Degraded), is_degraded, "{name}");
    }
}

#[test]
fn a_job_whose_last_loss_was_nan_succeeds_degraded() {
    let mut world = World::running(job().chief());
    let exit =
        Exit::from(0).at_step(7).reporting(|it| it.progress = Some(with_loss("loss", f64::NAN)));
    world.exit(CHIEF, exit).wait(60);
    assert_eq!((world.phase(), world.reason(Degraded)), (Phase::Succeeded, "NotFinite"));
}

#[test]
fn replicas_that_step_alone_are_named_unless_that_is_meant() {
    for (framework, world_size, is_degraded) in [
        ("PyTorch", None, true),
        ("PyTorch", Some(1), true),
        ("PyTorch", Some(2), false),
        ("Generic", None, false),
    ] {
        let mut world = World::running(job().workers(2).with("framework", framework));
        world.all_beat(&stepping(0, world_size));
        let is_said = world.wait(10).message().contains("on worker-0, worker-1 without joining");
        assert_eq!(is_said, is_degraded, "{framework} {world_size:?}");
    }
}
