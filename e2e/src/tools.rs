//! The programs that tests need, installed on first use.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cache;
use crate::process::{Run, step};

/// A program, and the package that provides it.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    program: &'static str,
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    /// Pinned, and kept in the cache.
    CondaForge { package: &'static str, version: &'static str },
    /// The same, at the version of Kubernetes that is under test.
    Kubernetes { package: &'static str },
    /// The machine's own; installed with apt where that is possible.
    Debian { package: &'static str },
    /// The machine's own, else taken out of the first of these packages that apt knows. To install
    /// it would start a server.
    DebianUnpacked { packages: &'static [&'static str] },
    /// For the user to install.
    User,
}

/// Unless `$MUSTER_KUBERNETES` names another, or a directory of its programs.
const KUBERNETES: &str = "1.34.3";
const RATTLER: &str = "py-rattler==0.30.0";

pub const API_SERVER: Tool = kubernetes("kube-apiserver", "kubernetes-server");
pub const CONTROLLER_MANAGER: Tool = kubernetes("kube-controller-manager", "kubernetes-server");
pub const SCHEDULER: Tool = kubernetes("kube-scheduler", "kubernetes-server");
pub const KUBELET: Tool = kubernetes("kubelet", "kubernetes-node");
pub const KUBE_PROXY: Tool = kubernetes("kube-proxy", "kubernetes-node");
pub const KUBECTL: Tool = kubernetes("kubectl", "kubernetes-client");
pub const ETCD: Tool = conda("etcd", "etcd", "3.4.16");
pub const COREDNS: Tool = conda("coredns", "coredns", "1.8.4");
pub const RUNC: Tool = conda("runc", "runc", "1.4.1");
pub const HELM: Tool = conda("helm", "kubernetes-helm", "3.19.0");
pub const HELM_4: Tool = conda("helm", "kubernetes-helm", "4.2.0");
pub const KIND: Tool = conda("kind", "kubernetes-kind", "0.31.0");
pub const ACTIONLINT: Tool = conda("actionlint", "actionlint", "1.7.12");
pub const RUFF: Tool = conda("ruff", "ruff", "0.16.9");
pub const MYPY: Tool = conda("mypy", "mypy", "2.3.0");
pub const PROMETHEUS: Tool = conda("prometheus", "prometheus", "2.34.0");

pub const CONTAINERD: Tool = debian("containerd", "containerd");
pub const CTR: Tool = debian("ctr", "containerd");
pub const CNI_BRIDGE: Tool = debian("bridge", "containernetworking-plugins");
pub const CONNTRACK: Tool = debian("conntrack", "conntrack");
pub const IP: Tool = debian("ip", "iproute2");
pub const NFT: Tool = debian("nft", "nftables");
pub const NSENTER: Tool = debian("nsenter", "util-linux");
pub const SOCAT: Tool = debian("socat", "socat");
pub const UNSHARE: Tool = debian("unshare", "util-linux");
pub const PYTHON: Tool = debian("python3", "python3");
pub const STRIP: Tool = debian("strip", "binutils");
/// conda-forge's Prometheus comes without it, and it has its own package only since Debian 13.
pub const PROMTOOL: Tool = Tool {
    program: "promtool",
    source: Source::DebianUnpacked { packages: &["promtool", "prometheus"] },
};

pub const DOCKER: Tool = Tool { program: "docker", source: Source::User };
pub const PODMAN: Tool = Tool { program: "podman", source: Source::User };

const fn conda(program: &'static str, package: &'static str, version: &'static str) -> Tool {
    Tool { program, source: Source::CondaForge { package, version } }
}

const fn kubernetes(program: &'static str, package: &'static str) -> Tool {
    Tool { program, source: Source::Kubernetes { package } }
}

const fn debian(program: &'static str, package: &'static str) -> Tool {
    Tool { program, source: Source::Debian { package } }
}

impl Tool {
    /// Where the program is. Installs it if need be.
    pub fn path(self) -> Result<PathBuf> {
        let Self { program, source } = self;
        match source {
            Source::CondaForge { package, version } => {
                Ok(conda_bin(package, version)?.join(program))
            }
            Source::Kubernetes { package } => {
                let directory = match env::var("MUSTER_KUBERNETES").unwrap_or_default().as_str() {
                    "" => conda_bin(package, KUBERNETES)?,
                    path if path.starts_with('/') => path.into(),
                    version => conda_bin(package, version)?,
                };
                Ok(directory.join(program))
            }
            Source::Debian { package } => {
                if self.find().is_none() {
                    apt_install(package)?;
                }
                self.find().with_context(|| format!("{package} did not provide {program}"))
            }
            Source::DebianUnpacked { packages } => self.find().map(Ok).unwrap_or_else(|| {
                let unpack = |prefix: &Path| apt_unpack(prefix, packages);
                let prefix = cache::installed("tools", program, program, unpack)
                    .with_context(|| format!("{program} is missing: put it on PATH"))?;
                Ok(prefix.join("usr/bin").join(program))
            }),
            Source::User => self
                .find()
                .with_context(|| format!("{program} is missing: install it and put it on PATH")),
        }
    }

