//! Katib's collector takes the container's first process for the shell that Katib wrapped the
//! command in, and talks to it by a file named after its PID. That process is the agent.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use crate::system::log::say;

pub struct Marker(PathBuf);

impl Marker {
    /// `None` unless the script ends as Katib's do.
    pub fn of(script: &OsStr) -> Option<Self> {
        let (_, path) = script.to_str()?.rsplit_once(" && echo completed > ")?;
        let directory = Path::new(path.strip_suffix("/$$.pid")?);
        Some(Self(directory.join(format!("{}.pid", std::process::id()))))
    }

    /// The collector writes this, and then sends SIGTERM to the agent's child.
    pub fn is_stopped_early(&self) -> bool {
        fs::read_to_string(&self.0).is_ok_and(|it| it.trim() == "early-stopped")
    }

    pub fn complete(&self) {
        if !self.is_stopped_early()
            && let Err(error) = fs::write(&self.0, "completed\n")
        {
            say(format_args!(
                "cannot tell Katib that the trial is complete: {:?}: {error}",
                self.0
            ));
        }
    }
}
