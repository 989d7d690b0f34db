//! What happens to each job, and how it must end. Nothing here asks the planner.

use std::collections::VecDeque;

use fastrand::Rng;
use muster_api::Phase;
use serde_json::json;

use crate::harness::{Manifest, job};

/// Each but `Resume` waits until every replica that has work to do is running.
#[derive(Clone, Debug)]
pub enum Act {
    /// These replicas exit with this code, in this order.
    Exit(Vec<String>, i32),
    /// After a step, so its agent stands by.
    Crash(String),
    /// No order reaches its pod any more.
    Deafen(String),
    Evict(String),
    /// The chief is evicted, and every peer fails for want of it.
    EvictChiefAndFailPeers,
    /// These replicas exit 0, and somebody deletes the chief's pod at once.
    FinishAndDeleteChief(Vec<String>),
    Suspend,
    /// Waits until nothing runs.
    Resume,
}

#[derive(Clone, Copy, Debug)]
pub enum Fate {
    Succeeds,
    SucceedsAndLosesItsChiefsPod,
    FaultsThenSucceeds,
    AllCrashThenSucceeds,
    FaultsForGood,
    IsEvictedTwice,
    LosesAChiefThatExitsZero,
    LosesItsChiefAndThenItsPeers,
    LosesAWorkerAfterAnotherFinished,
    IsSuspended,
    CrashesInTraining,
    CrashesWithADeafAgent,
}

const FATES: [Fate; 12] = [
    Fate::Succeeds,
    Fate::SucceedsAndLosesItsChiefsPod,
    Fate::FaultsThenSucceeds,
    Fate::AllCrashThenSucceeds,
    Fate::FaultsForGood,
    Fate::IsEvictedTwice,
    Fate::LosesAChiefThatExitsZero,
    Fate::LosesItsChiefAndThenItsPeers,
    Fate::LosesAWorkerAfterAnotherFinished,
    Fate::IsSuspended,
    Fate::CrashesInTraining,
    Fate::CrashesWithADeafAgent,
];

pub struct Script {
    pub fate: Fate,
    pub manifest: Manifest,
    pub shape: Shape,
    pub acts: VecDeque<Act>,
    /// What its programs exit with when they are told to go.
    pub code_on_sigterm: i32,
    pub verdict: Phase,
    pub counted: u32,
    /// A bound: a pod that comes and goes while no operator runs is replaced without a restart.
    pub max_uncounted: u32,
    pub max_attempts: u32,
}

impl Script {
    pub fn has_agents(&self) -> bool {
        matches!(self.fate, Fate::CrashesInTraining | Fate::CrashesWithADeafAgent)
    }

