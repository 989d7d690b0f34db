//! The cluster, and the truth about what happened on it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::SignedDuration;
use k8s_openapi::api::core::v1::Pod;
use muster_api::{Completion, Job, Replica, Role, labels};

use super::steps::{Fate, Happening};
use crate::world::{CHIEF, Exit, PS, Spec, is_stopped, kubelet, server::Server};

pub struct Cluster {
    pub server: Server,
    /// The replicas whose programs ran to the end, by attempt.
    pub finished: BTreeSet<(u32, Replica)>,
    pub faults: u32,
    /// Faults and disruptions together.
    pub losses: u32,
    /// The UIDs of pods whose kubelet will never write again.
    cut_off: HashSet<String>,
    pub pods_made: BTreeMap<(u32, Replica), u32>,
    /// The names of the Services and ConfigMaps. No program starts without its ConfigMap.
    pub children: BTreeSet<String>,
    /// The attempt in which the chief's node rejects it.
    rejecting: Option<u32>,
    skews: [i64; 2],
}

pub fn attempt_of(pod: &Pod) -> u32 {
    pod.metadata.labels.as_ref().unwrap()[labels::ATTEMPT].parse().unwrap()
}

fn is_pulling(pod: &Pod) -> bool {
    let Some(status) = pod.status.as_ref().filter(|it| it.init_container_statuses.is_none()) else {
        return false;
    };
    status.pod_ip.is_some() && status.phase.is_none() && pod.metadata.deletion_timestamp.is_none()
}

impl Cluster {
    pub fn new(spec: Spec, skews: [i64; 2]) -> Self {
        let (finished, faults, losses, cut_off, pods_made, children, rejecting) =
            Default::default();
        let server = Server::new(spec);
        Self { server, finished, faults, losses, cut_off, pods_made, children, rejecting, skews }
    }

    pub fn job(&self) -> &Job {
        self.server.job.job.as_ref().unwrap()
    }

    pub fn edit(&mut self, path: &str, value: impl Into<serde_json::Value>) {
        self.server.edit(self.server.spec.clone().with(path, value));
    }

    pub fn let_happen(&mut self, happening: Happening) {
        match happening {
            Happening::ToPod(which, fate) => {
                let candidates = self.candidates(fate);
                if let Some(&replica) = candidates.get(which % candidates.len().max(1)) {
                    self.befall(replica, fate);
                }
            }
            Happening::EveryPodStarts => drop(self.befall_all(Fate::Starts, |_| true)),
            Happening::SecondsPass(seconds) => {
                self.server.now += SignedDuration::from_secs(seconds)
            }
            Happening::Suspend(suspend) => self.edit("suspend", suspend),
            // Which workers must finish would change with their number.
            Happening::Resize(_) if self.job().completion == Completion::All => {}
            Happening::Resize(workers) => self.edit("roles.worker.replicas", workers),
            Happening::NewTemplate(pool) if self.job().suspend => {
                self.edit("template.spec.nodeSelector.pool", pool.to_string());
            }
            Happening::NewTemplate(_) => {}
            Happening::NewCleanup(cleanup) => self.edit("cleanup", cleanup),
            Happening::ChildrenAreDeleted => self.children.clear(),
        }
    }

    /// Does the next thing that a healthy cluster would, if there is one.
    pub fn behave(&mut self) -> bool {
        let job = self.job().clone();
        let evictable = |(_, pod): &(&Replica, &Pod)| {
            self.is_cut_off(pod) && pod.metadata.deletion_timestamp.is_none()
        };
        if let Some((&replica, _)) = self.server.pods.iter().find(evictable) {
            self.befall(replica, Fate::IsEvicted);
            return true;
        }
        self.befall_all(Fate::Obeys(143), |_| true)
            || self.is_rejecting() && self.befall_all(Fate::IsRejected, |it| it == CHIEF)
            || self.befall_all(Fate::Starts, |_| true)
            || self.befall_all(Fate::Finishes, |replica| job.decides(replica))
    }

    pub fn lose_ps_and_its_clients(&mut self) {
        if self.can_lose_ps() {
            self.evict_ps();
            self.crash_without_fault(|replica| replica.role.trains());
        }
    }

    pub fn can_lose_ps(&self) -> bool {
        [Fate::IsEvicted, Fate::Crashes].iter().all(|&fate| self.candidates(fate).contains(&PS))
    }

    pub fn evict_ps(&mut self) {
        self.befall_all(Fate::IsEvicted, |replica| replica == PS);
    }

    pub fn crash_without_fault(&mut self, test: impl Fn(Replica) -> bool) {
        let faults = self.faults;
        self.befall_all(Fate::Crashes, test);
        self.faults = faults;
    }

    pub fn pulling(&self) -> impl Iterator<Item = Replica> {
        self.server.pods.iter().filter(|(_, pod)| is_pulling(pod)).map(|(&replica, _)| replica)
    }

    fn is_rejecting(&self) -> bool {
        let mut others = self.server.pods.iter().filter(|&(&replica, _)| replica != CHIEF);
        self.rejecting == Some(self.server.status.attempt)
            && others.any(|(_, it)| !kubelet::is_terminal(it))
    }

