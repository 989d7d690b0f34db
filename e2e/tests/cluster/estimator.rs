//! Estimator, on the last TensorFlow that has it.

use crate::harness::{BLOCK, Namespace, Scarce, job};

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn with_its_own_session_config_it_trains_and_the_evaluator_sees_the_last_step() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let spec = job("train").image("2.15").program("estimator.py", &["--checkpoint-dir=/shared"]);
    // The worker serves nothing, so the chief trains only if its session has filters.
    let spec = spec.chief().ps(1).evaluator().role("worker", |it| it.shell(BLOCK));
    let job = namespace.submit(spec.shared_directory(&namespace.name));

    job.wait_for("Succeeded").wait_for("Released").wait_until_only(&["chief-0", "evaluator-0"]);
    job.pod("chief-0").assert_loss_fell();
    assert_eq!(job.pod("evaluator-0").wait_until_ended(), 0);
    assert!(job.pod("evaluator-0").log().contains("evaluated step 100"));
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_a_lone_worker_trains_locally() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let job = namespace.submit(job("train").workers(1).image("2.15").program("estimator.py", &[]));

    job.wait_for("Succeeded").pod("worker-0").assert_loss_fell();
}
