//! What runs on a node: containerd, the kubelet and kube-proxy.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::machine::Machine;
use super::{cgroups, network};
use crate::components::Components;
use crate::image::training::PYTHON_ROOT;
use crate::places::Places;
use crate::process::Run;
use crate::{cache, tools, wait};

pub(super) const PAUSE_IMAGE: &str = "muster.test/pause:1";

/// In the node's own memory. It names an address that means something else on the host.
const KUBECONFIG: &str = "/run/kubeconfig";

pub(super) fn start_runtime(node: &Machine, number: u8, places: &Places) -> Result<()> {
    let (directory, logs) = (places.directory.join(&node.name), places.logs.join(&node.name));
    let script = include_str!("../../providers/local/node.sh");
    node.script(script)?.args([&directory, &logs, &places.shared()]).read()?;

    let plugins = tools::CNI_BRIDGE.path()?;
    let config = include_str!("../../providers/local/containerd.toml")
        .replace("@PAUSE_IMAGE@", PAUSE_IMAGE)
        .replace("@CNI_PLUGINS@", &serde_json::to_string(&plugins.parent())?)
        .replace("@RUNC@", &serde_json::to_string(&tools::RUNC.path()?)?);
    fs::write(directory.join("containerd.toml"), config)?;
    fs::write(directory.join("base-spec.json"), base_spec(node)?.to_string())?;
    fs::create_dir(directory.join("cni"))?;
    fs::write(directory.join("cni/pods.conflist"), pod_network(number).to_string())?;

    node.serve(tools::CONTAINERD.command()?.arg("--config=/run/node/containerd.toml"), &logs)?;
    wait::until_ok("containerd", Duration::from_secs(60), || ctr(node)?.arg("version").read())?;
    Ok(())
}

pub(super) fn join(
    node: &Machine,
    number: u8,
    places: &Places,
    components: &Components,
) -> Result<()> {
    let (directory, logs) = (places.directory.join(&node.name), places.logs.join(&node.name));
    let config = include_str!("../../providers/local/kubelet.yaml")
        .replace("@HUB@", &network::HUB.to_string())
        .replace("@CGROUP@", &cgroups::create(&places.name, &node.name)?);
    fs::write(directory.join("kubelet.yaml"), config)?;
    node.command("tee")?.arg(KUBECONFIG).feed(&components.kubeconfig_for_nodes()?)?;

    let mut kubelet = tools::KUBELET.command()?;
    kubelet.arg("--kubeconfig").arg(KUBECONFIG);
    kubelet.arg("--config=/run/node/kubelet.yaml");
    kubelet.arg(format!("--node-ip={}", network::node_address(number)));
    node.serve(&kubelet, &logs)?;

    let mut proxy = tools::KUBE_PROXY.command()?;
    proxy.arg("--kubeconfig").arg(KUBECONFIG);
    // Masquerading spares the host br_netfilter, and the conntrack limit is the host's to set.
    proxy.args(["--proxy-mode=nftables", "--masquerade-all", "--conntrack-max-per-core=0"]);
    node.serve(&proxy, &logs)
}

pub(super) fn import(node: &Machine, archive: &Path) -> Result<()> {
    ctr(node)?.args(["images", "import", "-"]).stdin(File::open(archive)?).read().map(drop)
}

fn ctr(node: &Machine) -> Result<Command> {
    let mut command = node.command(tools::CTR.path()?)?;
    command.arg("--namespace=k8s.io");
    Ok(command)
}

/// containerd's defaults for every container, with the Python environments mounted.
fn base_spec(node: &Machine) -> Result<Value> {
    let mut spec: Value = serde_json::from_str(&ctr(node)?.args(["oci", "spec"]).read()?)?;
    // The default of 1,024 open files is not what a pod gets on other clusters.
    if let Some(process) = spec.get_mut("process").and_then(Value::as_object_mut) {
        process.remove("rlimits");
    }
    let mounts = spec.get_mut("mounts").and_then(Value::as_array_mut);
    mounts.context("`ctr oci spec` lists no mounts")?.push(json!({
        "type": "bind",
        "source": cache::directory("python")?,
        "destination": PYTHON_ROOT,
        "options": ["rbind", "ro"],
    }));
    Ok(spec)
}

fn pod_network(number: u8) -> Value {
    json!({
        "cniVersion": "1.0.0",
        "name": "pods",
        "plugins": [{
            "type": "bridge",
            "bridge": "pods",
            "isDefaultGateway": true,
            "hairpinMode": true,
            "ipam": {"type": "host-local", "subnet": network::pod_range(number)},
        }],
    })
}
