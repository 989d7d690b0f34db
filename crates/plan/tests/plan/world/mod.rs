//! A job, a cluster that does only what the test says, and an operator that misses nothing.

mod agents;
mod environment;
pub mod kubelet;
mod operator;
mod related;
pub mod server;
mod spec;

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::Pod;
use muster_api::{ConditionKind, Phase, Replica, Role, Status, labels};
use muster_plan::{DiscoveryObject, Event, Observed, OperatorSettings};
use muster_protocol::Orders;

pub use self::{
    agents::{stalled, standing_by, training},
    environment::environment,
    kubelet::Exit,
    operator::empty_cache,
    spec::*,
};
use self::{related::Related, server::Server};

pub struct World {
    pub server: Server,
    pub observed: Observed,
    pub discovery: Vec<DiscoveryObject>,
    pub related: Related,
    pub events: Vec<Event>,
    /// The API server's answer to any pod of a role.
    pub refusing: Option<(Role, u16, &'static str)>,
    pub status_writes: usize,
    /// How many seconds the clock of a replica's node is ahead.
    pub skews: BTreeMap<Replica, i64>,
    settings: OperatorSettings,
    wake: Option<Timestamp>,
}

impl World {
    /// The job is applied, and no pod is scheduled yet.
    pub fn new(spec: Spec) -> Self {
        Self {
            server: Server::new(spec),
            observed: empty_cache(),
            discovery: Vec::new(),
            related: Related::default(),
            events: Vec::new(),
            refusing: None,
            status_writes: 0,
            skews: BTreeMap::new(),
            settings: operator::settings(),
            wake: None,
        }
    }

    pub fn pending(spec: Spec) -> Self {
        let mut world = Self::new(spec);
        world.settle();
        world
    }

    pub fn running(spec: Spec) -> Self {
        let mut world = Self::pending(spec);
        world.start_all();
        assert_eq!(world.phase(), Phase::Running);
        world
    }

    /// Moves the clock, planning only at the times that plans asked for.
    pub fn wait(&mut self, seconds: i64) -> &mut Self {
        let end = self.server.now + SignedDuration::from_secs(seconds);
        self.settle();
        while let Some(wake) = self.wake.filter(|&wake| wake <= end) {
            assert!(wake > self.server.now, "a wake-up in the past would spin");
            self.server.now = wake;
            self.settle();
        }
        self.server.now = end;
        self
    }

    pub fn update(&mut self, replica: Replica, change: impl FnOnce(&mut Pod)) -> &mut Self {
        self.server.update(replica, change).unwrap_or_else(|| panic!("{replica} has no pod"));
        self
    }

    /// What the replica's node takes the time to be.
    fn node_time(&self, replica: Replica) -> Timestamp {
        self.server.now + SignedDuration::from_secs(self.skews.get(&replica).copied().unwrap_or(0))
    }

    pub fn start(&mut self, replica: Replica) -> &mut Self {
        self.on_node(replica, kubelet::start)
    }

    /// Gives the pod a node, whose kubelet then does this.
    pub fn on_node(&mut self, replica: Replica, kubelet: fn(&mut Pod, Timestamp)) -> &mut Self {
        let (now, node_time) = (self.server.now, self.node_time(replica));
        self.update(replica, |pod| {
            kubelet::schedule(pod, now);
            kubelet(pod, node_time);
        });
        let has_address = |pod: &&Pod| pod.status.as_ref().is_some_and(|it| it.pod_ip.is_some());
        let live =
            self.server.pods.values().filter(has_address).filter(|it| !kubelet::is_terminal(it));
        let uids = live.map(|pod| pod.metadata.uid.clone().unwrap());
        self.observed.apply_endpoints("slice".into(), uids.collect());
        self
    }

    pub fn start_all(&mut self) -> &mut Self {
        for replica in self.pods_where(|pod| !kubelet::is_bound(pod)) {
            self.start(replica);
        }
        self.settle()
    }

