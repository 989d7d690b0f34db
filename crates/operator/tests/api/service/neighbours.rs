//! What other controllers, and Kubernetes' newer features, need of the chart and the operator.

use k8s_openapi::api::core::v1::Pod;
use muster_e2e::process::Run;
use serde_json::{Value, json};

use super::chart::{install_with, run, template};
use crate::harness::{CREATE, Namespace, Operator, assert_mentions, job, plane};

/// With the chart's flags and rights.
fn serve(namespace: &Namespace) -> Operator {
    let home = Namespace::without_operator();
    run(&install_with("muster", &home, &format!("namespaces={{{}}}", namespace.name)), &home)
}

fn variable(pod: &Pod, name: &str) -> String {
    let mut variables = pod.spec.as_ref().unwrap().containers[0].env.iter().flatten();
    variables.find(|it| it.name == name).unwrap().value.clone().unwrap()
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_claim_is_waited_for_by_name_and_then_counted() {
    let namespace = Namespace::without_operator();
    if !namespace.kubectl(&["api-versions"]).contains("resource.k8s.io/v1\n") {
        return eprintln!("skipped: this release of Kubernetes has no resource.k8s.io/v1");
    }
    let _operator = serve(&namespace);
    let claims = json!([{"name": "gpus", "resourceClaimTemplateName": "four"}]);
    let spec = json!({"framework": "PyTorch", "template": {"spec": {"resourceClaims": claims}}});
    let manifest = job("claims").workers(2).spec(spec);
    let job =
        namespace.submit(&manifest.container("resources", json!({"claims": [{"name": "gpus"}]})));
    assert_mentions(
        &job.wait_for_reason("MissingClaim").message,
        &["\"four\" not found", "Create it"],
    );
    assert!(job.pods().is_empty());

    let create = |kind, name, spec| {
        let object = json!({"apiVersion": "resource.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "spec": spec});
        namespace.send(CREATE, &object.to_string()).unwrap();
    };
    let requests = json!([{"name": "gpus", "exactly": {"deviceClassName": "h100", "count": 4}}]);
    create("ResourceClaimTemplate", "four", json!({"spec": {"devices": {"requests": requests}}}));
    let names_the_class =
        || job.wait_for_reason("MissingClaim").message.contains("\"h100\" not found");
    namespace.wait_until("the class to be named", names_the_class);
    assert!(job.pods().is_empty());

    let selectors = json!([{"cel": {"expression": "device.driver == 'gpu.nvidia.com'"}}]);
    create("DeviceClass", "h100", json!({"selectors": selectors}));
    assert_eq!(variable(&job.wait_for_pod("worker-1"), "PET_NPROC_PER_NODE"), "4");
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_field_of_the_newest_pods_is_accepted_and_gets_in_no_older_clusters_way() {
    let namespace = Namespace::with_operator();
    let group = json!({"template": {"spec": {"schedulingGroup": {"podGroupName": "mine"}}}});
    namespace.send(CREATE, &job("grouped").workers(2).spec(group).yaml()).unwrap();
    assert_eq!(namespace.job("grouped").wait_for_launch().len(), 2);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_scale_subresource_selects_the_workers_alone() {
    let namespace = Namespace::with_operator();
    namespace.run(&job("mnist").chief().ps(1).workers(2));
    let path =
        format!("/apis/muster.dev/v1/namespaces/{}/trainingjobs/mnist/scale", namespace.name);
    let scale: Value = serde_json::from_str(&namespace.kubectl(&["get", "--raw", &path])).unwrap();
    let selected = namespace.pods().matching(scale["status"]["selector"].as_str().unwrap());
    assert_eq!((selected.len(), &scale["status"]["replicas"]), (2, &json!(2)));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn kueue_and_katib_may_read_jobs_and_not_make_them() {
    let (home, served) = (Namespace::without_operator(), Namespace::without_operator());
    let accounts = format!("rbac.kueue={0}/kueue,rbac.katib={0}/katib", served.name);
    install_with("muster", &home, &format!("namespaces={{{}}},{accounts}", served.name));
    for (account, verb, namespace, may) in [
        ("kueue", "watch", &home, true),
        ("katib", "get", &served, true),
        ("katib", "get", &home, false),
        ("katib", "create", &served, false),
    ] {
        let user = format!("--as=system:serviceaccount:{}:{account}", served.name);
        let question = ["auth", "can-i", verb, "trainingjobs", &user, "-n", &namespace.name];
        let is_so = || plane().servers.kubectl().args(question).read().is_ok() == may;
        served.wait_until(&format!("{question:?} to be {may}"), is_so);
    }
}

/// As OpenShift's `restricted-v2` does, which then refuses a pod that names another user.
#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn every_pod_meets_the_restricted_standard_as_whichever_user_it_is_given() {
    let namespace = Namespace::with_operator();
    let level = "pod-security.kubernetes.io/enforce=restricted";
    namespace.kubectl(&["label", "namespace", &namespace.name, level]);
    let rendered = template(|helm| helm.arg("--set=crd.install=false").read()).unwrap();
    assert!(!rendered.contains("runAsUser") && !rendered.contains("runAsGroup"));
    let objects = rendered.split("\n---").map(|it| serde_yaml::from_str::<Value>(it).unwrap());
    let mut pods: Vec<_> =
        objects.filter_map(|it| it.pointer("/spec/template/spec").cloned()).collect();
    assert_eq!(pods.len(), 2);

    let confined = json!({
        "runAsNonRoot": true,
        "allowPrivilegeEscalation": false,
        "capabilities": {"drop": ["ALL"]},
        "seccompProfile": {"type": "RuntimeDefault"},
    });
    let job = namespace.submit(&job("mnist").chief().container("securityContext", confined));
    pods.push(json!(job.wait_for_pod("chief-0").spec));
    for mut pod in pods {
        assert!(!pod.to_string().contains("runAsUser"), "{pod}");
        pod["securityContext"]["runAsUser"] = json!(1_000_680_000);
        namespace.pods().create(json!({"metadata": {"generateName": "any-"}, "spec": pod}));
    }
}
