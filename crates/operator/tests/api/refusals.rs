//! The API server takes the job, and then refuses one of its children.

use k8s_openapi::api::{
    core::v1::{ResourceQuota, Service},
    networking::v1::NetworkPolicy,
};
use kube::ResourceExt;
use muster_api::Phase;
use serde_json::json;

use crate::harness::{Namespace, assert_mentions, job, version};

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn an_invalid_pod_fails_the_job_in_the_servers_words_and_leaves_no_sibling() {
    let namespace = Namespace::with_operator();
    let mount = json!({"name": "train", "volumeMounts": [{"name": "data", "mountPath": "/data"}]});
    let worker = json!({"template": {"spec": {"containers": [mount]}}});
    let job =
        namespace.submit(&job("mnist").chief().ps(2).spec(json!({"roles": {"worker": worker}})));

    let status = job.wait_for_phase(Phase::Failed);
    assert_mentions(&status.message, &["a worker pod", "volumeMounts[0].name", "Not found"]);
    job.wait_until_no_pod_is_left();
    job.wait_until_released();
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_full_quota_is_a_named_wait_that_ends_when_there_is_room() {
    let namespace = Namespace::with_operator();
    let quotas = namespace.objects::<ResourceQuota>();
    quotas.create(json!({"metadata": {"name": "team"}, "spec": {"hard": {"pods": "2"}}}));
    namespace.wait_for("the quota to be counted", || quotas.get("team")?.status?.used);
    let job = namespace.submit(&job("mnist").chief().ps(2));

    let status = job.wait_for_reason("Quota");
    assert_eq!(status.phase, Phase::Starting);
    assert_mentions(&status.message, &["exceeded quota: team", "raise the quota"]);

    quotas.patch("team", json!({"spec": {"hard": {"pods": "3"}}})).unwrap();
    job.start_all();
    job.exit("chief-0", 0);
    job.wait_for_phase(Phase::Succeeded);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_refused_policy_holds_no_pods_and_one_that_is_deleted_or_edited_is_made_anew() {
    let namespace = Namespace::with_operator();
    let (quotas, policies) =
        (namespace.objects::<ResourceQuota>(), namespace.objects::<NetworkPolicy>());
    let none = json!({"count/networkpolicies.networking.k8s.io": "0"});
    quotas.create(json!({"metadata": {"name": "team"}, "spec": {"hard": none}}));
    namespace.wait_for("the quota to be counted", || quotas.get("team")?.status?.used);
    let job = namespace.submit(&job("mnist").workers(2));
    assert_mentions(&job.wait_for_reason("Quota").message, &["NetworkPolicy"]);
    assert!(job.pods().is_empty());

    quotas.delete("team", &Default::default());
    job.start_all();
    let first = policies.all().remove(0);
    policies.delete(&first.name_any(), &Default::default());
    namespace.wait_until("another", || policies.all().iter().any(|it| it.uid() != first.uid()));

    job.edit(json!({"network": {"allowFrom": [{"ipBlock": {"cidr": "10.9.0.0/16"}}]}})).unwrap();
    let is_the_new_one = |it: &NetworkPolicy| json!(it).to_string().contains("10.9.0.0/16");
    namespace.wait_until("the edit", || matches!(&policies.all()[..], [it] if is_the_new_one(it)));
    assert_eq!(job.status().attempt, 1);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn someone_elses_service_with_the_jobs_name_is_waited_for_and_left_alone() {
    let namespace = Namespace::with_operator();
    let services = namespace.objects::<Service>();
    let theirs =
        services.create(json!({"metadata": {"name": "mnist"}, "spec": {"clusterIP": "None"}}));
    let job = namespace.submit(&job("mnist").chief());

    assert_mentions(&job.wait_for_reason("NameTaken").message, &["Service named mnist", "rename"]);
    assert!(job.pods().is_empty());
    assert_eq!(version(&services.get("mnist").unwrap()), version(&theirs));

    services.delete("mnist", &Default::default());
    job.start_all();
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn someone_elses_pod_with_a_replicas_name_is_waited_for_and_left_alone() {
    let namespace = Namespace::with_operator();
    let (name, pods) = ("mnist-worker-0", namespace.pods());
    let spec = json!({"containers": [{"name": "web", "image": "web"}]});
    let theirs = pods.create(json!({"metadata": {"name": name}, "spec": spec}));
    let job = namespace.submit(&job("mnist").chief().workers(1));

    assert_mentions(&job.wait_for_reason("NameTaken").message, &["Pod named mnist-worker-0"]);
    assert_eq!(version(&pods.get(name).unwrap()), version(&theirs));

    pods.delete(name, &Default::default());
    job.start_all();
}
