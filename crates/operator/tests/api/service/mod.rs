//! The operator as a service: election, deadlines, health, fairness and removal.

mod chart;
mod election;
mod faults;
mod finished;
mod isolation;
mod kubeflow;
mod metrics;
mod neighbours;
mod proxy;
mod scheduling;
mod values;

use crate::harness::{Job, Manifest, Namespace, job};

fn mnist() -> Manifest {
    job("mnist").chief().ps(1)
}

/// Plays the rest of a running [`mnist`], and waits for its verdict and its clean-up.
#[track_caller]
fn finish(job: &Job) {
    job.exit("chief-0", 0);
    job.wait_for_phase(muster_api::Phase::Succeeded);
    job.finish_deletion("ps-0");
    job.wait_until_released();
}

fn grant_everything(namespace: &Namespace, user: &str) {
    namespace.kubectl(&[
        "create",
        "rolebinding",
        user,
        "--clusterrole=cluster-admin",
        "--user",
        user,
    ]);
}
