//! `cargo xtask`: the development commands.

mod bench;
mod cargo;
mod demo;
mod generate;
mod image;
mod install;
mod lint;
mod test;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use muster_e2e::python::Environment;
use muster_e2e::{Cluster, Lifetime};

/// Builds, tests and shows Muster. Downloads are kept in $MUSTER_CACHE, else ~/.cache/muster.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Train a real model on a real cluster, and time how soon its GPUs come free
    Demo(Profile),
    /// Run the tests, installing what they need
    Test(test::Options),
    /// Measure Muster beside the Job controller and bare API calls
    Bench(bench::Options),
    /// Keep a cluster to work with, or remove it
    #[command(subcommand)]
    Cluster(ClusterTask),
    /// Build the operator's image as an archive, with no Docker
    Image {
        /// The name that the image takes when it is loaded
        #[arg(long, default_value = concat!("localhost/muster:", env!("CARGO_PKG_VERSION")))]
        tag: String,
        /// Where to write the archive [default: muster-image.tar in the target directory]
        #[arg(long)]
        output: Option<PathBuf>,
        /// Use an unoptimized operator, which builds sooner
        #[arg(long)]
        dev: bool,
    },
    /// Write the CRD, the API reference and the manifests, from the code and the chart
    Generate {
        /// Write nothing, and fail if a file is stale
        #[arg(long)]
        check: bool,
    },
}

#[derive(Subcommand)]
enum ClusterTask {
    /// Start a cluster with Muster installed and print its KUBECONFIG; if one is up, upgrade Muster
    Up {
        /// Put Muster's image on the nodes, and don't install it
        #[arg(long)]
        without_muster: bool,
        #[command(flatten)]
        profile: Profile,
    },
    /// Remove the cluster, or what a crash left of one
    Down,
}

#[derive(Args, Clone, Copy)]
struct Profile {
    /// Install an optimized operator, which takes longer to build
    #[arg(long)]
    release: bool,
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Demo(profile) => {
            Cluster::prepare()?;
            let image = image::build(&cargo::operator(profile.release)?)?;
            install::with_muster(&image, &[Environment::TfLatest], demo::run)
        }
        Task::Test(options) => test::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Cluster(ClusterTask::Up { without_muster, profile }) => {
            Cluster::prepare()?;
            let image = image::build(&cargo::operator(profile.release)?)?;
            let cluster = Cluster::ensure(Lifetime::Kept)?;
            install::load(&cluster, &image, Environment::ALL)?;
            if !without_muster {
                install::install(&cluster, &image)?;
            }
            install::print_exports(&cluster)
        }
        Task::Cluster(ClusterTask::Down) => Cluster::remove(),
        Task::Image { tag, output, dev } => {
            let output = match output {
                Some(path) => path,
                None => cargo::target_directory()?.join("muster-image.tar"),
            };
            image::build(&cargo::operator(!dev)?)?.save(&tag, &output)?;
            println!("{}", output.display());
            Ok(())
        }
        Task::Generate { check } => generate::run(check),
    }
}

/// The root of the checkout.
fn root() -> PathBuf {
    // Checkouts that share a target directory may share this binary, so ask cargo at run time.
    let manifest = std::env::var_os("CARGO_MANIFEST_DIR");
    let xtask = manifest.map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    xtask.ancestors().nth(2).unwrap_or(Path::new(".")).to_owned()
}
