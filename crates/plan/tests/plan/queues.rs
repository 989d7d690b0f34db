//! A queued job has pods only while Kueue admits it, and gives quota back only when it has none.

use muster_api::{ConditionKind, Phase, SaveOutcome, labels};
use muster_plan::RelatedKind;
use muster_protocol::{ExitReport, Save};
use serde_json::json;

use crate::world::*;

fn queued() -> Spec {
    job().chief().ps(1).workers(2).labelled(labels::QUEUE, "gpus")
}

fn admitted(spec: Spec) -> World {
    let mut world = World::pending(spec);
    world.admit().start_all();
    assert_eq!(world.phase(), Phase::Running);
    world
}

#[test]
fn a_job_with_no_label_has_nothing_to_do_with_kueue() {
    assert!(World::running(job().chief()).related.objects.is_empty());
}

#[test]
fn no_pod_is_made_until_the_workload_is_admitted_and_the_wait_is_kueues_own_words() {
    let mut world = World::pending(queued().with("activeDeadlineSeconds", 60));
    let sets = world.workload()["spec"]["podSets"].as_array().unwrap().iter();
    let sets: Vec<_> = sets.map(|it| json!([it["name"], it["count"]])).collect();
    assert_eq!(json!(sets), json!([["chief", 1], ["worker", 2], ["ps", 1]]));
    assert_eq!(world.workload()["spec"]["queueName"], "gpus");

    let full = json!([{"type": "QuotaReserved", "status": "False", "message": "2 more needed"}]);
    world.kueue(|status| status["conditions"] = full).wait(3600);
    assert_eq!((world.phase(), world.pods()), (Phase::Queued, vec![]));
    assert_eq!(world.message(), "Waiting in queue gpus: 2 more needed.");

    assert_eq!(world.admit().pods().len(), 4);
    assert!(!world.pod(CHIEF).metadata.labels.as_ref().unwrap().contains_key(labels::QUEUE));
    assert_eq!(world.workload_says("PodsReady"), "");
    assert_eq!(world.start_all().workload_says("PodsReady"), "True Started");
}

#[test]
fn a_topology_is_asked_for_and_pods_wait_for_kueue_to_place_them_in_it() {
    let asked = json!({
        "kueue.x-k8s.io/podset-required-topology": "rack",
        "kueue.x-k8s.io/podset-slice-required-topology": "host",
        "kueue.x-k8s.io/podset-slice-size": "2",
    });
    let mut world =
        World::pending(queued().with("roles.worker.template.metadata.annotations", asked));
    let wanted = json!({
        "required": "rack",
        "podSetSliceRequiredTopology": "host",
        "podSetSliceSize": 2,
        "podIndexLabel": labels::INDEX,
    });
    assert_eq!(world.workload()["spec"]["podSets"][1]["topologyRequest"], wanted);

    // The chief asked for none, but its queue has a topology.
    let placed =
        |name| json!({"name": name, "topologyAssignment": {"levels": ["host"], "slices": []}});
    world.admit_with(json!([placed("chief"), placed("worker"), {"name": "ps"}]));
    for (replica, unconstrained) in [(CHIEF, json!("true")), (worker(1), json!(null))] {
        let pod = json!(world.pod(replica));
        assert_eq!(pod["spec"]["schedulingGates"], json!([{"name": "kueue.x-k8s.io/topology"}]));
        assert_eq!(pod["metadata"]["labels"]["kueue.x-k8s.io/podset"], replica.role.name());
        let annotations = &pod["metadata"]["annotations"];
        assert_eq!(annotations["kueue.x-k8s.io/workload"], world.workload()["metadata"]["name"]);
        assert_eq!(annotations["kueue.x-k8s.io/podset-unconstrained-topology"], unconstrained);
    }
    assert!(json!(world.pod(PS).spec)["schedulingGates"].is_null());
}

#[test]
fn pods_go_where_their_flavor_and_their_admission_checks_say() {
    let mut world = World::pending(queued());
    let toleration = json!({"key": "gpu", "operator": "Exists"});
    let flavor = json!({"spec": {"nodeLabels": {"pool": "a100"}, "tolerations": [toleration]}});
    let update = json!({"name": "worker", "nodeSelector": {"zone": "b"}});
    world.provide(RelatedKind::ResourceFlavor, "a100", flavor);
    world.kueue(|status| status["admissionChecks"] = json!([{"podSetUpdates": [update]}]));
    world.admit_with(json!([{"name": "worker", "flavors": {"cpu": "a100", "memory": "a100"}}]));

    let placed = json!(world.pod(worker(1)).spec);
    assert_eq!(placed["nodeSelector"], json!({"pool": "a100", "zone": "b"}));
    assert_eq!(placed["tolerations"], json!([toleration]));
    assert_eq!(world.pod(PS).spec.as_ref().unwrap().node_selector, None);
}

