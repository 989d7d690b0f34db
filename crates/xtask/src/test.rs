//! `cargo xtask test`: the tiers, from the cheapest to the most real.

use std::process::Command;
use std::sync::mpsc;
use std::time::Instant;
use std::{env, thread};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use muster_e2e::process::Run;
use muster_e2e::python::Environment;
use muster_e2e::{Cluster, tools};

use crate::cargo::{self, Artifact, cargo};
use crate::{Profile, image, install, lint};

/// A test with this in its name runs only when a filter picks it.
const ON_DEMAND: &str = "on_demand";
const THREADS: &str = "RUST_TEST_THREADS";

#[derive(Args)]
pub struct Options {
    /// The tiers to run [default: all]
    tiers: Vec<Tier>,
    #[command(flatten)]
    profile: Profile,
    /// Run only the tests whose names contain one of these
    #[arg(last = true)]
    filter: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Tier {
    /// Formatting, lints, types and generated files
    Lint,
    /// Plain `cargo test`
    Unit,
    /// The operator against a real API server
    Api,
    /// The agent and real TensorFlow, as plain processes
    Process,
    /// Muster installed by Helm on a real cluster
    Cluster,
}

enum Outcome {
    Passed,
    /// No test has a name that the filter matches.
    Empty,
    Skipped(anyhow::Error),
    Failed(anyhow::Error),
}

pub fn run(options: &Options) -> Result<()> {
    let mut summary = String::new();
    let (mut any_failed, mut all_empty) = (false, true);
    // A tier's time includes the wait for its installs.
    let mut start = Instant::now();
    for (tier, prepared) in prepared_ahead(options.tiers()) {
        let name = format!("{tier:?}").to_lowercase();
        eprintln!("\n=== {name} ===");
        let outcome = match prepared {
            Ok(()) => tier.run(options).unwrap_or_else(Outcome::Failed),
            Err(why) if in_ci() => Outcome::Failed(why),
            Err(why) => Outcome::Skipped(why),
        };
        any_failed |= matches!(outcome, Outcome::Failed(_));
        all_empty &= matches!(outcome, Outcome::Empty);
        let verdict = match outcome {
            Outcome::Passed => format!("passed in {} s", start.elapsed().as_secs()),
            Outcome::Empty => "no test matches".to_owned(),
            Outcome::Skipped(why) => format!("SKIPPED: {why:#}"),
            Outcome::Failed(why) => format!("FAILED: {why:#}"),
        };
        summary += &format!("\n{name:8} {verdict}");
        start = Instant::now();
    }
    eprintln!("{summary}");
    ensure!(!any_failed, "not every tier passed");
    ensure!(!all_empty, "no test matches {}", options.filter.join(" "));
    Ok(())
}

/// Yields each tier once it is prepared. Later ones install while the first builds leave a core idle.
fn prepared_ahead(tiers: Vec<Tier>) -> impl Iterator<Item = (Tier, Result<()>)> {
    let (sender, outcomes) = mpsc::channel();
    let ahead = tiers.clone();
    thread::spawn(move || ahead.into_iter().try_for_each(|tier| sender.send(tier.prepare())));
    tiers.into_iter().map(move |tier| (tier, outcomes.recv().unwrap_or_else(|_| tier.prepare())))
}

impl Options {
    fn tiers(&self) -> Vec<Tier> {
        let is_wanted = |tier: &Tier| match self.tiers.as_slice() {
            [] => *tier != Tier::Lint || self.filter.is_empty(),
            named => named.contains(tier),
        };
        Tier::value_variants().iter().copied().filter(is_wanted).collect()
    }

    fn harness_arguments(&self) -> Vec<&str> {
        match self.filter.as_slice() {
            [] => vec!["--skip", ON_DEMAND],
            filter => filter.iter().map(String::as_str).collect(),
        }
    }
}

impl Tier {
    /// The tier that runs a test binary's ignored tests. Every binary has one, so none is forgotten.
    fn of(binary: &Artifact) -> Self {
        if binary.directory().ends_with("crates/agent") {
            Self::Process
        } else if ["cluster", "provider"].contains(&binary.target.name.as_str()) {
            Self::Cluster
        } else {
            Self::Api
        }
    }

    /// Its modules that make namespaces or change user.
    fn needing_root(self) -> &'static [&'static str] {
        match self {
            Self::Api => &["local::"],
            Self::Process => &["shim::", "install::", "frameworks::", "jobs::"],
            Self::Lint | Self::Unit | Self::Cluster => &[],
        }
    }

