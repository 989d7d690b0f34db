use kube::ResourceExt;
use muster_plan::RelatedKind;
use serde_json::json;

use super::{objects, serve, wait_for_one};
use crate::{
    harness::{Namespace, plane, version},
    service::{finish, mnist},
};

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_pod_group_is_there_before_its_pods_and_goes_after_them() {
    let namespace = Namespace::without_operator();
    let _operator = serve(&namespace, "scheduling.gang=Volcano,scheduling.queue=research");
    let coscheduled = mnist().spec(json!({"scheduling": {"gang": "Coscheduling"}}));
    for (manifest, kind, link, queue) in [
        (
            mnist(),
            RelatedKind::VolcanoGroup,
            "/annotations/scheduling.k8s.io~1group-name",
            json!("research"),
        ),
        (
            coscheduled,
            RelatedKind::CoschedulingGroup,
            "/labels/scheduling.x-k8s.io~1pod-group",
            json!(null),
        ),
    ] {
        let job = namespace.submit(&manifest);
        let group = wait_for_one(&namespace, kind);
        assert_eq!(group.owner_references()[0].uid, job.uid);
        assert_eq!(
            [&group.data["spec"]["minMember"], &group.data["spec"]["queue"]],
            [&json!(2), &queue]
        );
        for pod in job.wait_for_launch() {
            assert_eq!(json!(pod.metadata).pointer(link).unwrap(), &group.name_any());
        }
        assert!(version(&group) < namespace.pods().first_write(job.submitted, |_| true));

        job.start_all();
        finish(&job);
        let groups = objects(plane(), kind, &namespace.name);
        namespace.wait_until("the group to go", || groups.all().is_empty());
        namespace.kubectl(&["delete", "tj", "mnist", "--cascade=foreground"]);
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn the_operators_scheduler_and_pull_settings_reach_the_pods() {
    let namespace = Namespace::without_operator();
    let values = "scheduling.gang=Coscheduling,scheduling.coscheduler=co,\
                  agent.image.pullPolicy=Always,agent.image.pullSecrets={key}";
    let _operator = serve(&namespace, values);
    let pod = json!(namespace.submit(&mnist()).wait_for_pod("chief-0").spec);
    assert_eq!(pod["schedulerName"], "co");
    assert_eq!(pod["initContainers"][0]["imagePullPolicy"], "Always");
    assert_eq!(pod["imagePullSecrets"], json!([{"name": "key"}]));
}

/// The contributors' guide has the flags with which an API server serves them.
#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_native_gang_is_made_unasked_if_and_only_if_the_cluster_serves_them() {
    let namespace = Namespace::without_operator();
    let _operator = serve(&namespace, "scheduling.gang=Auto");
    let kinds = namespace.kubectl(&["api-resources", "--api-group=scheduling.k8s.io", "-o=name"]);
    let job = namespace.submit(&mnist());
    let pod = json!(job.wait_for_pod("chief-0").spec);
    if kinds.contains("podgroups") {
        let group = wait_for_one(&namespace, RelatedKind::NativeGroup);
        assert_eq!(group.data["spec"]["schedulingPolicy"]["gang"]["minCount"], 2);
        assert_eq!(pod["schedulingGroup"]["podGroupName"], group.name_any());
    } else {
        assert_eq!(job.status().pod_group, None);
    }
}
