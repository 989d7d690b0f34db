//! One rank hangs or pauses while its peers spin, and the planner says what it makes of that.

use std::fs;
use std::hash::{BuildHasher, RandomState};

use muster_api::ConditionKind::{Degraded, Stalled};
use muster_api::{Phase, Status};
use muster_e2e::python::Environment;
use muster_protocol::Doing;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use super::operator::Operator;
use super::{CRATE, Job};
use crate::pod::Pod;

const STEP_TIMEOUT: u32 = 4;
const TWO_IN_A_POD: &str = "torchrun --nproc-per-node 2 $P/hangs.py";

fn watched(workers: u32, script: &str, framework: &str, action: &str) -> Job {
    let watchdog = json!({"stepTimeoutSeconds": STEP_TIMEOUT, "action": action});
    cued(workers, script, json!({"framework": framework, "watchdog": watchdog}))
}

fn cued(workers: u32, script: &str, spec: Value) -> Job {
    let job = Job::new(workers, script, spec);
    let cue = job.pods[0].0.path("cue");
    job.env("CUE", cue.to_str().unwrap()).env("PAUSE_SECONDS", &(3 * STEP_TIMEOUT).to_string())
}

fn cue(job: &Job, rank: u32, what: &str) {
    let pod = &job.pods[0].0;
    fs::rename(pod.write("next-cue", &format!("{rank} {what}")), pod.path("cue")).unwrap();
}

fn random_rank(ranks: u32) -> u32 {
    (RandomState::new().hash_one(()) % u64::from(ranks)) as u32
}

/// As in `mishaps.py:41`, for the line that has this comment.
fn line_of(what: &str) -> String {
    let find = |file: &str| {
        let text = fs::read_to_string(format!("{CRATE}/tests/programs/{file}")).unwrap();
        let line = text.lines().position(|line| line.split("  # ").nth(1) == Some(what))?;
        Some(format!("{file}:{}", line + 1))
    };
    find("mishaps.py").or_else(|| find("hangs.py")).unwrap()
}

/// How the message names a rank, with so many ranks in each pod.
fn name(rank: u32, in_a_pod: u32) -> String {
    format!("ank {rank} (worker-{pod}, on node-{pod})", pod = rank / in_a_pod)
}

#[track_caller]
fn assert_says(status: &Status, parts: &[&str]) {
    println!("{}", status.message);
    assert!(parts.iter().all(|it| status.message.contains(it)), "{parts:?}: {}", status.message);
}

impl Operator<'_> {
    fn until_it_trains(&mut self) -> &mut Self {
        self.until("training", |it| {
            let is_moving = |pod: &Pod| {
                let ranks = pod.heartbeat().filter(|it| it.is_under_way).map(|it| it.ranks);
                ranks.is_some_and(|ranks| ranks.iter().all(|it| it.doing != Doing::Collective))
            };
            it.status().message.starts_with("Training.")
                && it.containers.iter().all(|it| is_moving(it.pod))
        });
        self
    }

    fn until_stalled(&mut self) -> Status {
        self.until("stalled", |it| it.status().holds(Stalled))
    }

    fn release(&mut self, what: &str) {
        let logs = self.logs();
        let pid = logs.rsplit_once(&format!("{what} in process ")).unwrap().1;
        let pid = Pid::from_raw(pid.split_once('.').unwrap().0.parse().unwrap());
        // One that cuts a write short runs no handler, and the next write blocks again.
        self.until("released", |it| {
            [Signal::SIGCONT, Signal::SIGUSR1].into_iter().for_each(|it| kill(pid, it).unwrap());
            it.logs().contains(&format!("{what} is over"))
        });
        self.until_it_trains();
    }

    /// Plants each on a rank of its own choosing.
    fn names_each(&mut self, job: &Job, faults: &[&str], ranks: u32, in_a_pod: u32) {
        for &what in faults {
            let rank = random_rank(ranks);
            cue(job, rank, what);
            let subject = format!("for r{}, which ", name(rank, in_a_pod));
            let status = self.until_stalled();
            match what {
                "stopped" => assert_says(&status, &[&subject, "is stopped by a signal"]),
                _ => assert_says(&status, &[&subject, &line_of(what)]),
            }
            let is_wrong =
                ["and for", "at work", "straggler"].iter().any(|it| status.message.contains(it));
            assert!(!is_wrong, "{}", status.message);
            self.release(what);
        }
    }

    fn outlasts_each(&mut self, job: &Job, pauses: &[&str], ranks: u32, in_a_pod: u32) {
        for &what in pauses {
            let (rank, mut was_named) = (random_rank(ranks), false);
            cue(job, rank, what);
            self.until(what, |it| {
                assert!(!it.status().holds(Stalled), "{what}: {}", it.status().message);
                was_named |=
                    it.status().message.contains(&format!("for r{}", name(rank, in_a_pod)));
                it.logs().contains(&format!("{what} is over"))
            });
            assert!(was_named, "{what} on rank {rank}");
            self.until_it_trains();
        }
    }
}