    pub fn end_deleted_pods(&mut self, programs_finish_first: bool) {
        if programs_finish_first {
            let deleted = self.candidates(Fate::Obeys(143));
            self.befall_all(Fate::Finishes, |replica| deleted.contains(&replica));
        }
        self.befall_all(Fate::Obeys(143), |_| true);
    }

    fn is_cut_off(&self, pod: &Pod) -> bool {
        self.cut_off.contains(pod.metadata.uid.as_ref().unwrap())
    }

    fn befall_all(&mut self, fate: Fate, test: impl Fn(Replica) -> bool) -> bool {
        let chosen: Vec<_> = self.candidates(fate).into_iter().filter(|&it| test(it)).collect();
        chosen.iter().for_each(|&replica| self.befall(replica, fate));
        !chosen.is_empty()
    }

    fn candidates(&self, fate: Fate) -> Vec<Replica> {
        let applies = |replica: Replica, pod: &Pod| {
            let grace = pod.metadata.deletion_grace_period_seconds;
            let has_kubelet = !self.is_cut_off(pod) && grace != Some(0);
            let is_new = !kubelet::is_bound(pod) && grace.is_none();
            let is_first =
                is_new && pod.status.is_none() && self.pods_made[&(attempt_of(pod), replica)] == 1;
            let has_config_map = self.children.iter().any(|name| name.contains("-cluster-"));
            let has_sidecar = pod.spec.as_ref().unwrap().containers.len() > 1;
            match fate {
                Fate::Starts if replica == CHIEF && self.is_rejecting() => false,
                Fate::Starts => (is_new || is_pulling(pod)) && has_config_map,
                Fate::FitsNoNode | Fate::IsRejected => is_new,
                Fate::PullsSlowly => is_first,
                // Later in an attempt, a job that trains rightly goes on without the replica.
                Fate::IsAlwaysRejected | Fate::SidecarCrashLoops => is_first && replica == CHIEF,
                Fate::SidecarFails => has_kubelet && kubelet::is_running(pod) && has_sidecar,
                // A cascade's ps has heard that it must go, so it can't claim to have finished.
                Fate::Finishes if replica == PS && grace.is_some() => false,
                // Also when it has been deleted: the program may end before it hears of that.
                Fate::Finishes | Fate::Crashes | Fate::LosesItsNode => {
                    has_kubelet && kubelet::is_running(pod)
                }
                Fate::IsEvicted => grace.is_none(),
                Fate::IsDeletedByForce => grace != Some(0),
                Fate::Obeys(_) => {
                    has_kubelet
                        && (grace.is_some() || is_stopped(pod) && !kubelet::is_terminal(pod))
                }
            }
        };
        self.server.pods.iter().filter(|&(&it, pod)| applies(it, pod)).map(|(&it, _)| it).collect()
    }

    fn befall(&mut self, replica: Replica, fate: Fate) {
        let skew = self.skews[usize::from(replica.role == Role::Worker)];
        let (now, server) = (self.server.now + SignedDuration::from_secs(skew), &mut self.server);
        let (mut pod, true_time) = (server.pods[&replica].clone(), server.now);
        if !matches!(
            fate,
            Fate::FitsNoNode | Fate::IsEvicted | Fate::IsDeletedByForce | Fate::Obeys(_)
        ) {
            kubelet::schedule(&mut pod, true_time);
            server.pods.insert(replica, pod.clone());
        }
        server.update(replica, |pod| match fate {
            Fate::PullsSlowly => kubelet::pull(pod, now),
            Fate::IsRejected | Fate::IsAlwaysRejected => kubelet::reject(pod, now),
            Fate::SidecarFails => kubelet::end_sidecar(pod, 1),
            Fate::SidecarCrashLoops => {
                kubelet::pull(pod, now);
                kubelet::crash_loop_native_sidecar(pod);
            }
            Fate::Starts => kubelet::start(pod, now),
            Fate::FitsNoNode => kubelet::unschedulable(pod, "no room"),
            Fate::Finishes => kubelet::exit(pod, &0.into(), now),
            Fate::Crashes => kubelet::exit(pod, &1.into(), now),
            Fate::IsEvicted => kubelet::mark_for_disruption(pod, "EvictionByEvictionAPI"),
            Fate::Obeys(code) => kubelet::terminate(pod, &Exit::told_to_go(code), now),
            Fate::LosesItsNode => kubelet::node_goes_quiet(pod),
            Fate::IsDeletedByForce => {}
        });
        match fate {
            Fate::Finishes => drop(self.finished.insert((attempt_of(&pod), replica))),
            Fate::Crashes => self.faults += 1,
            Fate::IsEvicted => drop(server.delete(replica, 30)),
            Fate::IsDeletedByForce => drop(server.delete(replica, 0)),
            Fate::Obeys(_) if pod.metadata.deletion_timestamp.is_some() => {
                drop(server.delete(replica, 0))
            }
            Fate::IsAlwaysRejected => self.rejecting = Some(attempt_of(&pod)),
            Fate::LosesItsNode => drop(self.cut_off.insert(pod.metadata.uid.unwrap())),
            _ => {}
        }
        self.losses += u32::from(matches!(
            fate,
            Fate::Crashes
                | Fate::IsEvicted
                | Fate::IsDeletedByForce
                | Fate::IsRejected
                | Fate::IsAlwaysRejected
        ));
    }
}
