//! One job as its nodes know it: they run its programs, follow its script, and keep the record.

mod in_place;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use k8s_openapi::api::{core::v1::Pod, discovery::v1::EndpointSlice};
use kube::{
    ResourceExt,
    api::{DeleteParams, Preconditions},
};
use muster_api::{Status, TrainingJob, labels};
use muster_protocol::ExitReport;
use serde_json::json;

use self::in_place::Standby;
use super::{
    agents::Agents,
    script::{Act, Script},
};
use crate::harness::{
    Objects, block_on,
    pod_status::{self, TOLD_TO_GO, UNASKED},
    replica_of,
};

pub struct Cluster {
    pub jobs: Objects<TrainingJob>,
    pub pods: Objects<Pod>,
    pub slices: Objects<EndpointSlice>,
    pub agents: Agents,
}

pub struct Run {
    pub name: String,
    script: Script,
    /// The pod of each program that is running, by replica.
    running: BTreeMap<String, Pod>,
    standing_by: BTreeMap<String, Standby>,
    /// The pods that no order reaches, by UID.
    deaf: BTreeSet<String>,
    rng: Rng,
    attempt: u32,
    /// The replicas that have exited 0, unasked, in this attempt.
    finished: BTreeSet<String>,
    /// The pods that have been run, by UID.
    pub started: BTreeSet<String>,
}

impl Run {
    pub fn submit(cluster: &Cluster, script: Script, rng: Rng) -> Self {
        let mut manifest = script.manifest.json();
        manifest["spec"]["agent"]["port"] = cluster.agents.port.into();
        let name = cluster.jobs.create(manifest).name_any();
        let (running, standing_by, deaf, finished, started) = Default::default();
        Self { name, script, running, standing_by, deaf, rng, attempt: 0, finished, started }
    }

    /// Takes one turn, given the job's pods that have not ended.
    pub fn play(&mut self, cluster: &Cluster, pods: &[Pod]) {
        for (replica, pod) in &self.running {
            let is_listed = pods.iter().any(|it| it.uid() == pod.uid());
            assert!(is_listed, "{self}: {replica}'s pod went while its program ran");
        }
        for pod in pods {
            self.admit(cluster, pod);
        }
        for pod in pods {
            let is_deleted = pod.metadata.deletion_timestamp.is_some();
            if is_deleted || pod.spec.as_ref().unwrap().active_deadline_seconds.is_some() {
                self.end(cluster, &replica_of(pod), self.script.code_on_sigterm, TOLD_TO_GO);
            } else if self.script.has_agents() {
                self.play_agent(cluster, pod);
            }
        }
        if let Some(act) = self.next_act() {
            self.perform(cluster, act);
        }
    }

    fn admit(&mut self, cluster: &Cluster, pod: &Pod) {
        let replica = replica_of(pod);
        if self.started.insert(pod.uid().unwrap()) {
            self.check_newcomer(&replica, pod.labels()[labels::ATTEMPT].parse().unwrap());
            let mut status = pod_status::running(pod);
            if self.script.has_agents() {
                let address = cluster.agents.add(pod.uid().unwrap(), self.attempt);
                (status["podIP"], status["podIPs"]) = (json!(address), json!([{"ip": address}]));
                publish(cluster, pod);
            }
            cluster.pods.patch_status(&pod.name_any(), status);
        }
        if !self.standing_by.contains_key(&replica) {
            self.running.insert(replica, pod.clone());
        }
    }

    fn check_newcomer(&mut self, replica: &str, attempt: u32) {
        let is_over = self.script.shape.deciders().iter().all(|it| self.finished.contains(it));
        assert!(!is_over, "{self}: {replica} was run after the job's work was done");
        assert!(!self.running.contains_key(replica), "{self}: {replica} was doubled");
        if attempt != self.attempt {
            let is_next = attempt > self.attempt && self.running.is_empty();
            assert!(is_next, "{self}: {replica} of attempt {attempt} overlaps another attempt");
            (self.attempt, self.finished) = (attempt, BTreeSet::new());
        }
        assert!(!self.finished.contains(replica), "{self}: {replica} had finished, and was rerun");
    }

    fn next_act(&mut self) -> Option<Act> {
        let is_up = |it: &String| self.running.contains_key(it) || self.finished.contains(it);
        let is_due = match self.script.acts.front()? {
            Act::Resume => self.running.is_empty(),
            _ => self.script.shape.replicas().iter().all(is_up),
        };
        is_due.then(|| self.script.acts.pop_front())?
    }

