//! Ranks that hang at exit or fail, behind launchers.

use muster_protocol::FailureCause;
use serde_json::json;

use super::Job;
use crate::pod::Ended;

fn two_ranks_in_a_pod(script: &str) -> Ended {
    let spec = json!({"framework": "PyTorch", "pytorch": {"processesPerReplica": 2},
                      "watchdog": {"exitTimeoutSeconds": 3}});
    let [ended] = Job::new(1, script, spec).run();
    ended
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn ranks_that_hang_at_exit_give_torchrun_their_success() {
    let ended = two_ranks_in_a_pod("torchrun $E/ddp.py 0:atexit 1:destructor && echo uploaded");
    ended.succeeded_with("uploaded");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_hang_behind_accelerate_and_a_shell_that_then_idles_both_end() {
    let spec = json!({"framework": "PyTorch", "watchdog": {"exitTimeoutSeconds": 3}});
    let script = "accelerate launch $E/ddp.py 0:destructor && echo uploaded; sleep 300; exit 9";
    let [ended] = Job::new(1, script, spec).run();
    ended.succeeded_with("uploaded");
    assert_eq!(ended.report.unwrap().hung_in.as_deref(), Some("`sleep`"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_rank_that_waits_in_a_collective_is_not_at_work_though_it_spins() {
    let job = Job::pytorch(2, "python $E/ddp.py 0:sleep 1:barrier");
    let [_chief, worker] = job.start();
    worker.until_logged("step 3");
    worker.until_heartbeat("no work", |it| it.seconds_since_work > Some(10));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_jax_process_that_raises_does_not_wait_for_its_peers() {
    let job = Job::new(2, "python $P/jax_mean.py 1", json!({"framework": "JAX"}));
    let [_chief, worker] = job.start();
    let ended = worker.wait();
    assert_eq!((ended.code, ended.exception()), (1, Some("ValueError: no such shard")));
    assert_eq!(ended.failure().rank, Some(1));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_ranks_own_failure_is_reported_and_never_the_launchers() {
    for (script, code, exception) in [
        ("torchrun $E/ddp.py 1:raise", 1, Some("KeyError: 'label'")),
        ("torchrun $E/ddp.py 1:exit", 42, None),
        ("torchrun $E/ddp.py 1:crash", 139, None),
        ("python $E/ddp.py spawn 1:exit", 42, None),
    ] {
        let ended = two_ranks_in_a_pod(script);
        assert_eq!((ended.code, ended.exception()), (code, exception), "{script}");
        assert_eq!(ended.failure().rank, Some(1), "{script}");
        assert!(!ended.text.contains("=====") && !ended.text.is_empty(), "{}", ended.text);
    }
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_pod_that_only_lost_its_peer_says_so() {
    let [chief, worker] = Job::pytorch(2, "torchrun $E/ddp.py 1:raise").run();
    let causes = [&chief, &worker].map(|it| (it.failure().rank, it.failure().cause));
    assert_eq!(causes, [(Some(0), FailureCause::LostPeer), (Some(1), FailureCause::Own)]);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_failure_that_torchrun_restarted_from_is_not_blamed() {
    let [ended] =
        Job::pytorch(1, "torchrun --max-restarts=1 --standalone $E/ddp.py 0:raise-once").run();
    assert_eq!((ended.code, ended.exception()), (7, None), "{}", ended.stderr);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_rank_that_lightning_started_fails_the_pod_with_its_own_code() {
    let [ended] = Job::pytorch(1, "python $P/lightning_devices.py 2 1").run();
    assert_eq!((ended.code, ended.failure().rank), (42, Some(1)), "{}", ended.stderr);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_rank_that_multiprocessing_started_is_ended_when_its_function_has_returned() {
    let spec = json!({"framework": "PyTorch", "watchdog": {"exitTimeoutSeconds": 3}});
    let [ended] = Job::new(1, "python $P/shards.py child", spec).run();
    ended.succeeded_with("the child exited with 0");
}
