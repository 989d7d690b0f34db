//! Muster's own stop never tears a save.

use muster_protocol::Activity;
use nix::sys::signal::Signal::SIGTERM;
use serde_json::json;

use super::Job;
use crate::pod::Container;

fn endless(job: Job) -> Job {
    job.env("STEPS", "100000")
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_save_that_is_under_way_ends_before_the_signal() {
    let job = Job::pytorch(1, "mkdir -p out; python $E/slow_save.py");
    let [pod] = job.start();
    pod.until_logged("saving 40").signal(SIGTERM);
    let ended = pod.wait();
    assert_eq!((ended.code, &*ended.stdout), (143, "saving 40\nsaved 40\n"));
    let [resumed] = job.start();
    resumed.until_logged("saving 80");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_saver_that_the_hook_does_not_know_is_judged_by_its_file() {
    for save in ["0:save", "0:async-save"] {
        let job = endless(Job::pytorch(1, &format!("python $E/ddp.py {save}")));
        let [pod] = job.start();
        pod.until_logged("saving").signal(SIGTERM);
        assert_eq!(pod.wait().code, 143);
        assert!(job.pods[0].0.read("model.pkl").contains("whole"), "{save}");
    }
}

/// Were the worker to go first, the chief's second rank would fail, and torchrun end its first.
#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn an_evicted_worker_outlives_the_chiefs_save() {
    let spec = json!({"framework": "PyTorch", "pytorch": {"processesPerReplica": 2}});
    let job = endless(Job::new(2, "torchrun $E/ddp.py 0:save", spec));
    let [chief, worker] = job.start();
    chief.until_logged("saving");
    worker.signal(SIGTERM);
    worker.until_heartbeat("a lame worker", |it| it.lame);
    chief.signal(SIGTERM);
    assert!([chief.wait(), worker.wait()].iter().all(|it| it.told_to_go()));
    assert!(job.pods[0].0.read("model.pkl").contains("whole"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn every_rank_stops_after_the_same_step() {
    let job = endless(Job::pytorch(2, "python $E/ddp.py"));
    let pods = job.start::<2>();
    for pod in pods.iter().rev() {
        pod.until_heartbeat("steps", |it| it.progress.as_ref().is_some_and(|it| it.step > 5));
        pod.signal(SIGTERM);
    }
    let ended = pods.map(Container::wait);
    let last = ended.each_ref().map(|it| (it.code, it.report.as_ref().unwrap().step.unwrap()));
    assert_eq!((last[0], last[0].0), (last[1], 143));
    for ended in ended {
        assert!(ended.stdout.ends_with(&format!("makes step {}\n", last[0].1)), "{ended:?}");
    }
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn torchrun_waits_for_a_handler_as_long_as_the_job_says() {
    let spec = json!({"framework": "PyTorch", "shutdown": {"timeoutSeconds": 90}});
    let job = endless(Job::new(1, "torchrun $E/ddp.py 0:handler", spec));
    let [pod] = job.start();
    pod.until_logged("step 4").signal(SIGTERM);
    assert!(pod.wait().stdout.contains("saved on SIGTERM"));
}

/// Were it to have the whole timeout, the test would give up first.
#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn the_survivor_of_a_crash_is_stopped_though_it_has_a_handler_and_is_blocked() {
    let spec = json!({"framework": "PyTorch", "shutdown": {"timeoutSeconds": 600}});
    let job = endless(Job::new(2, "exec python $E/ddp.py 0:raise 1:deaf 1:sleep", spec));
    let [crashed, survivor] = job.start();
    assert_eq!(crashed.wait().code, 1);
    survivor.signal(SIGTERM);
    assert_eq!(survivor.wait().code, 137);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_survivor_that_spins_is_stopped_and_one_that_uploads_is_left_to_finish() {
    let spec = json!({"framework": "PyTorch", "shutdown": {"timeoutSeconds": 600}});
    let script = "exec python $E/ddp.py 0:raise 1:deaf 1:spin 2:upload 2:sleep";
    let job = endless(Job::new(3, script, spec));
    let [crashed, spinning, uploading] = job.start();
    assert_eq!(crashed.wait().code, 1);
    spinning.signal(SIGTERM);
    assert_eq!(spinning.wait().code, 137);
    uploading.signal(SIGTERM);
    uploading.wait().succeeded_with("uploaded");
}

/// Their launcher would kill them only after 30 s, and the agent would not say so.
#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_blocked_survivor_in_the_same_pod_is_stopped_too() {
    for launch in ["torchrun --nproc-per-node=2 $E/ddp.py", "python $E/ddp.py spawn"] {
        let [ended] = endless(Job::pytorch(1, &format!("{launch} 0:raise 1:deaf 1:sleep"))).run();
        assert!(ended.stderr.contains("is blocked; killing it"), "{ended:?}");
        assert_eq!(ended.report.unwrap().failure.unwrap().rank, Some(0));
    }
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_rank_with_a_handler_is_stopped_at_the_rendezvous() {
    let spec = json!({"framework": "PyTorch", "shutdown": {"timeoutSeconds": 600}});
    let script = "[ $RANK = 1 ] || python -c 'import signal, torch.distributed as dist; \
                  signal.signal(15, lambda *_: None); dist.init_process_group(\"gloo\")'";
    let job = Job::new(2, script, spec);
    let [waiting, _absent] = job.start();
    waiting.until_heartbeat("the rendezvous", |it| it.phase == Activity::Waiting);
    waiting.signal(SIGTERM);
    assert!(waiting.wait().told_to_go());
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn after_timeout_sends_the_signal_at_once() {
    let spec = json!({"framework": "PyTorch", "shutdown": {"mode": "AfterTimeout"}});
    let job = endless(Job::new(1, "python $E/ddp.py 0:save", spec));
    let [pod] = job.start();
    pod.until_logged("saving").signal(SIGTERM);
    assert_eq!((pod.wait().code, &*job.pods[0].0.read("model.pkl")), (143, ""));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_save_in_shards_is_not_cut_between_two_of_them() {
    let job = Job::pytorch(1, "python $P/shards.py");
    let [pod] = job.start();
    pod.until_logged("wrote shard 0").signal(SIGTERM);
    let ended = pod.wait();
    assert!(ended.code == 143 && ended.stdout.contains("wrote shard 4"), "{ended:?}");
}

/// It waits at its exit barrier, in native code, where its handler never runs.
#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_launcher_whose_ranks_have_finished_is_stopped_while_it_waits_for_other_pods() {
    let spec = json!({"framework": "PyTorch", "shutdown": {"timeoutSeconds": 600}});
    let script = "exec torchrun --no-python sh -c '[ $RANK = 0 ] || exec sleep 1000'";
    let job = Job::new(2, script, spec);
    let [finished, _busy] = job.start();
    finished.until_heartbeat("the exit barrier", |it| it.phase == Activity::Exiting);
    finished.signal(SIGTERM);
    assert!(finished.wait().told_to_go());
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_rank_that_raises_exits_quickly_and_loses_no_exit_handler_and_no_buffered_file() {
    let job = Job::pytorch(2, "exec python $P/loses_a_peer.py");
    let [survivor, crashed] = job.run();
    assert_eq!((crashed.code, &*crashed.stdout), (1, "exit handler\nscript's\nlibrary's\n"));
    assert_eq!((survivor.code, &*survivor.stdout), (1, "exit handler\n"));
    for (rank, pod) in job.pods.iter().enumerate() {
        assert_eq!(pod.0.read(&format!("notes-{rank}")), "not flushed");
    }
}
