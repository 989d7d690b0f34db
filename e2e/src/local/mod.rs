//! The `local` provider: real Kubernetes on machines made of Linux namespaces.
//!
//! A hub runs the control plane and CoreDNS. Each node runs containerd, the kubelet and kube-proxy.

mod cgroups;
mod forwarder;
mod machine;
mod network;
mod node;

use std::fs;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::components::{Components, free_ports};
use crate::image::training;
use crate::places::Places;
use crate::process::step;
use crate::tools::{self, Tool};
use crate::wait;
use machine::Machine;
pub(crate) use machine::Tether;

const NODES: u8 = 2;

const PREREQUISITES: &[Tool] = &[
    tools::UNSHARE,
    tools::NSENTER,
    tools::IP,
    tools::NFT,
    tools::SOCAT,
    tools::CONNTRACK,
    tools::CONTAINERD,
    tools::CNI_BRIDGE,
    tools::RUNC,
    tools::ETCD,
    tools::COREDNS,
    tools::API_SERVER,
    tools::KUBELET,
];

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Local {
    hub: Machine,
    nodes: Vec<Machine>,
}

impl Local {
    pub(crate) fn prepare() -> Result<()> {
        ensure!(tools::is_root(), "a cluster needs either root or Docker");
        PREREQUISITES.iter().try_for_each(|tool| tool.path().map(drop))
    }

    pub(crate) fn start(places: &Places) -> Result<(Self, Vec<Tether>)> {
        let (hub, tether) = Machine::boot("hub")?;
        let (mut nodes, mut tethers) = (Vec::new(), vec![tether]);
        let components = step("starting the control plane", || start_control_plane(&hub, places))?;

        step(&format!("starting {NODES} nodes"), || {
            let pause = places.directory.join("pause.tar");
            training::pause()?.save(node::PAUSE_IMAGE, &pause)?;
            for number in 1..=NODES {
                let (machine, tether) = Machine::boot(&format!("node-{number}"))?;
                tethers.push(tether);
                network::wire_node(&hub, &machine, number)?;
                node::start_runtime(&machine, number, places)?;
                node::import(&machine, &pause)?;
                node::join(&machine, number, places, &components)?;
                nodes.push(machine);
            }
            Ok(())
        })?;
        Ok((Self { hub, nodes }, tethers))
    }

    fn machines(&self) -> impl Iterator<Item = &Machine> {
        self.nodes.iter().chain([&self.hub])
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.machines().all(|machine| machine.init.is_alive())
    }

    pub(crate) fn node_names(&self) -> Vec<String> {
        self.nodes.iter().map(|node| node.name.clone()).collect()
    }

    pub(crate) fn load(&self, archive: &Path) -> Result<()> {
        self.nodes.iter().try_for_each(|machine| node::import(machine, archive))
    }

    pub(crate) fn set_connected(&self, node: &str, connected: bool) -> Result<()> {
        network::set_connected(&self.hub, node, connected)
    }

    pub(crate) fn nft(&self, node: &str) -> Result<Command> {
        let machine = self.nodes.iter().find(|machine| machine.name == node);
        machine.context("no such node")?.command(tools::NFT.path()?)
    }

    pub(crate) fn stop(&self) -> Result<()> {
        self.machines().try_for_each(|machine| machine.init.kill())
    }

    /// Removes what a cluster leaves on the host once its machines have ended.
    pub(crate) fn sweep(places: &Places) -> Result<()> {
        cgroups::remove(&places.name)
    }
}

fn start_control_plane(hub: &Machine, places: &Places) -> Result<Components> {
    network::wire_hub(hub)?;
    // The port is the same on the host and the hub, so one kubeconfig serves both.
    let [port] = free_ports()?;
    forwarder::start(hub, port, &places.logs)?;
    let components = Components {
        directory: places.directory.clone(),
        api_server: SocketAddrV4::new(Ipv4Addr::LOCALHOST, port),
        address_for_nodes: Some(network::HUB),
        etcd_port: 2379,
        etcd_peer_port: 2380,
    };
    components.write_credentials()?;
    let logs = &places.logs;
    hub.serve(&components.etcd(Path::new("/run/etcd"))?, logs)?;
    hub.serve(
        // Nodes' names are in no DNS.
        components.api_server()?.arg("--kubelet-preferred-address-types=InternalIP"),
        logs,
    )?;
    wait::until_ok("the API server", Duration::from_secs(120), || components.probe())?;

    hub.serve(
        components
            .controller_manager()?
            .args(["--node-monitor-grace-period=15s", "--node-monitor-period=2s"]),
        logs,
    )?;
    hub.serve(&components.controller(tools::SCHEDULER)?, logs)?;
    let corefile =
        include_str!("../../providers/local/Corefile").replace("@HUB@", &network::HUB.to_string());
    fs::write(places.directory.join("Corefile"), corefile)?;
    hub.serve(tools::COREDNS.command()?.current_dir(&places.directory), logs)?;
    Ok(components)
}
