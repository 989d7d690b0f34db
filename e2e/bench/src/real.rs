//! Real TensorFlow on the test cluster's nodes: how soon it trains, and how soon its GPUs pass on.

use std::time::Duration;

use anyhow::{Result, ensure};
use jiff::Timestamp;
use muster_e2e::{python::Environment, wait};
use serde_json::{Value, json};

use crate::{
    contender::Contender,
    figures::Readings,
    namespace::{Namespace, TIMEOUT},
    work::{headless_service, indexed_job},
};

const NAME: &str = "timed";
/// A ps and these three replicas take a GPU each, which is all that there are.
const TRAINERS: usize = 3;
const WAITING: [&str; 2] = ["next-0", "next-1"];

pub fn hand_over(contender: Contender) -> Result<Readings> {
    Namespace::with(|namespace| namespace.hand_over(contender))
}

impl Namespace {
    fn hand_over(&self, contender: Contender) -> Result<Readings> {
        let posted = Timestamp::now();
        self.create(if contender == Contender::IndexedJob {
            indexed()
        } else {
            vec![training_job()]
        })?;
        let stepped = self.wait_for_lines("first step", TRAINERS)?;
        self.create(WAITING.map(waiting_pod).into())?;
        self.wait_for_events("FailedScheduling")?;

        let chief = match contender {
            Contender::IndexedJob => "--selector=batch.kubernetes.io/job-completion-index=0",
            _ => "--selector=muster.dev/role=chief",
        };
        let chief = self.kubectl(&["get", "pods", chief, "--output=name"])?;
        self.kubectl(&["exec", chief.trim(), "--", "touch", "/tmp/finish"])?;
        let exited = self.wait_for_lines("python has exited", 1)?;
        let bound = self.wait_for_events("Scheduled")?;
        Ok(vec![
            ("Start (s)", stepped.duration_since(posted).as_secs_f64()),
            ("GPU free (s)", bound.duration_since(exited).as_secs_f64()),
        ])
    }

    /// When the last of so many such lines was logged.
    fn wait_for_lines(&self, text: &str, count: usize) -> Result<Timestamp> {
        self.last_of(text, count, || {
            let log =
                self.kubectl(&["logs", "--selector=app=timed", "--tail=-1", "--timestamps"])?;
            Ok(log
                .lines()
                .filter_map(|line| line.strip_suffix(text)?.trim().parse().ok())
                .collect())
        })
    }

    /// When the scheduler had given this reason for each waiting pod.
    fn wait_for_events(&self, reason: &str) -> Result<Timestamp> {
        let time_of = |pod| {
            let of_pod = format!("--field-selector=reason={reason},involvedObject.name={pod}");
            let time = "--output=jsonpath={.items[0].eventTime}";
            Ok(self.kubectl(&["get", "events", &of_pod, time])?.parse()?)
        };
        self.last_of(reason, WAITING.len(), || WAITING.into_iter().map(time_of).collect())
    }

    /// Times come from the cluster's records, so looking seldom costs nothing and disturbs little.
    fn last_of(
        &self,
        what: &str,
        count: usize,
        times: impl Fn() -> Result<Vec<Timestamp>>,
    ) -> Result<Timestamp> {
        wait::until_ok(what, TIMEOUT, || {
            std::thread::sleep(Duration::from_secs(2));
            let times = times()?;
            ensure!(times.len() == count, "{} of {count} so far", times.len());
            Ok(times.into_iter().max().unwrap_or_default())
        })
    }
}

/// Python is the container's main process, as it usually is. The chief alone has a shell around
/// it, to note its exit: Kubernetes records that only to the second.
fn template(preamble: &str) -> Value {
    let script = format!(
        r#"{preamble}
        case $TF_CONFIG in *'"type":"chief"'*) python -u /programs/timed.py && echo python has exited;;
        *) exec python -u /programs/timed.py;; esac"#
    );
    let trainer = json!({
        "name": "trainer",
        "image": Environment::TfLatest.image(),
        "command": ["sh", "-c", script],
        "resources": {"limits": {"nvidia.com/gpu": 1}},
        "volumeMounts": [{"name": "programs", "mountPath": "/programs"}],
    });
    json!({
        "metadata": {"labels": {"app": NAME}},
        "spec": {
            "restartPolicy": "Never",
            "subdomain": NAME,
            "containers": [trainer],
            "volumes": [{"name": "programs", "configMap": {"name": "programs"}}],
        },
    })
}

fn training_job() -> Value {
    json!({
        "apiVersion": "muster.dev/v1",
        "kind": "TrainingJob",
        "metadata": {"name": NAME},
        "spec": {"template": template(""), "roles": {"chief": {}, "ps": {}, "worker": {"replicas": 2}}},
    })
}

fn indexed() -> Vec<Value> {
    let host = |index: usize| format!("{NAME}-{index}.{NAME}:2222");
    let cluster = json!({"chief": [host(0)], "ps": [host(1)], "worker": [host(2), host(3)]});
    let preamble = format!(
        r#"case $JOB_COMPLETION_INDEX in 0) set chief 0;; 1) set ps 0;; 2) set worker 0;; 3) set worker 1;; esac
        export TF_CONFIG='{{"cluster":{cluster},"task":{{"type":"'$1'","index":'$2'}}}}'"#
    );
    vec![headless_service(NAME), indexed_job(NAME, TRAINERS + 1, template(&preamble))]
}

/// It needs a whole node's GPUs.
fn waiting_pod(name: &str) -> Value {
    let container = json!({
        "name": "next",
        "image": Environment::TfLatest.image(),
        "command": ["sleep", "600"],
        "resources": {"limits": {"nvidia.com/gpu": muster_e2e::GPUS_PER_NODE}},
    });
    json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name},
        "spec": {"terminationGracePeriodSeconds": 1, "containers": [container]},
    })
}
