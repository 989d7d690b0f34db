//! The cluster, and the truth about what happened on it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::Pod;
use muster_api::{Completion, Job, Replica, Role, labels};
use muster_protocol::Heartbeat;

use super::{
    agents::{Agent, Program},
    promises,
    steps::{Fate, Happening},
};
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
    /// The names of the Services and ConfigMaps. No program starts without its Service.
    pub children: BTreeSet<String>,
    /// The attempt in which the chief's node rejects it.
    rejecting: Option<u32>,
    skews: [i64; 2],
    /// By the UID of each pod whose training container has started.
    agents: BTreeMap<String, Agent>,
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
        let (finished, faults, losses, cut_off, pods_made, children, rejecting, agents) =
            Default::default();
        let server = Server::new(spec);
        Self {
            server,
            finished,
            faults,
            losses,
            cut_off,
            pods_made,
            children,
            rejecting,
            skews,
            agents,
        }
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
            || self.agents_behave()
            || self.is_rejecting() && self.befall_all(Fate::IsRejected, |it| it == CHIEF)
            || self.befall_all(Fate::Starts, |_| true)
            || self.befall_all(Fate::Finishes, |replica| job.decides(replica))
    }

    pub fn agents_behave(&mut self) -> bool {
        let fates = [Fate::ReadsOrders, Fate::EndsAsHalted, Fate::GivesUp];
        fates.map(|fate| self.befall_all(fate, |_| true)).contains(&true)
    }

    /// The agent of a training container that runs.
    fn agent(&self, pod: &Pod) -> Option<&Agent> {
        self.agents.get(pod.metadata.uid.as_ref()?).filter(|_| kubelet::is_running(pod))
    }

    fn reachable_agents(&self) -> impl Iterator<Item = (&Pod, &Agent)> {
        let pods = self.server.pods.values().filter(|it| !self.is_cut_off(it));
        let pods = pods.filter(|it| it.metadata.deletion_grace_period_seconds != Some(0));
        pods.filter_map(|pod| Some((pod, self.agent(pod)?)))
    }

    pub fn heartbeat(&self, uid: &String) -> Option<Heartbeat> {
        let mut agents = self.reachable_agents();
        Some(
            agents
                .find(|(pod, _)| pod.metadata.uid.as_ref() == Some(uid))?
                .1
                .heartbeat(uid.clone()),
        )
    }

    pub fn next_to_give_up(&self) -> Option<Timestamp> {
        self.reachable_agents().filter_map(|(_, agent)| agent.gives_up()).min()
    }

    /// The attempt of each program that runs, or is yet to.
    pub fn running_attempts(&self) -> impl Iterator<Item = u32> {
        self.server.pods.values().filter_map(|pod| match self.agent(pod) {
            Some(Agent { program: Program::Ended(_), .. }) => None,
            Some(agent) => Some(agent.attempt),
            None if self.agents.contains_key(pod.metadata.uid.as_ref()?) => None,
            None => Some(attempt_of(pod)),
        })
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
            let has_service = self.children.contains("mnist");
            let has_sidecar = pod.spec.as_ref().unwrap().containers.len() > 1;
            let agent = self.agent(pod).filter(|_| has_kubelet);
            let runs = agent.is_some_and(|it| matches!(it.program, Program::Runs));
            match fate {
                Fate::Steps | Fate::CrashesInTraining => runs && grace.is_none(),
                Fate::FindsADoneMarker => runs && agent.is_some_and(Agent::is_on_trial),
                Fate::ReadsOrders => agent.is_some_and(|it| it.has_news(pod)),
                Fate::GoesDeaf => agent.is_some(),
                Fate::EndsAsHalted => {
                    agent.is_some_and(|it| matches!(it.program, Program::IsHalted))
                }
                Fate::GivesUp => {
                    agent.and_then(Agent::gives_up).is_some_and(|it| it <= self.server.now)
                }
                Fate::Starts if replica == CHIEF && self.is_rejecting() => false,
                Fate::Starts => (is_new || is_pulling(pod)) && has_service,
                Fate::FitsNoNode | Fate::IsRejected => is_new,
                Fate::PullsSlowly => is_first,
                // Later in an attempt, a job that trains rightly goes on without the replica.
                Fate::IsAlwaysRejected | Fate::SidecarCrashLoops => is_first && replica == CHIEF,
                Fate::SidecarFails => has_kubelet && kubelet::is_running(pod) && has_sidecar,
                // A cascade's ps has heard that it must go, so it can't claim to have finished.
                Fate::Finishes if replica == PS && grace.is_some() => false,
                // Also when it has been deleted: the program may end before it hears of that.
                Fate::Finishes | Fate::Crashes => runs,
                Fate::LosesItsNode => agent.is_some(),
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

    /// Returns how the training container would exit now.
    fn befall_agent(&mut self, replica: Replica, fate: Fate) -> Exit {
        let (pod, now) = (&self.server.pods[&replica], self.server.now);
        let uid = pod.metadata.uid.clone().unwrap();
        if matches!(fate, Fate::Starts) {
            self.agents.insert(uid.clone(), Agent::new(pod, attempt_of(pod), now));
        }
        let Some(agent) = self.agents.get_mut(&uid) else { return Exit::told_to_go(143) };
        agent.has_stepped |= matches!(fate, Fate::Steps | Fate::CrashesInTraining | Fate::Finishes);
        agent.is_deaf |= matches!(fate, Fate::GoesDeaf);
        let exit = match (fate, &agent.program) {
            (_, Program::Ended(exit)) => Exit::clone(exit),
            (Fate::Obeys(code), _) => agent.reported(Exit::told_to_go(code)),
            (Fate::Finishes | Fate::FindsADoneMarker, _) => agent.reported(0.into()),
            _ => agent.reported(1.into()),
        };
        match fate {
            Fate::CrashesInTraining => agent.end(1.into(), now),
            Fate::EndsAsHalted => agent.end(Exit::halted(), now),
            Fate::ReadsOrders if agent.read_orders(pod, now) => {
                promises::no_earlier_attempt_runs(self, attempt_of(pod));
            }
            _ => {}
        }
        exit
    }

    fn befall(&mut self, replica: Replica, fate: Fate) {
        let exit = self.befall_agent(replica, fate);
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
            Fate::Finishes | Fate::Crashes | Fate::FindsADoneMarker | Fate::GivesUp => {
                kubelet::exit(pod, &exit, now)
            }
            Fate::IsEvicted => kubelet::mark_for_disruption(pod, "EvictionByEvictionAPI"),
            Fate::Obeys(_) => kubelet::terminate(pod, &exit, now),
            Fate::LosesItsNode => kubelet::node_goes_quiet(pod),
            _ => {}
        });
        match fate {
            Fate::Finishes => drop(self.finished.insert((attempt_of(&pod), replica))),
            Fate::Crashes | Fate::CrashesInTraining => self.faults += 1,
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
                | Fate::CrashesInTraining
                | Fate::FindsADoneMarker
                | Fate::GivesUp
                | Fate::IsEvicted
                | Fate::IsDeletedByForce
                | Fate::IsRejected
                | Fate::IsAlwaysRejected
        ));
    }
}
