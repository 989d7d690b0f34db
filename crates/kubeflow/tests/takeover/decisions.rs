use muster_kubeflow::takeover::Step;
use serde_json::json;

use crate::world::World;

#[test]
fn a_job_is_claimed_before_its_training_job_is_made() {
    let mut world = World::new();
    let labels = json!({"team": "vision", "kueue.x-k8s.io/queue-name": "gpus"});
    world.original.object["metadata"]["labels"] = labels.clone();
    world.step();
    assert_eq!((&*world.standing().reason, &world.job), ("Claimed", &None));
    world.settle();
    assert_eq!(world.standing().reason, "Served");
    let metadata = &world.job()["metadata"];
    assert_eq!(metadata["name"], "mnist");
    assert_eq!(metadata["labels"], labels);
    assert_eq!(metadata["ownerReferences"][0]["uid"], "u1");
}

#[test]
fn a_job_that_finished_under_kubeflow_is_left_as_it_is() {
    for verdict in ["Succeeded", "Failed"] {
        let mut world = World::inherited(verdict);
        assert_eq!(world.step(), Some(Step::Rest(None)));
        assert!(world.original.is_at_rest());
    }
}

#[test]
fn a_job_that_a_katib_trial_owns_hands_that_down() {
    let mut world = World::new();
    let trial =
        json!({"apiVersion": "kubeflow.org/v1beta1", "kind": "Trial", "name": "t", "uid": "1"});
    world.original.object["metadata"]["ownerReferences"] = json!([trial]);
    world.settle();
    let marked = |world: &mut World| {
        world.job()["metadata"]["annotations"]["muster.dev/katib-trial"] == "true"
    };
    assert!(marked(&mut world) && !marked(&mut World::running()));
}

#[test]
fn a_job_whose_training_job_is_deleted_never_runs_again() {
    for (phase, last) in [("Succeeded", "Succeeded"), ("Running", "Failed")] {
        let mut world = World::running();
        world.enter(phase);
        world.job = None;
        world.spec()["tfReplicaSpecs"]["Worker"]["replicas"] = json!(3);
        world.settle();
        assert_eq!((&*world.last().kind, &world.job), (last, &None));
    }
}

#[test]
fn a_job_that_kubeflow_began_is_taken_only_once_it_is_suspended_and_has_no_pods() {
    let mut world = World::inherited("Running");
    world.settle();
    assert_eq!((&*world.standing().reason, &world.job), ("BegunElsewhere", &None));
    assert_eq!(world.conditions(), "Created Running");

    world.pods = 3;
    world.spec()["runPolicy"] = json!({"suspend": true});
    assert!(matches!(world.settle(), Step::Rest(Some(_))));
    assert_eq!(world.job, None);

    world.pods = 0;
    world.wait(10);
    assert_eq!(world.job()["spec"]["suspend"], true);
}

#[test]
fn pods_show_that_kubeflow_began_a_job_before_its_status_does() {
    let mut world = World { pods: 1, ..World::new() };
    world.settle();
    world.pods = 0;
    world.wait(60);
    assert_eq!((&*world.standing().reason, &world.job), ("BegunElsewhere", &None));
}

#[test]
fn a_job_that_is_anothers_or_is_going_or_has_an_unreadable_status_is_not_touched() {
    for (part, field, value) in [
        ("spec", "runPolicy", json!({"managedBy": "kueue.x-k8s.io/multikueue"})),
        ("metadata", "deletionTimestamp", json!("2030-01-01T00:00:00Z")),
        ("status", "conditions", json!("Succeeded")),
    ] {
        let mut world = World::new();
        world.original.object[part][field] = value;
        assert_eq!(world.step(), Some(Step::Rest(None)), "{field}");
    }
    let mut world = World::new();
    world.spec()["runPolicy"] = json!({"managedBy": "kubeflow.org/training-operator"});
    world.settle();
    assert!(world.job.is_some());
}

#[test]
fn it_is_the_original_that_expires_counted_from_its_verdict() {
    let mut world = World::running();
    world.spec()["runPolicy"] = json!({"ttlSecondsAfterFinished": 30});
    assert_eq!(world.wait(100), Step::Rest(None));
    assert_eq!(world.job()["spec"].get("ttlSecondsAfterFinished"), None);
    world.enter("Succeeded");
    assert_eq!(world.wait(29), Step::Rest("2030-01-01T00:02:10Z".parse().ok()));
    assert_eq!(world.wait(1), Step::DeleteOriginal);
}

