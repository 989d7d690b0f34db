//! PyTorch, JAX, XGBoost and Generic: their variables, and how their jobs start and end.

use muster_api::{ConditionKind, Phase, Replica};
use muster_protocol::{Activity, Filters, Heartbeat, StallKind};
use serde_json::{Value, json};

use crate::world::*;

fn two_workers(framework: &str) -> Spec {
    job().chief().workers(2).with("framework", framework)
}

/// Less those that every job gets.
fn variables(spec: Spec, replica: Replica) -> Value {
    let mut values = environment(&World::pending(spec), replica);
    values.retain(|name, _| !name.starts_with("MUSTER_"));
    json!(values)
}

#[test]
fn pytorch_is_told_its_place_both_for_plain_python_and_for_torchrun() {
    let gpus = json!({"limits": {"nvidia.com/gpu": 4}});
    let expected = json!({
        "MASTER_ADDR": "mnist-chief-0.mnist", "MASTER_PORT": "29500",
        "RANK": "2", "WORLD_SIZE": "3", "PYTHONUNBUFFERED": "1",
        "PET_MASTER_ADDR": "mnist-chief-0.mnist", "PET_MASTER_PORT": "29500",
        "PET_NODE_RANK": "2", "PET_NNODES": "3", "PET_NPROC_PER_NODE": "4",
    });
    assert_eq!(variables(two_workers("PyTorch").trainer("resources", gpus), worker(1)), expected);
}

#[test]
fn a_jaxjob_and_an_xgboostjob_get_the_variables_that_kubeflow_gives_them() {
    let of_kubeflow = |spec: Spec| {
        let mut world = World::new(spec);
        world.server.job.job.as_mut().unwrap().is_from_kubeflow = true;
        let mut values = environment(world.settle(), worker(1));
        values
            .retain(|name, _| !["MUSTER_", "JAX_", "DMLC_"].iter().any(|it| name.starts_with(it)));
        json!(values)
    };
    let expected = json!({
        "COORDINATOR_ADDRESS": "mnist-worker-0.mnist", "COORDINATOR_PORT": "1234",
        "NUM_PROCESSES": "2", "PROCESS_ID": "1", "PYTHONUNBUFFERED": "1",
    });
    assert_eq!(of_kubeflow(job().workers(2).with("framework", "JAX")), expected);
    let expected = json!({
        "MASTER_ADDR": "mnist-chief-0.mnist", "MASTER_PORT": "9091", "RANK": "2", "WORLD_SIZE": "3",
        "WORKER_ADDRS": "mnist-worker-0.mnist,mnist-worker-1.mnist", "WORKER_PORT": "9091",
        "PYTHONUNBUFFERED": "1",
    });
    assert_eq!(of_kubeflow(two_workers("XGBoost")), expected);
}

#[test]
fn only_a_number_of_processes_that_is_given_multiplies_the_world() {
    for (given, processes, world) in
        [(Value::Null, "1", "3"), (json!(2), "2", "6"), (json!("gpu"), "gpu", "3")]
    {
        let all =
            variables(two_workers("PyTorch").with("pytorch.processesPerReplica", given), CHIEF);
        assert_eq!([&all["PET_NPROC_PER_NODE"], &all["WORLD_SIZE"]], [processes, world]);
    }
}

#[test]
fn an_elastic_job_meets_at_its_chief_unless_it_names_a_store() {
    let elastic = |settings| {
        let spec = two_workers("PyTorch").with("roles.worker.minReplicas", 1);
        spec.with("pytorch.elastic", settings)
    };
    let rendezvous = |spec, replica| {
        let all = variables(spec, replica);
        let names =
            ["NNODES", "RDZV_BACKEND", "RDZV_ENDPOINT", "RDZV_ID", "RDZV_CONF", "NODE_RANK"];
        json!(names.map(|name| &all[format!("PET_{name}")]))
    };
    for (replica, conf) in [(CHIEF, "is_host=1"), (worker(0), "is_host=0")] {
        let expected = json!(["2:3", "c10d", "mnist-chief-0.mnist:29500", "job-uid-1", conf, null]);
        assert_eq!(rendezvous(elastic(json!({})), replica), expected);
    }
    let etcd = json!({"backend": "etcd", "endpoint": "etcd:2379", "id": "x", "conf": {"a": "1", "b": "2"}});
    assert_eq!(
        rendezvous(elastic(etcd), CHIEF),
        json!(["2:3", "etcd", "etcd:2379", "x", "a=1,b=2", null])
    );
}

