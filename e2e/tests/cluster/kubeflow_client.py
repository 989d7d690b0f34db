"""Kubeflow's own client, as a pipeline uses it. `start` and `finish` each take both kinds."""

import sys
import time

from kubeflow.training import TrainingClient, models

action, kubeconfig, namespace, image = sys.argv[1:]
client = TrainingClient(config_file=kubeconfig, namespace=namespace)
JOBS = {"TFJob": "tf", "PyTorchJob": "torch"}
TIMEOUT = {"wait_timeout": 120, "polling_interval": 0.5}


def replicas(container, script):
    script += "; echo waiting; until [ -e /dev/shm/finish ]; do sleep 0.2; done"
    spec = {"containers": [{"name": container, "image": image, "command": ["sh", "-c", script]}]}
    return models.KubeflowOrgV1ReplicaSpec(replicas=1, template={"spec": spec})


def wait_for_log(name, kind, text, **pod):
    for _ in range(240):
        logs, _events = client.get_job_logs(name, job_kind=kind, **pod)
        if any(text in log for log in logs.values()):
            return logs
        time.sleep(0.5)
    raise TimeoutError(f"no {text!r} in {logs}")


def start():
    def common(kind):
        metadata = models.V1ObjectMeta(name=JOBS[kind])
        return {"api_version": "kubeflow.org/v1", "kind": kind, "metadata": metadata}

    policy = models.KubeflowOrgV1RunPolicy()
    resolve = "python -c 'import socket; socket.gethostbyname(\"tf-ps-0\")' && echo found the ps"
    roles = {"Worker": replicas("tensorflow", resolve), "PS": replicas("tensorflow", "true")}
    spec = models.KubeflowOrgV1TFJobSpec(run_policy=policy, tf_replica_specs=roles)
    client.create_job(models.KubeflowOrgV1TFJob(spec=spec, **common("TFJob")))

    rank = replicas("pytorch", "echo rank $RANK of $WORLD_SIZE on port $MASTER_PORT")
    roles = {"Master": rank, "Worker": rank}
    spec = models.KubeflowOrgV1PyTorchJobSpec(run_policy=policy, pytorch_replica_specs=roles)
    client.create_job(models.KubeflowOrgV1PyTorchJob(spec=spec, **common("PyTorchJob")))

    for kind, name in JOBS.items():
        job = client.wait_for_job_conditions(
            name, job_kind=kind, expected_conditions={"Running"}, **TIMEOUT
        )
        assert job.status.conditions[-1].reason == f"{kind}Running", job.status
        assert client.is_job_created(name, job_kind=kind)
        wait_for_log(name, kind, "waiting")
    logs = wait_for_log("torch", "PyTorchJob", "waiting", is_master=False, replica_type="worker")
    assert "rank 1 of 2 on port 23456" in logs["torch-worker-0"], logs


def finish():
    for kind, master, role, line in [
        ("TFJob", "tf-worker-0", "Worker", "found the ps"),
        ("PyTorchJob", "torch-master-0", "Master", "rank 0 of 2 on port 23456"),
    ]:
        name = JOBS[kind]
        status = client.wait_for_job_conditions(name, job_kind=kind, **TIMEOUT).status
        assert status.conditions[-1].type == "Succeeded", status
        assert status.replica_statuses[role].succeeded == 1, status
        assert status.start_time <= status.completion_time, status
        assert not client.is_job_running(name, job_kind=kind)

        logs, _events = client.get_job_logs(name, job_kind=kind)
        assert list(logs) == [master] and line in logs[master], logs

        client.delete_job(name, job_kind=kind)
        assert client.list_jobs(job_kind=kind) == []


{"start": start, "finish": finish}[action]()
