//! Other launchers, other kinds of save, and older releases.

use muster_e2e::python;
use serde_json::json;

use super::Run;

fn two_ranks_a_pod(script: &str) -> Run {
    Run::new(2, script, json!({"framework": "PyTorch", "pytorch": {"processesPerReplica": 2}}))
}

fn assert_loses_nothing(mut run: Run) {
    run.save_at("step 3\n");
    run.finish();
}

/// The install comes first, since a job's network has no route out.
fn older(run: impl FnOnce() -> Run) -> Run {
    let path = python::older_trainers().unwrap();
    run().env("PYTHONPATH", path.to_str().unwrap())
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_hugging_face_under_torchrun() {
    assert_loses_nothing(two_ranks_a_pod("torchrun $E/hugging_face.py $OUT"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_hugging_face_under_accelerate_launch() {
    assert_loses_nothing(Run::pytorch(2, "accelerate launch $E/hugging_face.py $OUT"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_sharded_lightning_under_torchrun() {
    assert_loses_nothing(two_ranks_a_pod("torchrun $E/lightning_fit.py $OUT sharded"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_lightning_with_asynchronous_saves() {
    let run = Run::pytorch(1, "python $E/lightning_fit.py $OUT async old-name");
    assert_loses_nothing(run.env("SAVE_EVERY", "3"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_an_older_hugging_face() {
    // That release can't resume a job of several CPUs.
    assert_loses_nothing(older(|| Run::pytorch(1, "python $E/hugging_face.py $OUT")));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_an_older_lightning() {
    let mut run = older(|| Run::pytorch(1, "python $E/lightning_fit.py $OUT"));
    run.save_at("step 3\n");
    run.set("STEP_SECONDS", "0").set("EVALUATION_SECONDS", "1").save_at("evaluating");
    run.finish();
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_an_older_keras_3_on_pytorch() {
    assert_loses_nothing(older(|| Run::keras_3("")).env("KERAS_BACKEND", "torch"));
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_an_older_orbax() {
    assert_loses_nothing(older(|| Run::orbax(1, "")));
}
