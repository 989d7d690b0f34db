//! Random jobs on a hostile cluster, under operators that see late and die often.
//!
//! The promises are checked at every write, and the job must end once the cluster calms down. The
//! seed is fixed; `MUSTER_SIMULATION_SEED` and `PROPTEST_CASES` make the long mode.

mod agents;
mod cluster;
mod operator;
mod promises;
mod steps;

use muster_api::Role;
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use self::{
    cluster::Cluster,
    operator::Operators,
    steps::{Fate, Happening, Step},
};

fn config() -> Config {
    let seed = std::env::var("MUSTER_SIMULATION_SEED").map_or(1, |seed| seed.parse().unwrap());
    Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_promises_hold_and_the_job_settles(
        spec in steps::spec(),
        skews in steps::skews(),
        steps in prop::collection::vec(steps::step(), 0..200),
    ) {
        run(Cluster::new(spec, skews), steps);
    }
}

fn run(mut cluster: Cluster, steps: Vec<Step>) {
    let mut operators = Operators::new(&cluster);
    for step in steps {
        match step {
            Step::Deliver(which) => operators.deliver_one(&mut cluster, which),
            Step::CatchUp => operators.catch_up(&mut cluster),
            Step::Poll(which) => operators.poll(&cluster, |place, count| place == which % count),
            Step::RestartInPlace(turns) => restart_in_place(&mut cluster, &mut operators, turns),
            Step::Outage { programs_finish_first } => {
                cluster.end_deleted_pods(programs_finish_first);
                operators = Operators::new(&cluster);
            }
            Step::Cascade => {
                cluster.lose_ps_and_its_clients();
                operators.catch_up(&mut cluster);
                operators.reconcile(&mut cluster, None);
            }
            Step::CascadeInReverse if cluster.can_lose_ps() => {
                cluster.crash_without_fault(|replica| replica.role.trains());
                operators.settle(&mut cluster);
                cluster.let_happen(Happening::SecondsPass(2));
                cluster.evict_ps();
                operators.settle(&mut cluster);
            }
            Step::CascadeInReverse => {}
            Step::MassCrash => mass_crash(&mut cluster, &mut operators),
            Step::Reconcile(mishap) => drop(operators.reconcile(&mut cluster, mishap)),
            Step::Happen(happening) => cluster.let_happen(happening),
        }
    }
    if cluster.server.job.job.as_ref().unwrap().suspend {
        calm_down(&mut cluster, &mut operators);
        promises::nothing_runs_on(&cluster);
        cluster.edit("suspend", false);
    }
    calm_down(&mut cluster, &mut operators);
    promises::the_job_has_ended(&cluster);
    promises::nothing_runs_on(&cluster);
}

fn restart_in_place(cluster: &mut Cluster, operators: &mut Operators, turns: usize) {
    cluster.let_happen(Happening::EveryPodStarts);
    operators.settle(cluster);
    cluster.let_happen(Happening::ToPod(0, Fate::CrashesInTraining));
    for _ in 0..turns {
        operators.catch_up(cluster);
        operators.poll(cluster, |_, _| true);
        operators.reconcile(cluster, None);
        cluster.agents_behave();
    }
}

fn mass_crash(cluster: &mut Cluster, operators: &mut Operators) {
    // Clear of any earlier fault, which these might be taken to belong to.
    for seconds in [3, 60] {
        cluster.let_happen(Happening::SecondsPass(seconds));
        operators.settle(cluster);
    }
    let job = cluster.job().clone();
    cluster.faults += 1;
    for worker in job.replicas_of(Role::Worker).filter(|&it| job.restarts_alone(it)) {
        cluster.crash_without_fault(|replica| replica == worker);
        cluster.let_happen(Happening::SecondsPass(4));
        operators.settle(cluster);
    }
}

/// Time moves only to where a plan asked to be woken, so a forgotten timer leaves the job stuck.
fn calm_down(cluster: &mut Cluster, operators: &mut Operators) {
    for _ in 0..500 {
        operators.catch_up(cluster);
        operators.poll(cluster, |_, _| true);
        let (wrote, wake) = operators.reconcile(cluster, None);
        if wrote || cluster.behave() {
            continue;
        }
        let Some(wake) = wake.into_iter().chain(cluster.next_to_give_up()).min() else { return };
        assert!(wake > cluster.server.now, "a wake-up in the past would spin");
        cluster.server.now = wake;
    }
    panic!("the job never settles: {:#?}", cluster.server.status);
}