#[test]
fn priority_is_the_labelled_classs_else_the_pods() {
    let by_pods = queued().with("template.spec.priorityClassName", "usual");
    let by_label = by_pods.clone().labelled(labels::QUEUE_PRIORITY, "urgent");
    for (spec, priority) in [(queued(), 0), (by_pods, 10), (by_label, 900)] {
        let mut world = World::new(spec);
        world.provide(RelatedKind::PriorityClass, "usual", json!({"value": 10}));
        world.provide(RelatedKind::WorkloadPriorityClass, "urgent", json!({"value": 900}));
        assert_eq!(world.settle().workload()["spec"]["priority"], priority);
    }
}

#[test]
fn a_preempted_job_saves_before_its_quota_goes_back_and_resumes_uncounted() {
    let mut world = admitted(queued());
    assert_eq!(world.evict_workload("Preempted").deleted(), [CHIEF]);
    let report = ExitReport { told_to_go: true, save: Some(Save::Done), ..Default::default() };
    world.exit(CHIEF, Exit { report: Some(report), ..143.into() }).restart_operator().settle();
    assert_eq!(world.status().last_save.as_ref().unwrap().outcome, SaveOutcome::Saved);
    assert!(world.workload()["status"]["admission"].is_object(), "pods still run");

    world.obey();
    assert_eq!((world.phase(), world.pods()), (Phase::Queued, vec![]));
    assert!(world.message().starts_with("Kueue evicted it: Make room."), "{}", world.message());
    assert!(world.workload()["status"]["admission"].is_null());
    assert_eq!(world.workload_says("QuotaReserved"), "False Pending");
    assert_eq!(world.workload_says("Requeued"), "True Preempted");

    world.admit().start_all();
    assert_eq!((world.phase(), world.status().attempt), (Phase::Running, 2));
    assert_eq!(world.restarts(), (0, 0));
}

#[test]
fn after_other_evictions_kueue_says_when_to_queue_again() {
    let mut world = admitted(queued());
    world.evict_workload("PodsReadyTimeout").obey();
    assert_eq!(world.workload_says("Requeued"), "False PodsReadyTimeout");
}

#[test]
fn a_restart_after_a_fault_keeps_its_place() {
    let mut world = admitted(queued());
    let uid = world.workload()["metadata"]["uid"].clone();
    assert_eq!(world.exit(PS, 1).wait(3).workload_says("PodsReady"), "False WaitForRecovery");
    assert_eq!(world.recover().workload_says("PodsReady"), "True Recovered");
    assert_eq!((world.status().attempt, &world.workload()["metadata"]["uid"]), (2, &uid));
}

#[test]
fn a_resize_asks_again_once_its_pods_have_gone() {
    let mut world = admitted(queued());
    let workers = |world: &World| world.workload()["spec"]["podSets"][1]["count"].clone();
    assert_eq!(workers(world.edit("roles.worker.replicas", 3).settle()), 2);
    assert_eq!(workers(world.obey()), 3);
    assert_eq!((world.phase(), world.pods()), (Phase::Queued, vec![]));
    assert_eq!(world.admit().pods().len(), 5);
}

#[test]
fn a_suspended_job_holds_no_place_in_the_queue() {
    let mut world = admitted(queued());
    assert!(world.edit("suspend", true).settle().object(RelatedKind::Workload).is_some());
    assert_eq!(world.obey().object(RelatedKind::Workload), None);
    assert_eq!(world.edit("suspend", false).settle().phase(), Phase::Queued);
}

#[test]
fn a_start_that_times_out_gives_its_admission_back() {
    let mut world = World::pending(queued().with("startupTimeoutSeconds", 60));
    world.admit().start(CHIEF).start(PS).start(worker(0)).unschedulable(worker(1));
    world.wait(61).obey().wait(600);
    assert_eq!((world.phase(), world.pods()), (Phase::Queued, vec![]));
    assert!(world.workload()["status"]["admission"].is_null());
}

#[test]
fn quota_returns_as_replicas_end_and_the_workload_finishes_with_the_last() {
    let mut world = admitted(queued());
    let reclaimed = |world: &World| world.workload()["status"]["reclaimablePods"].clone();
    assert_eq!(
        reclaimed(world.exit(worker(1), 0).settle()),
        json!([{"name": "worker", "count": 1}])
    );
    world.exit(CHIEF, 0).settle();
    assert_eq!((world.phase(), &*world.workload_says("Finished")), (Phase::Succeeded, ""));
    assert_eq!(reclaimed(&world)[0], json!({"name": "chief", "count": 1}));
    assert_eq!(world.obey().workload_says("Finished"), "True Succeeded");
}

