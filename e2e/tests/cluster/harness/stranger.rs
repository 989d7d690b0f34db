//! Someone who comes to a cluster that has no Muster, and who has no checkout.

use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use anyhow::Result;
use muster_e2e::process::Run;
use muster_e2e::tools::{self, Tool};
use serde_json::Value;
use tempfile::TempDir;

use super::cluster;

pub const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
pub const HOME: &str = "--namespace=muster-system";
pub const CRD: &str = "crd/trainingjobs.muster.dev";

/// The cluster has no Muster, not even the CRD, until this is dropped. Commands run in an empty
/// directory.
pub struct Stranger {
    pub directory: TempDir,
    /// Those that Muster had been installed with.
    values: Value,
}

impl Stranger {
    pub fn arrives() -> Self {
        let values = cluster().helm().args(["get", "values", "muster", HOME, "-o=json"]).read();
        let values = serde_json::from_str(&values.unwrap()).unwrap();
        let stranger = Self { directory: TempDir::new().unwrap(), values };
        stranger.remove_muster().unwrap();
        stranger
    }

    pub fn run(&self, tool: Tool, args: &[&str]) -> Result<String> {
        let mut command = tools::isolated(&tool.path()?, cluster().kubeconfig());
        command.current_dir(&self.directory).args(args).read()
    }

    fn remove_muster(&self) -> Result<()> {
        self.run(tools::HELM, &["uninstall", "muster", HOME, "--ignore-not-found"])?;
        self.run(tools::KUBECTL, &["delete", CRD, "--ignore-not-found"]).map(drop)
    }

    fn restore_muster(&self) -> Result<()> {
        self.remove_muster()?;
        let mut helm = cluster().helm();
        helm.args(["install", "muster", &format!("{CHECKOUT}/charts/muster"), HOME]);
        helm.args(["--create-namespace", "--values=-", "--wait"]);
        helm.feed(&self.values.to_string()).map(drop)
    }

    pub fn copy(&self, path: &str) {
        let source = Path::new(CHECKOUT).join(path);
        Command::new("cp").arg("-R").arg(source).arg(self.directory.path()).read().unwrap();
    }

    pub fn edit(&self, file: &str, change: impl FnOnce(String) -> String) {
        let path = self.directory.path().join(file);
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
    }

    pub fn tag(&self) -> &str {
        self.values["image"]["tag"].as_str().unwrap()
    }
}

impl Drop for Stranger {
    fn drop(&mut self) {
        let restored = self.restore_muster();
        assert!(restored.is_ok() || thread::panicking(), "{restored:?}");
    }
}
