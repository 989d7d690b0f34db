use k8s_openapi::api::core::v1::PodTemplateSpec;
use muster_api::{Job, Role};
use proptest::{collection::vec, option, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::tf_job;

const ROLES: [Role; 3] = [Role::Chief, Role::Ps, Role::Worker];

#[test]
fn a_variable_that_differs_does_not_keep_later_ones_from_being_shared() {
    let own = |value| json!({"name": "A", "value": value});
    let common = json!({"name": "B", "value": "$(A)"});
    let spec = tf_job(&["PS", "Worker"])
        .trainer("PS", "env", json!([own("1"), common]))
        .trainer("Worker", "env", json!([own("2"), common]))
        .spec();
    assert_eq!(
        spec["template"]["spec"]["containers"],
        json!([{"name": "tensorflow", "image": "i", "env": [{"name": "A"}, common]}])
    );
    assert_eq!(
        spec["roles"]["ps"]["template"],
        json!({"spec": {"containers": [{"name": "tensorflow", "env": [own("1")]}]}})
    );
}

/// There are few choices, so that roles often agree in part, and lists often repeat a key.
fn list_of(choices: Value) -> impl Strategy<Value = Option<Vec<Value>>> {
    option::weighted(0.9, vec(select(choices.as_array().unwrap().clone()), 0..4))
}

prop_compose! {
    fn container(name: &'static str)(
        image in select(&["a", "b"][..]),
        args in list_of(json!(["x", "y"])),
        env in list_of(json!([
            {"name": "A"}, {"name": "A", "value": "1"}, {"name": "B", "value": "1"},
            {"name": "A", "valueFrom": {"fieldRef": {"fieldPath": "f"}}},
        ])),
        mounts in list_of(json!([
            {"name": "v", "mountPath": "/a"}, {"name": "w", "mountPath": "/b"},
            {"name": "v", "mountPath": "/a", "readOnly": true},
        ])),
        limits in select(vec![json!(null), json!({}), json!({"cpu": 1}), json!({"cpu": 1, "g": "2"})]),
    ) -> Value {
        json!({
            "name": name, "image": image, "args": args, "env": env, "volumeMounts": mounts,
            "resources": {"limits": limits},
        })
    }
}

prop_compose! {
    fn template()(
        trainer in container("tensorflow"),
        sidecar in option::of((container("sidecar"), 0..2_usize)),
        init in list_of(json!([{"name": "a"}, {"name": "a", "image": "i"}, {"name": "b"}])),
        volumes in list_of(json!([
            {"name": "v"}, {"name": "v", "emptyDir": {}}, {"name": "w", "emptyDir": {}},
            {"name": "v", "emptyDir": {"medium": "Memory"}}, {"name": "v", "hostPath": {"path": "/"}},
        ])),
        labels in select(vec![json!(null), json!({"env": "1"}), json!({"env": "2", "spec": "1"})]),
    ) -> Value {
        let mut containers = vec![trainer];
        if let Some((sidecar, place)) = sidecar {
            containers.insert(place, sidecar);
        }
        json!({
            "metadata": {"labels": labels},
            "spec": {"containers": containers, "initContainers": init, "volumes": volumes},
        })
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn merging_gives_each_role_its_original_pod(templates in vec(template(), 1..=3)) {
        let roles = || ROLES.into_iter().zip(&templates);
        let add = |job: crate::Manifest, (role, template): (Role, &Value)| {
            job.role(role.name(), "template", template.clone())
        };
        let spec = serde_json::from_value(roles().fold(tf_job(&[]), add).spec()).unwrap();
        let job = Job::resolve(&Default::default(), &spec).unwrap();
        for (role, template) in roles() {
            let original: PodTemplateSpec = serde_json::from_value(template.clone()).unwrap();
            prop_assert_eq!(&*job.roles[&role].template, &original);
            prop_assert_eq!(&job.roles[&role].trainer, "tensorflow");
        }
    }
}
