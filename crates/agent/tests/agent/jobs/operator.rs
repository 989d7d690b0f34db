//! The real planner, told what these pods' agents say. It stores its status, and writes nothing else.

use std::time::Duration;
use std::{fs, thread};

use jiff::Timestamp;
use muster_api::{Status, Stored};
use muster_plan::{HeartbeatReply, HeartbeatTarget, Observed, PodView};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use super::Job;
use crate::pod::{Container, poll};

pub struct Operator<'a> {
    pub containers: Vec<Container<'a>>,
    job: &'a Job,
    stored: Stored,
    observed: Observed,
    began: Timestamp,
    version: u32,
}

impl<'a> Operator<'a> {
    pub fn start(job: &'a Job) -> Self {
        let (stored, began) = (job.stored.clone(), Timestamp::now());
        let observed = Observed::default();
        let mut operator =
            Self { containers: Vec::new(), job, stored, observed, began, version: 0 };
        operator.reconcile();
        operator.containers = job.start_all();
        operator
    }

    pub fn status(&self) -> &Status {
        self.stored.status.as_ref().unwrap()
    }

    pub fn logs(&self) -> String {
        self.containers.iter().map(Container::log).collect()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) -> Status {
        let found = poll(|| {
            self.listen();
            self.reconcile();
            let has_come = holds(self);
            let Status { phase, failures, message, .. } = self.status();
            assert!(
                has_come || failures.is_empty() && !phase.is_final(),
                "{message}\n{}",
                self.logs()
            );
            has_come.then(|| self.status().clone())
        });
        let heartbeats = || Vec::from_iter(self.containers.iter().map(|it| it.pod.heartbeat()));
        found.unwrap_or_else(|| {
            panic!("never {what}: {:?}\n{:?}\n{}", self.status(), heartbeats(), self.logs())
        })
    }

    #[track_caller]
    pub fn until_it_says(&mut self, text: &str) -> Status {
        self.until(text, |it| it.status().message.contains(text))
    }

    fn listen(&mut self) {
        thread::sleep(Duration::from_millis(200));
        for index in 0..self.containers.len() {
            let (now, pod) = (Timestamp::now(), self.pod(index));
            let pod = PodView::of(&serde_json::from_value(pod).unwrap()).unwrap();
            let container = &self.containers[index];
            let target = HeartbeatTarget {
                replica: pod.replica,
                pod_uid: pod.uid.clone(),
                address: container.pod.address(),
                orders_serial: 1,
                awaits_exit: None,
                awaits_step: false,
                due: None,
            };
            self.observed.apply_pod(pod, now);
            if let Some(heartbeat) = container.pod.heartbeat() {
                self.observed.record_heartbeat(
                    target,
                    HeartbeatReply::Heartbeat(heartbeat.into()),
                    now,
                );
            }
        }
    }

    /// As a kubelet would show it, on a node of its own.
    fn pod(&mut self, index: usize) -> Value {
        let container = &mut self.containers[index];
        let (phase, state) = match container.child.try_wait().unwrap().and_then(|it| it.code()) {
            None => ("Running", json!({"running": {}})),
            Some(code) => {
                let (path, phase) =
                    ("termination-log", if code == 0 { "Succeeded" } else { "Failed" });
                let written = container.pod.path(path).metadata().unwrap().modified().unwrap();
                let time = Timestamp::try_from(written).unwrap();
                let message = container.pod.read(path);
                (
                    phase,
                    json!({"terminated": {"exitCode": code, "message": message, "finishedAt": time}}),
                )
            }
        };
        self.version += 1;
        let mut pod = self.job.manifests[index].clone();
        pod["metadata"]["uid"] = index.to_string().into();
        pod["metadata"]["resourceVersion"] = self.version.to_string().into();
        pod["spec"]["nodeName"] = format!("node-{index}").into();
        let trainer = json!({"name": "trainer", "state": state});
        pod["status"] =
            json!({"phase": phase, "startTime": self.began, "containerStatuses": [trainer]});
        pod
    }

    fn reconcile(&mut self) {
        while let Some(status) =
            muster_plan::plan(Some(&self.stored), &self.observed, Timestamp::now()).status
        {
            self.stored.status = Some(status);
        }
    }
}

/// These programs never end, and no container's end takes them along.
impl Drop for Operator<'_> {
    fn drop(&mut self) {
        let running = self.containers.iter_mut().filter_map(|it| {
            it.child.try_wait().unwrap().is_none().then(|| it.child.id().to_string())
        });
        let mut pids = Vec::from_iter(running);
        while let Some(pid) = pids.pop() {
            let children = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children"));
            pids.extend(children.unwrap_or_default().split_whitespace().map(String::from));
            let _ = kill(Pid::from_raw(pid.parse().unwrap()), Signal::SIGKILL);
        }
    }
}
