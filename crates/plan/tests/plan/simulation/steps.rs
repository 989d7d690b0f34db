//! What the simulation draws at random.

use proptest::{prelude::*, sample::select};

use crate::world::{Spec, job};

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// One watch event reaches an operator, perhaps ahead of older ones.
    Deliver(usize),
    CatchUp,
    /// The leader asks one agent for its heartbeat.
    Poll(usize),
    /// A rank crashes in training, and all goes well for this many turns of operator and agents.
    RestartInPlace(usize),
    /// Both operators are down while the kubelets finish what they were asked to do.
    Outage {
        programs_finish_first: bool,
    },
    /// A ps is evicted, and everyone who trains fails of it. The leader hears of both.
    Cascade,
    /// The same, but their failures are reported 2 s before the eviction.
    CascadeInReverse,
    /// One fault brings down every worker that restarts alone, and the reports come 4 s apart.
    MassCrash,
    /// A reconcile, in which the write at this position may go wrong.
    Reconcile(Option<(usize, Mishap)>),
    Happen(Happening),
}

#[derive(Clone, Copy, Debug)]
pub enum Mishap {
    WriteFails,
    ReplyIsLost,
    /// The standby takes over, with whatever it has heard so far.
    Crash,
}

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    /// To one of the pods that it can happen to.
    ToPod(usize, Fate),
    EveryPodStarts,
    SecondsPass(i64),
    Suspend(bool),
    Resize(u32),
    NewTemplate(u8),
    NewCleanup(&'static str),
    ChildrenAreDeleted,
}

#[derive(Clone, Copy, Debug)]
pub enum Fate {
    Starts,
    FitsNoNode,
    Finishes,
    Crashes,
    IsEvicted,
    IsDeletedByForce,
    /// Its kubelet ends it, because it was deleted or stopped, with this exit code.
    Obeys(i32),
    LosesItsNode,
    /// It has its address, and starts only later.
    PullsSlowly,
    IsRejected,
    /// For the rest of the attempt, while other pods hold resources.
    IsAlwaysRejected,
    SidecarFails,
    /// It never starts.
    SidecarCrashLoops,
    Steps,
    /// After a step, so its agent stands by.
    CrashesInTraining,
    /// In a used container it exits 0 at once, with its work undone.
    FindsADoneMarker,
    ReadsOrders,
    GoesDeaf,
    EndsAsHalted,
    /// Its agent has stood by for long enough, or has been dismissed.
    GivesUp,
}

const CLEANUPS: &[&str] = &["Auto", "Stop", "Delete", "None"];

prop_compose! {
    pub fn spec()(
        (chief, ps, workers, evaluators) in (0..2u32, 0..3u32, 1..4u32, 0..2u32),
        completion in select(&["Chief", "All"]),
        restart in select(&["Auto", "Auto", "Replica", "Job"]),
        cleanup in select(CLEANUPS),
        backoff_limit in 0..4,
        min_workers in 1..4u32,
        deadline in prop::option::weighted(0.1, 100..2000),
        sidecar: bool,
    ) -> Spec {
        let spec = if sidecar { job().sidecar() } else { job() };
        spec.ps(ps)
            .workers(workers)
            .with("roles.chief.replicas", chief)
            .with("roles.evaluator.replicas", evaluators)
            .with("roles.worker.minReplicas", workers.min(min_workers))
            .with("completion", completion)
            .with("cleanup", cleanup)
            .with("failure.restart", restart)
            .with("failure.backoffLimit", backoff_limit)
            .with("activeDeadlineSeconds", deadline)
            .with("startupTimeoutSeconds", 20)
    }
}

/// How many seconds each of two nodes' clocks is ahead.
pub fn skews() -> impl Strategy<Value = [i64; 2]> {
    prop::array::uniform2(select(&[0, 0, -5, 10, -660]))
}

pub fn step() -> impl Strategy<Value = Step> {
    let mishap = select(&[Mishap::WriteFails, Mishap::ReplyIsLost, Mishap::Crash]);
    prop_oneof![
        3 => any::<usize>().prop_map(Step::Deliver),
        2 => Just(Step::CatchUp),
        2 => any::<usize>().prop_map(Step::Poll),
        1 => (0..8usize).prop_map(Step::RestartInPlace),
        1 => select(&[Step::Cascade, Step::Cascade, Step::CascadeInReverse, Step::MassCrash]),
        1 => prop::bool::weighted(0.3).prop_map(|programs_finish_first| Step::Outage { programs_finish_first }),
        6 => prop::option::weighted(0.3, (0..4usize, mishap)).prop_map(Step::Reconcile),
        7 => happening().prop_map(Step::Happen),
    ]
}

fn happening() -> impl Strategy<Value = Happening> {
    let fate = prop_oneof![
        3 => Just(Fate::Starts),
        1 => Just(Fate::FitsNoNode),
        2 => Just(Fate::Finishes),
        2 => Just(Fate::Crashes),
        2 => Just(Fate::IsEvicted),
        1 => Just(Fate::IsDeletedByForce),
        10 => select(&[0, 143]).prop_map(Fate::Obeys),
        1 => Just(Fate::LosesItsNode),
        2 => Just(Fate::PullsSlowly),
        1 => Just(Fate::IsRejected),
        1 => select(&[Fate::IsAlwaysRejected, Fate::SidecarFails, Fate::SidecarCrashLoops]),
        2 => select(&[Fate::Steps, Fate::CrashesInTraining, Fate::FindsADoneMarker, Fate::GoesDeaf]),
        4 => select(&[Fate::ReadsOrders, Fate::EndsAsHalted, Fate::GivesUp]),
    ];
    prop_oneof![
        24 => (any::<usize>(), fate).prop_map(|(which, fate)| Happening::ToPod(which, fate)),
        4 => Just(Happening::EveryPodStarts),
        8 => select(&[1, 3, 10, 60, 400]).prop_map(Happening::SecondsPass),
        2 => prop::bool::weighted(0.3).prop_map(Happening::Suspend),
        1 => (1..4u32).prop_map(Happening::Resize),
        1 => any::<u8>().prop_map(Happening::NewTemplate),
        1 => select(CLEANUPS).prop_map(Happening::NewCleanup),
        1 => Just(Happening::ChildrenAreDeleted),
    ]
}
