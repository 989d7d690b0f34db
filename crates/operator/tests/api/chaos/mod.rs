//! Jobs with scripted fates, while the operator is killed and the API server restarted.
//!
//! ```text
//! submit a few jobs ─▶ play the nodes until the operator has made one of them a pod
//!        ▲                                   │ and for a random time more
//!        └── kill the operator, or the API server ◀──┘
//! ```
//!
//! `MUSTER_CHAOS_SEED` picks the jobs and the delays. It can't fix the timing.

mod agents;
mod run;
mod script;

use std::{
    collections::HashMap,
    thread,
    time::{Duration, Instant},
};

use fastrand::Rng;
use k8s_openapi::api::core::v1::Pod;
use kube::ResourceExt;
use muster_api::{ConditionKind, TrainingJob, labels};
use muster_e2e::wait;

use self::{
    agents::Agents,
    run::{Cluster, Run},
    script::Script,
};
use crate::harness::{Operator, Plane, block_on};

const NAMESPACE: &str = "default";
const TIMEOUT: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(50);
const MAX_CALM_MILLIS: u64 = 800;

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn thirty_jobs_come_through_ten_kills_and_an_api_server_restart() {
    Chaos::start().weather(30, 10, 1);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn on_demand_200_jobs_come_through_60_kills_and_two_api_server_restarts() {
    Chaos::start().weather(200, 60, 2);
}

struct Chaos {
    rng: Rng,
    runs: Vec<Run>,
    cluster: Cluster,
    operator: Option<Operator>,
    plane: Plane,
}

impl Chaos {
    fn start() -> Self {
        let seed = std::env::var("MUSTER_CHAOS_SEED").map_or(1, |seed| seed.parse().unwrap());
        let plane = Plane::start();
        let cluster = Cluster {
            jobs: plane.objects(NAMESPACE),
            pods: plane.objects(NAMESPACE),
            slices: plane.objects(NAMESPACE),
            agents: Agents::start(),
        };
        let operator = Some(Operator::start(plane.servers.kubeconfig(), NAMESPACE));
        Self { rng: Rng::with_seed(seed), runs: Vec::new(), cluster, operator, plane }
    }

    fn weather(mut self, jobs: usize, kills: usize, restarts: usize) {
        let (start, blows) = (Instant::now(), kills + restarts);
        let restart_at: Vec<_> = (1..=restarts).map(|nth| nth * blows / (restarts + 1)).collect();
        for blow in 0..blows {
            self.submit_up_to(jobs * (blow + 1) / blows);
            self.play_for_a_while();
            if restart_at.contains(&blow) {
                self.restart_api_server()
            } else {
                self.kill_operator()
            }
        }
        self.judge();
        let pods: usize = self.runs.iter().map(|run| run.started.len()).sum();
        let statuses = self.cluster.jobs.all().into_iter().filter_map(|job| job.status);
        let in_place: u32 = statuses.map(|it| it.restarts.in_place).sum();
        assert!(in_place > 0, "no job restarted in place");
        println!(
            "{jobs} jobs, {pods} pods, {in_place} restarts in place, {kills} kills, {restarts} restarts: {:.0?}",
            start.elapsed()
        );
    }

    /// Returns once the operator is at work on the new jobs, so that no blow finds it idle.
    fn submit_up_to(&mut self, total: usize) {
        let first = self.runs.len();
        for number in first..total {
            let script = Script::new(number, &mut self.rng);
            self.runs.push(Run::submit(&self.cluster, script, self.rng.fork()));
        }
        self.play_until("a pod for a new job", |chaos| {
            chaos.runs[first..].iter().any(|run| !run.started.is_empty())
        });
    }

    /// Stops between any two jobs' turns, while the operator is answering the last.
    fn play_for_a_while(&mut self) {
        let end = Instant::now() + Duration::from_millis(self.rng.u64(..MAX_CALM_MILLIS));
        while Instant::now() < end {
            self.play_round(|| Instant::now() < end);
            thread::sleep(POLL.min(end.saturating_duration_since(Instant::now())));
        }
    }

    fn play_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(
                start.elapsed() < TIMEOUT,
                "waited for {what}:\n{}",
                [self.unsettled(), self.held()].concat().join("\n")
            );
            thread::sleep(POLL);
            self.play_round(|| true);
        }
    }

    fn play_round(&mut self, go_on: impl Fn() -> bool) {
        let mut by_job = HashMap::<_, Vec<Pod>>::new();
        for pod in self.cluster.pods.live() {
            by_job.entry(pod.labels()[labels::JOB].clone()).or_default().push(pod);
        }
        for run in self.runs.iter_mut().take_while(|_| go_on()) {
            run.play(&self.cluster, &by_job.remove(&run.name).unwrap_or_default());
        }
    }

    fn kill_operator(&mut self) {
        drop(self.operator.take());
        // What the nodes do now, the next operator never sees happen.
        if self.rng.bool() {
            self.play_round(|| true);
        }
        self.operator = Some(Operator::start(self.plane.servers.kubeconfig(), NAMESPACE));
    }

    fn restart_api_server(&mut self) {
        self.plane.servers.restart_api_server().unwrap();
        let get_a_job = || Ok(block_on(self.cluster.jobs.0.get(&self.runs[0].name))?);
        wait::until_ok("jobs to be served again", TIMEOUT, get_a_job).unwrap();
    }

    fn unsettled(&self) -> Vec<String> {
        let is_settled = |job: &TrainingJob| {
            let status = job.status.as_ref();
            status.is_some_and(|it| it.phase.is_final() && it.holds(ConditionKind::Released))
        };
        let describe = |job: &TrainingJob| {
            let message = job.status.as_ref().map(|status| &status.message);
            format!("{}: {message:?}", self.run_of(job))
        };
        self.cluster.jobs.all().iter().filter(|job| !is_settled(job)).map(describe).collect()
    }

    fn held(&self) -> Vec<String> {
        let is_held =
            |pod: &Pod| !pod.finalizers().is_empty() || pod.metadata.deletion_timestamp.is_some();
        let describe = |pod: Pod| format!("{}: finalizers {:?}", pod.name_any(), pod.finalizers());
        self.cluster.pods.all().into_iter().filter(is_held).map(describe).collect()
    }

    fn run_of(&self, job: &TrainingJob) -> &Run {
        self.runs.iter().find(|run| run.name == job.name_any()).unwrap()
    }

    fn judge(&mut self) {
        self.play_until("every job to end", |chaos| chaos.unsettled().is_empty());
        self.play_until("every finalizer and deleted pod to go", |chaos| chaos.held().is_empty());
        let left: Vec<_> = self.cluster.pods.live().iter().map(Pod::name_any).collect();
        assert!(left.is_empty(), "left running: {left:?}");
        let jobs = self.cluster.jobs.all();
        assert_eq!(jobs.len(), self.runs.len());
        for job in &jobs {
            self.run_of(job).judge(job.status.as_ref().unwrap());
        }
    }
}
