//! Status is the operator's only memory, so the API server must keep all of it.

use jiff::Timestamp;
use muster_api::{
    Admission, AvoidReason, AvoidedNode, Backoff, Condition, ConditionKind, CountedRun,
    EarlierAttempt, Failure, FailureKind, Gang, Goodput, HardwareFault, Indexes, LastSave,
    NodeFaults, Phase, PodGroup, Progress, Restarts, Role, RoleStatus, SaveOutcome, Startup,
    Status, StopCause, Stopping, Stopwatch, TrainingJob, Truth, Usage,
};
use muster_e2e::{process::Run, wait};
use serde_json::{Value, json};

use crate::harness::{CRD, CREATE, Namespace, Operator, Plane, job};

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn every_field_survives_the_crd() {
    let namespace = Namespace::without_operator();
    namespace.submit(&job("mnist").chief());
    let stored = namespace.jobs().patch_status("mnist", json!(full_status()));
    assert_eq!(stored.status, Some(full_status()));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn every_job_that_a_release_stored_survives_the_crd() {
    let entries = |directory: std::path::PathBuf| {
        std::fs::read_dir(directory).unwrap().map(|it| it.unwrap().path())
    };
    let releases = concat!(env!("CARGO_MANIFEST_DIR"), "/../api/tests/released");
    for release in entries(releases.into()) {
        let namespace = Namespace::without_operator();
        for file in entries(release) {
            let objects: Value = serde_yaml::from_slice(&std::fs::read(file).unwrap()).unwrap();
            let (name, old) = (objects[0]["metadata"]["name"].as_str().unwrap(), &objects[0]);
            let mut manifest = job(name).json();
            manifest["spec"] = old["spec"].clone();
            namespace.send(CREATE, &manifest.to_string()).unwrap();
            namespace.jobs().patch_status(name, old["status"].clone());
            let new = namespace.kubectl(&["get", "tj", name, "-o=json"]);
            let new: Value = serde_json::from_str(&new).unwrap();
            assert_eq!([&new["spec"], &new["status"]], [&old["spec"], &old["status"]]);
        }
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn under_a_crd_that_prunes_a_field_nothing_is_made_until_the_crd_is_mended() {
    let (plane, patience) = (Plane::start(), std::time::Duration::from_secs(120));
    let kubectl = |args: &[&str]| plane.servers.kubectl().args(args).read().unwrap();
    let wait_until = |what, holds: &dyn Fn() -> bool| {
        wait::until(what, patience, || Ok(holds().then_some(()))).unwrap();
    };
    let (jobs, pods) = (plane.objects::<TrainingJob>("default"), plane.objects("default"));
    let path = "/spec/versions/0/schema/openAPIV3Schema/properties/status/properties/attempt";
    let prune = json!([{"op": "remove", "path": path}]).to_string();
    kubectl(&["patch", "crd", "trainingjobs.muster.dev", "--type=json", "--patch", &prune]);
    jobs.create(job("probe").chief().spec(json!({"suspend": true})).json());
    wait_until("the field to be pruned", &|| {
        let probe = jobs.patch_status("probe", json!({"attempt": 1}));
        probe.status.is_none_or(|status| status.attempt == 0)
    });

    jobs.create(job("mnist").chief().json());
    let operator = Operator::start(plane.servers.kubeconfig(), "default");
    let complaints = || operator.log().matches("apply this release's CRD").count();
    wait_until("three tries, or a pod", &|| complaints() >= 3 || !pods.live().is_empty());
    assert!(pods.live().is_empty(), "it acted on a status that was not kept");

    kubectl(&["replace", "-f", CRD]);
    wait_until("a pod", &|| !pods.live().is_empty());
}

/// No field is left to its default, so a new one doesn't compile until it is added here.
fn full_status() -> Status {
    let time = Timestamp::from_second(1_700_000_000).unwrap();
    let text = || "text".to_owned();
    let watch: Stopwatch = serde_json::from_value(json!({"seconds": 5, "since": time})).unwrap();
    let backoff = Backoff { faults: 1, clean_run: watch, streak: 2, retry_time: Some(time) };
    let indexes = || serde_json::from_value::<Indexes>(json!("0-3,7")).unwrap();
    let role = RoleStatus {
        replicas: 5,
        active: 1,
        ready: 2,
        succeeded: 3,
        failed: 4,
        launched_indexes: indexes(),
        replacing_indexes: indexes(),
        succeeded_indexes: indexes(),
        failed_indexes: indexes(),
        rejected_indexes: indexes(),
        faulted_indexes: indexes(),
        disrupted_indexes: indexes(),
        restarted_indexes: vec![indexes()],
    };
    let failure = Failure {
        replica: text(),
        kind: FailureKind::Disruption,
        attempt: 1,
        time,
        node: Some(text()),
        exit_code: Some(-1),
        rank: Some(1),
        exception: Some(text()),
        reason: text(),
        last_lines: Some(text()),
    };
    let condition = Condition {
        kind: ConditionKind::Suspended,
        status: Truth::True,
        reason: text(),
        message: text(),
        last_transition_time: time,
    };
    let progress = Progress {
        step: 1 << 53,
        total: Some(2),
        rate: Some(text()),
        seconds_left: Some(3),
        metrics: [(text(), text())].into(),
        time,
        attempt: 1,
        is_global: true,
        furthest_step: Some(4),
        step_to_beat: Some(3),
        fruitless_attempts: 5,
    };
    Status {
        progress: Some(progress),
        goodput: Some(Goodput { percent: 1, gpu_seconds: 1 << 53, ..Goodput::default() }),
        usage: Some(Usage {
            time,
            seconds: 1,
            gpu_seconds: 1,
            run: Some(CountedRun {
                seconds: vec![1, 2, 3, 4],
                earlier_steps: 1,
                first_step: Some(1),
                has_saved: true,
                not_resumed: true,
                ..CountedRun::default()
            }),
        }),
        last_save: Some(LastSave {
            outcome: SaveOutcome::Saved,
            step: Some(1),
            attempt: 1,
            message: Some("Saved.".into()),
            repeated_batches: Some(1),
        }),
        phase: Phase::Restarting,
        message: text(),
        ready: text(),
        observed_generation: Some(1),
        start_time: Some(time),
        finishing_time: Some(time),
        completion_time: Some(time),
        attempt: 2,
        attempt_time: Some(time),
        replica_fault_time: Some(time),
        replica_restart_time: Some(time),
        template_digest: Some(text()),
        admission: Some(Admission { queue: text(), workload_uid: text() }),
        worker_selector: Some(text()),
        pod_group: Some(PodGroup { gang: Gang::Volcano, name: text() }),
        agent_image: Some(text()),
        selector: text(),
        roles: Role::ALL.into_iter().map(|name| (name, role.clone())).collect(),
        restarts: Restarts { counted: 1, uncounted: 2, total: 3, alone: 1, in_place: 1 },
        stopping: Some(Stopping {
            cause: StopCause::StartupTimeout,
            message: text(),
            time,
            replicas: vec![text()],
            in_place: true,
        }),
        reused_pods: 1,
        needs_new_pods: true,
        isolated_by_default: true,
        earlier_attempts: vec![EarlierAttempt {
            attempt: 1,
            start_time: time,
            end_time: time,
            cause: StopCause::Edit,
            message: "The templates have changed.".into(),
            steps: Some(1 << 53),
        }],
        avoided_nodes: vec![AvoidedNode {
            name: text(),
            reason: AvoidReason::Marked,
            mark: Some(text()),
            until: time,
            relaxed: true,
        }],
        node_faults: NodeFaults {
            last_node: Some(text()),
            hardware: Some(HardwareFault { attempt: 1, time, step: Some(1) }),
        },
        backoff,
        evaluator_backoff: backoff,
        startup: Startup { blocked: watch, timeouts: 1 },
        active_time: watch,
        failures: vec![failure],
        conditions: vec![condition],
    }
}
