//! Ranks that wait for another are told from the one that they wait for.

use muster_api::{ConditionKind::Stalled, Phase};
use muster_plan::HeartbeatReply;
use muster_protocol::{
    Doing::{self, *},
    ExitReport, Failure, FailureCause, Heartbeat, Ledger, RankState, StallKind,
};

use crate::world::*;

const WORLD: u32 = 1;

fn pytorch(workers: u32, action: &str) -> World {
    let spec = job().workers(workers).with("framework", "PyTorch").with("watchdog.action", action);
    let mut world = World::running(spec);
    world.all_beat(&training(7));
    world
}

fn rank(rank: u32, doing: Doing, seconds: u32, counts: &[(u32, u64)]) -> RankState {
    let place = Some(format!("at train.py:{}", if doing == Collective { 50 } else { 41 }));
    let idle_seconds = if matches!(doing, Collective | Working) { 0 } else { seconds };
    let (ranks, counts) = (vec![rank], counts.into());
    RankState { ranks, doing, place, seconds, idle_seconds, counts, ..RankState::default() }
}

fn spinning(number: u32, seconds: u32) -> RankState {
    rank(number, Collective, seconds, &[(WORLD, 46)])
}

fn behind(number: u32, doing: Doing, seconds: u32) -> RankState {
    rank(number, doing, seconds, &[(WORLD, 45)])
}

/// A pod's own clock runs out whenever no step comes.
fn pod(ranks: Vec<RankState>) -> Heartbeat {
    let seconds = ranks.iter().map(|it| it.seconds).min().unwrap();
    let stall = stalled(StallKind::NoStep, seconds).stall.filter(|_| seconds >= 600);
    let (world_size, seconds_since_step) = (Some(u32::MAX), Some(seconds));
    Heartbeat { ranks, stall, world_size, seconds_since_step, is_under_way: true, ..training(7) }
}

impl World {
    /// One in each pod.
    fn ranks(&mut self, ranks: impl IntoIterator<Item = RankState>) -> &mut Self {
        let size = self.wait(10).pods().len() as u32;
        self.ranks_of(size.max(2), ranks)
    }

    fn ranks_of(&mut self, size: u32, ranks: impl IntoIterator<Item = RankState>) -> &mut Self {
        let world_size = Some(size);
        for state in ranks {
            self.beat(worker(state.ranks[0]), Heartbeat { world_size, ..pod(vec![state]) });
        }
        self.wait(10)
    }
}

#[test]
fn the_message_comes_after_a_minute_and_the_stall_at_the_timeout() {
    let mut world = pytorch(3, "Report");
    let mut after = |seconds| {
        world.ranks([spinning(0, seconds), behind(1, Blocked, seconds), spinning(2, seconds)]);
        (world.message().to_owned(), world.status().holds(Stalled))
    };
    let said = |time| {
        format!(
            "Ranks 0, 2 have waited {time} for rank 1 (worker-1, on node-1), which is at train.py:41."
        )
    };
    assert_eq!(after(59), ("Training.".into(), false));
    assert_eq!(after(70), (said("70s"), false));
    assert_eq!(after(600), (said("10m"), true));
    assert_eq!(world.reason(Stalled), "RankMissing");
}

#[test]
fn ranks_that_their_launcher_starts_again_are_not_training() {
    let mut world = pytorch(1, "Report");
    world.wait(10).all_beat(&Heartbeat { starting: Some(Importing), ..training(7) });
    assert_eq!(world.wait(10).message(), "No step since a process failed: worker-0 is importing.");
}

#[test]
fn a_wait_of_fewer_than_ten_steps_is_not_worth_a_word() {
    let ledger = Some(Ledger { step_seconds: 20, ..Ledger::default() });
    for (seconds, is_said) in [(199, false), (200, true)] {
        let mut world = pytorch(2, "Report");
        world.beat(worker(0), Heartbeat { ledger, ..pod(vec![spinning(0, seconds)]) });
        world.ranks([behind(1, Blocked, seconds)]);
        assert_eq!(world.message().contains("has waited"), is_said, "{}", world.message());
    }
}

#[test]
fn a_rank_at_work_is_named_and_is_no_stall_even_if_the_operator_has_just_started() {
    let mut world = pytorch(2, "Fail");
    world.ranks([behind(0, Working, 1800), spinning(1, 1800)]);
    let said =
        "Rank 1 has waited 30m for rank 0 (worker-0, on node-1), which is at work at train.py:41.";
    assert_eq!(world.message(), said);
    assert_eq!(world.restart_operator().ranks([spinning(1, 1900)]).phase(), Phase::Running);
}

