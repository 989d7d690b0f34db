//! Real TensorFlow, as plain processes on loopback under the real agent.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use muster_e2e::python::Environment::{self, Tf115, Tf215, TfLatest};
use muster_protocol::{FilterMode, Filters};
use nix::sys::signal::Signal;
use serde_json::json;
use tempfile::TempDir;

use crate::pod::{Container, Ended, Pod};

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// One job at a time: each is several TensorFlow processes, and picks its ports ahead of use.
static MACHINE: Mutex<()> = Mutex::new(());

struct Job {
    environment: Environment,
    program: String,
    arguments: Vec<String>,
    addresses: BTreeMap<&'static str, Vec<String>>,
    pods: BTreeMap<(&'static str, usize), Pod>,
    checkpoints: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Job {
    fn new(environment: Environment, program: &str, roles: &[(&'static str, usize)]) -> Self {
        let turn = MACHINE.lock().unwrap_or_else(PoisonError::into_inner);
        let replicas =
            roles.iter().flat_map(|&(role, count)| (0..count).map(move |index| (role, index)));
        let pods: BTreeMap<_, _> = replicas.map(|replica| (replica, Pod::new())).collect();
        let ports: Vec<_> =
            pods.keys().map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
        let mut addresses = BTreeMap::<_, Vec<_>>::new();
        for (&(role, _), port) in pods.keys().zip(&ports) {
            addresses.entry(role).or_default().push(port.local_addr().unwrap().to_string());
        }
        let checkpoints = TempDir::new().unwrap();
        Self {
            environment,
            program: program.into(),
            arguments: Vec::new(),
            addresses,
            pods,
            checkpoints,
            _turn: turn,
        }
    }

    fn mode(mut self, mode: FilterMode) -> Self {
        self.pods.values_mut().for_each(|pod| pod.settings.filters = mode);
        self
    }

    fn argument(mut self, argument: &str) -> Self {
        self.arguments.push(argument.into());
        self
    }

    fn saving(self) -> Self {
        let flag = format!("--checkpoint-dir={}", self.checkpoints.path().display());
        self.argument(&flag)
    }

    fn start(&self, role: &'static str, index: usize) -> Container<'_> {
        let pod = &self.pods[&(role, index)];
        let mut command = pod.agent(self.environment.python().unwrap());
        command.arg(Path::new(CRATE).join("tests/python/spy.py"));
        command
            .arg(Path::new(CRATE).join("../../e2e/programs").join(&self.program))
            .args(&self.arguments);
        command.env("NO_GCE_CHECK", "true").env("no_proxy", "127.0.0.1,localhost");
        if self.program == "close.py" {
            command.args(
                self.addresses
                    .iter()
                    .map(|(role, hosts)| format!("--{role}_hosts={}", hosts.join(","))),
            );
            command.args([format!("--job_name={role}"), format!("--task_index={index}")]);
        } else if self.pods.len() > 1 {
            // As the operator has it, only the evaluator sees itself in the cluster.
            let mut cluster = self.addresses.clone();
            cluster.retain(|&listed, _| listed != "evaluator" || role == "evaluator");
            let task = json!({"type": role, "index": index});
            command.env(
                "TF_CONFIG",
                json!({"cluster": cluster, "task": task, "environment": "cloud"}).to_string(),
            );
        }
        pod.start(&mut command)
    }
}

impl Ended {
    fn lines_after(&self, prefix: &str) -> Vec<&str> {
        self.stdout.lines().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    /// Checks that it ran to its end, and that every remote session had exactly these filters.
    #[track_caller]
    fn had(&self, filters: &str, outcome: Filters) -> &Self {
        assert!(
            self.code == 0 && self.stdout.ends_with(" finished\n"),
            "{}{}",
            self.stdout,
            self.stderr
        );
        let mut sessions = self.lines_after("spy: filters ");
        sessions.dedup();
        assert_eq!(sessions.join(" | "), filters, "{}", self.stderr);
        assert_eq!(self.report.as_ref().unwrap().filters, outcome);

        let logged: Vec<_> =
            self.stderr.lines().filter(|line| line.starts_with("muster: ")).collect();
        let expected =
            (outcome == Filters::Applied).then(|| format!("muster: device filters: {filters}"));
        assert_eq!(logged, expected.as_slice());
        self
    }

    #[track_caller]
    fn learned(&self) -> &Self {
        let steps = self.lines_after("step ");
        let losses: Vec<f64> =
            steps.iter().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
        assert!(losses.len() > 1 && losses[losses.len() - 1] < losses[0] / 4.0, "{losses:?}");
        self
    }
}

const PS_AND_CHIEF: &str = "/job:ps, /job:chief/task:0";

// In the tests of filters a listed worker never starts, which would hang a session that saw it.

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn monitored_training_session_needs_no_peer_but_the_ps_and_resumes() {
    let job = Job::new(TfLatest, "monitored_session.py", &[("chief", 1), ("ps", 1), ("worker", 2)])
        .saving();
    let _ps = job.start("ps", 0);
    job.start("chief", 0).wait().had(PS_AND_CHIEF, Filters::Applied).learned();

    // In turn: a worker beside it could take a step before the chief has read the count.
    let chief = job.start("chief", 0).wait();
    assert_eq!(
        chief.had(PS_AND_CHIEF, Filters::Applied).lines_after("resumed from step "),
        ["100"]
    );
    job.start("worker", 1).wait().had("/job:ps, /job:worker/task:1", Filters::Applied);
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn supervisor_gets_filters() {
    let job = Job::new(Tf115, "supervisor.py", &[("chief", 1), ("ps", 1), ("worker", 2)]);
    let _ps = job.start("ps", 0);
    job.start("chief", 0).wait().had(PS_AND_CHIEF, Filters::Applied).learned();
    job.start("worker", 0).wait().had("/job:ps, /job:worker/task:0", Filters::Applied);
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn in_graph_replication_keeps_the_workers_that_hold_towers() {
    let job = Job::new(TfLatest, "in_graph.py", &[("chief", 1), ("ps", 1), ("worker", 3)])
        .argument("--towers=2");
    let _servers = [job.start("ps", 0), job.start("worker", 0), job.start("worker", 1)];
    let filters = format!("{PS_AND_CHIEF}, /job:worker/task:0, /job:worker/task:1");
    job.start("chief", 0).wait().had(&filters, Filters::Applied).learned();
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn an_open_graph_may_go_on_to_name_a_worker_and_still_waits_for_no_other() {
    for environment in [Tf115, TfLatest] {
        let job = Job::new(environment, "open_graph.py", &[("chief", 1), ("ps", 1), ("worker", 2)]);
        let _servers = [job.start("ps", 0), job.start("worker", 0)];
        let chief = job.start("chief", 0).wait();
        assert_eq!(chief.code, 0, "{}", chief.stderr);
        let widened = format!("as the graph has grown: {PS_AND_CHIEF}, /job:worker/task:0\n");
        assert!(chief.learned().stderr.contains(&widened), "{}", chief.stderr);
    }
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn strict_hides_even_a_worker_that_the_graph_names() {
    let job = Job::new(Tf115, "in_graph.py", &[("chief", 1), ("ps", 1), ("worker", 1)])
        .mode(FilterMode::Strict);
    let _ps = job.start("ps", 0);
    let chief = job.start("chief", 0).wait();
    assert_eq!(chief.lines_after("spy: filters "), [PS_AND_CHIEF]);
    assert!(chief.code == 1 && chief.stderr.contains("Cannot assign a device"), "{}", chief.stderr);
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn a_users_own_filters_are_kept_even_under_strict() {
    let job = Job::new(Tf115, "own_filters.py", &[("chief", 1), ("ps", 1), ("worker", 1)])
        .mode(FilterMode::Strict);
    let _ps = job.start("ps", 0);
    job.start("chief", 0).wait().had("/job:ps/task:0, /job:chief", Filters::UsersOwn).learned();
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn with_filters_disabled_the_session_waits_for_a_worker_that_it_does_not_need() {
    let job = Job::new(Tf115, "blocked.py", &[("chief", 1), ("ps", 1), ("worker", 1)])
        .mode(FilterMode::Disabled);
    let (_ps, chief) = (job.start("ps", 0), job.start("chief", 0));
    chief.until_logged(
        "CreateSession still waiting for response from worker: /job:worker/replica:0/task:0",
    );
    assert!(chief.log().contains("spy: filters none"));
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn a_script_that_never_reads_tf_config_gets_filters_and_closes_its_session() {
    let job = Job::new(Tf115, "close.py", &[("ps", 1), ("worker", 2)]);
    let (_ps, first, second) = (job.start("ps", 0), job.start("worker", 0), job.start("worker", 1));
    first.wait().had("/job:ps, /job:worker/task:0", Filters::Applied);
    second.wait().had("/job:ps, /job:worker/task:1", Filters::Applied);
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn estimator_keeps_its_session_config_gains_filters_and_is_evaluated() {
    let roles = [("chief", 1), ("ps", 1), ("worker", 1), ("evaluator", 1)];
    let job = Job::new(Tf215, "estimator.py", &roles).saving();
    let (_ps, evaluator) = (job.start("ps", 0), job.start("evaluator", 0));
    let chief = job.start("chief", 0).wait();
    assert_eq!(
        chief.had(PS_AND_CHIEF, Filters::Applied).learned().lines_after("spy: threads "),
        ["3"]
    );
    assert_eq!(
        evaluator.wait().had("", Filters::NotNeeded).lines_after("evaluated step 100 ").len(),
        1
    );
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn the_strategies_are_left_alone_and_accept_an_evaluator_that_only_lists_itself() {
    let coordinated = [("chief", 1), ("ps", 1), ("worker", 1), ("evaluator", 1)];
    let all_reduce = [("chief", 1), ("worker", 1), ("evaluator", 1)];
    for (program, roles) in
        [("cluster_coordinator.py", &coordinated[..]), ("multi_worker.py", &all_reduce)]
    {
        let job = Job::new(TfLatest, program, roles).saving();
        let mut replicas: BTreeMap<_, _> =
            roles.iter().map(|&(role, _)| (role, job.start(role, 0))).collect();
        replicas.remove("chief").unwrap().wait().had("", Filters::NotNeeded).learned();
        let evaluator = replicas.remove("evaluator").unwrap().wait();
        assert_eq!(
            evaluator.had("", Filters::NotNeeded).lines_after("evaluated step 100 ").len(),
            1
        );
    }
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn sigterm_ends_an_all_reduce_worker() {
    let job =
        Job::new(TfLatest, "multi_worker.py", &[("worker", 2)]).argument("--step-seconds=0.2");
    let (_peer, worker) = (job.start("worker", 0), job.start("worker", 1));
    worker.until_logged("step 10 ").signal(Signal::SIGTERM);
    let ended = worker.wait();
    assert_eq!((ended.code, ended.told_to_go()), (143, true), "{}", ended.stdout);
}

#[test]
#[ignore = "needs TensorFlow: cargo xtask test"]
fn the_hook_holds_up_against_each_tensorflow() {
    let _turn = MACHINE.lock().unwrap_or_else(PoisonError::into_inner);
    for environment in [Tf115, Tf215, TfLatest] {
        for tests in ["sessions.py", "watched.py"] {
            let pod = Pod::new();
            let mut command = pod.agent(environment.python().unwrap());
            command.arg(Path::new(CRATE).join("tests/python").join(tests));
            let ended = pod.run(command.env("NO_GCE_CHECK", "true"));
            assert!(
                ended.code == 0 && !ended.stderr.contains("the script runs as written"),
                "{environment:?}: {}",
                ended.stderr
            );
        }
    }
}