#[test]
fn a_name_that_is_taken_is_waited_for() {
    let theirs = json!({"metadata": {"ownerReferences": [{"uid": "u0"}]}});
    let mut world = World { job: Some(theirs), ..World::new() };
    world.enter("Succeeded");
    assert_eq!([world.standing().reason, world.conditions()], ["NameTaken", "Created"]);
    world.job = None;
    world.settle();
    assert_eq!(world.standing().reason, "Served");
}

#[test]
fn a_job_that_can_never_run_fails_with_the_cause() {
    let mut unconvertible = World::new();
    unconvertible.spec()["tfReplicaSpecs"]["Worker"]["replicas"] = json!("many");
    let invalid = World { denies: Some(("no such volume", true)), ..World::new() };
    for (mut world, cause) in [(unconvertible, "Worker.replicas"), (invalid, "no such volume")] {
        world.settle();
        assert_eq!(world.last().reason, "TFJobFailedValidation");
        assert!(world.last().message.contains(cause), "{:?}", world.last());
    }
}

#[test]
fn a_suspended_job_that_is_invalid_waits_to_be_corrected() {
    let mut world = World { denies: Some(("no such volume", true)), ..World::new() };
    world.spec()["runPolicy"] = json!({"suspend": true});
    world.settle();
    assert_eq!(world.standing().reason, "Refused");
    assert!(world.status().conditions.iter().all(|it| !it.reason.contains("Failed")));
}

#[test]
fn a_creation_that_is_forbidden_is_tried_again_at_leisure() {
    let mut world = World { denies: Some(("exceeded quota", false)), ..World::new() };
    world.settle();
    world.wait(9);
    assert_eq!((&*world.standing().message, world.job_writes.len()), ("exceeded quota", 1));
    world.denies = None;
    world.wait(1);
    assert_eq!(world.standing().reason, "Served");
}

#[test]
fn an_invalid_edit_is_reported_and_not_tried_again() {
    let mut world = World { denies: Some(("can't be changed", true)), ..World::running() };
    world.spec()["tfReplicaSpecs"]["PS"]["replicas"] = json!(2);
    world.settle();
    world.wait(3600);
    assert_eq!((&*world.standing().reason, world.job_writes.len()), ("EditRefused", 2));
    assert_eq!(world.original.refused_edit(), Some(world.standing().message));

    world.denies = None;
    world.spec()["tfReplicaSpecs"]["PS"]["replicas"] = json!(1);
    world.settle();
    assert_eq!(world.standing().reason, "Served");
    assert_eq!(world.original.refused_edit(), None);
}

#[test]
fn a_job_suspended_in_the_old_place_is_resumed_through_its_run_policy() {
    let mut world = World::running();
    world.spec()["suspend"] = json!(true);
    world.settle();
    assert!(world.original.is_suspended());
    assert_eq!(world.job()["spec"]["suspend"], true);

    world.spec()["runPolicy"] = json!({"suspend": false});
    world.settle();
    assert!(!world.original.is_suspended());
    assert_eq!(world.job()["spec"].get("suspend"), None);
}

#[test]
fn suspension_goes_down_even_beside_an_edit_that_cannot() {
    let mut world = World::running();
    world.spec()["tfReplicaSpecs"]["Worker"]["replicas"] = json!("many");
    world.spec()["runPolicy"] = json!({"suspend": true});
    world.settle();
    assert_eq!(world.job()["spec"]["suspend"], true);
    assert_eq!([world.standing().reason, world.last().kind], ["EditRefused", "Running"]);
}

#[test]
fn an_edit_keeps_the_agents_port_that_an_earlier_release_chose() {
    let mut world = World::running();
    world.job()["spec"]["agent"] = json!({"port": 2224});
    world.spec()["runPolicy"] = json!({"activeDeadlineSeconds": 9});
    world.settle();
    let spec = &world.job()["spec"];
    assert_eq!((&spec["activeDeadlineSeconds"], &spec["agent"]["port"]), (&json!(9), &json!(2224)));
}
