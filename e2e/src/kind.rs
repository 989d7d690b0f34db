//! The `kind` provider: nodes as containers, under Docker or podman.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::places::Places;
use crate::process::{Run, step};
use crate::tools;

pub(crate) fn engine_answers() -> bool {
    engine().and_then(|mut engine| engine.arg("info").read()).is_ok()
}

/// Docker, unless kind's own variable names podman.
fn engine() -> Result<Command> {
    let is_podman = env::var("KIND_EXPERIMENTAL_PROVIDER").is_ok_and(|it| it == "podman");
    if is_podman { tools::PODMAN.command() } else { tools::DOCKER.command() }
}

pub(crate) fn prepare() -> Result<()> {
    engine()?.arg("info").read().context("kind needs Docker or podman, and it doesn't answer")?;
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
    // Otherwise kind would remove the nodes of a failed start, and their logs with them.
    let mut create = kind(places, &["create", "cluster", "--config=-", "--retain"])?;
    let image = env::var("MUSTER_NODE_IMAGE").ok().filter(|it| !it.is_empty());
    create.args(image.map(|it| format!("--image={it}")));
    step("starting a kind cluster", || create.feed(&config).map(drop))
        .inspect_err(|_| drop(export_logs(places)))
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
            let mut engine = engine()?;
            engine.args(["exec", node, "iptables", "-t", "mangle", action, chain]);
            engine.args([direction, "eth0", "-j", "DROP"]).read()
        };
        let is_dropping = iptables("--check").is_ok();
        if is_dropping == connected {
            iptables(if connected { "--delete" } else { "--insert" })?;
        }
    }
    Ok(())
}

pub(crate) fn nft(node: &str) -> Result<Command> {
    let mut engine = engine()?;
    engine.args(["exec", "--interactive", node, "nft"]);
    Ok(engine)
}

pub(crate) fn export_logs(places: &Places) -> Result<()> {
    kind(places, &["export", "logs"])?.arg(&places.logs).read().map(drop)
}

pub(crate) fn remove(places: &Places) -> Result<()> {
    kind(places, &["delete", "cluster"])?.read().map(drop)
}
