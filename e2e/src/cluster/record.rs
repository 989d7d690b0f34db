//! What one run writes down, so that another can find the cluster or clear it away.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::Places;
use crate::local::Local;
use crate::process_id::ProcessId;
use crate::{cache, kind, tools};

/// Who supplies the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Provider {
    Local,
    Kind,
}

impl Provider {
    /// `$MUSTER_PROVIDER`; else kind if there is no root and Docker answers; else local.
    pub(super) fn choose() -> Result<Self> {
        match env::var("MUSTER_PROVIDER").unwrap_or_default().as_str() {
            "local" => Ok(Self::Local),
            "kind" => Ok(Self::Kind),
            "" if !tools::is_root() && kind::engine_answers() => Ok(Self::Kind),
            "" => Ok(Self::Local),
            other => bail!("MUSTER_PROVIDER is {other:?}: set it to local or kind"),
        }
    }

    /// Checks and installs its prerequisites.
    pub(super) fn prepare(self) -> Result<()> {
        match self {
            Self::Local => Local::prepare(),
            Self::Kind => kind::prepare(),
        }
    }
}

/// Written before a cluster starts, and again as it grows.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub provider: Provider,
    /// The run that the cluster ends with. A kept cluster has none.
    pub owner: Option<ProcessId>,
    pub nodes: Vec<String>,
    pub machines: Option<Local>,
}

impl Record {
    fn path(places: &Places) -> PathBuf {
        places.directory.join("record.json")
    }

    pub(super) fn read(places: &Places) -> Result<Option<Self>> {
        let path = Self::path(places);
        if !path.exists() {
            return Ok(None);
        }
        serde_json::from_slice(&fs::read(&path)?)
            .with_context(|| format!("cannot read {}", path.display()))
    }

    pub(super) fn write(&self, places: &Places) -> Result<()> {
        let draft = Self::path(places).with_extension("draft");
        fs::write(&draft, serde_json::to_vec_pretty(self)?)?;
        Ok(fs::rename(draft, Self::path(places))?)
    }

    pub(super) fn is_alive(&self, places: &Places) -> bool {
        self.owner.is_none_or(ProcessId::is_alive)
            && match self.provider {
                Provider::Local => self.machines.as_ref().is_some_and(Local::is_alive),
                Provider::Kind => kind::node_names(places).is_ok_and(|nodes| !nodes.is_empty()),
            }
    }

    /// Removes the recorded cluster, or what is left of it.
    pub(super) fn clear(places: &Places) -> Result<()> {
        match Self::read(places)? {
            Some(Self { provider: Provider::Local, machines, .. }) => {
                machines.as_ref().map_or(Ok(()), Local::stop)?;
                Local::sweep(places)?;
            }
            Some(Self { provider: Provider::Kind, .. }) => kind::remove(places)?,
            None => {}
        }
        cache::remove(&places.directory)
    }
}
