//! Where the cluster keeps its files.

use std::fs::{self, DirBuilder, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::PathBuf;

use anyhow::Result;

use crate::cache;

/// There is one cluster for each cache.
#[derive(Clone, Debug)]
pub(crate) struct Places {
    /// Unique to the cache.
    pub name: String,
    /// Goes with the cluster.
    pub directory: PathBuf,
    /// Stays until the next cluster starts.
    pub logs: PathBuf,
}

impl Places {
    pub(crate) fn locate() -> Result<Self> {
        let root = cache::directory("")?.canonicalize()?;
        // The standard hasher may change with the compiler, and a later run must find the name.
        let bytes = root.as_os_str().as_bytes().iter();
        let hash =
            bytes.fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add((*byte).into()));
        Ok(Self {
            name: format!("muster-{hash:08x}"),
            directory: root.join("cluster"),
            logs: root.join("cluster-logs"),
        })
    }

    pub(crate) fn create(&self) -> Result<()> {
        cache::remove(&self.logs)?;
        fs::create_dir(&self.logs)?;
        DirBuilder::new().mode(0o700).create(&self.directory)?;
        fs::create_dir(self.shared())?;
        Ok(fs::set_permissions(self.shared(), Permissions::from_mode(0o777))?)
    }

    pub(crate) fn kubeconfig(&self) -> PathBuf {
        self.directory.join("kubeconfig")
    }

    /// Every node has this at `/mnt/shared`.
    pub(crate) fn shared(&self) -> PathBuf {
        self.directory.join("shared")
    }
}