    pub fn unschedulable(&mut self, replica: Replica) -> &mut Self {
        let message = "0/2 nodes are available: 2 Insufficient nvidia.com/gpu.";
        self.update(replica, |pod| kubelet::unschedulable(pod, message))
    }

    pub fn exit(&mut self, replica: Replica, exit: impl Into<Exit>) -> &mut Self {
        let now = self.node_time(replica);
        self.update(replica, |pod| kubelet::exit(pod, &exit.into(), now))
    }

    pub fn delete(&mut self, replica: Replica) -> &mut Self {
        self.server.delete(replica, 30).unwrap();
        self
    }

    pub fn evict(&mut self, replica: Replica) -> &mut Self {
        self.update(replica, |pod| kubelet::mark_for_disruption(pod, "EvictionByEvictionAPI"));
        self.delete(replica)
    }

    /// Lets a restart run its course on a healthy cluster.
    pub fn recover(&mut self) -> &mut Self {
        self.wait(3).obey().wait(128).start_all()
    }

    /// Counted, then uncounted.
    pub fn restarts(&self) -> (u32, u32) {
        (self.status().restarts.counted, self.status().restarts.uncounted)
    }

    pub fn uid(&self, replica: Replica) -> String {
        self.pod(replica).metadata.uid.clone().unwrap()
    }

    /// The kubelets end every pod that has been deleted or stopped, until none is left.
    pub fn obey(&mut self) -> &mut Self {
        loop {
            self.settle();
            let told = self.pods_where(|pod| match pod.metadata.deletion_grace_period_seconds {
                Some(grace) => grace > 0,
                None => is_stopped(pod) && !kubelet::is_terminal(pod),
            });
            if told.is_empty() {
                return self;
            }
            told.into_iter().for_each(|replica| self.terminate(replica));
        }
    }

    pub fn terminate(&mut self, replica: Replica) {
        let now = self.node_time(replica);
        self.update(replica, |pod| kubelet::terminate(pod, &Exit::told_to_go(143), now));
        if self.pod(replica).metadata.deletion_timestamp.is_some() {
            self.server.delete(replica, 0);
        }
    }

    pub fn edit(&mut self, path: &str, value: impl Into<serde_json::Value>) -> &mut Self {
        self.server.edit(self.server.spec.clone().with(path, value));
        self
    }

    pub fn status(&self) -> &Status {
        &self.server.status
    }

    pub fn phase(&self) -> Phase {
        self.status().phase
    }

    pub fn message(&self) -> &str {
        &self.status().message
    }

    pub fn reason(&self, kind: ConditionKind) -> &str {
        &self.status().condition(kind).unwrap().reason
    }

    pub fn pod(&self, replica: Replica) -> &Pod {
        self.server.pods.get(&replica).unwrap_or_else(|| panic!("{replica} has no pod"))
    }

    pub fn pods(&self) -> Vec<Replica> {
        self.pods_where(|_| true)
    }

    pub fn deleted(&self) -> Vec<Replica> {
        self.pods_where(|pod| pod.metadata.deletion_timestamp.is_some())
    }

    pub fn stopped(&self) -> Vec<Replica> {
        self.pods_where(is_stopped)
    }

    pub fn ordered_to_start(&self) -> Vec<Replica> {
        self.pods_where(|pod| {
            annotation(pod, Orders::ANNOTATION).is_some_and(|it| Orders::parse(it).start)
        })
    }

    pub fn pods_where(&self, test: impl Fn(&Pod) -> bool) -> Vec<Replica> {
        self.server.pods.iter().filter(|(_, pod)| test(pod)).map(|(&replica, _)| replica).collect()
    }
}

fn annotation<'a>(pod: &'a Pod, key: &str) -> Option<&'a String> {
    pod.metadata.annotations.as_ref()?.get(key)
}

pub fn is_stopped(pod: &Pod) -> bool {
    annotation(pod, labels::STOPPED).is_some()
}
