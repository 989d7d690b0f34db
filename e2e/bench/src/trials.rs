//! What is measured, and on what work.

use std::{
    fmt,
    path::Path,
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use tokio::time::sleep;

use crate::{
    arena::{Arena, QUIET},
    contender::Contender,
    figures::{LAUNCH, RELEASE, Readings},
    memory, real,
    recovery::{self, Fault},
    restart,
    work::Work,
};

/// So that no contender's release pays for the backlog of its start.
const SETTLING: Duration = Duration::from_secs(1);
const LISTENING: Duration = Duration::from_secs(20);

pub const SIDE_BY_SIDE: [Work; 2] = [Work::tensorflow(200, 5), Work::tensorflow(1, 1000)];

pub struct Trial {
    pub scenario: Scenario,
    pub contender: Contender,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scenario {
    Life(Work),
    Fairness,
    Heartbeats,
    LargeTemplate,
    FinishedJobs,
    Restart { in_place: bool },
    OnNodes,
    Start,
    Recovery(Fault),
    Replace,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    Plane,
    Nodes,
    Recovery,
    Goodput,
}

impl Trial {
    pub fn all(part: Part) -> Vec<Self> {
        let growth = [Work::tensorflow(20, 5), Work::generic(1000), Work::generic(10_000)];
        let groups = match part {
            Part::Nodes => {
                vec![(vec![Scenario::OnNodes], &[Contender::Muster, Contender::IndexedJob][..])]
            }
            Part::Recovery => vec![
                (vec![Scenario::Start], &[Contender::Floor][..]),
                (
                    Fault::ALL.map(Scenario::Recovery).into(),
                    &[Contender::Muster, Contender::IndexedJob],
                ),
                (vec![Scenario::Replace], &[Contender::Muster]),
            ],
            // Its runs are measured against each other, and so are no trials.
            Part::Goodput => Vec::new(),
            Part::Plane => vec![
                (SIDE_BY_SIDE.map(Scenario::Life).into(), &Contender::ALL[..]),
                (growth.map(Scenario::Life).into(), &[Contender::Muster]),
                (vec![Scenario::Fairness, Scenario::Heartbeats], &[Contender::Muster]),
                (vec![Scenario::LargeTemplate, Scenario::FinishedJobs], &[Contender::Muster]),
                (
                    [true, false].map(|in_place| Scenario::Restart { in_place }).into(),
                    &[Contender::Muster],
                ),
            ],
        };
        let mut trials = Vec::new();
        for (scenarios, contenders) in groups {
            for scenario in scenarios {
                trials.extend(contenders.iter().map(|&contender| Self { scenario, contender }));
            }
        }
        trials
    }

    pub async fn run(&self, operator: &Path) -> Result<Readings> {
        let arena = Arena::open(self.contender, operator);
        match self.scenario {
            Scenario::Life(work) => life(&arena.await?, work, self.is_accounted()).await,
            Scenario::Fairness => fairness(&arena.await?).await,
            Scenario::Heartbeats => heartbeats(&arena.await?).await,
            Scenario::LargeTemplate => memory::large_template(&mut arena.await?).await,
            Scenario::FinishedJobs => memory::finished_jobs(&mut arena.await?).await,
            Scenario::Restart { in_place } => restart::measure(&arena.await?, in_place).await,
            Scenario::OnNodes => real::hand_over(self.contender),
            Scenario::Start => recovery::floor(),
            Scenario::Recovery(fault) => recovery::measure(self.contender, fault),
            Scenario::Replace => recovery::replace(&operator.with_file_name("kubectl-muster")),
        }
    }

    /// Whether the job is seen through to its end, and its writes and CPU time are counted.
    fn is_accounted(&self) -> bool {
        SIDE_BY_SIDE.map(Scenario::Life).contains(&self.scenario)
            && [Contender::Muster, Contender::IndexedJob].contains(&self.contender)
    }
}

async fn life(arena: &Arena, work: Work, is_accounted: bool) -> Result<Readings> {
    let mut readings = Readings::new();
    let accounts = match arena.controller().filter(|_| is_accounted) {
        Some(process) => {
            readings.push(("Idle memory (MiB)", process.peak_mebibytes()?));
            Some((process, process.cpu_seconds()?, arena.api.writes_of_others().await?))
        }
        None => None,
    };
    readings.push((LAUNCH, arena.launch(work, "job").await?));
    arena.start(work).await?;
    if is_accounted {
        // The first heartbeats change status.
        sleep(QUIET).await;
        let before = arena.api.writes_of_others().await?;
        sleep(QUIET).await;
        readings.push(("Writes while quiet", arena.api.writes_of_others().await? - before));
    }
    sleep(SETTLING).await;
    readings.push((RELEASE, arena.release(work).await?));
    if let Some((process, cpu, writes)) = accounts {
        arena.finish(work).await?;
        let writes = arena.api.writes_of_others().await? - writes;
        readings.push(("Writes a pod", writes / work.pods() as f64));
        readings.push(("CPU (s)", process.cpu_seconds()? - cpu));
    }
    if let Some(process) = arena.controller() {
        readings.push(("Peak memory (MiB)", process.peak_mebibytes()?));
    }
    Ok(readings)
}

async fn fairness(arena: &Arena) -> Result<Readings> {
    let large = arena.launch(Work::generic(3000), "large");
    let small = async {
        arena.observer.until("a tenth of the large job", |view| view.pods.len() >= 300).await?;
        arena.launch(Work::tensorflow(1, 4), "small").await
    };
    let (large, small) = tokio::try_join!(large, small)?;
    Ok(vec![("Launch of 4 pods (s)", small), ("Launch of the 3,000 (s)", large)])
}

async fn heartbeats(arena: &Arena) -> Result<Readings> {
    let (work, process) = (Work::generic(5000), arena.controller().context("no operator")?);
    arena.agents.make_steps();
    arena.launch(work, "job").await?;
    arena.start(work).await?;
    let read = async || {
        let answered = arena.agents.answered.load(Relaxed) as f64;
        anyhow::Ok((
            Instant::now(),
            answered,
            process.cpu_seconds()?,
            arena.api.writes_of_others().await?,
        ))
    };
    let before = read().await?;
    sleep(LISTENING).await;
    let after = read().await?;
    let seconds = (after.0 - before.0).as_secs_f64();
    Ok(vec![
        ("Heartbeats a second", (after.1 - before.1) / seconds),
        ("CPU (% of a core)", 100.0 * (after.2 - before.2) / seconds),
        ("Writes in 20 s", after.3 - before.3),
        ("Peak memory (MiB)", process.peak_mebibytes()?),
    ])
}

impl fmt::Display for Trial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.scenario {
            Scenario::Life(work) => write!(out, "{work}"),
            Scenario::Fairness => write!(out, "fairness"),
            Scenario::Heartbeats => write!(out, "heartbeats"),
            Scenario::LargeTemplate => write!(out, "large template"),
            Scenario::FinishedJobs => write!(out, "finished jobs"),
            Scenario::Restart { in_place: true } => write!(out, "restart in place"),
            Scenario::Restart { in_place: false } => write!(out, "restart in new pods"),
            Scenario::OnNodes => write!(out, "nodes"),
            Scenario::Start => write!(out, "simply started"),
            Scenario::Recovery(fault) => write!(out, "{fault}"),
            Scenario::Replace => write!(out, "replaced"),
        }?;
        write!(out, ", {}", self.contender)
    }
}