    fn perform(&mut self, cluster: &Cluster, act: Act) {
        match act {
            Act::Exit(replicas, code) => self.exit(cluster, &replicas, code),
            Act::Crash(replica) => self.stand_by(cluster, &replica, 1, UNASKED),
            Act::Deafen(replica) => self.deaf.extend(self.running[&replica].uid()),
            Act::Evict(replica) => self.evict(cluster, &replica),
            Act::EvictChiefAndFailPeers => {
                self.evict(cluster, &self.script.shape.chief());
                self.exit(cluster, &self.script.shape.trainers()[1..], 1);
            }
            Act::FinishAndDeleteChief(replicas) => {
                self.exit(cluster, &replicas, 0);
                let name = format!("{}-{}", self.name, self.script.shape.chief());
                allow_gone(block_on(cluster.pods.0.delete(&name, &Default::default())));
            }
            Act::Suspend | Act::Resume => {
                let edit = json!({"spec": {"suspend": matches!(act, Act::Suspend)}});
                cluster.jobs.patch(&self.name, edit).unwrap();
            }
        }
    }

    fn evict(&self, cluster: &Cluster, replica: &str) {
        let name = self.running[replica].name_any();
        block_on(cluster.pods.0.evict(&name, &Default::default())).unwrap();
    }

    fn exit(&mut self, cluster: &Cluster, replicas: &[String], code: i32) {
        for replica in replicas {
            if self.running.contains_key(replica) {
                let step = self.script.has_agents().then_some(9);
                self.end(cluster, replica, code, ExitReport { step, ..UNASKED });
                self.finished.extend((code == 0).then(|| replica.clone()));
            }
        }
    }

    fn end(&mut self, cluster: &Cluster, replica: &str, code: i32, report: ExitReport) {
        let (pod, code, report) = match self.standing_by.remove(replica) {
            Some(Standby { pod, code, report, .. }) => (pod, code, report),
            None => (self.running.remove(replica).unwrap(), code, report),
        };
        cluster.agents.remove(&pod.uid().unwrap());
        let exit = pod_status::exited(&pod, code, Some(report));
        let pod = cluster.pods.patch_status(&pod.name_any(), exit);
        if pod.metadata.deletion_timestamp.is_some() {
            remove(cluster, &pod);
        }
    }

    /// Compares the operator's last word with the script and the record.
    pub fn judge(&self, status: &Status) {
        let Script { verdict, counted, max_uncounted, ref acts, .. } = self.script;
        assert!(acts.is_empty(), "{self}: it ended too soon: {status:#?}");
        assert_eq!(status.phase, verdict, "{self}: {status:#?}");
        assert_eq!(status.restarts.counted, counted, "{self}: {status:#?}");
        assert!(status.restarts.uncounted <= max_uncounted, "{self}: {status:#?}");
        assert!(self.attempt <= self.script.max_attempts, "{self}: it was restarted for nothing");
        assert!(self.running.is_empty(), "{self}: it left programs running");
    }
}

impl std::fmt::Display for Run {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Script { fate, shape, acts, .. } = &self.script;
        let (name, attempt, running) = (&self.name, self.attempt, self.running.keys());
        write!(
            out,
            "{name} ({fate:?}, {shape:?}, attempt {attempt}, running {running:?}, to do {acts:?})"
        )
    }
}

/// Lets the pod through the start barrier.
fn publish(cluster: &Cluster, pod: &Pod) {
    cluster.slices.create(json!({
        "metadata": {"name": pod.uid(), "labels": {labels::JOB_UID: pod.labels()[labels::JOB_UID]}},
        "addressType": "IPv4",
        "endpoints": [{"addresses": ["192.0.2.1"], "targetRef": {"uid": pod.uid()}}],
    }));
}

/// Tells the API server that the node is done with a deleted pod.
fn remove(cluster: &Cluster, pod: &Pod) {
    let this_pod = Preconditions { uid: pod.uid(), resource_version: None };
    let at_once = DeleteParams::default().grace_period(0).preconditions(this_pod);
    allow_gone(block_on(cluster.pods.0.delete(&pod.name_any(), &at_once)));
}

fn allow_gone<T>(reply: kube::Result<T>) {
    match reply {
        Err(kube::Error::Api(status)) if matches!(status.code, 404 | 409) => {}
        other => drop(other.unwrap()),
    }
}
