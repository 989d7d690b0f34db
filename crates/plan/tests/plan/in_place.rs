//! A new attempt reuses the pods that are sound, and is not trusted until it makes a step.

use muster_api::{Phase, labels};
use muster_protocol::Heartbeat;
use serde_json::{Value, json};

use crate::world::*;

fn ranks() -> Spec {
    job().workers(3).with("framework", "PyTorch")
}

fn in_training(spec: Spec) -> World {
    let mut world = World::running(spec);
    world.all_beat(&training(7));
    world
}

fn uids(world: &World) -> Vec<String> {
    world.pods().into_iter().map(|it| world.uid(it)).collect()
}

/// Which pods are still those of `before`.
fn kept(world: &World, before: &[String]) -> Vec<bool> {
    uids(world).iter().zip(before).map(|(now, then)| now == then).collect()
}

fn restarted() -> (World, Vec<String>) {
    let mut world = in_training(ranks());
    let before = uids(&world);
    world.crash(worker(1)).heed_halts();
    (world, before)
}

#[test]
fn a_crash_is_followed_at_once_by_an_attempt_in_the_same_pods() {
    let mut world = in_training(ranks());
    let (before, began) = (uids(&world), world.server.now);
    world.crash(worker(1));
    assert_eq!((world.phase(), world.halted()), (Phase::Restarting, world.pods()));
    assert!(world.message().ends_with("worker-0, worker-2 to stop, to restart in place."));

    world.stand_by(worker(0), &Exit::halted()).settle();
    assert_eq!(world.status().attempt, 1, "worker-2 still runs");
    world.heed_halts();
    assert_eq!((world.status().attempt, world.server.now, uids(&world)), (2, began, before));
    for replica in world.pods() {
        let (orders, pod) = (world.orders(replica), &world.pod(replica).metadata);
        assert_eq!((orders.attempt, orders.start, orders.halt), (Some(2), true, None));
        assert_eq!(pod.labels.as_ref().unwrap()[labels::ATTEMPT], "2");
    }
    assert!(world.pod(worker(0)).metadata.finalizers.is_some());
    assert_eq!((world.restarts(), world.status().restarts.in_place), ((1, 0), 1));
    assert_eq!(world.status().failures[0].replica, "worker-1");
    assert_eq!(world.status().progress.as_ref().unwrap().attempt, 1, "no step has been made yet");
    assert!(world.events.iter().any(|it| it.note == "Attempt 2 reuses 3 of 3 pods."));
}

#[test]
fn a_fault_waits_for_a_peer_that_is_failing_too_and_its_agent_is_told_to_wait() {
    let mut world = in_training(ranks());
    world.wait(1).stand_by(worker(1), &Exit::from(1).at_step(7)).beat(worker(0), training(7));
    world.beat(worker(2), Heartbeat { failing: true, ..training(7) }).settle();
    assert_eq!((world.phase(), world.halted()), (Phase::Running, vec![worker(1)]));
    assert_eq!(world.wait(3).phase(), Phase::Restarting);
}

#[test]
fn a_later_restart_backs_off_however_old_its_pods_are() {
    let mut world =
        in_training(ranks().with("failure.rules", json!([{"action": "RestartUncounted"}])));
    world.wait(3600).crash(worker(1)).heed_halts().crash(worker(1)).heed_halts();
    assert_eq!(world.wait(1).status().attempt, 2);
    assert_eq!(world.wait(1).status().attempt, 3);
}

#[test]
fn only_an_evicted_pod_is_made_anew_and_the_rest_wait_for_it() {
    let mut world = in_training(ranks());
    let before = uids(&world);
    world.evict(worker(2)).heed_halts();
    assert_eq!(world.status().attempt, 1);
    assert_eq!(world.obey().ordered_to_start(), []);
    assert_eq!(world.start_all().ordered_to_start(), world.pods());
    assert_eq!((kept(&world, &before), world.restarts()), (vec![true, true, false], (0, 1)));
}

#[test]
fn a_replacement_that_cannot_start_releases_the_kept_pods_too() {
    let mut world = in_training(ranks());
    world.evict(worker(2)).heed_halts().obey().unschedulable(worker(2)).wait(600);
    assert_eq!(world.deleted(), [worker(0), worker(1)]);
}

