//! A cluster with nodes, whichever provider made it.

mod lifecycle;
mod record;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::image::Image;
use crate::image::training::{self, Delivery};
use crate::local::Tether;
use crate::places::Places;
use crate::process::{Run, step};
use crate::python::Environment;
use crate::{kind, tools};
pub use lifecycle::Lifetime;
use record::{Provider, Record};

/// How many `nvidia.com/gpu` each node advertises. Only the scheduler's accounting is real.
pub const GPUS_PER_NODE: usize = 2;

/// The test cluster. Every node has the same directory at `/mnt/shared`.
pub struct Cluster {
    places: Places,
    record: Record,
    kubeconfig: PathBuf,
    kubectl: PathBuf,
    helm: PathBuf,
    /// Present if the cluster ends with this value.
    tethers: Option<Vec<Tether>>,
}

impl Cluster {
    /// An administrator's kubeconfig.
    pub fn kubeconfig(&self) -> &Path {
        &self.kubeconfig
    }

    /// kubectl for this cluster. It never sees the user's kubeconfig.
    pub fn kubectl(&self) -> Command {
        tools::isolated(&self.kubectl, &self.kubeconfig)
    }

    /// Helm for this cluster. It never sees the user's kubeconfig.
    pub fn helm(&self) -> Command {
        tools::isolated(&self.helm, &self.kubeconfig)
    }

    /// The names of the nodes that take pods.
    pub fn nodes(&self) -> &[String] {
        &self.record.nodes
    }

    /// Where this machine sees the nodes' `/mnt/shared`.
    pub fn shared_directory(&self) -> PathBuf {
        self.places.shared()
    }

    /// Drops all traffic to and from a node. Its pods run on, and it is NotReady in about 15 s.
    pub fn cut_off(&self, node: &str) -> Result<()> {
        self.set_connected(node, false)
    }

    /// Undoes [`cut_off`](Self::cut_off).
    pub fn reconnect(&self, node: &str) -> Result<()> {
        self.set_connected(node, true)
    }

    fn set_connected(&self, node: &str, connected: bool) -> Result<()> {
        self.ensure_has(node)?;
        match &self.record.machines {
            Some(local) => local.set_connected(node, connected),
            None => kind::set_connected(node, connected),
        }
    }

    /// Drops what other nodes send to this TCP port of a node's pods, as a firewall does.
    pub fn block_port(&self, node: &str, port: u16) -> Result<()> {
        self.nft(
            node,
            &format!(
                "add table ip port{port}
                 add chain ip port{port} wall {{ type filter hook forward priority -10; }}
                 add rule ip port{port} wall iifname eth0 tcp dport {port} drop\n"
            ),
        )
    }

    /// Undoes [`block_port`](Self::block_port).
    pub fn unblock_port(&self, node: &str, port: u16) -> Result<()> {
        self.nft(node, &format!("delete table ip port{port}\n"))
    }

    /// Changes the packet filter in a node's own network namespace.
    fn nft(&self, node: &str, commands: &str) -> Result<()> {
        self.ensure_has(node)?;
        let mut nft = match &self.record.machines {
            Some(local) => local.nft(node)?,
            None => kind::nft(node)?,
        };
        nft.args(["--file", "-"]).feed(commands).map(drop)
    }

    fn ensure_has(&self, node: &str) -> Result<()> {
        let nodes = self.nodes();
        ensure!(nodes.iter().any(|name| name == node), "{node:?} is not one of {nodes:?}");
        Ok(())
    }

    /// Puts an image on every node, unless it is there under that name already.
    pub fn load(&self, name: &str, image: &Image) -> Result<()> {
        let receipt = self.places.directory.join(format!("loaded-{}", name.replace('/', "_")));
        if fs::read_to_string(&receipt).is_ok_and(|id| id == image.id()) {
            return Ok(());
        }
        step(&format!("loading {name}"), || {
            let archive = tempfile::NamedTempFile::new_in(&self.places.directory)?;
            image.save(name, archive.path())?;
            self.load_archive(archive.path())?;
            Ok(fs::write(&receipt, image.id())?)
        })
    }

    /// Puts the image in a file of `docker save`'s format on every node.
    pub fn load_archive(&self, archive: &Path) -> Result<()> {
        match &self.record.machines {
            Some(local) => local.load(archive),
            None => kind::load(&self.places, archive, self.nodes()),
        }
    }

    /// Installs a Python environment if need be, and puts its images on every node.
    pub fn load_environment(&self, environment: Environment) -> Result<()> {
        let delivery = match self.record.provider {
            Provider::Local => Delivery::FromNode,
            Provider::Kind => Delivery::InImage,
        };
        let images = training::images(environment, delivery)?;
        images.iter().try_for_each(|(name, image)| self.load(name, image))
    }

    /// Saves Events and the logs of pods beside those of Kubernetes itself, and says where.
    /// They outlast the cluster.
    pub fn save_logs(&self) -> &Path {
        // This follows a failure, so any part of it may fail too.
        let mut dump = self.kubectl();
        dump.args(["cluster-info", "dump", "--all-namespaces", "--request-timeout=10s"]);
        let _ = dump.arg("--output-directory").arg(self.places.logs.join("dump")).read();
        if self.record.provider == Provider::Kind {
            let _ = kind::export_logs(&self.places);
        }
        &self.places.logs
    }
}
