//! The benchmarks of `docs/design/performance.md`. `cargo xtask bench` builds and runs them.
//!
//! ```text
//! trial ──▶ API server ◀──▶ contender: Muster, the Job controller, or the floor
//!   ├─ observer   one watch, by which every contender is timed
//!   ├─ nodes      the writes that a scheduler and kubelets would make
//!   └─ agents     heartbeats, on loopback
//! ```

#![forbid(unsafe_code)]

mod agents;
mod api;
mod arena;
mod chart;
mod contender;
mod figures;
mod goodput;
mod memory;
mod namespace;
mod nodes;
mod observer;
mod pair;
mod real;
mod recovery;
mod restart;
mod trials;
mod usage;
mod work;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Parser;

use crate::{
    figures::Figures,
    trials::{Part, Trial},
};

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench --")]
struct Options {
    /// The operator's program
    #[arg(long, hide = true)]
    operator: PathBuf,
    /// Which trials to run. All but the first part need the test cluster
    #[arg(long, hide = true)]
    part: Part,
    /// How often to run each trial
    #[arg(long, default_value_t = 5)]
    runs: u32,
    /// What orders and places the faults of the goodput benchmark
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to draw launch.svg and goodput.svg
    #[arg(long, value_name = "DIRECTORY")]
    charts: Option<PathBuf>,
    /// Run only the trials whose names contain one of these, such as "1 x 1000," or "200 x 5, Muster"
    filter: Vec<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let chart = |name| options.charts.as_ref().map(|it| it.join(name));
    if options.part == Part::Goodput {
        return goodput::run(options.seed, chart("goodput.svg").as_deref());
    }
    // Each stand-in agent has a socket.
    rlimit::increase_nofile_limit(u64::MAX)?;
    let mut trials = Trial::all(options.part);
    let is_wanted = |name: String| options.filter.iter().any(|it| name.contains(it));
    trials.retain(|trial| options.filter.is_empty() || is_wanted(trial.to_string()));
    if trials.is_empty() {
        eprintln!("no trial of this part matches {:?}", options.filter);
        return Ok(());
    }

    let mut figures = Figures::default();
    // Contenders take turns, so that a slow spell of the machine falls on all of them.
    for run in 1..=options.runs {
        for trial in &trials {
            // Dropping the runtime ends the trial's watch and its agents.
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            let readings = runtime.block_on(trial.run(&options.operator));
            let readings = readings.with_context(|| trial.to_string())?;
            eprintln!("run {run}: {trial}: {readings:.2?}");
            figures.add(trial, readings);
        }
    }
    println!("{figures}");
    if let Some(path) = chart("launch.svg").filter(|_| options.part == Part::Plane) {
        fs::write(path, chart::draw(&figures))?;
    }
    Ok(())
}

fn checkout() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", ".."].iter().collect()
}
