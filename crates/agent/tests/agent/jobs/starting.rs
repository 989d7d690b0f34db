//! However a program is started, its pods make one world or none.

use muster_protocol::FailureCause;
use serde_json::json;

use super::{CRATE, Job};
use crate::pod::Ended;

fn with_gpus(gpus: u32, script: &str) -> Job {
    let containers = json!([{"resources": {"limits": {"nvidia.com/gpu": gpus.to_string()}}}]);
    let spec = json!({"framework": "PyTorch", "template": {"spec": {"containers": containers}}});
    let image = format!("{CRATE}/tests/programs/fake_gpus");
    Job::new(2, script, spec).env("PYTHONPATH", &image).env("FAKE_GPUS", &gpus.to_string())
}

#[track_caller]
fn both_succeed_with(job: &Job, text: &str) {
    job.run::<2>().iter().for_each(|it| it.succeeded_with(text));
}

/// The first pod is enough, since it waits for no other.
#[track_caller]
fn is_refused(mut job: Job, cure: &str) {
    job.pods.truncate(1);
    let [ended]: [Ended; 1] = job.run();
    assert_eq!((ended.code, ended.failure().cause), (1, FailureCause::BadLaunch), "{ended:?}");
    assert!(ended.exception().unwrap().contains(cure), "{ended:?}");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn lightning_trains_under_plain_python() {
    both_succeed_with(&Job::pytorch(2, "python $P/lightning_ddp.py out 20"), "finished at 20");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn lightning_still_starts_its_own_processes_and_need_not_be_told_the_number_of_nodes() {
    let [_, worker] = Job::pytorch(2, "python $P/lightning_devices.py 2").run();
    worker.succeeded_with("rank 2 of 4 finished");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn hugging_face_on_one_gpu_a_pod_is_one_job_under_plain_python() {
    both_succeed_with(&with_gpus(1, "python $P/trainer.py"), "MULTI_GPU world of 2");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_accelerate_on_cpus_is_one_job_without_asking_for_them() {
    let job = Job::pytorch(2, "python $P/accelerated.py");
    both_succeed_with(&job, "MULTI_CPU found the slope 1.50");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn accelerate_launch_is_one_job_with_no_flags_and_with_a_default_config() {
    for first in ["", "accelerate config default &&"] {
        let job = with_gpus(1, &format!("{first} accelerate launch $P/accelerated.py"));
        both_succeed_with(&job, "MULTI_GPU found the slope 1.50");
    }
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn accelerate_launch_starts_a_rank_for_each_gpu_of_each_pod() {
    let job = with_gpus(2, "accelerate launch $P/accelerated.py");
    both_succeed_with(
        &job.env("MASTER_PORT", "23456").env("PET_MASTER_PORT", "23456"),
        "slope 2.50",
    );
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn with_several_gpus_and_no_launcher_accelerate_is_told_the_cure() {
    is_refused(with_gpus(2, "python $P/accelerated.py"), "with torchrun or accelerate launch");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn deepspeed_is_one_job_under_plain_python_and_its_own_launcher_is_told_the_cure() {
    both_succeed_with(&with_gpus(1, "python $P/zero.py"), "2 ranks met");
    is_refused(Job::pytorch(2, "deepspeed $P/zero.py"), "with torchrun");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn jax_needs_no_arguments() {
    let job = Job::new(2, "python $P/jax_mean.py", json!({"framework": "JAX"}));
    both_succeed_with(&job, "processes [0, 1]");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn a_job_that_forgot_its_framework_is_told_the_cure() {
    for (script, framework) in [
        ("torchrun $E/ddp.py", "PyTorch"),
        ("export PYTHONPATH=.; torchrun $E/ddp.py", "PyTorch"),
        ("accelerate launch $P/accelerated.py", "PyTorch"),
        ("python $P/jax_mean.py", "JAX"),
    ] {
        is_refused(Job::new(2, script, json!({})), &format!("Set spec.framework to {framework}"));
    }
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn replicas_that_are_independent_on_purpose_are_left_alone() {
    for (script, spec) in [
        ("torchrun --standalone $E/ddp.py", json!({})),
        ("torchrun $E/ddp.py", json!({"framework": "Generic"})),
        ("echo 'torchrun $E/ddp.py $MUSTER''_INDEX; exit' >sweep.sh; sh sweep.sh", json!({})),
    ] {
        let mut job = Job::new(2, script, spec);
        job.pods.truncate(1);
        job.run::<1>()[0].succeeded_with("rank 0 of 1 finished");
    }
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn the_users_own_local_rank_wins() {
    let script = r#"python -c 'import os; print("rank", os.environ["LOCAL_RANK"])'"#;
    let mut job = Job::pytorch(2, &format!("{script}; LOCAL_RANK=3 {script}"));
    job.pods.truncate(1);
    job.run::<1>()[0].succeeded_with("rank 0\nrank 3\n");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_a_later_lightning_trainer_joins_the_job_if_it_trains() {
    let job = Job::pytorch(2, "python $P/lightning_stages.py");
    both_succeed_with(&job, "fine-tuning had a world of 2");
}

#[test]
#[ignore = "needs root and the frameworks: cargo xtask test"]
fn on_demand_a_total_that_accelerate_launch_is_given_is_not_multiplied() {
    let job = with_gpus(1, "accelerate launch --multi_gpu --num_processes 2 $P/accelerated.py");
    both_succeed_with(&job, "slope 1.50");
}
