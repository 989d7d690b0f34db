//! What pods were built from is fixed. The rest of a job may change.

use muster_api::Phase;
use serde_json::{Value, json};

use crate::harness::{CLIENT_APPLY, Namespace, SERVER_APPLY, assert_mentions, job};

const CURE: &str = "can't be changed: replace the job";
const SUSPEND_FIRST: &str = "unless it has finished, set spec.suspend to true first";

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_fixed_field_cannot_be_added_changed_or_removed() {
    let namespace = Namespace::without_operator();
    let two_containers = json!({"spec": {"containers": [{"name": "a"}, {"name": "b"}]}});
    let base = |name: &str| job(name).chief().spec(json!({ "template": two_containers }));
    let without = namespace.submit(&base("without"));
    let fields = [
        ("framework", json!("TensorFlow"), Value::Null),
        ("container", json!("a"), json!("b")),
        ("port", json!(3000), json!(3001)),
        ("perReplicaServices", json!(true), json!(false)),
        ("tensorflow", json!({"deviceFilters": "Strict"}), json!({"deviceFilters": "Auto"})),
        ("tensorboard", json!({"logDir": "/a"}), json!({"logDir": "/b"})),
        ("completion", json!("All"), json!("Chief")),
        ("agent", json!({"enabled": false}), json!({"enabled": true})),
    ];
    for (field, value, other) in fields {
        let with = namespace.submit(&base(&field.to_lowercase()).spec(json!({ field: value })));
        for (job, value) in [(&without, value), (&with, other), (&with, Value::Null)] {
            let edit = namespace.jobs().patch(&job.name, json!({"spec": {field: value}}));
            assert_mentions(&edit.unwrap_err(), &[&format!("spec.{field}"), CURE]);
        }
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn roles_and_all_sizes_but_the_workers_cannot_be_changed_even_while_suspended() {
    let namespace = Namespace::without_operator();
    let spec = json!({"suspend": true, "roles": {"worker": {"minReplicas": 1}}});
    let job = namespace.submit(&job("mnist").chief().ps(1).workers(2).spec(spec));
    for (roles, what) in [
        (json!({"evaluator": {}}), "the set of roles"),
        (json!({"ps": null}), "the set of roles"),
        (json!({"ps": {"replicas": 2}}), "only the workers' replicas may change"),
        (json!({"worker": {"minReplicas": 2}}), "minReplicas"),
        (json!({"worker": {"minReplicas": null}}), "minReplicas"),
        (json!({"ps": {"minReplicas": 1}}), "minReplicas"),
    ] {
        assert_mentions(&job.edit(json!({ "roles": roles })).unwrap_err(), &[what, CURE]);
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn templates_of_a_running_job_change_only_while_it_is_suspended() {
    let namespace = Namespace::without_operator();
    let on = |pool| json!({"template": {"spec": {"nodeSelector": {"pool": pool}}}});
    let sized = json!({"name": "train", "image": "trainer", "resources": {"limits": {"cpu": 1}}});
    let edits = [
        (json!({"roles": {"chief": on("a")}}), "a role's template"),
        (json!({"roles": {"worker": on("b")}}), "a role's template"),
        (json!({"roles": {"worker": {"template": null}}}), "a role's template"),
        (on("a"), "spec.template"),
        (json!({"shutdown": {"timeoutSeconds": 90}}), "spec.shutdown"),
        (json!({"scheduling": {"gang": "None"}}), "spec.scheduling"),
        (json!({"template": {"spec": {"containers": [sized]}}}), "spec.template"),
    ];
    for (number, (mut edit, what)) in edits.into_iter().enumerate() {
        let manifest = job(&format!("job-{number}")).chief();
        let job = namespace.submit(&manifest.spec(json!({"roles": {"worker": on("a")}})));
        namespace.jobs().patch_status(&job.name, json!({"phase": "Running"}));
        for suspend in [Value::Null, json!(false), json!(true)] {
            edit["suspend"] = suspend.clone();
            assert_mentions(&job.edit(edit.clone()).unwrap_err(), &[what, SUSPEND_FIRST]);
            job.edit(json!({ "suspend": suspend })).unwrap();
        }
        edit["suspend"] = json!(false);
        job.edit(edit).unwrap();
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn they_change_freely_until_the_job_runs_or_has_made_a_step() {
    let namespace = Namespace::without_operator();
    let job = namespace.submit(&job("mnist").chief());
    let on = |pool: &str| json!({"template": {"spec": {"nodeSelector": {"pool": pool}}}});
    job.edit(on("first")).unwrap();
    for (status, is_allowed) in [
        (json!({"phase": "Queued"}), true),
        (json!({"phase": "Starting"}), true),
        (json!({"phase": "Restarting"}), true),
        (json!({"phase": "Failed"}), false),
        (json!({"phase": "Starting", "progress": {"step": 1}}), false),
    ] {
        namespace.jobs().patch_status("mnist", status.clone());
        assert_eq!(job.edit(on(&status.to_string())).is_ok(), is_allowed, "{status}");
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn every_other_field_can_be_added_changed_and_removed() {
    let namespace = Namespace::without_operator();
    let job = namespace.submit(&job("mnist").chief());
    let rules = |code| json!([{"exitCodes": [code], "action": "Fail"}]);
    let fields = [
        ("cleanup", json!("Stop"), json!("None")),
        ("suspend", json!(true), json!(false)),
        ("startupTimeoutSeconds", json!(0), json!(60)),
        ("activeDeadlineSeconds", json!(1), json!(60)),
        ("ttlSecondsAfterFinished", json!(0), json!(60)),
        ("failure.backoffLimit", json!(0), json!(9)),
        ("failure.restart", json!("Job"), json!("Replica")),
        ("failure.rules", rules(1), rules(255)),
        ("failure.lostNodeTimeoutSeconds", json!(0), json!(60)),
        ("watchdog.action", json!("Fail"), json!("Restart")),
        ("watchdog.stepTimeoutSeconds", json!(0), json!(60)),
        ("roles.chief.finishGraceSeconds", json!(0), json!(60)),
    ];
    for (path, first, second) in fields {
        for value in [first, second, Value::Null] {
            let edit = path.rsplit('.').fold(value.clone(), |inner, key| json!({ key: inner }));
            let stored = json!(job.edit(edit).unwrap().spec);
            assert_eq!(*path.split('.').fold(&stored, |outer, key| &outer[key]), value, "{path}");
        }
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_quantity_cannot_be_changed() {
    let namespace = Namespace::without_operator();
    let with = |cpu| job("mnist").chief().container("resources", json!({"limits": {"cpu": cpu}}));
    namespace.submit(&with(json!(0.5)));
    namespace.jobs().patch_status("mnist", json!({"phase": "Running"}));
    for cpu in [json!(0.25), json!(2), json!("100m")] {
        let edit = json!({"spec": with(cpu).json()["spec"]});
        assert_mentions(&namespace.jobs().patch("mnist", edit).unwrap_err(), &[SUSPEND_FIRST]);
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_shorter_grace_and_another_cleanup_take_effect_at_once() {
    let namespace = Namespace::with_operator();
    let job = namespace.run(&job("mnist").chief().role("evaluator", 1));
    job.exit("chief-0", 0);
    job.wait_for_phase(Phase::Finishing);

    let edit = json!({"cleanup": "Stop", "roles": {"evaluator": {"finishGraceSeconds": 0}}});
    namespace.jobs().patch("mnist", json!({ "spec": edit })).unwrap();
    assert_eq!(job.wait_for_phase(Phase::Succeeded).observed_generation, Some(2));
    job.finish_stop("evaluator-0");
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_running_job_can_be_applied_again_and_labelled() {
    let namespace = Namespace::with_operator();
    for (name, verb) in [("client", CLIENT_APPLY), ("server", SERVER_APPLY)] {
        let file = job(name).workers(2).spec(json!({"roles": {"chief": {}}})).yaml();
        namespace.send(verb, &file).unwrap();
        namespace.job(name).start_all();

        namespace.send(verb, &file).unwrap();
        namespace.kubectl(&["label", "tj", name, "team=vision"]);
        assert_eq!(namespace.jobs().get(name).unwrap().metadata.generation, Some(1));
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn pytorchs_settings_cannot_be_changed() {
    let namespace = Namespace::without_operator();
    let job = namespace.submit(&job("mnist").workers(2).spec(json!({"framework": "PyTorch"})));
    let refusal = job.edit(json!({"pytorch": {"processesPerReplica": 2}})).unwrap_err();
    assert_mentions(&refusal, &["spec.pytorch", CURE]);
}
