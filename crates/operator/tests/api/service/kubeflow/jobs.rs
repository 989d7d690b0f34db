use std::time::Duration;

use kube::{ResourceExt, api::DeleteParams};
use muster_api::Phase;
use muster_e2e::{process::Run, wait};
use serde_json::json;

use super::{Team, install_crds, tfjob, tfjobs};
use crate::harness::{Operator, Plane, admin, admin_of, assert_mentions, job, version};

fn operator(team: &Team) -> Operator {
    Operator::with_flags(admin(&team.namespace.name), &["--kubeflow"])
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn edits_flow_down_and_one_that_is_refused_is_reported() {
    let team = Team::new();
    let _operator = operator(&team);
    let job = team.submit("mnist");
    let spec = || team.namespace.jobs().get("mnist").map(|it| json!(it.spec)).unwrap();
    job.wait_for_launch();
    team.namespace.kubectl(&["scale", "tfjob/mnist", "--replicas=3"]);
    team.namespace.wait_until("3 workers", || spec()["roles"]["worker"]["replicas"] == 3);

    job.wait_for_attempt(2);
    team.namespace.job("mnist").start_all();
    let template = json!({"spec": {"containers": [{"name": "tensorflow", "image": "newer"}]}});
    team.edit("mnist", json!({"tfReplicaSpecs": {"PS": {"template": template}}}));
    assert_mentions(&team.wait_for("mnist", "EditRefused").message, &["once the job has run"]);
    let events = || team.namespace.kubectl(&["events", "--for=tfjob/mnist", "--types=Warning"]);
    team.namespace.wait_until("a warning", || events().contains("EditRefused"));

    team.edit("mnist", json!({"runPolicy": {"suspend": true}}));
    team.wait_for("mnist", "TFJobSuspended");
    ["worker-0", "worker-1", "worker-2", "ps-0"].into_iter().for_each(|it| job.finish_deletion(it));
    team.wait_for("mnist", "Served");
    assert_mentions(&spec().to_string(), &["newer"]);
    team.edit("mnist", json!({"runPolicy": {"suspend": false}}));
    team.wait_for("mnist", "TFJobResumed");
    job.wait_for_phase(Phase::Starting);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_later_operator_runs_nothing_that_has_run_or_is_anothers() {
    let team = Team::new();
    let first = operator(&team);
    team.submit("deleted");
    drop(first);
    team.namespace.jobs().delete("deleted", &DeleteParams::default());
    for (name, condition) in [("finished", "Succeeded"), ("running", "Running")] {
        team.tfjobs.create(tfjob(name));
        let conditions = json!([{"type": condition, "status": "True"}]);
        team.tfjobs.patch_status(name, json!({"conditions": conditions}));
    }
    let uid = team.tfjobs.create(tfjob("launched")).uid();
    let owner =
        json!({"apiVersion": "kubeflow.org/v1", "kind": "TFJob", "name": "launched", "uid": uid});
    let labels = json!({"training.kubeflow.org/job-name": "launched"});
    team.namespace.pods().create(json!({
        "metadata": {"name": "launched-ps-0", "labels": labels, "ownerReferences": [owner]},
        "spec": {"containers": [{"name": "tensorflow", "image": "tf"}]},
    }));
    let mut remote = tfjob("remote");
    remote["spec"]["runPolicy"] = json!({"managedBy": "kueue.x-k8s.io/multikueue"});
    team.tfjobs.create(remote);
    let untouched = || ["finished", "remote"].map(|it| version(&team.tfjobs.get(it).unwrap()));
    let before = untouched();

    let operator = operator(&team);
    team.wait_for("deleted", "TFJobFailed");
    team.wait_for("running", "BegunElsewhere");
    team.wait_for("launched", "BegunElsewhere");
    assert_eq!(operator.metric("tracked_kubeflow_jobs"), 3);
    assert!(team.namespace.jobs().all().is_empty());
    assert_eq!(untouched(), before);
    let release = json!({"spec": {"runPolicy": {"managedBy": null}}});
    assert_mentions(&team.tfjobs.patch("remote", release).unwrap_err(), &["can't be changed"]);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_taken_name_is_waited_for_and_a_bad_job_fails_alone() {
    let team = Team::new();
    let _operator = operator(&team);
    let mut bad = tfjob("bad");
    bad["spec"]["tfReplicaSpecs"]["Worker"]["template"] = json!([7]);
    team.tfjobs.create(bad);
    let theirs = team.namespace.submit(&job("mnist").chief());
    team.tfjobs.create(tfjob("mnist"));

    assert_mentions(&team.wait_for("bad", "TFJobFailedValidation").message, &["Worker"]);
    team.wait_for("mnist", "NameTaken");
    theirs.delete(&DeleteParams::default());
    team.wait_for("mnist", "Served");
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn only_the_leader_writes_and_no_task_outlives_its_job() {
    let team = Team::new();
    let home = &team.namespace.name;
    let leader = Operator::with_flags(admin(home), &["--lease=muster"]);
    leader.wait_for_metric("leader", 1);
    let standby = Operator::with_flags(admin(home), &["--lease=muster", "--kubeflow"]);
    standby.answer("/readyz", 200);
    let submitted = version(&team.tfjobs.create(tfjob("mnist")));
    standby.wait_for_metric("tracked_kubeflow_jobs", 1);
    team.namespace.submit(&job("later").chief()).wait_for_launch();
    assert_eq!(version(&team.tfjobs.get("mnist").unwrap()), submitted);

    leader.signal("TERM");
    team.wait_for("mnist", "Served");
    let tasks = standby.metric("tasks");
    (0..30).for_each(|index| {
        _ = team.tfjobs.create(json!({
            "apiVersion": "kubeflow.org/v1",
            "kind": "TFJob",
            "metadata": {"name": format!("remote-{index}")},
            "spec": {"tfReplicaSpecs": {}, "runPolicy": {"managedBy": "example.com/other"}},
        }))
    });
    standby.wait_for_metric("tracked_kubeflow_jobs", 31);
    let busiest = standby.metric("tasks");
    team.namespace.kubectl(&["delete", "tfjobs", "--all", "--wait=false"]);
    standby.wait_for_metric("tracked_kubeflow_jobs", 0);
    // Connections are tasks too, and come and go.
    let have_ended = || standby.metric("tasks") <= tasks.max(busiest.saturating_sub(25));
    team.namespace.wait_until("the tasks to end", have_ended);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_operator_is_well_without_the_crds_and_serves_them_when_they_come() {
    let plane = Plane::start();
    let config = admin_of(plane.servers.kubeconfig(), "default");
    let operator = Operator::with_flags(config, &["--kubeflow"]);
    operator.answer("/readyz", 200);
    assert_mentions(&operator.log(), &["tfjobs are not served until their CRD is installed"]);

    install_crds(&plane);
    tfjobs(&plane, "default").create(tfjob("mnist"));
    operator.wait_for_metric("tracked_jobs", 1);

    plane.servers.kubectl().args(["delete", "crd", "tfjobs.kubeflow.org"]).read().unwrap();
    let misses =
        || Ok((operator.log().matches("tfjobs are not served").count() == 2).then_some(()));
    wait::until("the CRD to be missed", Duration::from_secs(60), misses).unwrap();
    operator.answer("/readyz", 200);
    assert_eq!(operator.metric("tracked_kubeflow_jobs"), 0);
}