#[test]
fn an_agent_that_shows_no_sign_of_its_halt_loses_its_pod_and_one_that_saves_has_its_time() {
    let mut world = in_training(ranks());
    world.crash(worker(1)).beat(worker(0), Heartbeat { lame: true, ..training(7) });
    assert_eq!(world.wait(5).deleted(), []);
    assert_eq!(world.wait(1).deleted(), [worker(2)]);
    assert_eq!(world.obey().wait(20).heed_halts().status().reused_pods, 2);
}

#[test]
fn new_pods_are_used_where_a_second_run_would_be_unsound() {
    let probe = json!({"exec": {"command": ["true"]}});
    for spec in [
        ranks().with("failure.inPlace", false),
        ranks().trainer("livenessProbe", probe.clone()),
        ranks().trainer("lifecycle", json!({"postStart": probe})),
        ranks().with("template.spec.activeDeadlineSeconds", 9000),
        ranks().trainer(
            "volumeMounts",
            json!([{"name": "out", "mountPath": "/out", "subPathExpr": "$(MUSTER_ATTEMPT)"}]),
        ),
    ] {
        let mut world = in_training(spec.clone());
        assert_eq!(world.exit(worker(1), 1).wait(3).deleted(), [worker(0), worker(2)], "{spec:?}");
    }
    let memory_kill = Exit { reason: "OOMKilled", ..137.into() };
    assert_eq!(in_training(ranks()).exit(worker(1), memory_kill).wait(3).deleted().len(), 2);
    assert_eq!(World::running(ranks()).exit(worker(1), 1).wait(3).deleted().len(), 2, "no steps");
}

#[test]
fn a_container_that_runs_once_rules_a_second_run_out_only_if_that_would_differ() {
    let mounts = json!([{"name": "work", "mountPath": "/work"}]);
    let other = |command: &str, mounts: &Value| json!({"name": "other", "image": "tools", "command": [command], "volumeMounts": mounts});
    let none = json!([]);
    for (list, container, is_kept) in [
        ("containers", other("upload", &mounts), false),
        ("containers", other("proxy", &none), true),
        ("initContainers", other("fetch-latest-CKPT", &mounts), false),
        ("initContainers", other("wait-for-checkpoint", &none), true),
        ("initContainers", other("fetch-data", &mounts), true),
    ] {
        let spec = ranks().with("template.spec.volumes", json!([{"name": "work", "emptyDir": {}}]));
        let mut spec = spec.trainer("volumeMounts", mounts.clone());
        spec = match list {
            "containers" => spec.beside(container.clone()),
            _ => spec.with("template.spec.initContainers", json!([container])),
        };
        let attempt = World::pending(spec).orders(worker(0)).attempt;
        assert_eq!(attempt.is_some(), is_kept, "{container}");
    }
    let world = World::pending(job().chief().evaluator());
    assert_eq!([CHIEF, EVALUATOR].map(|it| world.orders(it).attempt), [Some(1), None]);
}

#[test]
fn a_pod_is_not_kept_once_its_sidecar_has_quit_however_late_that_shows() {
    let quit = |pod: &mut _| kubelet::end_sidecar(pod, 0);
    let mut world = in_training(ranks().sidecar());
    world.update(worker(2), quit);
    assert_eq!(world.crash(worker(1)).deleted(), [worker(2)]);

    let mut world = in_training(ranks().sidecar());
    world.crash(worker(1)).heed_halts().update(worker(2), quit);
    world.beat(worker(2), Heartbeat::default()).settle();
    assert!(world.message().starts_with("A sidecar of worker-2 has ended."), "{}", world.message());
    assert_eq!((world.deleted(), world.restarts()), (world.pods(), (1, 1)));
}

#[test]
fn pods_that_have_shown_no_step_are_not_kept_without_one_that_can_time_the_trial() {
    let mut world = in_training(ranks());
    world.evict(worker(0)).stand_by(worker(1), &Exit::halted()).settle();
    assert_eq!(world.deleted(), [worker(0)]);
    assert_eq!(world.stand_by(worker(2), &Exit::halted()).settle().deleted(), world.pods());
}

