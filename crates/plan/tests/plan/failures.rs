//! Faults, disruptions and knock-on failures are told apart.

use k8s_openapi::api::core::v1::Pod;
use muster_api::{ConditionKind, Phase};
use serde_json::json;

use crate::world::*;

const COUNTED: (u32, u32) = (1, 0);
const UNCOUNTED: (u32, u32) = (0, 1);

fn failed_by_kubelet(reason: &str, message: &str) -> impl FnOnce(&mut Pod) {
    let status = json!({"phase": "Failed", "reason": reason, "message": message});
    move |pod| pod.status = serde_json::from_value(status).unwrap()
}

#[test]
fn a_pod_that_fails_with_no_container_status_is_replaced_uncounted_after_a_delay() {
    for reason in ["Evicted", "Terminated", "NodeShutdown", "UnexpectedAdmissionError"] {
        let mut world = World::running(job().chief().ps(1).workers(1).fragile());
        world.update(worker(0), failed_by_kubelet(reason, "The node was low on memory")).settle();
        assert_eq!((world.pods(), world.restarts()), (vec![CHIEF, PS], UNCOUNTED));
        assert_eq!(world.wait(1).pods(), [CHIEF, worker(0), PS]);
        assert_eq!(world.status().failures[0].reason, reason);
    }
}

#[test]
fn a_pod_that_passes_its_own_limits_is_at_fault() {
    for (reason, message) in [
        ("Evicted", "Container trainer exceeded its local ephemeral storage limit \"1Gi\"."),
        ("Evicted", "Pod ephemeral local storage usage exceeds the total limit of containers 1Gi."),
        ("Evicted", "Usage of EmptyDir volume \"scratch\" exceeds the limit \"1Gi\"."),
        ("DeadlineExceeded", "Pod was active on the node longer than the specified deadline"),
    ] {
        let mut world = World::running(job().chief());
        assert_eq!(
            world.update(CHIEF, failed_by_kubelet(reason, message)).settle().restarts(),
            COUNTED
        );
    }
}

#[test]
fn a_failed_init_container_is_a_fault() {
    let mut world = World::pending(job().chief());
    let init =
        json!({"name": "fetch", "state": {"terminated": {"exitCode": 2, "message": "no data"}}});
    let status = json!({"phase": "Failed", "initContainerStatuses": [init]});
    world.update(CHIEF, |pod| pod.status = serde_json::from_value(status).unwrap()).settle();
    assert_eq!(world.restarts(), COUNTED);
    assert!(
        world.message().contains("InitContainerFailed, exit code 2): no data"),
        "{}",
        world.message()
    );
}

#[test]
fn an_evicted_chief_that_exits_zero_has_not_finished() {
    for exit in [Exit::told_to_go(0), Exit::unreported(0)] {
        let mut world = World::running(job().chief().ps(1).workers(2).fragile());
        world.evict(CHIEF).exit(CHIEF, exit).recover();
        assert_eq!((world.phase(), world.status().attempt), (Phase::Running, 2));
        assert_eq!(world.restarts(), UNCOUNTED);
    }
}

#[test]
fn a_program_that_was_told_to_go_with_no_other_trace_was_killed_by_its_probe_if_it_has_one() {
    let probed = job().trainer("livenessProbe", json!({"tcpSocket": {"port": 2222}}));
    for (spec, restarts) in [(probed, COUNTED), (job(), UNCOUNTED)] {
        let mut world = World::running(spec.chief());
        assert_eq!(world.exit(CHIEF, Exit::told_to_go(0)).settle().restarts(), restarts);
    }
}

#[test]
fn a_chief_that_finished_and_was_deleted_while_no_operator_ran_has_succeeded() {
    let mut world = World::running(job().chief().ps(1));
    world.exit(CHIEF, 0).delete(CHIEF).restart_operator().obey().wait(600);
    assert_eq!((world.phase(), world.pods()), (Phase::Succeeded, vec![]));
}

#[test]
fn a_chief_whose_success_is_reported_only_after_its_eviction_has_succeeded() {
    let mut world = World::running(job().chief().ps(1));
    world.evict(CHIEF).settle().exit(CHIEF, 0).terminate(CHIEF);
    world.restart_operator().obey();
    assert_eq!((world.phase(), world.status().attempt), (Phase::Succeeded, 1));
}