#[test]
fn a_rank_that_polls_for_a_peer_at_work_is_no_stall_either() {
    let mut world = pytorch(2, "Fail");
    world.ranks([behind(0, Working, 1800), behind(1, Blocked, 1800)]);
    assert_eq!(world.phase(), Phase::Running);
    assert_eq!(world.ranks([behind(0, Blocked, 1800)]).reason(Stalled), "NoSteps");
}

#[test]
fn the_wait_is_followed_through_groups_whatever_the_waiting_ranks_seem_to_do() {
    for waiting in [Collective, NativeCall, Working] {
        let mut world = pytorch(3, "Restart");
        world.ranks([
            RankState { idle_seconds: 0, ..rank(0, waiting, 600, &[(7, 11)]) },
            RankState { idle_seconds: 0, ..rank(1, waiting, 600, &[(7, 10), (8, 21)]) },
            rank(2, NativeCall, 600, &[(8, 20)]),
        ]);
        let failure = &world.status().failures[0];
        assert_eq!((&*failure.replica, failure.rank), ("worker-2", Some(2)), "{waiting:?}");
    }
}

#[test]
fn sends_that_put_the_missing_rank_ahead_do_not_shift_the_blame() {
    let mut world = pytorch(2, "Restart");
    world.ranks([rank(0, Collective, 600, &[(WORLD, 10)]), rank(1, Blocked, 600, &[(WORLD, 90)])]);
    assert_eq!(world.status().failures[0].replica, "worker-1");
}

#[test]
fn ranks_that_all_spin_in_one_place_are_a_stall_only_where_that_must_be_a_collective() {
    let mut world = pytorch(2, "Report");
    world.ranks([spinning(0, 600), spinning(1, 600)]);
    assert_eq!(world.reason(Stalled), "CollectiveHangs");
    assert!(world.message().contains("no rank is missing"), "{}", world.message());

    let mut world = pytorch(2, "Fail");
    world.ranks([0, 1].map(|it| rank(it, Collective, 600, &[])));
    assert_eq!(
        world.message(),
        "No step for 10m: rank 0 (worker-0, on node-1) is at work at train.py:50."
    );
}

#[test]
fn storage_has_three_times_its_longest_and_a_flush_more_and_a_quiet_section_for_ever() {
    for (doing, longest, limit) in [(Saving, 0, 600), (Restoring, 500, 1500), (Flushing, 0, 3600)] {
        let mut world = pytorch(2, "Report");
        let mut is_stalled_after = |seconds| {
            let saver = RankState { longest_seconds: Some(longest), ..behind(0, doing, seconds) };
            world.ranks([saver, spinning(1, seconds)]).status().holds(Stalled)
        };
        assert_eq!(
            [is_stalled_after(limit - 1), is_stalled_after(limit)],
            [false, true],
            "{doing:?}"
        );
        assert_eq!(world.reason(Stalled), "StorageHangs");
    }
    let mut world = pytorch(2, "Fail");
    assert_eq!(
        world.ranks([behind(0, Quiet, 99_999), spinning(1, 99_999)]).phase(),
        Phase::Running
    );
}

#[test]
fn ranks_that_spin_for_a_pod_that_has_gone_quiet_blame_it_but_not_one_never_heard() {
    let mut world = pytorch(2, "Report");
    world.answer(worker(1), HeartbeatReply::None).wait(60).ranks([spinning(0, 600)]);
    assert!(world.message().starts_with("worker-1 is frozen"), "{}", world.message());

    let mut world = pytorch(2, "Fail");
    world
        .restart_operator()
        .answer(worker(1), HeartbeatReply::None)
        .wait(60)
        .ranks([spinning(0, 600)]);
    assert_eq!((world.phase(), world.reason(Stalled)), (Phase::Running, "Unreachable"));
}

#[test]
fn a_rank_at_work_explains_a_wait_whatever_else_is_idle_or_unheard() {
    let busy = |doing| RankState { idle_seconds: 0, ..behind(0, doing, 900) };
    let mut world = pytorch(3, "Fail");
    world.ranks([busy(NativeCall), behind(1, Blocked, 900), spinning(2, 900)]);
    assert_eq!(world.phase(), Phase::Running);

    for doing in [Working, Quiet] {
        let mut world = pytorch(3, "Fail");
        world.answer(worker(1), HeartbeatReply::None).wait(60);
        assert_eq!(world.ranks([busy(doing), spinning(2, 900)]).phase(), Phase::Running);
    }
}