    /// A command that runs the program. Installs it if need be.
    pub fn command(self) -> Result<Command> {
        Ok(Command::new(self.path()?))
    }

    fn find(self) -> Option<PathBuf> {
        // iproute2 has a `bridge` too, so the plugin is never looked for on PATH.
        if self.program == CNI_BRIDGE.program {
            return find_in("/usr/lib/cni:/usr/libexec/cni:/opt/cni/bin", self.program);
        }
        find_on_path(self.program)
    }
}

/// A command for kubectl, Helm or kind that can see one cluster, and none of the user's.
pub fn isolated(program: &Path, kubeconfig: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if upper.starts_with("HELM_") || upper.starts_with("KUBE") || upper == "HTTPS_PROXY" {
            command.env_remove(name);
        }
    }
    command.env("KUBECONFIG", kubeconfig).env("KUBERC", "off");
    for name in ["KUBECACHEDIR", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME"] {
        command.env(name, kubeconfig.with_file_name("client"));
    }
    command
}

/// Looks on PATH, and in the system directories that a user's PATH may lack.
fn find_on_path(program: &str) -> Option<PathBuf> {
    find_in(&format!("{}:/usr/sbin:/sbin", env::var("PATH").unwrap_or_default()), program)
}

pub(crate) fn find_in(directories: &str, program: &str) -> Option<PathBuf> {
    env::split_paths(directories).map(|path| path.join(program)).find(|path| path.is_file())
}

/// Whether this process runs as root.
pub fn is_root() -> bool {
    Command::new("id").arg("-u").read().is_ok_and(|id| id.trim() == "0")
}

fn conda_bin(package: &str, version: &str) -> Result<PathBuf> {
    let recipe = format!("{package}={version}");
    let install = |prefix: &Path| conda_create(prefix, &[&recipe]);
    Ok(cache::installed("tools", &format!("{package}-{version}"), &recipe, install)?.join("bin"))
}

/// Installs from conda-forge with rattler, whose wheel costs far less than building its crates would.
pub(crate) fn conda_create(prefix: &Path, packages: &[&str]) -> Result<()> {
    let rattler = cache::installed("tools", "rattler", RATTLER, |target| {
        let pip = || {
            PYTHON.command().map(|mut it| {
                it.args(["-I", "-m", "pip"]);
                it
            })
        };
        if pip()?.arg("--version").read().is_err() {
            apt_install("python3-pip")?;
        }
        pip()?.args(["install", "--quiet", RATTLER, "--target"]).arg(target).read().map(drop)
    })?;
    let mut python = PYTHON.command()?;
    python.env("PYTHONPATH", rattler).env("RATTLER_CACHE_DIR", cache::directory("rattler")?);
    python.args(["-Bc", include_str!("conda.py")]).arg(prefix).args(packages).read().map(drop)
}

fn apt_install(package: &str) -> Result<()> {
    ensure!(
        is_root() && find_on_path("apt-get").is_some(),
        "{package} is missing: install it, on Debian with `apt-get install {package}`"
    );
    let _lock = cache::lock("apt")?;
    let install = || apt(&["install", "--yes", "--no-install-recommends", package]).read();
    step(&format!("installing {package} with apt"), || or_after_update(install))
}

fn apt_unpack(prefix: &Path, packages: &[&str]) -> Result<()> {
    let (_lock, downloads) = (cache::lock("apt")?, tempfile::tempdir()?);
    let download = |package: &&str| apt(&["download", package]).current_dir(&downloads).read().ok();
    or_after_update(|| packages.iter().find_map(download).context("apt can't download it"))?;
    let archive = downloads.path().read_dir()?.next().context("apt downloaded nothing")??.path();
    Command::new("dpkg-deb").arg("--extract").arg(archive).arg(prefix).read().map(drop)
}

fn or_after_update(attempt: impl Fn() -> Result<String>) -> Result<()> {
    attempt().or_else(|_| apt(&["update"]).read().and_then(|_| attempt())).map(drop)
}

fn apt(arguments: &[&str]) -> Command {
    let mut command = Command::new("apt-get");
    command.env("DEBIAN_FRONTEND", "noninteractive").args(["-o", "DPkg::Lock::Timeout=120"]);
    command.args(arguments);
    command
}
