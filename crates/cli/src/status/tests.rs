//! Screens, from jobs, pods and heartbeats as the cluster would give them.

use insta::assert_snapshot;
use muster_api::{Replica, labels};
use muster_plan::PodView;
use serde_json::{Value, json};

use super::{
    heartbeats::Answer,
    replica::Phase,
    report::{Report, Seen},
    screen,
};
use crate::{
    terminal::is_unprintable,
    view::{
        Canvas, Format, JobView,
        samples::{TERMINAL, condition, failure, goodput, job, now},
    },
};

struct World {
    job: JobView,
    seen: Seen,
}

impl World {
    /// Every replica runs and answers, eight to a node.
    fn of(job: JobView) -> Self {
        let replicas: Vec<_> = job.spec.as_ref().unwrap().replicas().collect();
        let world = Self { job, seen: Seen { pods: Some([].into()), ..Seen::default() } };
        replicas.into_iter().fold(world, |world, replica| {
            let name = replica.to_string();
            let heartbeat = match replica.role.trains() {
                true => json!({"phase": "running", "progress": {"step": 4200 - replica.index % 7}}),
                false => json!({"phase": "serving"}),
            };
            world.trainer(&name, json!({"running": {}})).beats(&name, heartbeat)
        })
    }

    fn trainer(self, replica: &str, state: Value) -> Self {
        let index = Replica::parse(replica).unwrap().index;
        let node = format!("gke-research-a100-pool-7f3c9d2e-gpu-{}", index / 8);
        let status = json!({"containerStatuses": [{"name": "trainer", "state": state}]});
        self.pod(replica, json!({"nodeName": node}), status)
    }

    fn pod(mut self, replica: &str, spec: Value, status: Value) -> Self {
        let (role, index) = replica.split_once('-').unwrap();
        let metadata = json!({
            "name": format!("mnist-{replica}"),
            "uid": replica,
            "labels": {labels::JOB: "mnist", labels::ROLE: role, labels::INDEX: index, labels::ATTEMPT: "1"},
            "annotations": {labels::TRAINER: "trainer"},
        });
        let pod = json!({"metadata": metadata, "spec": spec, "status": status});
        let (replica, pod) =
            (Replica::parse(replica).unwrap(), serde_json::from_value(pod).unwrap());
        self.seen.pods.as_mut().unwrap().insert(replica, PodView::of(&pod).unwrap());
        self.seen.answers.remove(&replica);
        self
    }

    fn beats(self, replica: &str, heartbeat: Value) -> Self {
        self.answers(replica, Answer::Heartbeat(serde_json::from_value(heartbeat).unwrap()))
    }

    fn answers(mut self, replica: &str, answer: Answer) -> Self {
        self.seen.answers.insert(Replica::parse(replica).unwrap(), answer);
        self
    }

    fn report(self) -> Report {
        Report::new(self.job, self.seen)
    }

    #[track_caller]
    fn screen(self) -> String {
        let screen = screen::draw(&self.report(), now(), TERMINAL);
        let is_narrow = screen.lines().all(|line| console::measure_text_width(line) <= 80);
        assert!(is_narrow && screen.lines().count() < 24, "it doesn't fit:\n{screen}");
        screen
    }
}

fn progress() -> Value {
    json!({"step": 4200, "total": 10000, "rate": "35.2", "secondsLeft": 165, "attempt": 1,
           "metrics": {"loss": "0.231"}, "time": "2030-01-01T10:31:00Z"})
}

fn stall(kind: &str) -> Value {
    let frozen = if kind == "Frozen" { 660 } else { 0 };
    json!({"phase": "running", "progress": {"step": 4200}, "frozenSeconds": frozen,
           "stall": {"kind": kind, "seconds": 660}})
}

#[test]
fn healthy() {
    let tensorboard = condition("TensorBoard", "True", "Serving", "At mnist-tensorboard:6006.");
    let job = job(3, json!({"progress": progress(), "conditions": [tensorboard]}));
    assert_snapshot!(World::of(job).screen());
}

#[test]
fn failed() {
    let message = "worker-1 exited with code 3, and failure.backoffLimit allows no more restarts.";
    let traceback =
        "epoch 1\nTraceback (most recent call last):\n  File \"train.py\"\nValueError: NaN";
    let job = job(
        2,
        json!({
            "phase": "Failed",
            "message": message,
            "progress": progress(),
            "startTime": "2030-01-01T10:00:00Z",
            "completionTime": "2030-01-01T10:39:00Z",
            "failures": [failure("worker-1", traceback)],
            "conditions": [condition("Running", "False", "BackoffLimitExceeded", message)],
        }),
    );
    let exit = |code, report| json!({"terminated": {"exitCode": code, "message": format!("muster: {report}")}});
    let world = World::of(job)
        .trainer("worker-0", exit(143, json!({"toldToGo": true, "step": 4200})))
        .trainer("worker-1", exit(3, json!({"step": 4199})))
        .trainer("ps-0", exit(0, json!({"toldToGo": true})));
    assert_snapshot!(world.screen());
}

#[test]
fn blocked() {
    let message = "worker-1 fits no node. Wait for room, add nodes, or ask for less.";
    let running = condition("Running", "False", "Unschedulable", message);
    let job = job(
        3,
        json!({"phase": "Starting", "message": message, "ready": "1/4", "conditions": [running]}),
    );
    let unscheduled =
        condition("PodScheduled", "False", "Unschedulable", "0/2 nodes are available");
    let world = World::of(job)
        .trainer("worker-0", json!({"waiting": {"reason": "PodInitializing"}}))
        .pod("worker-1", json!({}), json!({"conditions": [unscheduled]}))
        .trainer(
            "worker-2",
            json!({"waiting": {"reason": "ErrImagePull", "message": "not found"}}),
        );
    assert_snapshot!(world.screen());
}