#[test]
fn a_pod_that_shows_no_ranks_may_hold_the_one_that_is_at_work() {
    let mut world = pytorch(3, "Fail");
    assert_eq!(world.ranks([spinning(0, 900), spinning(1, 900)]).phase(), Phase::Running);
}

#[test]
fn a_hang_is_found_among_the_ranks_that_an_elastic_job_has_for_now() {
    let mut world = pytorch(3, "Report");
    world.restart_operator().answer(worker(2), HeartbeatReply::None).wait(10);
    world.ranks_of(2, [spinning(0, 600), behind(1, Blocked, 600)]);
    assert_eq!(world.reason(Stalled), "RankMissing");
}

#[test]
fn a_rank_that_spins_on_a_gpu_that_has_hung_is_the_one_at_fault() {
    let mut world = pytorch(2, "Restart");
    world.ranks([spinning(0, 600), behind(1, Collective, 600)]);
    assert_eq!(world.status().failures[0].replica, "worker-1");
}

#[test]
fn a_pod_that_has_finished_while_the_others_wait_is_named() {
    let mut world = pytorch(2, "Report");
    world.ranks([rank(1, Working, 0, &[])]).exit(worker(1), 0).wait(600).ranks([spinning(0, 600)]);
    let said =
        "Rank 0 has waited 10m for rank 1 (worker-1, on node-1), which has finished already.";
    assert_eq!((world.message(), world.status().holds(Stalled)), (said, true));
}

#[test]
fn when_the_framework_gives_up_the_missing_rank_is_blamed_but_not_for_a_peers_own_error() {
    for (seconds, code, exception, blamed) in [
        (590, 134, None, "worker-1"),
        (5, 134, None, "worker-0"),
        (590, 1, Some("RuntimeError: Timed out waiting 600000ms for recv"), "worker-1"),
        (590, 1, Some("KeyError: 'label'"), "worker-0"),
    ] {
        let mut world = pytorch(2, "Report");
        world.ranks([spinning(0, seconds), behind(1, Blocked, seconds)]);
        world.beat(worker(0), Heartbeat { failing: true, ..training(7) });
        let exception = exception.map(String::from);
        let failure = Some(Failure { cause: FailureCause::Own, exception, ..Failure::default() });
        let report = Some(ExitReport { failure, ..ExitReport::default() });
        world.exit(worker(0), Exit { report, ..code.into() }).wait(3);
        assert_eq!((&*world.status().failures[0].replica, world.restarts()), (blamed, (1, 0)));
    }
}

#[test]
fn the_message_and_what_is_kept_of_a_heartbeat_stay_small_with_ten_thousand_replicas() {
    let mut world = World::pending(job().workers(10_000).with("framework", "PyTorch"));
    let now = world.server.now;
    for replica in world.pods() {
        world.update(replica, |pod| kubelet::start(pod, now));
    }
    world.plan();
    let targets = world.observed.heartbeat_targets(Some(&world.server.job)).unwrap();
    for (target, index) in targets.into_iter().zip(0..) {
        let ranks = (0..8).map(|it| index * 8 + it).map(|it| match it % 2 {
            1 if it > 70_000 => {
                RankState { place: Some("x".repeat(9000)), ..behind(it, Blocked, 600) }
            }
            _ => spinning(it, 600),
        });
        let pod_uid = target.pod_uid.clone();
        let heartbeat =
            Heartbeat { pod_uid, orders_serial: target.orders_serial, ..pod(ranks.collect()) };
        world.observed.record_heartbeat(
            target,
            HeartbeatReply::Heartbeat(heartbeat.into()),
            world.server.now,
        );
    }
    let message = world.settle().message();
    let start = "Ranks 0-70000, 70002, 70004 and 4997 more have waited 10m for ranks 70001, 70003, 70005 and 1 more (worker-8750,";
    assert!(message.starts_with(start) && message.len() < 600, "{message}");
}

#[test]
fn a_rank_that_moves_from_line_to_line_costs_no_more_writes_than_progress() {
    let mut world = pytorch(2, "Report");
    let before = world.ranks([behind(0, Working, 600), spinning(1, 600)]).status_writes;
    for line in 0..60 {
        let moving =
            RankState { place: Some(format!("at a.py:{line}")), ..behind(0, Working, 600) };
        world
            .beat(worker(0), pod(vec![moving]))
            .beat(worker(1), pod(vec![spinning(1, 600)]))
            .wait(1);
    }
    assert!(world.status_writes - before <= 7, "{}", world.status_writes - before);
}