#[test]
fn jax_and_xgboost_get_their_own_variables_and_generic_and_evaluators_none() {
    let jax = json!({
        "JAX_COORDINATOR_ADDRESS": "mnist-chief-0.mnist:1234",
        "JAX_NUM_PROCESSES": "3", "JAX_PROCESS_ID": "1",
    });
    assert_eq!(variables(two_workers("JAX").evaluator(), worker(0)), jax);
    let xgboost = json!({
        "DMLC_TRACKER_URI": "mnist-chief-0.mnist", "DMLC_TRACKER_PORT": "9091",
        "DMLC_TASK_ID": "1", "DMLC_NUM_WORKER": "3",
    });
    assert_eq!(variables(two_workers("XGBoost"), worker(0)), xgboost);
    assert_eq!(variables(two_workers("Generic").ps(1), worker(0)), json!({}));
    assert_eq!(variables(two_workers("PyTorch").evaluator(), EVALUATOR), json!({}));
}

#[test]
fn a_collective_job_needs_every_rank_to_succeed_and_a_generic_one_its_chief() {
    for (framework, phase) in [
        ("PyTorch", Phase::Running),
        ("JAX", Phase::Running),
        ("XGBoost", Phase::Running),
        ("Generic", Phase::Finishing),
    ] {
        assert_eq!(World::running(two_workers(framework)).exit(CHIEF, 0).settle().phase(), phase);
    }
}

#[test]
fn a_worker_restarts_the_job_unless_it_is_elastic() {
    for (elastic, attempt) in [(Value::Null, 2), (json!({}), 1)] {
        let mut world = World::running(two_workers("PyTorch").with("pytorch.elastic", elastic));
        assert_eq!(world.evict(worker(1)).recover().status().attempt, attempt);
    }
}

fn two_of_three() -> World {
    let elastic = job().workers(3).with("framework", "PyTorch").with("pytorch.elastic", json!({}));
    World::pending(elastic.with("roles.worker.minReplicas", 2))
}

#[test]
fn an_elastic_job_succeeds_without_the_workers_that_never_joined() {
    let mut world = two_of_three();
    world.start(worker(0)).start(worker(1)).unschedulable(worker(2));
    assert_eq!(world.exit(worker(0), 0).exit(worker(1), 0).wait(30).phase(), Phase::Succeeded);
}

#[test]
fn an_elastic_job_does_not_start_without_its_chief() {
    let mut world = two_of_three();
    world.unschedulable(worker(0)).start(worker(1)).start(worker(2)).settle();
    assert_eq!((world.phase(), world.ordered_to_start()), (Phase::Starting, vec![]));
    assert_eq!(world.wait(600).reason(ConditionKind::Running), "StartupTimeout");
}

#[test]
fn a_rank_that_never_came_to_the_rendezvous_is_named() {
    let mut world = World::running(two_workers("PyTorch"));
    let hooked = |heartbeat| Heartbeat { filters: Filters::NotNeeded, ..heartbeat };
    let waiting = Heartbeat { phase: Activity::Waiting, ..stalled(StallKind::NoFirstStep, 1800) };
    world.beat(CHIEF, hooked(waiting.clone())).beat(worker(0), hooked(waiting));
    world.beat(worker(1), hooked(Heartbeat::default())).settle();
    assert_eq!(world.reason(ConditionKind::Stalled), "PeerNeverAnswered");
    assert!(world.message().starts_with("worker-1 never answered: it has not come"));
}

#[test]
fn on_request_pods_get_kubeflows_labels() {
    let mut world = World::new(job().workers(2));
    world.server.job.job.as_mut().unwrap().is_from_kubeflow = true;
    world.settle();
    let label = |replica, key: &str| {
        json!(world.pod(replica).metadata.labels)[format!("training.kubeflow.org/{key}")].take()
    };
    let keys = ["job-name", "operator-name", "replica-type", "replica-index", "job-role"];
    let expected = json!(["mnist", "tfjob-controller", "worker", "1", null]);
    assert_eq!(json!(keys.map(|key| label(worker(1), key))), expected);
    assert_eq!(label(worker(0), "job-role"), "master");
}

#[test]
fn torchrun_restarts_as_often_as_the_job_allows() {
    for (elastic, restarts) in [(json!({}), "10"), (json!({"maxRestarts": 0}), "0")] {
        let all = variables(two_workers("PyTorch").with("pytorch.elastic", elastic), CHIEF);
        assert_eq!(all["PET_MAX_RESTARTS"], restarts);
    }
}

#[test]
fn torchrun_starts_a_process_for_each_gpu_of_any_maker() {
    for name in ["nvidia.com/gpu", "amd.com/gpu", "gpu.intel.com/xe"] {
        let spec = two_workers("PyTorch").trainer("resources", json!({"limits": {name: "4"}}));
        assert_eq!(variables(spec, CHIEF)["PET_NPROC_PER_NODE"], "4", "{name}");
    }
}
