//! An eviction and a suspension lose no update of a script that has never heard of Muster.

use std::fs;

use serde_json::json;

use crate::harness::{Namespace, Restarts, Scarce, Spec, eventually, job, measured};

/// Slow until the last attempt, so that it is still training when it is stopped.
const PACE: &str = "export STEPS=400; [ $MUSTER_ATTEMPT = 3 ] || export STEP_SECONDS=0.2";

fn training(namespace: &Namespace, name: &str, spec: Spec, script: &str) -> Spec {
    let (file, options) = script.split_once(' ').unwrap_or((script, ""));
    let pace = if name == "calm" { "export STEPS=400" } else { PACE };
    let log = format!("/shared/{name}-$MUSTER_RANK.log");
    let command = format!("{pace}; exec python /programs/{file} /shared/{name} {options} >>{log}");
    spec.workers(2)
        .program(file, &[])
        .shared_directory(&namespace.name)
        .all(|all| all.shell(&command))
}

/// What follows `start` on the lines that rank 0 has printed, in all its attempts.
fn lines(namespace: &Namespace, name: &str, start: &str) -> Vec<String> {
    let log = fs::read_to_string(namespace.shared_directory().join(format!("{name}-0.log")));
    log.unwrap_or_default()
        .lines()
        .filter_map(|it| it.strip_prefix(start))
        .map(String::from)
        .collect()
}

/// `is_exact` is false for a saver that resumes only at the start of an epoch.
fn assert_loses_no_update(framework: fn(Spec) -> Spec, script: &str, is_exact: bool) {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let submit = |name| namespace.submit(training(&namespace, name, framework(job(name)), script));
    let steps = || {
        lines(&namespace, "train", "step ")
            .iter()
            .map(|it| it.parse().unwrap())
            .collect::<Vec<usize>>()
    };
    let job = submit("train");
    let mut repeated = 0;

    for attempt in [1, 2] {
        let before = steps().len();
        eventually("steps", || steps().len() > before + 2);
        if attempt == 1 {
            job.pod("worker-1").evict();
            job.wait_for_attempt(2);
        } else {
            job.edit(json!({"suspend": true})).wait_for("Suspended").wait_for("Released");
        }
        let save = job.status()["lastSave"].take();
        assert_eq!(
            (&save["outcome"], &save["attempt"]),
            (&json!("Saved"), &json!(attempt)),
            "{save}"
        );
        measured(&format!("{script}: {}", save["message"]));
        repeated += save["repeatedBatches"].as_u64().unwrap_or(0) as usize;
    }
    job.edit(json!({"suspend": false})).wait_for("Succeeded");
    assert_eq!(job.restarts(), Restarts { counted: 0, uncounted: 1 });
    assert_eq!((steps(), repeated == 0), ((1..=400 + repeated).collect(), is_exact));
    assert_eq!(job.status()["progress"]["step"], 400);
    assert!(job.condition("SaveAtRisk").is_null(), "{}", job.message());

    let weights = lines(&namespace, "train", "finished with ");
    assert_eq!(weights.len(), 1);
    if is_exact {
        submit("calm").wait_for("Succeeded");
        assert_eq!(weights, lines(&namespace, "calm", "finished with "));
    }
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_hugging_face_loses_no_update() {
    assert_loses_no_update(|it| it.framework("PyTorch"), "hugging_face.py", true);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_lightning_loses_no_update() {
    assert_loses_no_update(|it| it.framework("PyTorch"), "lightning_fit.py", true);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_keras_loses_no_update() {
    assert_loses_no_update(|it| it, "keras_fit.py keras-2", false);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn orbax_loses_no_update() {
    assert_loses_no_update(|it| it.framework("JAX"), "orbax_loop.py", true);
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_checkpoint_that_dies_with_its_pod_is_named_at_once_and_never_called_saved() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let command = "STEPS=9999 STEP_SECONDS=0.2 exec python /programs/orbax_loop.py /scratch/out";
    let spec = job("train").framework("JAX").workers(1).program("orbax_loop.py", &[]);
    let scratch = json!({"name": "scratch", "emptyDir": {}});
    let job = namespace.submit(spec.all(|all| all.shell(command).mount("/scratch", scratch)));

    assert_eq!(job.wait_for("SaveAtRisk").condition("SaveAtRisk")["reason"], "EphemeralStorage");
    assert!(job.message().contains("/scratch/out"), "{}", job.message());
    job.edit(json!({"suspend": true})).wait_for("Suspended").wait_for("Released");
    assert_eq!(job.status()["lastSave"]["outcome"], "NotDurable");
}
