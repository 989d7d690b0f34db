//! Each attempt has a PodGroup, made before its pods and deleted after them.

use muster_api::{ConditionKind, Gang, Phase, Replica};
use muster_plan::RelatedKind;
use serde_json::{Value, json};

use crate::world::*;

fn gang(name: &str) -> Spec {
    let resources = json!({"limits": {"nvidia.com/gpu": "1"}, "requests": {"cpu": "500m"}});
    job().chief().ps(1).workers(3).trainer("resources", resources).with("scheduling.gang", name)
}

fn marks(world: &World, replica: Replica, field: &str) -> Value {
    json!(world.pod(replica).metadata)[field].take()
}

#[test]
fn volcano_gets_the_least_that_each_role_needs() {
    let spec = gang("Volcano").evaluator().with("roles.worker.minReplicas", 2);
    let mut world = World::pending(spec.with("scheduling.queue", "research"));
    let group = world.start_all().object(RelatedKind::VolcanoGroup).unwrap().clone();
    let wanted = json!({
        "minMember": 4,
        "minTaskMember": {"chief": 1, "ps": 1, "worker": 2},
        "minResources": {"cpu": "2", "nvidia.com/gpu": "4"},
        "queue": "research",
    });
    assert_eq!(group["spec"], wanted);
    let annotations = marks(&world, worker(2), "annotations");
    assert_eq!(annotations["scheduling.k8s.io/group-name"], group["metadata"]["name"]);
    assert_eq!(annotations["volcano.sh/task-spec"], "worker");
    assert_eq!(json!(world.pod(CHIEF).spec)["schedulerName"], "volcano");
    assert!(marks(&world, EVALUATOR, "annotations")["scheduling.k8s.io/group-name"].is_null());
}

#[test]
fn the_operators_setting_applies_unless_the_job_has_its_own() {
    for (spec, is_gang) in [(job().chief(), true), (gang("None"), false)] {
        let mut world = World::new(spec);
        world.configure(|it| {
            (it.gang, it.coscheduler) = (Some(Gang::Coscheduling), Some("co".into()))
        });
        assert_eq!(world.settle().object(RelatedKind::CoschedulingGroup).is_some(), is_gang);
        assert_eq!(
            marks(&world, CHIEF, "labels")["scheduling.x-k8s.io/pod-group"].is_string(),
            is_gang
        );
        assert_eq!(json!(world.pod(CHIEF).spec)["schedulerName"] == "co", is_gang);
    }
}

#[test]
fn no_pod_is_made_without_its_group() {
    let mut world = World::new(gang("Volcano"));
    world.related.missing = Some(RelatedKind::VolcanoGroup);
    world.wait(60);
    assert_eq!((world.reason(ConditionKind::Running), world.pods()), ("NotInstalled", vec![]));
    world.related.missing = None;
    assert_eq!(world.wait(10).pods().len(), 5);
    assert!(world.message().contains("Volcano to place PodGroup mnist-1"), "{}", world.message());
}

#[test]
fn each_attempt_has_a_group_of_its_own_and_the_last_goes_with_its_pods() {
    let mut world = World::running(gang("Volcano"));
    world.edit("roles.worker.replicas", 1).restart_operator().obey().start_all();
    let group = world.object(RelatedKind::VolcanoGroup).unwrap();
    assert_eq!(
        [&group["metadata"]["name"], &group["spec"]["minMember"]],
        [&json!("mnist-2"), &json!(3)]
    );
    assert!(world.exit(CHIEF, 0).settle().object(RelatedKind::VolcanoGroup).is_some());
    assert_eq!(world.obey().object(RelatedKind::VolcanoGroup), None);
    assert_eq!(world.phase(), Phase::Succeeded);
}

#[test]
fn a_replacement_does_not_wait_for_a_number_that_finished_peers_have_put_out_of_reach() {
    let mut world = World::running(gang("Coscheduling"));
    let group =
        |world: &World| marks(world, worker(0), "labels")["scheduling.x-k8s.io/pod-group"].take();
    assert_eq!(group(world.evict(worker(0)).recover()), "mnist-1");
    assert!(group(world.exit(worker(1), 0).evict(worker(0)).recover()).is_null());
}

#[test]
fn a_job_that_waits_for_a_crd_can_be_suspended_and_do_without_its_gang() {
    let mut world = World::new(gang("Volcano"));
    world.related.missing = Some(RelatedKind::VolcanoGroup);
    world.wait(60).edit("suspend", true).settle().edit("scheduling.gang", "None");
    assert_eq!(world.edit("suspend", false).wait(10).pods().len(), 5);
}

#[test]
fn a_new_gang_is_used_even_if_no_pass_saw_the_job_suspended() {
    let mut world = World::running(gang("Volcano"));
    world.edit("scheduling.gang", "None").obey();
    assert_eq!((world.status().attempt, world.object(RelatedKind::VolcanoGroup)), (2, None));
}