#[test]
fn a_few_troubled_among_a_thousand() {
    let job = job(
        1000,
        json!({
            "progress": progress(),
            "restarts": {"total": 3},
            "failures": [failure("worker-77", "")],
            "roles": {"worker": {"restartedIndexes": ["77,500", "500"], "replacingIndexes": "77"}},
        }),
    );
    let world = World::of(job)
        .trainer("worker-77", json!({"terminated": {"exitCode": 3}}))
        .beats("worker-640", json!({"phase": "running", "frozenSeconds": 45}))
        .answers("worker-901", Answer::None("no answer in 3s".into()));
    assert_snapshot!(world.screen());
}

#[test]
fn the_one_at_fault_leads_a_thousand_that_wait_for_it() {
    let stalled = condition("Stalled", "True", "Frozen", "worker-917 is frozen. Check its node.");
    let world = World::of(job(1000, json!({"progress": progress(), "conditions": [stalled]})));
    let world =
        (0..1000).fold(world, |it, index| it.beats(&format!("worker-{index}"), stall("NoStep")));
    let world = world.answers("worker-917", Answer::None("no answer in 3s".into()));
    assert_snapshot!(world.beats("worker-30", stall("Frozen")).screen());
}

#[test]
fn from_status_alone() {
    let job = job(
        4,
        json!({
            "attempt": 2,
            "restarts": {"total": 1},
            "roles": {"ps": {"launchedIndexes": "0"},
                      "worker": {"launchedIndexes": "0-2", "succeededIndexes": "2"}},
        }),
    );
    let seen = Seen { notes: vec!["its pods can't be listed".into()], ..Seen::default() };
    assert_snapshot!(World { job, seen }.screen());
}

#[test]
fn a_wait_that_the_operator_excuses_is_no_stall() {
    let job = job(1, json!({"conditions": [condition("Stalled", "False", "Healthy", "")]}));
    let report = World::of(job).beats("worker-0", stall("NoStep")).report();
    assert_eq!((report.replicas[0].phase, &report.replicas[0].trouble), (Phase::Running, &None));
}

#[test]
fn a_resume_is_not_a_restart() {
    let report = World::of(job(1, json!({"attempt": 3}))).report();
    assert_eq!(report.replicas[0].restarts, 0);
}

#[test]
fn after_a_resume_a_restart_alone_is_shown_for_that_replica_only() {
    let roles = json!({"worker": {"restartedIndexes": ["1"]}});
    let status = json!({"attempt": 2, "restarts": {"total": 1, "alone": 1}, "roles": roles});
    let report = World::of(job(2, status)).report();
    let restarted = report.replicas.iter().filter(|it| it.restarts > 0);
    assert_eq!(Vec::from_iter(restarted.map(|it| it.replica.to_string())), ["worker-1"]);
}

#[test]
fn a_status_from_a_later_release_still_gives_its_verdict() {
    let conditions = [condition("Blessed", "True", "", "")];
    let job =
        job(1, json!({"phase": "Failed", "message": "Out of luck.", "conditions": conditions}));
    assert!(job.is_finished());
    let screen = World::of(job).screen();
    assert!(
        screen.starts_with("mnist: Failed\nOut of luck.") && screen.contains("upgrade"),
        "{screen}"
    );
}

#[test]
fn no_escape_gets_through_in_any_format() {
    let evil = "\u{1b}]0;pwned\u{7}\u{9b}2J\r\u{202e}";
    let mut failure = failure(evil, evil);
    (failure["node"], failure["reason"]) = (evil.into(), evil.into());
    let job = job(
        2,
        json!({
            "phase": "Restarting",
            "ready": evil,
            "progress": {"rate": evil, "metrics": {evil: evil}},
            "failures": [failure],
            "conditions": [condition("Stalled", "True", evil, evil), condition("TensorBoard", "True", evil, evil)],
        }),
    );
    let mut world = World::of(job)
        .beats("worker-0", json!({"detail": evil, "stall": {"detail": evil}}))
        .pod("worker-1", json!({"nodeName": evil}), json!({"phase": "Failed", "reason": evil}));
    world.seen.notes.push(evil.into());
    let report = world.report();
    let screens = [TERMINAL, Canvas::PIPE].map(|canvas| screen::draw(&report, now(), canvas));
    let documents = [Format::Json, Format::Yaml].map(|format| format.write(report.to_value()));
    for text in screens.iter().chain(&documents) {
        assert!(text.contains("\\u001b]0;pwned"), "{text}");
        assert!(!text.contains(|it| it != '\n' && is_unprintable(it)), "{text:?}");
    }
}

#[test]
fn all_shows_every_replica_however_small_the_screen() {
    let report = World::of(job(100, json!({}))).report();
    for all in [false, true] {
        let options = super::Options { job: "mnist".into(), watch: false, all, output: None };
        assert_eq!(options.text(&report, TERMINAL).contains("worker-99 "), all);
    }
}

#[test]
fn a_program_on_its_way_out_is_shown_so() {
    let report =
        World::of(job(1, json!({}))).beats("worker-0", json!({"phase": "exiting"})).report();
    assert_eq!(report.replicas[0].phase, Phase::Exiting);
}

#[test]
fn a_degraded_job_shows_where_its_time_went() {
    let slow = "Rank 1 (worker-1, on gpu-0) is a straggler.";
    let conditions = [condition("Degraded", "True", "Straggler", slow)];
    let status = json!({"message": format!("Training. {slow}"), "goodput": goodput(), "conditions": conditions});
    assert_snapshot!(World::of(job(2, status)).screen());
}
