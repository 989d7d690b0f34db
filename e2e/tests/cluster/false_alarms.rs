//! The watchdog leaves a healthy job alone, even with short timeouts and leave to fail it.

use serde_json::json;

use crate::harness::{
    Firewall, Job, Journal, Namespace, Outage, Restarts, Scarce, Spec, TIMEOUT, eventually, job,
};

/// Every wait in these tests is longer.
const STRICT: usize = 6;
/// For the first step: TensorFlow starts slowly on a busy machine.
const TIME_TO_START: usize = TIMEOUT.as_secs() as usize;
/// Of `seldom_saves.py`.
const STEPS_PER_SECOND: usize = 2;

fn strictly_watched(spec: Spec, first_step_timeout: usize) -> Spec {
    spec.set(json!({"watchdog": {
        "action": "Fail",
        "heartbeatTimeoutSeconds": STRICT,
        "firstStepTimeoutSeconds": first_step_timeout,
        "stepTimeoutSeconds": STRICT,
        "exitTimeoutSeconds": STRICT,
    }}))
}

#[track_caller]
fn assert_succeeds_untouched(job: &Job) {
    assert_eq!(job.wait_for("Succeeded").restarts(), Restarts::NONE);
    assert_eq!(job.failures(), [""; 0]);
    assert_ne!(job.condition("Stalled")["status"], "True");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_slow_first_step_a_long_checkpoint_an_idle_ps_and_a_shell_script_are_no_stalls() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let journal = Journal::new(&namespace);
    let shell = namespace.submit(strictly_watched(job("shell").chief(), STRICT));
    let flags = ["--warm-up-seconds=14", "--checkpoint-seconds=3", "--slow-save-seconds=14"];
    let spec = journal.seldom_saving_job(&flags);
    let training = namespace.submit(strictly_watched(spec, TIME_TO_START));
    journal.wait_for_steps(1, "worker-0", 2);

    journal.cue("slow-storage");
    let saves = journal.saves(1).len();
    eventually("a slow save", || journal.saves(1).len() > saves);
    // The save reads the cue just after its note, and lasts until the next step.
    journal.wait_for_steps(1, "worker-0", 1);
    journal.withdraw("slow-storage");
    assert_eq!(training.condition("Stalled")["reason"], "Healthy");
    assert_eq!(shell.condition("Stalled")["reason"], "Healthy");

    journal.cue("finish");
    shell.pod("chief-0").exit(0);
    assert_succeeds_untouched(&training);
    assert_succeeds_untouched(&shell);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_job_that_a_firewall_hides_says_so_and_finishes() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let (journal, firewall) = (Journal::new(&namespace), Firewall::new());
    let job = namespace
        .submit(strictly_watched(firewall.around(journal.seldom_saving_job(&[])), TIME_TO_START));
    job.wait_until("a step", |status| status["progress"].is_object());

    firewall.raise();
    assert_eq!(job.wait_for_watchdog("Unreachable")["status"], "Unknown");
    journal.wait_for_steps(1, "worker-0", 1);

    journal.cue("finish");
    assert_succeeds_untouched(&job);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_an_operator_that_was_away_for_longer_than_the_timeouts_finds_the_job_healthy() {
    let namespace = Namespace::alone();
    let journal = Journal::new(&namespace);
    let job = namespace.submit(strictly_watched(journal.seldom_saving_job(&[]), TIME_TO_START));
    journal.wait_for_steps(1, "worker-0", 1);

    let outage = Outage::begin(&namespace);
    journal.wait_for_steps(1, "worker-0", STRICT * STEPS_PER_SECOND + 1);
    let unseen = journal.steps(1).pop();
    drop(outage);
    job.wait_until("a new step", |status| status["progress"]["step"].as_u64() >= unseen);

    journal.cue("finish");
    assert_succeeds_untouched(&job);
}
