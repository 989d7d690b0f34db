//! Kubeflow's manifests and its client, unchanged, against Muster.

use std::process::Command;

use muster_e2e::process::Run;
use muster_e2e::python::Environment;
use serde_json::json;

use crate::harness::{Namespace, Scarce, TIMEOUT, cluster, eventually, job};

const CLIENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cluster/kubeflow_client.py");
const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/programs");

/// Its workers hold every GPU, and never exit.
const BLOCKED: &str = r#"
apiVersion: kubeflow.org/v1
kind: TFJob
metadata:
  name: blocked
spec:
  runPolicy:
    cleanPodPolicy: None
  tfReplicaSpecs:
    Chief: &role
      replicas: 1
      restartPolicy: Never
      template:
        spec:
          containers:
            - &trainer
              name: tensorflow
              image: muster.test/tensorflow:1.15
              command: [python, -u, /programs/blocked.py]
              volumeMounts: [{name: programs, mountPath: /programs}]
          volumes: &volumes [{name: programs, configMap: {name: programs}}]
    PS: *role
    Worker:
      replicas: 2
      restartPolicy: Never
      template:
        spec:
          containers:
            - <<: *trainer
              resources: {limits: {nvidia.com/gpu: 2}}
          volumes: *volumes
"#;

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn the_python_client_creates_awaits_reads_and_deletes_both_kinds() {
    let python = Environment::KubeflowClient.python().unwrap();
    let namespace = Namespace::new();
    let client = |action| {
        let mut client = Command::new(&python);
        client.env_clear().args(["-I", CLIENT, action]).arg(cluster().kubeconfig());
        client.args([&namespace.name, Environment::TfLatest.image()]).read().unwrap();
    };

    client("start");
    for pod in ["tf-worker-0", "torch-worker-0", "torch-master-0"] {
        // The container may end under this command, so its own result says nothing.
        let _ =
            namespace.command().args(["exec", pod, "--", "sh", "-c", ": > /dev/shm/finish"]).read();
    }
    client("finish");
    let left = || namespace.kubectl(&["get", "trainingjobs,pods,services", "--output=name"]);
    eventually("all that the jobs owned to go", || left().is_empty());
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn a_blocked_tfjob_finishes_and_frees_its_gpus_with_its_logs_kept() {
    let namespace = Namespace::claiming(&[Scarce::Cpus, Scarce::Gpus]);
    let [script, shared] = ["blocked", "v1"].map(|it| format!("--from-file={PROGRAMS}/{it}.py"));
    namespace.kubectl(&["create", "configmap", "programs", &script, &shared]);
    namespace.command().args(["apply", "--filename=-"]).feed(BLOCKED).unwrap();

    let timeout = format!("--timeout={}s", TIMEOUT.as_secs());
    namespace.kubectl(&["wait", "tfjob/blocked", "--for=condition=Succeeded", &timeout]);
    let next = namespace.submit(job("next").workers(2).all(|all| all.gpus(2)));
    next.wait_for("Running");

    namespace.kubectl(&["wait", "trainingjob/blocked", "--for=condition=Released", &timeout]);
    assert_eq!(namespace.list("pods", "training.kubeflow.org/job-name=blocked").len(), 4);
    let log = |pod| namespace.kubectl(&["logs", pod]);
    assert!(log("blocked-chief-0").contains("training finished"));
    assert!(log("blocked-worker-1").contains("standing by for ever"));
    let workers = || namespace.get("tfjob/blocked")["status"]["replicaStatuses"]["Worker"].take();
    eventually("the TFJob to show no active worker", || workers()["active"] == 0);
}

const JAX: &str = r#"
import os, socket, jax
from jax.experimental.multihost_utils import process_allgather
address = socket.gethostbyname(os.environ["COORDINATOR_ADDRESS"]) + ":" + os.environ["COORDINATOR_PORT"]
jax.distributed.initialize(address, int(os.environ["NUM_PROCESSES"]), int(os.environ["PROCESS_ID"]))
print("sum", process_allgather(jax.process_index() + 1).sum())
"#;

const XGBOOST: &str = r#"
import os, socket, numpy
from xgboost import collective, tracker
host, port = socket.gethostbyname(os.environ["MASTER_ADDR"]), int(os.environ["MASTER_PORT"])
rank = int(os.environ["RANK"])
if rank == 0:
    server = tracker.RabitTracker(int(os.environ["WORLD_SIZE"]), host, port)
    server.start()
with collective.CommunicatorContext(dmlc_tracker_uri=host, dmlc_tracker_port=port, dmlc_retry=10):
    print("sum", collective.allreduce(numpy.array([rank + 1]), collective.Op.SUM)[0])
if rank == 0:
    server.wait_for()
"#;

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_a_jaxjob_and_an_xgboostjob_meet_by_kubeflows_variables() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let role = |name, script, replicas| {
        let trainer = json!({"name": name, "image": Environment::Frameworks.image(), "command": ["python", "-c", script]});
        json!({"replicas": replicas, "template": {"spec": {"containers": [trainer]}}})
    };
    let xgboost = role("xgboost", XGBOOST, 1);
    for (kind, spec) in [
        ("JAXJob", json!({"jaxReplicaSpecs": {"Worker": role("jax", JAX, 2)}})),
        ("XGBoostJob", json!({"xgbReplicaSpecs": {"Master": xgboost, "Worker": xgboost}})),
    ] {
        let name = kind.to_lowercase();
        let job = json!({"apiVersion": "kubeflow.org/v1", "kind": kind, "metadata": {"name": name}, "spec": spec});
        namespace.command().args(["apply", "--filename=-"]).feed(&job.to_string()).unwrap();
        let job = namespace.job(&name);
        job.wait_for("Succeeded");
        let log = || namespace.kubectl(&["logs", &format!("{name}-worker-0")]);
        eventually("the sum", || log().contains("sum 3"));
        namespace.kubectl(&["wait", &format!("{name}/{name}"), "--for=condition=Succeeded"]);
        assert_eq!(job.children("networkpolicies").len(), 1);
    }
}