fn pytorch_names(faults: &[&str]) {
    let job = watched(2, TWO_IN_A_POD, "PyTorch", "Report");
    let mut operator = Operator::start(&job);
    operator.until_it_trains().names_each(&job, faults, 4, 2);

    let rank = random_rank(4);
    cue(&job, rank, "busy_loop");
    let status = operator.until("a long wait", |it| {
        assert!(!it.status().holds(Stalled), "{}", it.status().message);
        let heartbeat = it.containers[0].pod.heartbeat().unwrap();
        heartbeat.seconds_since_step > Some(2 * STEP_TIMEOUT)
    });
    assert_says(&status, &[&name(rank, 2), "at work", &line_of("busy_loop")]);
    operator.release("busy_loop");

    let rank = random_rank(4);
    cue(&job, rank, "skip");
    let subject = format!("for r{}, which ", name(rank, 2));
    assert_says(&operator.until_stalled(), &[&subject, &line_of("skip"), "same collectives"]);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn each_hang_of_a_pytorch_rank_is_named_with_its_line() {
    pytorch_names(&[
        "sleep",
        "deadlock",
        "blocked_read",
        "empty_queue",
        "polling",
        "native_call",
        "holds_the_gil",
        "stopped",
        "save_to_a_pipe",
        "stuck_loader",
    ]);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_so_are_the_rarer_ones() {
    pytorch_names(&["silent_server", "stuck_child", "load_from_a_pipe"]);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn no_honest_pause_of_three_timeouts_fails_the_job() {
    let job = watched(2, "python $P/hangs.py", "PyTorch", "Fail");
    let mut operator = Operator::start(&job);
    let pauses = [
        "slow_start",
        "evaluation",
        "compilation",
        "slow_save",
        "save_in_fsync",
        "shuffle_buffer",
        "conversion",
        "long_native_call",
        "quiet",
    ];
    operator.outlasts_each(&job, &pauses, 2, 1);
    assert_eq!(operator.status().phase, Phase::Running);

    cue(&job, 1, "leave_early");
    let status = operator.until("failed", |it| it.status().phase == Phase::Failed);
    assert_says(&status, &["Rank 0 has waited", &name(1, 1), "has finished already"]);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_load_that_hangs_before_the_first_step_says_so_and_the_frameworks_timeout_blames_it() {
    let job = watched(3, "python $P/hangs.py", "PyTorch", "Report").env("TIMEOUT", "20");
    cue(&job, 1, "load_from_a_pipe");
    let mut operator = Operator::start(&job);
    let status = operator.until_stalled();
    let line = line_of("load_from_a_pipe");
    assert_says(
        &status,
        &["Ranks 0, 2 have", &name(1, 1), "loading a checkpoint", &line, "no I/O"],
    );
    assert_eq!(status.condition(Stalled).unwrap().reason, "StorageHangs");
    // The stacks that a stall dumps are not I/O.
    operator.until("a longer stall", |it| {
        let heartbeat = it.containers[1].pod.heartbeat().unwrap();
        heartbeat.stall.is_some_and(|it| it.seconds >= 2 * STEP_TIMEOUT)
    });

    let status = operator.until("a failure", |it| !it.status().failures.is_empty());
    let failure = &status.failures[0];
    assert_eq!(
        (&*failure.replica, failure.rank, &*failure.reason),
        ("worker-1", Some(1), "Stalled")
    );
    assert_says(&status, &[&line, "framework's own timeout"]);
    assert_eq!((status.restarts.counted, status.failures.len()), (1, 1));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_slow_rank_and_a_bad_loss_degrade_the_job_and_one_that_exits_early_is_named() {
    let job = cued(2, "python $P/hangs.py", json!({"framework": "PyTorch"}));
    let mut operator = Operator::start(&job);
    operator.until_it_trains();
    cue(&job, 1, "slow");
    let status = operator.until("degraded", |it| it.status().holds(Degraded));
    assert_says(&status, &["Training.", &name(1, 1), "straggler"]);

    cue(&job, 1, "nan");
    let status = operator.until_it_says("The loss is NaN");
    assert_eq!(status.condition(Degraded).unwrap().reason, "NotFinite");

    cue(&job, 1, "exit_early");
    let status = operator.until("a failure", |it| !it.status().failures.is_empty());
    assert_says(&status, &[&name(1, 1), "had finished while its peers still needed it"]);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_jax_process_that_stops_is_named_though_it_shows_no_steps() {
    let job = watched(2, "python $P/jax_hangs.py", "JAX", "Report");
    let mut operator = Operator::start(&job);
    operator.until_it_trains().names_each(&job, &["sleep", "deadlock", "holds_the_gil"], 2, 1);
    operator.outlasts_each(&job, &["computing_thread"], 2, 1);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn so_is_a_tensorflow_worker() {
    let mut job = watched(2, "python $P/tf_hangs.py", "TensorFlow", "Report");
    job.python = Environment::TfLatest;
    let mut operator = Operator::start(&job);
    operator.until_it_trains().names_each(&job, &["blocked_read", "native_call"], 2, 1);
    operator.outlasts_each(&job, &["compute"], 2, 1);
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn until_the_first_step_the_message_says_what_each_pod_is_doing() {
    let script = r#"echo 'import os, time
while os.environ["RANK"] == "1" and not os.path.exists("go"): time.sleep(0.1)' >slow.py
        python -c 'import slow, torch
torch.distributed.init_process_group("gloo")
torch.distributed.destroy_process_group()
class Slow(torch.utils.data.IterableDataset):
    def __iter__(self):
        while not slow.os.path.exists("data"): slow.time.sleep(0.1)
        yield 0
optimizer = torch.optim.SGD(torch.nn.Linear(1, 1).parameters())
list(torch.utils.data.DataLoader(Slow()))
while True: optimizer.step(); slow.time.sleep(0.1)'"#;
    let job = Job::pytorch(2, script);
    let mut operator = Operator::start(&job);
    let mut until_it_says = |text: &str| {
        operator.until(text, |it| {
            assert!(!it.status().message.contains("Training"), "{:?}", it.status());
            it.status().message == text
        })
    };
    until_it_says("No step yet: worker-1 is importing; worker-0 is at the rendezvous.");
    job.pods[1].0.write("go", "");
    until_it_says("No step yet: worker-0, worker-1 are loading data.");
    job.pods.iter().for_each(|(pod, _)| drop(pod.write("data", "")));
    operator.until_it_says("Training.");
}
