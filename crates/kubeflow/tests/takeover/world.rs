//! An API server that holds one TFJob, and perhaps a TrainingJob.

use jiff::{SignedDuration, Timestamp};
use muster_kubeflow::{
    Kind,
    takeover::{Condition, Denial, Original, Seen, Status, Step, next_step},
};
use serde_json::{Value, json};

pub struct World {
    pub original: Original,
    pub job: Option<Value>,
    pub pods: usize,
    pub now: Timestamp,
    /// What the API server says of any write to the TrainingJob, and whether it calls it invalid.
    pub denies: Option<(&'static str, bool)>,
    pub job_writes: Vec<Value>,
    pub events: Vec<String>,
    pub denial: Option<Denial>,
}

impl World {
    pub fn new() -> Self {
        let template = json!({"spec": {"containers": [{"name": "tensorflow", "image": "tf"}]}});
        let role = |replicas| json!({"replicas": replicas, "template": template});
        let object = json!({
            "metadata": {"name": "mnist", "uid": "u1", "generation": 1},
            "spec": {"tfReplicaSpecs": {"PS": role(1), "Worker": role(2)}},
        });
        Self {
            original: Original { kind: Kind::TFJob, object },
            job: None,
            pods: 0,
            now: "2030-01-01T00:00:00.5Z".parse().unwrap(),
            denies: None,
            job_writes: Vec::new(),
            events: Vec::new(),
            denial: None,
        }
    }

    pub fn running() -> Self {
        let mut world = Self::new();
        world.settle();
        world.enter("Running");
        world
    }

    /// As Kubeflow's operator left it.
    pub fn inherited(condition: &str) -> Self {
        let mut world = Self::new();
        let conditions = ["Created", condition].map(|it| json!({"type": it, "status": "True"}));
        world.original.object["status"] = json!({"conditions": conditions});
        world
    }

    pub fn spec(&mut self) -> &mut Value {
        let generation = &mut self.original.object["metadata"]["generation"];
        *generation = json!(generation.as_i64().unwrap() + 1);
        &mut self.original.object["spec"]
    }

    pub fn job(&mut self) -> &mut Value {
        self.job.as_mut().unwrap()
    }

    /// Moves the TrainingJob to a phase.
    pub fn enter(&mut self, phase: &str) {
        let ended = ["Succeeded", "Failed"].contains(&phase).then_some(self.now);
        self.job()["status"] = json!({
            "phase": phase,
            "message": format!("It is {phase}."),
            "selector": "job=1",
            "startTime": "2030-01-01T00:00:00.25Z",
            "completionTime": ended,
            "roles": {"ps": {"active": 1}, "worker": {"active": 1, "succeeded": 1}},
        });
        self.settle();
    }

    pub fn wait(&mut self, seconds: i64) -> Step {
        self.now += SignedDuration::from_secs(seconds);
        self.settle()
    }

    /// Takes steps until one is a rest or the original's deletion, and returns that.
    pub fn settle(&mut self) -> Step {
        (0..10).find_map(|_| self.step()).unwrap_or_else(|| panic!("it never rests"))
    }

    pub fn step(&mut self) -> Option<Step> {
        let (job, denial) = (self.job.as_ref(), self.denial.as_ref());
        let mut seen = Seen { original: &self.original, job, pods: None, denial };
        if matches!(next_step(&seen, self.now), Step::CountPods(_)) {
            seen.pods = Some(self.pods);
        }
        match next_step(&seen, self.now) {
            Step::Store { status, events } => {
                self.original.object["status"] = json!(status);
                self.events.extend(events.into_iter().map(|it| it.reason));
            }
            Step::CreateJob(job) | Step::ReplaceJob(job) => {
                self.job_writes.push(job.clone());
                match self.denies {
                    Some((why, invalid)) => self.denial = Some(seen.denied(why, invalid, self.now)),
                    None => self.job = Some(job),
                }
            }
            last => return Some(last),
        }
        None
    }

    pub fn status(&self) -> Status {
        serde_json::from_value(self.original.object["status"].clone()).unwrap()
    }

    /// Kubeflow's conditions in order, with `!` before a false one.
    pub fn conditions(&self) -> String {
        let show =
            |it: &Condition| format!("{}{}", ["!", ""][usize::from(it.status == "True")], it.kind);
        self.status().conditions[1..].iter().map(show).collect::<Vec<_>>().join(" ")
    }

    pub fn last(&self) -> Condition {
        self.status().conditions.pop().unwrap()
    }

    pub fn standing(&self) -> Condition {
        self.status().condition("TakenOver").unwrap().clone()
    }
}
