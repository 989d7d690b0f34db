//! A job that hangs says where and why, and what follows is the user's choice.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::{Journal, Namespace, Restarts, Scarce, job, measured};
use crate::resume;

#[track_caller]
fn assert_blames(stalled: &Value, replica: &str) {
    assert_eq!(stalled["status"], "True");
    assert!(stalled["message"].as_str().unwrap().starts_with(replica), "{stalled:#}");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_variable_that_the_chief_never_made_is_named_and_failing_the_job_frees_its_gpus() {
    let namespace = Namespace::claiming(&[Scarce::Cpus, Scarce::Gpus]);
    let all_the_gpus =
        |name| job(name).role("chief", |it| it.gpus(2)).role("worker", |it| it.gpus(2));
    let spec = all_the_gpus("train").ps(1).image("1.15").program("waiting.py", &[]);
    let job = namespace.submit(spec);
    job.pod("chief-0").wait_for_log("took a step");
    let first_step = Instant::now();

    assert_blames(&job.wait_for_watchdog("MissingVariables"), "worker-0");
    let delay = first_step.elapsed();
    measured(&format!("missing variable named {} s after the first step", delay.as_secs()));
    assert!(delay < Duration::from_secs(60));
    let log = job.pod("worker-0").log();
    let run = log.lines().find_map(|line| line.strip_prefix("this is ")).unwrap();
    let yaml = namespace.kubectl(&["get", "tj", "--output=yaml"]);
    assert!(yaml.contains(&format!("{run}/weights")), "{yaml}");

    let next = namespace.submit(all_the_gpus("next"));
    next.pod("worker-0").wait_until_refused_a_gpu();
    assert_eq!(job.phase(), "Running");
    job.edit(json!({"watchdog": {"action": "Fail"}})).wait_for("Failed").wait_for("Released");
    assert_eq!(job.condition("Failed")["reason"], "Stalled");
    next.wait_for("Running");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_a_frozen_worker_is_named_and_restarted_and_so_is_its_replacement() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let watchdog = json!({"watchdog": {"heartbeatTimeoutSeconds": 8}});
    let job = namespace.submit(resume::training(&namespace).workers(2).set(watchdog));
    let worker = job.pod("worker-1");
    let others = || ["chief-0", "ps-0", "worker-0"].map(|replica| job.pod(replica).uid());
    let others_before = others();
    let wait_for_replacement = |frozen: &str| {
        worker.wait_until("be replaced", |pod| {
            pod["metadata"]["uid"].as_str().is_some_and(|uid| uid != frozen)
        });
        worker.wait_for_log("took a step").uid()
    };

    let first = worker.wait_for_log("took a step").uid();
    worker.signal("STOP");
    assert_blames(&job.wait_for_watchdog("Frozen"), "worker-1");
    job.edit(json!({"watchdog": {"action": "Restart"}}));
    let second = wait_for_replacement(&first);

    worker.signal("STOP");
    wait_for_replacement(&second);
    job.wait_for_watchdog("Healthy");
    assert_eq!(others(), others_before);

    resume::finish(&namespace, &job);
    job.pod("chief-0").assert_loss_fell();
    assert_eq!(job.failures(), ["worker-1 Stalled"; 2]);
    assert_eq!(job.restarts(), Restarts { counted: 2, uncounted: 0 });
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_chief_that_an_idle_thread_keeps_alive_ends_with_the_code_that_it_asked_for() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let [good, bad] = ["0", "3"].map(|code| {
        let spec = job(&format!("exits-{code}")).chief().without_restarts();
        let spec = spec.image("1.15").program("leftover_thread.py", &[code]);
        namespace.submit(spec.set(json!({"watchdog": {"exitTimeoutSeconds": 3}})))
    });

    assert_eq!(good.wait_for("Succeeded").pod("chief-0").wait_until_ended(), 0);
    assert_eq!(bad.wait_for("Failed").failures(), ["chief-0 Error"]);
    assert_eq!(bad.status()["failures"][0]["exitCode"], 3);
    for job in [good, bad] {
        assert!(job.pod("chief-0").log().contains("prefetcher"), "the thread is not named");
    }
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn status_follows_the_steps_and_a_stall_leaves_stacks_and_clears_when_they_resume() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let journal = Journal::new(&namespace);
    let watchdog = json!({"watchdog": {"stepTimeoutSeconds": 5}});
    let job = namespace.submit(journal.seldom_saving_job(&[]).set(watchdog));
    job.wait_until("a rate", |status| status["progress"]["rate"].is_string());
    let rate: f64 = job.status()["progress"]["rate"].as_str().unwrap().parse().unwrap();
    assert!((0.5..4.0).contains(&rate), "{rate} steps a second, at half a second each");

    journal.cue("hang");
    assert_blames(&job.wait_for_watchdog("NoSteps"), "worker-0");
    job.pod("worker-0").wait_for_log("in wait_for_input");
    // Without running an op, the hook sees the global step as it was just before or after a step.
    let last = journal.steps(1).pop().unwrap();
    let is_current = |step: u64| (last - 1..=last).contains(&step);
    job.wait_until("the last step", |it| it["progress"]["step"].as_u64().is_some_and(is_current));
    let table = namespace.kubectl(&["get", "tj"]);
    let (header, row) = table.split_once('\n').unwrap();
    let mut cells = header.split_whitespace().zip(row.split_whitespace());
    assert!(cells.any(|(name, it)| name == "STEP" && is_current(it.parse().unwrap())), "{table}");

    assert!(
        job.status()["message"].as_str().unwrap().contains("`wait_for_input` at seldom_saves.py")
    );
    job.wait_until("stalled time", |it| it["goodput"]["stalledSeconds"].as_u64() >= Some(5));
    assert!(namespace.kubectl(&["get", "tj", "--output=wide"]).contains("GOODPUT"));

    journal.withdraw("hang");
    assert_eq!(job.wait_for_watchdog("Healthy")["status"], "False");
    journal.cue("finish");
    assert_eq!(job.wait_for("Succeeded").restarts(), Restarts::NONE);
}
