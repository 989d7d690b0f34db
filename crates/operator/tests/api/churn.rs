//! Jobs come and go, and the operator keeps nothing of them.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;
use muster_api::TrainingJob;
use muster_e2e::wait;
use serde_json::json;

use crate::harness::{
    Objects, Operator, Plane, job,
    pod_status::{self, UNASKED},
};

const NAMESPACE: &str = "default";
const BATCH: usize = 50;
const TIMEOUT: Duration = Duration::from_secs(300);

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn no_task_or_entry_outlives_its_job() {
    let churn = Churn::start();
    let before = churn.tasks();
    // A batch this small needs few connections, so a task left by each job can't hide among them.
    for first in (0..24).step_by(3) {
        churn.run(first..first + 3);
    }
    churn.wait_for_tasks_to_fall_to(before + 12);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn on_demand_memory_after_5000_jobs_is_what_it_was_after_500() {
    let (churn, start) = (Churn::start(), Instant::now());
    let mut first = None;
    for done in (500..=5000).step_by(500) {
        churn.run(done - 500..done);
        let (tasks, kib) = (churn.tasks(), churn.operator.kibibytes("VmRSS"));
        println!("{done} jobs, {:.0?}: {kib} KiB resident, {tasks} tasks", start.elapsed());
        first.get_or_insert((tasks, kib));
    }
    let (tasks, kib) = first.unwrap();
    churn.wait_for_tasks_to_fall_to(tasks);
    assert!(
        churn.operator.kibibytes("VmRSS") <= kib + kib / 10,
        "memory grew by more than a tenth"
    );
}

struct Churn {
    operator: Operator,
    jobs: Objects<TrainingJob>,
    pods: Objects<Pod>,
    _plane: Plane,
}

impl Churn {
    fn start() -> Self {
        let plane = Plane::start();
        let operator = Operator::start(plane.servers.kubeconfig(), NAMESPACE);
        operator.answer("/readyz", 200);
        let (jobs, pods) = (plane.objects(NAMESPACE), plane.objects(NAMESPACE));
        Self { operator, jobs, pods, _plane: plane }
    }

    /// Each job has one pod, which succeeds. The operator then deletes both.
    fn run(&self, numbers: Range<usize>) {
        let brief = json!({"cleanup": "Delete", "ttlSecondsAfterFinished": 0});
        for batch in Vec::from_iter(numbers).chunks(BATCH) {
            for number in batch {
                self.jobs.create(job(&format!("job-{number}")).chief().spec(brief.clone()).json());
            }
            let mut to_finish = batch.len();
            wait_until("a batch of jobs to finish and go", || {
                for pod in self.pods.live() {
                    let success = pod_status::exited(&pod, 0, Some(UNASKED));
                    self.pods.patch_status(&pod.name_any(), success);
                    to_finish -= 1;
                }
                to_finish == 0 && self.operator.metric("tracked_jobs") == 0
            });
        }
        assert_eq!((self.jobs.all().len(), self.pods.all().len()), (0, 0));
    }

    fn tasks(&self) -> u64 {
        self.operator.metric("tasks")
    }

    /// Each idle connection to the API server has a task, until it is closed.
    fn wait_for_tasks_to_fall_to(&self, tasks: u64) {
        wait_until(&format!("no more than {tasks} tasks"), || self.tasks() <= tasks);
    }
}

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait::until(what, TIMEOUT, || Ok(holds().then_some(()))).unwrap();
}