    pub fn new(number: usize, rng: &mut Rng) -> Self {
        let fate = FATES[number % FATES.len()];
        let shape = match fate {
            Fate::LosesAWorkerAfterAnotherFinished => Shape::with_spare_workers(rng),
            Fate::CrashesInTraining | Fate::CrashesWithADeafAgent => Shape::all_reduce(rng),
            _ => Shape::random(rng),
        };
        let (chief, trainers) = (shape.chief(), shape.trainers());
        let mut victim = || rng.choice(&trainers).unwrap().clone();
        let (setbacks, counted, max_uncounted) = match fate {
            Fate::Succeeds | Fate::SucceedsAndLosesItsChiefsPod => (vec![], 0, 0),
            Fate::FaultsThenSucceeds => (vec![Act::Exit(vec![victim()], 3)], 1, 0),
            Fate::AllCrashThenSucceeds => (vec![Act::Exit(trainers, 1)], 1, 0),
            Fate::FaultsForGood => (vec![Act::Exit(vec![victim()], 3); 2], 1, 0),
            Fate::IsEvictedTwice => (vec![Act::Evict(victim()), Act::Evict(victim())], 0, 2),
            Fate::LosesAChiefThatExitsZero => (vec![Act::Evict(chief)], 0, 1),
            Fate::LosesItsChiefAndThenItsPeers => (vec![Act::EvictChiefAndFailPeers], 0, 1),
            Fate::LosesAWorkerAfterAnotherFinished => {
                (vec![Act::Exit(vec!["worker-1".into()], 0), Act::Evict("worker-2".into())], 0, 1)
            }
            Fate::IsSuspended => (vec![Act::Suspend, Act::Resume], 0, 0),
            // An agent that gives up waiting costs the new attempt a pod.
            Fate::CrashesInTraining => (vec![Act::Crash(victim())], 1, 1),
            Fate::CrashesWithADeafAgent => {
                (vec![Act::Deafen(victim()), Act::Crash(victim())], 1, 1)
            }
        };
        let fails = matches!(fate, Fate::FaultsForGood);
        let max_attempts = match fate {
            Fate::IsSuspended => 2,
            Fate::LosesAWorkerAfterAnotherFinished => 1,
            _ => 1 + counted + max_uncounted,
        };
        let mut acts = VecDeque::from(setbacks);
        acts.extend(match fate {
            Fate::FaultsForGood => None,
            Fate::SucceedsAndLosesItsChiefsPod => {
                Some(Act::FinishAndDeleteChief(shape.finishers()))
            }
            _ => Some(Act::Exit(shape.finishers(), 0)),
        });
        // With no restart to spare, one that is counted wrongly changes the verdict.
        let cleanup = rng.choice(["Auto", "Stop", "Delete"]);
        let policy = json!({"failure": {"backoffLimit": counted}, "cleanup": cleanup});
        Self {
            fate,
            manifest: shape.manifest(&format!("job-{number}")).spec(policy),
            shape,
            acts,
            code_on_sigterm: if matches!(fate, Fate::LosesAChiefThatExitsZero) { 0 } else { 143 },
            verdict: if fails { Phase::Failed } else { Phase::Succeeded },
            counted,
            max_uncounted,
            max_attempts,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    chiefs: u32,
    ps: u32,
    workers: u32,
    evaluators: u32,
    all_decide: bool,
}

impl Shape {
    fn random(rng: &mut Rng) -> Self {
        let chiefs = rng.u32(0..=1);
        Self {
            chiefs,
            ps: rng.u32(0..=2),
            workers: rng.u32(1 - chiefs..=3),
            evaluators: u32::from(rng.u32(0..4) == 0),
            all_decide: rng.u32(0..3) == 0,
        }
    }

    fn all_reduce(rng: &mut Rng) -> Self {
        Self { ps: 0, evaluators: 0, workers: rng.u32(2..=4), ..Self::random(rng) }
    }

    fn with_spare_workers(rng: &mut Rng) -> Self {
        Self { ps: 1, workers: 3, ..Self::random(rng) }
    }

    pub fn chief(self) -> String {
        if self.chiefs > 0 { "chief-0" } else { "worker-0" }.to_owned()
    }

    pub fn replicas(self) -> Vec<String> {
        let named = |(role, count)| (0..count).map(move |index| format!("{role}-{index}"));
        self.roles().into_iter().flat_map(named).collect()
    }

    /// Every replica but the evaluator, the chief first.
    pub fn trainers(self) -> Vec<String> {
        Self { evaluators: 0, ..self }.replicas()
    }

    /// The replicas whose success is the job's.
    pub fn deciders(self) -> Vec<String> {
        if self.all_decide { Self { ps: 0, ..self }.trainers() } else { vec![self.chief()] }
    }

    /// A ps never ends by itself, and neither do the workers that its chief drives.
    fn finishers(self) -> Vec<String> {
        let driven = self.ps > 0 && !self.all_decide;
        let workers = if driven { 1 - self.chiefs } else { self.workers };
        Self { ps: 0, workers, ..self }.replicas()
    }

    fn roles(self) -> [(&'static str, u32); 4] {
        let Self { chiefs, workers, ps, evaluators, .. } = self;
        [("chief", chiefs), ("worker", workers), ("ps", ps), ("evaluator", evaluators)]
    }

    /// Its pods are born on a node, so none can go before the node has seen it.
    fn manifest(self, name: &str) -> Manifest {
        let completion = if self.all_decide { "All" } else { "Chief" };
        let spec = json!({"completion": completion, "template": {"spec": {"nodeName": "node-1"}}});
        let add = |manifest: Manifest, (role, count)| manifest.role(role, count);
        self.roles().into_iter().fold(job(name).spec(spec), add)
    }
}