#[test]
fn a_jobs_own_queue_priority_and_scheduler_are_kept() {
    let spec = (gang("Volcano").with("scheduling.queue", "research"))
        .with("template.spec.priorityClassName", "urgent")
        .with("template.spec.schedulerName", "mine");
    let mut world = World::new(spec);
    world.configure(|it| it.gang_queue = Some("general".into())).settle();
    let group = &world.object(RelatedKind::VolcanoGroup).unwrap()["spec"];
    assert_eq!([&group["queue"], &group["priorityClassName"]], ["research", "urgent"]);
    assert_eq!(marks(&world, PS, "annotations")["scheduling.volcano.sh/queue-name"], "research");
    assert_eq!(json!(world.pod(PS).spec)["schedulerName"], "mine");
}

#[test]
fn a_gang_asks_for_as_much_as_the_scheduler_will() {
    let asking = |name, cpu| json!({"name": name, "resources": {"requests": {"cpu": cpu}}});
    let mut sidecar = asking("proxy", "2");
    sidecar["restartPolicy"] = json!("Always");
    for (field, value, cpu) in [
        ("initContainers", json!([sidecar, asking("fetch", "8")]), "50"),
        ("initContainers", json!([asking("fetch", "8"), sidecar]), "40"),
        ("resources", json!({"requests": {"cpu": "3"}}), "15"),
    ] {
        let world = World::pending(gang("Volcano").with(&format!("template.spec.{field}"), value));
        let asked = &world.object(RelatedKind::VolcanoGroup).unwrap()["spec"]["minResources"];
        assert_eq!(*asked, json!({"cpu": cpu, "nvidia.com/gpu": "5"}));
    }
}

fn on_a_cluster_with_native_gangs(spec: Spec) -> World {
    let mut world = World::new(spec);
    world.observed.has_native_gangs = true;
    world.settle();
    world
}

#[test]
fn a_cluster_that_serves_native_gangs_places_a_job_as_one_unasked() {
    let spec = job().chief().workers(3).evaluator().with("roles.worker.minReplicas", 2);
    let mut world =
        on_a_cluster_with_native_gangs(spec.with("template.spec.priorityClassName", "urgent"));
    let wanted =
        json!({"schedulingPolicy": {"gang": {"minCount": 3}}, "priorityClassName": "urgent"});
    assert_eq!(world.object(RelatedKind::NativeGroup).unwrap()["spec"], wanted);
    assert!(world.message().contains("Kubernetes to place PodGroup mnist-1"));
    world.start_all();
    let group = |replica| json!(world.pod(replica).spec)["schedulingGroup"]["podGroupName"].take();
    assert_eq!(
        [group(CHIEF), group(worker(2)), group(EVALUATOR)],
        [json!("mnist-1"), json!("mnist-1"), json!(null)]
    );
    world.start_all().exit(CHIEF, 0).wait(700).obey();
    assert_eq!(world.object(RelatedKind::NativeGroup), None);
}

#[test]
fn a_job_that_a_native_gang_would_not_suit_gets_none() {
    let pair = || job().chief().workers(1);
    let own_group = || pair().with("template.spec.schedulingGroup.podGroupName", "mine");
    for spec in [
        job().chief(),
        pair().with("scheduling.gang", "None"),
        pair().with("template.spec.schedulerName", "mine"),
        pair().with("roles.worker.template.spec.priorityClassName", "spot"),
        own_group(),
    ] {
        let world = on_a_cluster_with_native_gangs(spec.clone());
        assert!(world.related.objects.is_empty() && !world.pods().is_empty(), "{spec:?}");
    }
    let world = on_a_cluster_with_native_gangs(own_group());
    assert_eq!(json!(world.pod(CHIEF).spec)["schedulingGroup"]["podGroupName"], "mine");
}

#[test]
fn pods_that_the_job_can_do_without_are_made_once_its_gang_is_placed() {
    for name in ["Native", "Volcano", "Coscheduling"] {
        let mut world = World::pending(gang(name).evaluator().with("roles.worker.minReplicas", 1));
        assert_eq!(world.wait(5).pods().len(), 3, "{name}");
        assert_eq!(world.start_all().pods().len(), 6, "{name}");
    }
}

#[test]
fn pods_that_wait_for_their_gang_dont_keep_a_job_from_letting_go() {
    let mut world = World::pending(gang("Volcano").with("roles.worker.minReplicas", 1));
    world.unschedulable(CHIEF).unschedulable(worker(0)).start(PS).wait(601);
    assert_eq!(world.reason(ConditionKind::Running), "StartupTimeout");

    let spec = job().workers(4).with("roles.worker.minReplicas", 2);
    let mut world = World::pending(spec.with("scheduling.gang", "Volcano"));
    world.unschedulable(worker(0)).start(worker(1)).wait(601);
    assert_eq!(world.reason(ConditionKind::Running), "StartupTimeout");
}

#[test]
fn once_a_job_runs_no_pod_waits_for_one_that_has_no_room() {
    let mut world = World::running(gang("Volcano").with("roles.worker.minReplicas", 2));
    world.start_all().evict(worker(0)).wait(3).obey().wait(128).unschedulable(worker(0));
    let evicted = world.uid(worker(2));
    assert_ne!(world.evict(worker(2)).wait(3).obey().wait(128).uid(worker(2)), evicted);
}

#[test]
fn a_native_gang_that_can_never_be_placed_says_why() {
    let spec = gang("Native").with("roles.worker.template.spec.priorityClassName", "spot");
    let mut world = World::pending(spec);
    let message = world.wait(2).message();
    assert!(message.contains("differ in priority"), "{message}");
}
