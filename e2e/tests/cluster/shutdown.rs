//! A job that is told to go saves first.

use serde_json::json;

use crate::harness::{
    BLOCK, Job, Journal, Namespace, Restarts, Scarce, Spec, eventually, job, measured,
};

/// Asynchronous workers train on between the chief's save and their own end.
const A_FEW_STEPS: u64 = 5;

/// What it cost to go from one attempt to the next.
#[derive(Debug)]
struct Cost {
    steps_made: u64,
    steps_lost: u64,
    extra_checkpoints: usize,
}

/// Lets an attempt train, interrupts it, and waits until the next one trains.
#[track_caller]
fn cost_of(what: &str, journal: &Journal, attempt: u64, interrupt: impl FnOnce()) -> Cost {
    eventually("steps worth saving", || journal.steps(attempt).len() as u64 > 2 * A_FEW_STEPS);
    let periodic_checkpoints = journal.saves(attempt).len();
    interrupt();
    journal.wait_for_steps(attempt + 1, "worker-0", 1);
    let cost = Cost {
        steps_made: journal.steps(attempt).len() as u64,
        steps_lost: journal.steps_lost(attempt),
        extra_checkpoints: journal.saves(attempt).len() - periodic_checkpoints,
    };
    measured(&format!("{what}: {cost:?}"));
    cost
}

#[track_caller]
fn assert_saved_once(job: &Job, attempt: u64, cost: &Cost) {
    assert!(cost.steps_lost <= A_FEW_STEPS && cost.extra_checkpoints == 1, "{cost:?}");
    let save = &job.status()["lastSave"];
    assert_eq!((&save["outcome"], &save["attempt"]), (&json!("Saved"), &json!(attempt)));
}

fn two_workers(journal: &Journal) -> Spec {
    journal.seldom_saving_job(&["--step-seconds=1"]).workers(2)
}

fn suspend_and_resume(job: &Job) {
    job.edit(json!({"suspend": true})).wait_for("Suspended").wait_for("Released");
    job.edit(json!({"suspend": false}));
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn an_evicted_ps_a_suspension_and_a_resize_each_cost_one_checkpoint_and_a_few_steps() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let journal = Journal::new(&namespace);
    let job = namespace.submit(two_workers(&journal));

    let cost = cost_of("ps evicted", &journal, 1, || job.pod("ps-0").evict());
    assert_saved_once(&job, 1, &cost);

    let cost = cost_of("suspended", &journal, 2, || suspend_and_resume(&job));
    assert_saved_once(&job, 2, &cost);

    let scale = || drop(namespace.kubectl(&["scale", "tj/train", "--replicas=3"]));
    assert_saved_once(&job, 3, &cost_of("scaled to three", &journal, 3, scale));
    journal.wait_for_steps(4, "worker-2", 1);

    journal.cue("finish");
    assert_eq!(job.wait_for("Succeeded").status()["attempt"], 4);
    assert_eq!(job.failures(), ["ps-0 Evicted"]);
    assert_eq!(job.restarts().counted, 0);
}

/// The contrast.
#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_without_the_agent_an_evicted_ps_and_a_suspension_each_cost_every_step() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let journal = Journal::new(&namespace);
    // As PID 1 the program ignores SIGTERM, so a longer grace period would only be sat out.
    let spec =
        two_workers(&journal).all(|all| all.pod(json!({"terminationGracePeriodSeconds": 2})));
    let job = namespace.submit(spec.set(json!({"agent": {"enabled": false}})));

    for cost in [
        cost_of("ps evicted, no agent", &journal, 1, || job.pod("ps-0").evict()),
        cost_of("suspended, no agent", &journal, 2, || suspend_and_resume(&job)),
    ] {
        // Two workers that make their first steps together may both note the second.
        assert!(cost.steps_lost + 1 >= cost.steps_made && cost.extra_checkpoints == 0, "{cost:?}");
    }
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn an_evicted_ps_stays_for_a_save_that_outlasts_the_usual_grace_period() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let journal = Journal::new(&namespace);
    let spec = journal.seldom_saving_job(&["--slow-save-seconds=35"]);
    let job = namespace.submit(spec.set(json!({"shutdown": {"timeoutSeconds": 90}})));

    let cost = cost_of("ps evicted, a save of 35 s", &journal, 1, || {
        journal.cue("slow-storage");
        job.pod("ps-0").evict();
        job.wait_until("the save to end", |status| status["lastSave"].is_object());
        journal.withdraw("slow-storage");
    });
    assert_saved_once(&job, 1, &cost);
    assert_eq!(cost.steps_lost, 0);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_program_that_ignores_sigterm_is_killed_at_the_timeout_and_given_the_exit_code() {
    let namespace = Namespace::new();
    let shutdown = json!({"mode": "AfterTimeout", "timeoutSeconds": 2, "exitCode": 42});
    let spec = job("train").chief().role("ps", |it| it.shell(&format!("trap '' TERM; {BLOCK}")));
    let job = namespace.submit(spec.set(json!({"cleanup": "Stop", "shutdown": shutdown})));
    job.pod("ps-0").wait_for_log("blocks");

    job.pod("chief-0").exit(0);
    assert_eq!(job.wait_for("Succeeded").pod("ps-0").wait_until_ended(), 42);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn all_reduce_ranks_that_use_the_module_report_progress_and_save_at_one_step() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let journal = Journal::new(&namespace);
    let job = namespace.submit(journal.job("saves_on_request.py", &[]).workers(2));

    job.wait_until("the time left", |status| status["progress"]["secondsLeft"].is_u64());
    let progress = &job.status()["progress"];
    assert_eq!(progress["total"], 100_000);
    assert!(progress["metrics"]["loss"].as_str().unwrap().parse::<f64>().unwrap() <= 9.0);

    cost_of("one of two all-reduce ranks evicted, each saves", &journal, 1, || {
        job.pod("worker-1").evict()
    });
    let mut saves = journal.saves(1);
    saves.sort();
    let step = job.status()["lastSave"]["step"].as_u64().unwrap();
    assert_eq!(saves, ["worker-0", "worker-1"].map(|rank| (rank.to_owned(), step)));
    assert_eq!(journal.steps(2)[0], step + 1);
    assert!(journal.steps_lost(1) <= A_FEW_STEPS);
    assert_eq!(job.restarts(), Restarts { counted: 0, uncounted: 1 });
    assert_eq!(job.failures(), ["worker-1 Evicted"]);
}
