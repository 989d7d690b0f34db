//! Python environments with real training frameworks, installed on first use.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::process::Run;
use crate::{cache, tools};

/// A Python with pinned packages. To add another, give it a variant, a recipe and a place in `ALL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    /// TensorFlow 1.15 on Python 3.7.
    Tf115,
    /// TensorFlow 2.15, the last with Estimator.
    Tf215,
    /// The newest TensorFlow, with `tf_keras`.
    TfLatest,
    /// CPU builds of PyTorch, JAX and XGBoost, and the trainers and savers that people use with them.
    Frameworks,
    /// Kubeflow's `kubeflow-training` client.
    KubeflowClient,
}

struct Recipe {
    name: &'static str,
    image: &'static str,
    conda: &'static [&'static str],
    packages: &'static [&'static str],
    /// Installed without their dependencies.
    add_ons: &'static [&'static str],
}

impl Environment {
    pub const ALL: &[Self] =
        &[Self::Tf115, Self::Tf215, Self::TfLatest, Self::Frameworks, Self::KubeflowClient];

    const fn recipe(self) -> Recipe {
        match self {
            Self::Tf115 => Recipe {
                name: "tf-1.15",
                image: "muster.test/tensorflow:1.15",
                conda: &["python=3.7"],
                packages: &["tensorflow==1.15.5", "protobuf<3.21"],
                add_ons: &[],
            },
            Self::Tf215 => Recipe {
                name: "tf-2.15",
                image: "muster.test/tensorflow:2.15",
                conda: &["python=3.11"],
                // Its TensorBoard imports pkg_resources, which later setuptools lack.
                packages: &["tensorflow-cpu==2.15.1", "setuptools<81"],
                add_ons: &[],
            },
            Self::TfLatest => Recipe {
                name: "tf-2.22",
                image: "muster.test/tensorflow:2.22",
                conda: &["python=3.11"],
                packages: &["tensorflow-cpu==2.22.0"],
                // It asks for `tensorflow`, which would overwrite the CPU build.
                add_ons: &["tf_keras==2.22.0"],
            },
            Self::Frameworks => Recipe {
                name: "frameworks",
                image: "muster.test/frameworks:cpu",
                // PyPI's PyTorch brings gigabytes of CUDA. The generic build does without MKL too.
                conda: &["python=3.11", "pytorch ==2.13.0 cpu_generic*"],
                packages: &[
                    "jax==0.10.2",
                    "xgboost-cpu==3.2.0",
                    "transformers==5.27.1",
                    "accelerate==1.16.0",
                    "lightning==2.6.6",
                    "deepspeed==0.20.4",
                    "orbax-checkpoint==0.12.13",
                    "keras==3.16.0",
                ],
                add_ons: &[],
            },
            Self::KubeflowClient => Recipe {
                name: "kubeflow-client",
                image: "muster.test/kubeflow-training:1.9",
                conda: &["python=3.11"],
                packages: &["kubeflow-training==1.9.4"],
                add_ons: &[],
            },
        }
    }

    /// The name of its directory.
    pub const fn name(self) -> &'static str {
        self.recipe().name
    }

    /// The image that holds it on a test cluster.
    pub const fn image(self) -> &'static str {
        self.recipe().image
    }

    /// Installs it if need be, and returns its prefix.
    pub fn ensure(self) -> Result<PathBuf> {
        let Recipe { name, conda, packages, add_ons, .. } = self.recipe();
        let recipe = [conda, packages, add_ons].concat().join(" ");
        cache::installed("python", name, &recipe, |prefix| {
            tools::conda_create(prefix, &[conda, &["pip"]].concat())?;
            let module = |name| {
                let mut command = Command::new(interpreter(prefix));
                command.args(["-I", "-m", name]);
                command
            };
            module("pip").args(["install", "--quiet"]).args(packages).read()?;
            for package in add_ons {
                module("pip").args(["install", "--quiet", "--no-deps", package]).read()?;
            }
            // pip compiles what it installs. Pods cannot write the standard library's bytecode.
            module("compileall")
                .args(["-q", "-x", "site-packages|/tests?/"])
                .arg(prefix.join("lib"))
                .read()?;
            Ok(())
        })
    }

    /// Installs it if need be, and returns its interpreter.
    pub fn python(self) -> Result<PathBuf> {
        Ok(interpreter(&self.ensure()?))
    }
}

/// Earlier releases of the trainers, to put on `PYTHONPATH` ahead of [`Environment::Frameworks`].
/// Installs them if need be.
pub fn older_trainers() -> Result<PathBuf> {
    const PACKAGES: &[&str] = &[
        "transformers==4.49.0",
        "tokenizers==0.21.0",
        "huggingface-hub==0.26.5",
        "accelerate==1.1.1",
        "lightning==2.2.5",
        "pytorch-lightning==2.2.5",
        "setuptools==80.9.0",
        "keras==3.6.0",
        "orbax-checkpoint==0.11.40",
    ];
    let mut pip = Command::new(Environment::Frameworks.python()?);
    pip.args(["-I", "-m", "pip", "install", "--quiet", "--no-deps"]).args(PACKAGES);
    let install = |target: &Path| pip.arg("--target").arg(target).read().map(drop);
    cache::installed("python", "older-trainers", &PACKAGES.join(" "), install)
}

/// The interpreter of a Python with no packages, such as "2.7". Installs it if need be.
pub fn bare(version: &str) -> Result<PathBuf> {
    let recipe = format!("python={version}");
    let install = |prefix: &Path| tools::conda_create(prefix, &[&recipe]);
    Ok(interpreter(&cache::installed("python", &format!("bare-{version}"), &recipe, install)?))
}

fn interpreter(prefix: &Path) -> PathBuf {
    prefix.join("bin/python")
}
