//! The agent's directory. Every path is relative to it, so it can be installed anywhere.

use std::path::PathBuf;
use std::{env, io};

use muster_protocol::layout;

pub const SHIM_NAME: &str = "libmuster_shim.so";

pub struct Home(PathBuf);

impl Home {
    pub fn at(directory: impl Into<PathBuf>) -> Self {
        Self(directory.into())
    }

    pub fn of_this_agent() -> io::Result<Self> {
        let mut path = env::current_exe()?;
        path.pop();
        Ok(Self(path))
    }

    pub fn agent(&self) -> PathBuf {
        self.0.join("muster-agent")
    }

    pub fn shim(&self) -> PathBuf {
        self.0.join(SHIM_NAME)
    }

    /// The entry that goes on `PYTHONPATH`.
    pub fn python(&self) -> PathBuf {
        self.0.join("python")
    }

    /// Where the agent and the hook meet.
    pub fn run(&self) -> PathBuf {
        self.0.join("run")
    }

    pub fn hosts(&self) -> PathBuf {
        self.0.join(layout::HOSTS_FILE)
    }

    pub fn orders(&self) -> PathBuf {
        self.0.with_file_name("orders").join(layout::ORDERS_FILE)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn the_paths_are_the_ones_that_the_operator_uses() {
        let home = Home::at(layout::HOME);
        assert_eq!(home.agent(), Path::new(layout::AGENT));
        assert_eq!(home.shim(), Path::new(layout::SHIM));
        assert_eq!(home.orders(), Path::new(layout::ORDERS_DIRECTORY).join(layout::ORDERS_FILE));
    }
}
