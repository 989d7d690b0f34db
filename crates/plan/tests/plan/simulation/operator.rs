//! A leader and a standby that keep the real operator's rules: status first and only over the
//! version planned from, replies merged in, and a fresh read before writing when the cache may be stale.

use jiff::Timestamp;
use muster_api::{Stored, Version};
use muster_plan::{HeartbeatReply, Observed, Plan, PodView, RelatedKind, Verb, plan};

use super::{Cluster, cluster::attempt_of, promises, steps::Mishap};
use crate::world::{empty_cache, server::WatchEvent};

pub struct Operators {
    leader: Process,
    standby: Process,
}

struct Process {
    job: Stored,
    observed: Observed,
    is_stale: bool,
    undelivered: Vec<WatchEvent>,
}

impl Operators {
    pub fn new(cluster: &Cluster) -> Self {
        Self { leader: Process::start(cluster), standby: Process::start(cluster) }
    }

    pub fn deliver_one(&mut self, cluster: &mut Cluster, which: usize) {
        self.collect_events(cluster);
        let process = if which.is_multiple_of(3) { &mut self.standby } else { &mut self.leader };
        match which / 3 % (process.undelivered.len() + 1) {
            0 => process.job = cluster.server.job.clone(),
            place => process
                .undelivered
                .remove(place - 1)
                .deliver(&mut process.observed, cluster.server.now),
        }
    }

    pub fn catch_up(&mut self, cluster: &mut Cluster) {
        self.collect_events(cluster);
        let leader = &mut self.leader;
        leader.job = cluster.server.job.clone();
        leader
            .undelivered
            .drain(..)
            .for_each(|event| event.deliver(&mut leader.observed, cluster.server.now));
        let uids = cluster.server.pods.values().map(|pod| pod.metadata.uid.clone().unwrap());
        leader.observed.apply_endpoints("slice".into(), uids.collect());
        for kind in [RelatedKind::Service, RelatedKind::ConfigMap] {
            leader.observed.retain_discovery_objects(kind, |uid| cluster.children.contains(uid));
        }
    }

    /// `is_asked` is given each agent's place, and how many there are.
    pub fn poll(&mut self, cluster: &Cluster, is_asked: impl Fn(usize, usize) -> bool) {
        let Process { job, observed, .. } = &mut self.leader;
        let targets = observed.heartbeat_targets(Some(job)).unwrap_or_default();
        let count = targets.len();
        for (_, target) in
            targets.into_iter().enumerate().filter(|&(place, _)| is_asked(place, count))
        {
            let heartbeat = cluster.heartbeat(&target.pod_uid);
            let reply =
                heartbeat.map_or(HeartbeatReply::None, |it| HeartbeatReply::Heartbeat(it.into()));
            observed.record_heartbeat(target, reply, cluster.server.now);
        }
    }

    /// The leader hears everything, and does all that there is to do at this moment.
    pub fn settle(&mut self, cluster: &mut Cluster) {
        for _ in 0..100 {
            self.catch_up(cluster);
            if !self.reconcile(cluster, None).0 {
                return;
            }
        }
        panic!("the job never settles: {:#?}", cluster.server.status);
    }

    /// Whether the plan had anything to write, and when it asked to be woken.
    pub fn reconcile(
        &mut self,
        cluster: &mut Cluster,
        mishap: Option<(usize, Mishap)>,
    ) -> (bool, Option<Timestamp>) {
        let leader = &mut self.leader;
        if leader.is_stale && leader.plan(cluster).writes() {
            leader.resync(cluster);
        }
        let plan = leader.plan(cluster);
        let outcome = (plan.writes(), plan.wake);
        let mut writer = Writer { process: leader, cluster, mishap, position: 0, crashed: false };
        writer.carry_out(plan);
        if writer.crashed {
            self.collect_events(cluster);
            self.leader = std::mem::replace(&mut self.standby, Process::start(cluster));
        }
        outcome
    }

    fn collect_events(&mut self, cluster: &mut Cluster) {
        self.standby.undelivered.extend(cluster.server.watch_events.iter().cloned());
        self.leader.undelivered.append(&mut cluster.server.watch_events);
    }
}

impl Process {
    fn start(cluster: &Cluster) -> Self {
        let mut observed = empty_cache();
        cluster
            .server
            .pods
            .values()
            .filter_map(PodView::of)
            .for_each(|pod| observed.apply_pod(pod, cluster.server.now));
        Self { job: cluster.server.job.clone(), observed, is_stale: true, undelivered: Vec::new() }
    }

    fn plan(&self, cluster: &Cluster) -> Plan {
        plan(Some(&self.job), &self.observed, cluster.server.now)
    }

    fn resync(&mut self, cluster: &Cluster) {
        let server = &cluster.server;
        self.job = server.job.clone();
        self.observed.replace_pods(
            server.pods.values().filter_map(PodView::of),
            Version(server.version),
            server.now,
        );
        self.is_stale = false;
    }
}

struct Writer<'a> {
    process: &'a mut Process,
    cluster: &'a mut Cluster,
    mishap: Option<(usize, Mishap)>,
    position: usize,
    crashed: bool,
}

impl Writer<'_> {
    fn carry_out(&mut self, plan: Plan) {
        if let Some(status) = plan.status {
            let over = self.process.job.version;
            let reply = self.write(|cluster| {
                (cluster.server.job.version == over).then(|| {
                    promises::status_is_true(cluster, &status);
                    cluster.server.store_status(status);
                    cluster.server.job.clone()
                })
            });
            let Some(job) = reply else { return };
            self.process.job = job;
            self.process.observed.record_status_write(self.cluster.server.now);
        }
        let mut replies = Vec::new();
        for write in plan.changes {
            replies.push(self.write(|cluster| {
                promises::removal_has_a_stored_reason(cluster, &write);
                promises::no_program_starts_ahead_of_its_peers(cluster, &write);
                cluster.server.change(&write)
            }));
        }
        for object in plan.discovery {
            self.cluster.children.insert(object.name().to_owned());
            self.process.observed.apply_discovery_object(
                object.kind(),
                object.name(),
                object.name(),
            );
        }
        for request in plan.requests {
            if let Verb::Delete { name, .. } = &request.verb {
                self.cluster.children.remove(name);
                self.process.observed.record_reply(&request, None);
            }
        }
        for (replica, pod) in plan.pods.iter().map(|pod| (pod.replica, pod.build())) {
            replies.push(self.write(|cluster| {
                promises::creation_repeats_nothing(cluster, replica, &pod);
                *cluster.pods_made.entry((attempt_of(&pod), replica)).or_default() += 1;
                cluster.server.create(replica, pod)
            }));
        }
        replies
            .iter()
            .flatten()
            .filter_map(PodView::of)
            .for_each(|it| self.process.observed.apply_pod(it, self.cluster.server.now));
    }

    fn write<T>(&mut self, write: impl FnOnce(&mut Cluster) -> Option<T>) -> Option<T> {
        let mishap = self.mishap.filter(|&(position, _)| position == self.position);
        self.position += 1;
        self.crashed |= matches!(mishap, Some((_, Mishap::Crash)));
        let reply = match mishap {
            _ if self.crashed => None,
            None => write(self.cluster),
            Some((_, Mishap::ReplyIsLost)) => write(self.cluster).and(None),
            Some(_) => None,
        };
        self.process.is_stale |= reply.is_none();
        reply
    }
}
