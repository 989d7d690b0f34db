//! `cargo xtask bench`: builds the benchmarks and a release operator, and gives them a cluster.

use std::process::Command;

use anyhow::Result;
use clap::{Args, ValueEnum};
use muster_e2e::Cluster;
use muster_e2e::process::{Run, step};
use muster_e2e::python::Environment;

use crate::cargo::{self, cargo};
use crate::{image, install};

#[derive(Args)]
pub struct Options {
    /// The part to run [default: all]
    part: Option<Part>,
    /// For the benchmarks themselves: see `cargo xtask bench plane -- --help`
    #[arg(last = true)]
    arguments: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// On fresh control planes with no nodes
    Plane,
    /// On the test cluster, with real TensorFlow
    Nodes,
    /// On the test cluster, with real PyTorch: from a fault to the next step
    Recovery,
    /// On the test cluster, with Hugging Face: the time to finish through evictions, crashes and a hang
    Goodput,
}

pub fn run(options: &Options) -> Result<()> {
    // Always the same packages, or each part would compile their dependencies with other features.
    let mut build =
        cargo(&["build", "--release", "-p=muster-operator", "-p=muster-bench", "-p=muster-cli"]);
    build.args(["--bin=muster-operator", "--bin=muster-bench"]);
    build
        .args(options.part.is_none_or(|it| it == Part::Recovery).then_some("--bin=kubectl-muster"));
    let built = step("building the operator and the benchmarks", || cargo::build(&mut build))?;
    let (bench, operator) =
        (cargo::find(&built, "muster-bench")?, cargo::find(&built, "muster-operator")?);
    let run = |part: Part| {
        let mut command = Command::new(&bench);
        command.arg("--operator").arg(&operator).arg(format!("--part={part:?}").to_lowercase());
        command.args(&options.arguments).run()
    };
    let is_wanted = |part: &&Part| options.part.is_none_or(|it| it == **part);
    Part::value_variants().iter().filter(is_wanted).try_for_each(|&part| {
        let environment = match part {
            Part::Plane => return run(part),
            Part::Nodes => Environment::TfLatest,
            Part::Recovery | Part::Goodput => Environment::Frameworks,
        };
        Cluster::prepare()?;
        install::with_muster(&image::build(&operator)?, &[environment], |_| run(part))
    })
}