    /// How many tests run at once, unless the environment says.
    fn threads(self) -> String {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = match self {
            // Scenarios mostly wait, and their harness rations the CPUs and GPUs.
            Self::Cluster => 128,
            // These wait about half of the time.
            Self::Unit | Self::Api => cores.max(4),
            Self::Lint | Self::Process => cores,
        };
        env::var(THREADS).unwrap_or_else(|_| threads.to_string())
    }

    /// Installs what the tier needs. An error means that it cannot run on this machine.
    fn prepare(self) -> Result<()> {
        let install =
            |tools: &[tools::Tool]| tools.iter().try_for_each(|tool| tool.path().map(drop));
        // Now, or a test might find them half unpacked by the installs for a later tier.
        match self {
            Self::Api if tools::is_root() => install(&[tools::IP, tools::SOCAT])?,
            Self::Process if tools::is_root() => install(&[tools::IP])?,
            _ => {}
        }
        match self {
            Self::Lint => install(&[tools::RUFF, tools::MYPY, tools::HELM, tools::ACTIONLINT]),
            Self::Unit => install(&[tools::PYTHON]),
            Self::Api => install(&[
                tools::ETCD,
                tools::API_SERVER,
                tools::KUBECTL,
                tools::HELM,
                tools::PROMETHEUS,
                tools::PROMTOOL,
            ]),
            Self::Process => {
                Environment::ALL.iter().try_for_each(|python| python.ensure().map(drop))
            }
            Self::Cluster => Cluster::prepare().and_then(|()| install(&[tools::HELM_4])),
        }
    }

    fn run(self, options: &Options) -> Result<Outcome> {
        if self == Self::Lint {
            return lint::run().map(|()| Outcome::Passed);
        }

        // One build serves every tier. `cargo test -p` would pick other features for each crate's
        // dependencies, and compile them again.
        let built = cargo::build(&mut cargo(&["test", "--workspace", "--no-run"]))?;
        let mut binaries = self.binaries(&built, options)?;
        if binaries.is_empty() {
            ensure!(!options.filter.is_empty(), "it has no tests");
            return Ok(Outcome::Empty);
        }
        match self {
            Self::Unit => cargo(&["test", "--workspace", "--no-fail-fast", "--"])
                .args(options.harness_arguments())
                .env(THREADS, self.threads())
                .run()?,
            Self::Cluster => {
                let operator = match options.profile.release {
                    true => cargo::operator(true)?,
                    false => cargo::find(&built, "muster-operator")?,
                };
                let image = image::build(&operator)?;
                install::with_muster(&image, Environment::ALL, |_| run_all(binaries))?;
            }
            Self::Api | Self::Process if !tools::is_root() && !in_ci() => {
                let modules = self.needing_root();
                for binary in &mut binaries {
                    binary.args(modules.iter().map(|module| format!("--skip={module}")));
                }
                run_all(binaries)?;
                return Ok(Outcome::Skipped(anyhow!("{modules:?} need root; the rest passed")));
            }
            _ => run_all(binaries)?,
        }
        Ok(Outcome::Passed)
    }

    /// A command for each test binary that has something to run in this tier.
    fn binaries(self, built: &[Artifact], options: &Options) -> Result<Vec<Command>> {
        let mut binaries = Vec::new();
        for artifact in built.iter().filter(|artifact| artifact.profile.test) {
            let Some(executable) = &artifact.executable else { continue };
            if self != Self::Unit && self != Self::of(artifact) {
                continue;
            }
            let command = || {
                let mut command = Command::new(executable);
                command.current_dir(artifact.directory());
                command.env("CARGO_MANIFEST_DIR", artifact.directory());
                command.env(THREADS, self.threads());
                command.args((self != Self::Unit).then_some("--ignored"));
                command.args(options.harness_arguments());
                command
            };
            if command().arg("--list").read()?.lines().any(|line| line.ends_with(": test")) {
                binaries.push(command());
            }
        }
        Ok(binaries)
    }
}

fn in_ci() -> bool {
    env::var("CI").is_ok_and(|value| !matches!(&*value, "" | "0" | "false"))
}

/// Runs them all, and returns the first failure.
fn run_all(binaries: Vec<Command>) -> Result<()> {
    let outcomes: Vec<_> = binaries.into_iter().map(|mut binary| binary.run()).collect();
    outcomes.into_iter().collect()
}