#[test]
fn a_suspension_or_a_new_size_removes_pods_that_stand_by() {
    for (field, value) in [("suspend", json!(true)), ("roles.worker.replicas", json!(4))] {
        let mut world = in_training(ranks());
        assert_eq!(world.crash(worker(1)).edit(field, value).settle().deleted(), world.pods());
    }
}

#[test]
fn with_the_verdict_an_agent_that_stands_by_is_dismissed_and_then_stopped() {
    let mut world = in_training(ranks().fragile());
    assert_eq!(world.crash(worker(1)).phase(), Phase::Failed);
    assert_eq!(world.status().failures[0].exit_code, Some(1));
    assert!(world.orders(worker(1)).dismissed);
    assert_eq!(world.stopped(), [worker(0), worker(2)]);
    assert_eq!(world.wait(5).stopped(), world.pods());
}

#[test]
fn any_end_before_a_step_is_repeated_in_new_pods_uncounted_and_for_good() {
    for code in [0, 1] {
        let (mut world, before) = restarted();
        world.exit(worker(0), code).settle();
        assert!(world.message().contains("repeated in new pods"), "{}", world.message());
        world.recover().all_beat(&training(8));
        assert_eq!((world.status().attempt, world.restarts()), (3, (1, 1)));
        assert_eq!(kept(&world, &before), [false; 3]);
        assert_eq!(world.evict(worker(1)).settle().deleted(), world.pods());
    }
}

#[test]
fn a_rank_that_skips_its_work_while_others_step_is_no_success() {
    let (mut world, _) = restarted();
    world.beat(worker(1), training(9)).settle();
    world.exit(worker(0), Exit::from(0).reporting(|it| it.unproven = true)).settle();
    assert_eq!((world.phase(), world.restarts()), (Phase::Restarting, (1, 1)));
}

#[test]
fn a_step_in_any_exit_report_earns_trust() {
    let (mut world, _) = restarted();
    for index in [2, 1, 0] {
        world.exit(worker(index), Exit::from(0).at_step(9)).settle();
    }
    assert_eq!((world.phase(), world.status().attempt), (Phase::Succeeded, 2));
}

#[test]
fn an_agent_that_gave_up_waiting_does_not_have_its_fault_counted_again() {
    let (mut world, _) = restarted();
    world.exit(worker(1), Exit::from(1).at_step(7).reporting(|it| it.attempt = Some(1))).wait(3);
    assert_eq!((world.restarts(), world.status().needs_new_pods), ((1, 1), false));
}

#[test]
fn a_gang_is_kept_and_a_replacement_joins_it() {
    let mut world = in_training(ranks().with("scheduling.gang", "Volcano"));
    let group = world.status().pod_group.clone().unwrap();
    world.evict(worker(2)).heed_halts().obey().start_all();
    assert_eq!((world.status().reused_pods, &world.status().pod_group), (2, &Some(group.clone())));
    let annotations = world.pod(worker(2)).metadata.annotations.as_ref().unwrap();
    assert_eq!(annotations["scheduling.k8s.io/group-name"], group.name);
}

#[test]
fn whatever_is_built_from_the_attempt_has_a_twin_for_the_next() {
    let variables = json!([
        {"name": "RUN", "value": "run-$(MUSTER_ATTEMPT)"},
        {"name": "ESCAPED", "value": "$$(MUSTER_ATTEMPT)"},
    ]);
    let spec =
        ranks().trainer("env", variables).trainer("args", json!(["--out=/$(RUN)", "--fast"]));
    let world = World::pending(spec);
    let variables = environment(&world, worker(0));
    let twins =
        variables.iter().filter_map(|(name, it)| Some((name.strip_prefix("MUSTER_NEXT_")?, &**it)));
    assert_eq!(
        twins.collect::<Vec<_>>(),
        [
            ("ARG_2", "--out=/run-{{muster.dev/attempt}}"),
            ("ENV_MUSTER_ATTEMPT", "{{muster.dev/attempt}}"),
            ("ENV_RUN", "run-{{muster.dev/attempt}}"),
        ]
    );
}
