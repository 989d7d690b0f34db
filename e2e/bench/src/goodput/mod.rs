//! How long one Hugging Face script takes to finish through evictions, crashes and a hang.

mod chart;
mod log;
mod schedule;

use std::{fmt, fs, path::Path, thread, time::Duration};

use anyhow::{Result, anyhow};
use muster_e2e::wait;
use serde_json::{Value, json};

use self::{
    log::Log,
    schedule::{Kind, SAVE_STEPS, STEP_SECONDS, STEPS, Schedule},
};
use crate::{
    contender::Contender,
    namespace::Namespace,
    pair::{Pair, now},
};

/// Seconds after which a hang is ended: by the watchdog where it restarts, and else by PyTorch.
const HANG_TIMEOUT: u32 = 60;
const PYTORCHS_OWN_TIMEOUT: u32 = 1800;
const LIMIT: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, PartialEq)]
pub enum Run {
    IndexedJob,
    Restart,
    Defaults,
    Undisturbed,
}

pub fn run(seed: u64, chart: Option<&Path>) -> Result<()> {
    let (faults, none) = (Schedule::seeded(seed), Schedule::default());
    let faults_of = |run| if run == Run::Undisturbed { &none } else { &faults };
    let runs = [Run::IndexedJob, Run::Restart, Run::Defaults, Run::Undisturbed];
    let logs = thread::scope(|scope| {
        let threads = runs.map(|run| {
            scope.spawn(move || {
                thread::sleep(run.delay());
                Namespace::with(|it| run.train(it, faults_of(run)))
            })
        });
        threads.map(|it| it.join().unwrap_or_else(|_| Err(anyhow!("a run panicked"))))
    });
    let [job, restart, defaults, undisturbed] = logs;
    let logs = &[job?, restart?, defaults?, undisturbed?];
    let [.., undisturbed] = logs;
    let account = |(run, log): (Run, &Log)| Ok((run, log.account(faults_of(run), undisturbed)?));
    let accounts: Vec<_> = runs.into_iter().zip(logs).map(account).collect::<Result<_>>()?;

    let titles = Kind::ALL.map(|it| format!("{it}, at {:?}", Vec::from_iter(faults.steps_of(it))));
    println!("| Seconds | To finish | {} |\n|{}", titles.join(" | "), " --- |".repeat(5));
    for (run, account) in &accounts {
        let lost = String::from_iter(account.lost.iter().map(|it| format!(" {it:.1} |")));
        println!("| {run} | {:.1} |{lost}", account.total);
    }
    chart.map_or(Ok(()), |path| Ok(fs::write(path, chart::draw(&accounts))?))
}

impl Run {
    /// The runs are side by side. With the default seed, these keep their restarts apart.
    fn delay(self) -> Duration {
        Duration::from_secs(match self {
            Self::IndexedJob => 0,
            Self::Undisturbed => 80,
            Self::Restart => 115,
            Self::Defaults => 200,
        })
    }

    fn contender(self) -> Contender {
        match self {
            Self::Restart | Self::Defaults => Contender::Muster,
            Self::IndexedJob | Self::Undisturbed => Contender::IndexedJob,
        }
    }

    fn train(self, namespace: &Namespace, faults: &Schedule) -> Result<Log> {
        let (pair, submitted) = (Pair { namespace, contender: self.contender() }, now());
        namespace.create(self.manifests(&pair, faults))?;
        let reach = |step| {
            wait::until_ok(&format!("{self} to reach step {step}"), LIMIT, || {
                let text = fs::read_to_string(pair.directory().join("steps"))?;
                let log = Log::parse(&text, submitted);
                log.reached(step).map(|_| log)
            })
        };
        for step in faults.steps_of(Kind::Eviction) {
            reach(step)?;
            pair.evict(&pair.second_pod()?)?;
        }
        reach(STEPS)
    }

    fn manifests(self, pair: &Pair, faults: &Schedule) -> Vec<Value> {
        let list = |kind| String::from_iter(faults.steps_of(kind).map(|it| format!("{it} ")));
        let timeout = if self == Self::Restart { PYTORCHS_OWN_TIMEOUT } else { HANG_TIMEOUT };
        let variables = [
            ("STEPS", STEPS.to_string()),
            ("SAVE_STEPS", SAVE_STEPS.to_string()),
            ("STEP_SECONDS", STEP_SECONDS.to_string()),
            ("TIMEOUT", timeout.to_string()),
            ("CRASHES", list(Kind::Crash)),
            ("HANGS", list(Kind::Hang)),
            ("OMP_NUM_THREADS", "1".to_owned()),
        ];
        let command = "python /programs/unlucky.py /shared";
        let command = match self.contender() {
            Contender::Muster => json!(Vec::from_iter(command.split(' '))),
            // A Job's own restarts have a back-off that doubles from 10 s. This has none.
            _ => json!(["sh", "-c", format!("until {command}; do sleep 1; done")]),
        };
        let mut manifests = pair.manifests(command, &variables);
        let spec = manifests.last_mut().and_then(|it| it.get_mut("spec")?.as_object_mut());
        if let Some(spec) = spec.filter(|_| self == Self::Restart) {
            let watchdog = json!({"action": "Restart", "stepTimeoutSeconds": HANG_TIMEOUT});
            spec.insert("watchdog".into(), watchdog);
        }
        manifests
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::IndexedJob => "Indexed Job",
            Self::Restart => "Muster, action: Restart",
            Self::Defaults => "Muster, defaults",
            Self::Undisturbed => "Undisturbed",
        })
    }
}