#[test]
fn a_pre_stop_hook_may_be_what_ended_an_evicted_program_so_its_report_is_not_believed() {
    let hook = json!({"preStop": {"exec": {"command": ["touch", "/stop"]}}});
    let mut world = World::running(job().chief().trainer("lifecycle", hook));
    assert_eq!(world.evict(CHIEF).exit(CHIEF, 0).recover().status().attempt, 2);
    assert_eq!(world.exit(CHIEF, 0).settle().phase(), Phase::Succeeded);
}

#[test]
fn the_first_cause_is_kept_even_when_its_effect_is_reported_first() {
    let rules = json!([{"roles": ["chief"], "action": "Fail"}]);
    let mut world = World::running(job().chief().ps(1).with("failure.rules", rules));
    world.exit(CHIEF, 1).settle().exit(PS, Exit { reason: "OOMKilled", ..137.into() }).recover();
    assert_eq!((world.phase(), world.restarts()), (Phase::Running, COUNTED));
    let [failure] = world.status().failures.as_slice() else { panic!("{:?}", world.status()) };
    assert_eq!((failure.replica.as_str(), failure.exit_code), ("ps-0", Some(137)));
}

#[test]
fn a_chief_that_fails_because_a_peer_was_evicted_is_not_at_fault() {
    let mut world = World::running(job().chief().ps(1).workers(1).fragile());
    world.evict(PS).exit(CHIEF, 1).recover();
    assert_eq!((world.phase(), world.restarts()), (Phase::Running, UNCOUNTED));

    world.evict(worker(0)).wait(2).exit(CHIEF, 1).recover();
    assert_eq!((world.phase(), world.restarts().0), (Phase::Running, 0));
}

#[test]
fn a_kill_that_takes_the_agent_along_is_a_probable_memory_kill() {
    let spec =
        job().chief().with("failure.rules", json!([{"reasons": ["OOMKilled"], "action": "Fail"}]));
    let mut world = World::running(spec.clone());
    assert_eq!(world.exit(CHIEF, Exit::unreported(137)).settle().phase(), Phase::Failed);
    assert!(
        world.message().contains("(OOMKilled, exit code 137). That is probable"),
        "{}",
        world.message()
    );

    // An agent that has reported outlived the kill, and without an agent there is no telling.
    for (spec, exit) in
        [(spec.clone(), 137.into()), (spec.with("agent.enabled", false), Exit::unreported(137))]
    {
        assert_eq!(World::running(spec).exit(CHIEF, exit).settle().restarts(), COUNTED);
    }
}

#[test]
fn the_first_rule_that_matches_wins() {
    let rules = json!([
        {"exitCodes": [42], "action": "RestartUncounted"},
        {"roles": ["worker"], "action": "Restart"},
        {"reasons": ["Error"], "action": "Fail"},
    ]);
    let mut world = World::running(job().chief().ps(1).workers(1).with("failure.rules", rules));
    assert_eq!(world.exit(CHIEF, 42).recover().restarts(), (0, 1));
    assert_eq!(world.exit(worker(0), 1).recover().restarts(), (1, 1));
    assert_eq!(
        world.wait(15).exit(CHIEF, 1).wait(3).reason(ConditionKind::Failed),
        "ReplicaFailed"
    );
}

#[test]
fn a_disruption_matches_only_a_rule_that_names_it() {
    for (rule, phase) in [
        (json!({"exitCodes": [143], "action": "Fail"}), Phase::Restarting),
        (json!({"reasons": ["Evicted"], "action": "Fail"}), Phase::Failed),
    ] {
        let mut world = World::running(job().chief().with("failure.rules", json!([rule])));
        assert_eq!(world.evict(CHIEF).exit(CHIEF, Exit::told_to_go(143)).settle().phase(), phase);
    }
}

#[test]
fn workers_that_fail_for_want_of_a_lost_ps_use_no_restarts() {
    let mut world = World::running(job().chief().ps(1).workers(1).fragile());
    world.update(PS, kubelet::node_goes_quiet).exit(worker(0), 1).recover();
    assert_eq!((world.phase(), world.restarts()), (Phase::Running, UNCOUNTED));

    let mut world =
        World::running(job().ps(1).workers(2).fragile().with("failure.restart", "Replica"));
    world.evict(PS).exit(worker(1), 1).recover();
    assert_eq!((world.phase(), world.restarts()), (Phase::Running, UNCOUNTED));
}

