//! Every file in `examples/` does what it says.

use std::process::Command;
use std::{fs, path::Path};

use muster_e2e::{example::Example, process::Run, python::Environment};

use crate::harness::{Job, Namespace, Restarts, Scarce, measured};

fn example(name: &str) -> Example {
    Example::load(name).unwrap()
}

#[test]
fn every_example_has_a_scenario_here() {
    let covered = [
        "all-reduce",
        "between-graph",
        "hello",
        "hugging-face",
        "jax",
        "parameter-server",
        "pytorch",
        "xgboost",
    ];
    assert_eq!(Example::names().unwrap(), covered);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_cluster_coordinator_trains_and_its_workers_gpus_go_to_the_next_job() {
    let namespace = Namespace::claiming(&[Scarce::Cpus, Scarce::Gpus]);
    let with_all_the_gpus = |name| example(name).with_gpus_per_worker(2).unwrap();
    let first = namespace.submit_example(with_all_the_gpus("parameter-server"));
    first.wait_for("Running");
    let next = namespace.submit_example(with_all_the_gpus("hello"));
    next.pod("worker-0").wait_until_refused_a_gpu();
    first.pod("worker-1").wait_for_log("serving until somebody ends this process");

    first.wait_for("Succeeded").wait_for("Released").wait_until_only(&["chief-0"]);
    first.pod("chief-0").assert_loss_fell();

    next.wait_for("Succeeded");
    assert!(next.pod("worker-1").log().contains("worker 1 is at hello-worker-1.hello"));
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn multi_worker_mirrored_strategy_trains_on_both_workers() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit_example(example("all-reduce"));

    job.wait_for("Succeeded");
    for worker in [job.pod("worker-0"), job.pod("worker-1")] {
        assert_eq!(worker.wait_until_ended(), 0);
        assert!(worker.log().contains("2 replicas in sync"));
        worker.assert_loss_fell();
    }
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_script_that_takes_its_cluster_from_flags_trains_with_filters() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit_example(example("between-graph"));

    job.wait_for("Succeeded");
    job.pod("worker-0").assert_loss_fell();
    assert_eq!(job.condition("DeviceFilters")["reason"], "Applied");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn bare_torchrun_makes_four_ranks_of_two_pods() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit_example(example("pytorch"));

    assert_eq!(job.wait_for("Succeeded").restarts(), Restarts::NONE);
    for (replica, ranks) in [("worker-0", [0, 1]), ("worker-1", [2, 3])] {
        let log = job.pod(replica).log();
        for rank in ranks {
            assert!(log.contains(&format!("rank {rank} of 4 found the slope 2.50")), "{log}");
        }
        assert!(!log.contains("muster:"), "{log}");
    }
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn jax_and_xgboost_learn_from_the_data_of_both_pods() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let results = [("jax", "of 2 found the slope 1.50"), ("xgboost", "predicts 10.0 and 20.0")];
    let jobs = results.map(|(name, result)| (namespace.submit_example(example(name)), result));

    for (job, result) in &jobs {
        assert_eq!(job.wait_for("Succeeded").restarts(), Restarts::NONE);
        for replica in ["worker-0", "worker-1"] {
            let log = job.pod(replica).log();
            assert!(log.contains(result) && !log.contains("muster:"), "{log}");
        }
    }
}

/// `model` is `tiny`, or a name on the Hugging Face Hub. The pods can't download it themselves.
fn fine_tune<'a>(namespace: &'a Namespace, model: &str, steps: &str) -> Job<'a> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cluster/model.py");
    let folder = namespace.shared_directory().join("model");
    fs::create_dir_all(&folder).unwrap();
    let mut python = Command::new(Environment::Frameworks.python().unwrap());
    python.arg(script).arg(model).arg(folder).read().unwrap();
    let job = example("hugging-face").with_claims_at(&format!("/mnt/shared/{}", namespace.name));
    namespace
        .submit_example(job.with_args(&["/checkpoints/model", "/checkpoints/out", steps]).unwrap())
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_trainer_fine_tunes_a_tiny_model_and_shows_its_own_progress() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = fine_tune(&namespace, "tiny", "20");
    assert_eq!(job.wait_for("Succeeded").restarts(), Restarts::NONE);
    let progress = job.status()["progress"].take();
    assert!(
        progress["step"] == 20
            && progress["total"] == 20
            && progress["metrics"]["loss"].is_string(),
        "{progress}"
    );
    assert!(namespace.shared_directory().join("out/final/model.safetensors").exists());
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_distilgpt2_is_fine_tuned_through_an_eviction() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = fine_tune(&namespace, "distilbert/distilgpt2", "30");
    job.wait_until("a time left", |status| status["progress"]["secondsLeft"].is_number());
    measured(&job.status()["progress"].to_string());
    job.pod("worker-1").evict();

    let status = job.wait_for("Succeeded").status();
    measured(&format!("{} {}", status["lastSave"], status["progress"]));
    let resumed =
        format!("resuming from /checkpoints/out/checkpoint-{}", status["lastSave"]["step"]);
    assert!(job.pod("worker-0").log().contains(&resumed), "{status}");
}
