//! From a stored job to programs that may start.

use k8s_openapi::api::core::v1::{ConfigMap, Service};
use kube::ResourceExt;
use serde_json::json;

use crate::harness::{Namespace, assert_mentions, job, may_start};

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn any_name_that_a_job_may_have_gives_children_whose_addresses_agree() {
    let namespace = Namespace::with_operator();
    for name in ["1job", "my.job", &"x".repeat(253)] {
        let manifest = job(name).chief().workers(8).spec(json!({"perReplicaServices": true}));
        let job = namespace.run(&manifest);
        let selector = muster_api::labels::selector(&job.uid);
        let service = namespace.objects::<Service>().matching(&selector).remove(0).name_any();
        let cluster = json!(namespace.objects::<ConfigMap>().matching(&selector)[0].data);
        for pod in job.pods() {
            assert!(namespace.objects::<Service>().get(&pod.name_any()).is_some());
            let spec = pod.spec.unwrap();
            assert_eq!(spec.subdomain.as_ref(), Some(&service));
            let address = format!("{}.{service}:2222", spec.hostname.unwrap());
            assert_mentions(&cluster.to_string(), &[&address]);
        }
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_replica_is_ordered_to_start_only_once_its_ps_is_published() {
    let namespace = Namespace::with_operator();
    let job = namespace.submit(&job("mnist").chief().ps(2));
    ["chief-0", "ps-0", "ps-1"].into_iter().for_each(|replica| job.start(replica));
    job.publish(&["chief-0", "ps-0"]);
    job.wait_for_status("every pod to be ready", |status| status.ready == "3/3");
    assert!(!may_start(&job.wait_for_pod("chief-0")));

    job.publish(&["chief-0", "ps-0", "ps-1"]);
    for replica in ["chief-0", "ps-0", "ps-1"] {
        job.wait_for_pod_to(replica, "be ordered to start", may_start);
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_job_too_large_for_one_pass_launches_whole() {
    let namespace = Namespace::with_operator();
    let job = namespace.submit(&job("large").chief().ps(9).workers(590));
    assert_eq!(job.wait_for_launch().len(), 600);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn deleted_services_and_config_maps_are_made_again_and_those_of_an_old_size_are_removed() {
    let namespace = Namespace::with_operator();
    let job = namespace.submit(&job("mnist").workers(10).spec(json!({"perReplicaServices": true})));
    job.wait_for_launch();
    let (services, maps) = (namespace.objects::<Service>(), namespace.objects::<ConfigMap>());
    let map = maps.matching("muster.dev/job").remove(0).name_any();
    maps.delete(&map, &Default::default());
    services.delete("mnist-worker-9", &Default::default());
    namespace.wait_until("both to be made again", || {
        maps.get(&map).is_some() && services.get("mnist-worker-9").is_some()
    });

    job.edit(json!({"roles": {"worker": {"replicas": 9}}})).unwrap();
    namespace.wait_until("both to go", || {
        maps.get(&map).is_none() && services.get("mnist-worker-9").is_none()
    });
    let left = (maps.matching("muster.dev/job").len(), services.matching("muster.dev/job").len());
    assert_eq!(left, (1, 10));
}