#[test]
fn another_workers_eviction_does_not_excuse_an_asynchronous_worker() {
    let mut world = World::running(job().chief().ps(1).workers(2));
    assert_eq!(world.evict(worker(0)).settle().exit(worker(1), 1).wait(3).restarts(), (1, 1));
}

#[test]
fn a_peers_loss_excuses_neither_a_memory_kill_nor_a_code_that_a_rule_names() {
    let rules =
        json!([{"reasons": ["OOMKilled"], "action": "Fail"}, {"exitCodes": [9], "action": "Fail"}]);
    for exit in [Exit { reason: "OOMKilled", ..137.into() }, 9.into()] {
        let mut world =
            World::running(job().chief().ps(1).workers(1).with("failure.rules", rules.clone()));
        assert_eq!(world.evict(worker(0)).exit(CHIEF, exit).wait(3).phase(), Phase::Failed);
        assert!(world.message().starts_with("chief-0 failed"), "{}", world.message());
    }
}

#[test]
fn a_disruption_does_not_explain_a_fault_from_long_before() {
    let mut world = World::running(job().chief().ps(1));
    world.exit(CHIEF, 1).server.now += jiff::SignedDuration::from_mins(10);
    assert_eq!(world.evict(PS).exit(PS, Exit::told_to_go(143)).settle().restarts(), COUNTED);
}

#[test]
fn a_peer_that_uses_its_whole_grace_period_still_explains_what_follows() {
    let mut world = World::running(job().chief().ps(1).workers(1).fragile());
    world.evict(worker(0)).wait(30).obey().wait(1).exit(CHIEF, 1).wait(3);
    assert!(world.message().contains("followed the loss of worker-0"), "{}", world.message());

    world.recover().evict(worker(0)).recover().wait(15);
    assert_eq!(world.exit(CHIEF, 1).wait(3).phase(), Phase::Failed);
}

#[test]
fn a_post_start_hook_that_fails_is_a_fault() {
    let hook = json!({"postStart": {"exec": {"command": ["false"]}}});
    let mut world = World::running(job().chief().trainer("lifecycle", hook));
    assert_eq!(world.exit(CHIEF, Exit::told_to_go(143)).settle().restarts(), COUNTED);
}

#[test]
fn a_peer_that_lingers_after_its_eviction_is_still_the_cause() {
    let mut world = World::running(job().chief().ps(1).fragile());
    world.evict(PS).exit(CHIEF, 1);
    world.server.now += jiff::SignedDuration::from_secs(20);
    world.terminate(PS);
    assert_eq!(world.settle().restarts(), (0, 1));
}

#[test]
fn each_way_to_go_has_the_reason_that_rules_know_it_by() {
    let reason = |world: &mut World| world.settle().status().failures[0].reason.clone();
    for (cause, expected) in [
        ("PreemptionByScheduler", "Preempted"),
        ("DeletionByPodGC", "NodeLost"),
        ("DeletionByTaintManager", "NodeLost"),
    ] {
        let mut world = World::running(job().chief());
        world.update(CHIEF, |pod| kubelet::mark_for_disruption(pod, cause));
        assert_eq!(reason(world.delete(CHIEF)), expected);
    }
    let hooked = job().trainer("lifecycle", json!({"postStart": {"exec": {"command": ["false"]}}}));
    for (spec, expected) in [(job(), "Terminated"), (hooked, "PostStartHookFailed")] {
        let mut world = World::running(spec.chief());
        assert_eq!(reason(world.exit(CHIEF, Exit::told_to_go(143))), expected);
    }
    let mut world = World::pending(job().chief());
    world.update(CHIEF, |pod| kubelet::status(pod).phase = Some("Failed".into()));
    assert_eq!(reason(&mut world), "NeverStarted");
}

#[test]
fn a_template_that_every_kubelet_rejects_is_a_fault() {
    let mut world = World::pending(job().chief().fragile());
    world.update(CHIEF, |pod| {
        let status = kubelet::status(pod);
        (status.phase, status.reason) = (Some("Failed".into()), Some("SysctlForbidden".into()));
    });
    assert_eq!(world.wait(3).phase(), Phase::Failed);
    assert!(world.message().contains("SysctlForbidden"), "{}", world.message());
}