#[test]
fn pods_kept_for_debugging_keep_their_quota_until_kueue_wants_it() {
    let mut world = admitted(queued().with("cleanup", "None"));
    assert_eq!(world.exit(CHIEF, 0).obey().workload_says("Finished"), "");
    assert_eq!(world.evict_workload("Preempted").obey().pods_where(kubelet::is_running), []);
    assert_eq!(world.workload_says("Finished"), "True Succeeded");
}

#[test]
fn a_missing_crd_is_a_named_wait_that_ends_when_it_comes() {
    let mut world = World::new(queued());
    world.related.missing = Some(RelatedKind::Workload);
    assert_eq!(world.wait(60).reason(ConditionKind::Running), "NotInstalled");
    assert!(world.message().contains("Install Kueue"), "{}", world.message());
    world.related.missing = None;
    assert_eq!(world.wait(10).admit().pods().len(), 4);
}

#[test]
fn a_required_queue_holds_new_jobs_and_leaves_running_ones_alone() {
    let mut world = World::new(job().chief());
    world.configure(|it| it.require_queue = true).settle();
    assert_eq!((world.reason(ConditionKind::Running), world.pods()), ("QueueRequired", vec![]));
    world.server.edit(job().chief().labelled(labels::QUEUE, "gpus"));
    assert_eq!(world.settle().admit().pods(), [CHIEF]);

    let mut world = World::running(job().chief());
    world.configure(|it| it.require_queue = true).wait(60);
    assert_eq!((world.phase(), world.deleted()), (Phase::Running, vec![]));
}

#[test]
fn taking_the_label_off_a_running_job_does_not_free_it_of_its_queue() {
    let mut world = admitted(queued());
    world.server.edit(job().chief().ps(1).workers(2));
    assert_eq!(world.settle().workload_says("Admitted"), "True ");
    assert_eq!(world.evict_workload("Preempted").deleted(), [CHIEF]);
}

#[test]
fn a_job_that_an_edit_has_made_invalid_keeps_no_quota_from_others() {
    let mut waiting = World::pending(queued());
    assert_eq!(waiting.edit("roles.worker.replicas", 9000).settle().phase(), Phase::Failed);
    assert_eq!(waiting.object(RelatedKind::Workload), None);

    let mut running = admitted(queued());
    assert_eq!(running.edit("cleanup", "FromTheFuture").settle().deleted(), []);
    assert_eq!(running.evict_workload("Preempted").deleted().len(), 4);
    running.pods().into_iter().for_each(|replica| running.terminate(replica));
    assert_eq!(running.settle().object(RelatedKind::Workload), None);
    running.edit("cleanup", "Auto").settle().admit().start_all();
    assert_eq!((running.phase(), running.restarts()), (Phase::Running, (0, 0)));
}

#[test]
fn an_admitted_job_that_is_allowed_no_pod_gives_its_quota_back() {
    let mut world = World::pending(queued().with("scheduling.gang", "Volcano"));
    world.related.missing = Some(RelatedKind::VolcanoGroup);
    assert_eq!(world.admit().wait(700).phase(), Phase::Queued);
    assert!(world.workload()["status"]["admission"].is_null());
}

#[test]
fn a_workload_repeats_nothing_that_only_a_pod_may_repeat() {
    let twice = json!([{"name": "A", "value": "1"}, {"name": "A", "value": "2"}]);
    let world = World::pending(queued().trainer("env", twice));
    let trainer = &world.workload()["spec"]["podSets"][0]["template"]["spec"]["containers"][0];
    assert_eq!((&trainer["name"], &trainer["env"]), (&json!("trainer"), &json!(null)));
}

#[test]
fn status_says_that_a_job_is_queued_and_then_which_queue_admitted_it() {
    let mut world = World::pending(queued());
    assert_eq!(world.reason(ConditionKind::Running), "Queued");
    assert_eq!(world.admit().status().admission.as_ref().unwrap().queue, "gpus");
}

#[test]
fn a_restart_in_place_keeps_its_admission_and_an_eviction_by_kueue_removes_every_pod() {
    let restarting = || {
        let mut world = admitted(queued());
        world.all_beat(&training(7)).crash(CHIEF);
        world
    };
    let mut world = restarting();
    let admission = world.status().admission.clone();
    assert_eq!(world.heed_halts().status().reused_pods, 4);
    assert_eq!((&world.status().admission, world.ordered_to_start()), (&admission, world.pods()));

    let mut world = restarting();
    let evicted = json!({"type": "Evicted", "status": "True", "reason": "Preempted"});
    world.kueue(|status| status["conditions"].as_array_mut().unwrap().push(evicted));
    assert_eq!(world.settle().deleted(), world.pods());
}
