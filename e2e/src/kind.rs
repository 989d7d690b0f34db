//! The `kind` provider: nodes as Docker containers.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::places::Places;
use crate::process::{Run, step};
use crate::tools;

pub(crate) fn docker_answers() -> bool {
    tools::DOCKER.command().and_then(|mut docker| docker.arg("info").read()).is_ok()
}

pub(crate) fn prepare() -> Result<()> {
    tools::DOCKER.path()?;
    tools::KIND.path().map(drop)
}

fn kind(places: &Places, arguments: &[&str]) -> Result<Command> {
    let mut command = tools::isolated(&tools::KIND.path()?, &places.kubeconfig());
    command.args(arguments).args(["--name", &places.name]);
    Ok(command)
}

pub(crate) fn start(places: &Places) -> Result<()> {
    let config = include_str!("../providers/kind.yaml")
        .replace("@SHARED@", &serde_json::to_string(&places.shared())?);
    step("starting a kind cluster", || {
        kind(places, &["create", "cluster", "--config=-"])?.feed(&config).map(drop)
    })
}

/// The nodes that take pods. There are none if the cluster is gone.
pub(crate) fn node_names(places: &Places) -> Result<Vec<String>> {
    let nodes = kind(places, &["get", "nodes"])?.read()?;
    let mut workers: Vec<_> =
        nodes.lines().filter(|name| name.contains("-worker")).map(str::to_owned).collect();
    workers.sort();
    Ok(workers)
}

pub(crate) fn load(places: &Places, archive: &Path, nodes: &[String]) -> Result<()> {
    let mut command = kind(places, &["load", "image-archive"])?;
    command.args(["--nodes", &nodes.join(",")]).arg(archive).read().map(drop)
}

/// Filters packets, because a node that left Docker's network could return with a new address.
pub(crate) fn set_connected(node: &str, connected: bool) -> Result<()> {
    for (chain, direction) in [("PREROUTING", "-i"), ("POSTROUTING", "-o")] {
        let iptables = |action| {
            let mut docker = tools::DOCKER.command()?;
            docker.args(["exec", node, "iptables", "-t", "mangle", action, chain]);
            docker.args([direction, "eth0", "-j", "DROP"]).read()
        };
        let is_dropping = iptables("--check").is_ok();
        if is_dropping == connected {
            iptables(if connected { "--delete" } else { "--insert" })?;
        }
    }
    Ok(())
}

pub(crate) fn nft(node: &str) -> Result<Command> {
    let mut docker = tools::DOCKER.command()?;
    docker.args(["exec", "--interactive", node, "nft"]);
    Ok(docker)
}

pub(crate) fn export_logs(places: &Places) -> Result<()> {
    kind(places, &["export", "logs"])?.arg(&places.logs).read().map(drop)
}

pub(crate) fn remove(places: &Places) -> Result<()> {
    kind(places, &["delete", "cluster"])?.read().map(drop)
}
