//! What the simulation draws at random.

use proptest::{prelude::*, sample::select};

use crate::world::{Spec, job};

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// One watch event reaches an operator, perhaps ahead of older ones.
    Deliver(usize),
    CatchUp,
    /// Both operators are down while the kubelets finish what they were asked to do.
    Outage {
        programs_finish_first: bool,
    },
    /// A ps is evicted, and everyone who trains fails of it. The leader hears of both.
    Cascade,
    /// A pass, in which the write at this position may go wrong.
    Pass(Option<(usize, Mishap)>),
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

pub fn step() -> impl Strategy<Value = Step> {
    let mishap = select(&[Mishap::WriteFails, Mishap::ReplyIsLost, Mishap::Crash]);
    prop_oneof![
        3 => any::<usize>().prop_map(Step::Deliver),
        2 => Just(Step::CatchUp),
        1 => Just(Step::Cascade),
        1 => prop::bool::weighted(0.3).prop_map(|programs_finish_first| Step::Outage { programs_finish_first }),
        6 => prop::option::weighted(0.3, (0..4usize, mishap)).prop_map(Step::Pass),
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
    ];
    prop_oneof![
        24 => (any::<usize>(), fate).prop_map(|(which, fate)| Happening::ToPod(which, fate)),
        4 => Just(Happening::EveryPodStarts),
        8 => select(&[1, 3, 10, 60, 400]).prop_map(Happening::SecondsPass),
        2 => prop::bool::weighted(0.3).prop_map(Happening::Suspend),
        1 => (1..4u32).prop_map(Happening::Resize),
        1 => any::<u8>().prop_map(Happening::NewTemplate),
        1 => select(CLEANUPS).prop_map(Happening::NewCleanup),
    ]
}
