//! Copies agent, shim and hook to where the training container, as any user, can use them.

use std::path::PathBuf;
use std::{env, fs, io};

use muster_protocol::Addresses;
use nix::sys::stat::{Mode, umask};

use crate::link::hosts;
use crate::system::files::{replace, set_mode};
use crate::system::home::Home;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../python/", $name)))),*]
    };
}

const HOOK: &[(&str, &str)] = embed![
    "sitecustomize.py",
    "module/muster.py",
    "_muster_hook/__init__.py",
    "_muster_hook/agent.py",
    "_muster_hook/beat.py",
    "_muster_hook/calls.py",
    "_muster_hook/checkpoint.py",
    "_muster_hook/collectives.py",
    "_muster_hook/ending.py",
    "_muster_hook/exit_code.py",
    "_muster_hook/failure.py",
    "_muster_hook/filter_rule.py",
    "_muster_hook/filters.py",
    "_muster_hook/frames.py",
    "_muster_hook/handler.py",
    "_muster_hook/launch.py",
    "_muster_hook/module_finder.py",
    "_muster_hook/native_exit.py",
    "_muster_hook/open_graph.py",
    "_muster_hook/patches.py",
    "_muster_hook/pause.py",
    "_muster_hook/progress.py",
    "_muster_hook/sampler.py",
    "_muster_hook/script.py",
    "_muster_hook/sigterm.py",
    "_muster_hook/stacks.py",
    "_muster_hook/staging.py",
    "_muster_hook/state.py",
    "_muster_hook/storage.py",
    "_muster_hook/sys_exit.py",
    "_muster_hook/tasks.py",
    "_muster_hook/teardown.py",
    "_muster_hook/training.py",
    "_muster_hook/adapters/__init__.py",
    "_muster_hook/adapters/accelerate_launch.py",
    "_muster_hook/adapters/deepspeed_launch.py",
    "_muster_hook/adapters/hugging_face.py",
    "_muster_hook/adapters/jax_runtime.py",
    "_muster_hook/adapters/keras_fit.py",
    "_muster_hook/adapters/keras_saves.py",
    "_muster_hook/adapters/lightning_fit.py",
    "_muster_hook/adapters/lightning_launch.py",
    "_muster_hook/adapters/lightning_saves.py",
    "_muster_hook/adapters/orbax_manager.py",
    "_muster_hook/adapters/pytorch.py",
    "_muster_hook/adapters/tf_cluster.py",
    "_muster_hook/adapters/tf_eager.py",
    "_muster_hook/adapters/tf_monitored.py",
    "_muster_hook/adapters/tf_sessions.py",
    "_muster_hook/adapters/tf_setup.py",
    "_muster_hook/adapters/torch_launchers.py",
    "_muster_hook/adapters/torch_loss.py",
    "_muster_hook/adapters/watch.py",
    "_muster_hook/adapters/xgboost_rounds.py",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot copy {from:?} to {to:?}: {source}")]
    Copy { from: PathBuf, to: PathBuf, source: io::Error },
    #[error("cannot write {path:?}: {source}")]
    Write { path: PathBuf, source: io::Error },
}

pub fn copy(source: &Home, home: &Home) -> Result<(), Error> {
    umask(Mode::S_IWGRP | Mode::S_IWOTH);
    let run = home.run();
    fs::create_dir_all(&run)
        .and_then(|()| set_mode(&run, 0o777))
        .map_err(|source| Error::Write { path: run, source })?;

    for (from, to) in [(source.agent(), home.agent()), (source.shim(), home.shim())] {
        replace(&to, 0o755, |draft| fs::copy(&from, draft).map(drop))
            .map_err(|source| Error::Copy { from, to, source })?;
    }
    for (name, text) in HOOK {
        let path = home.python().join(name);
        replace(&path, 0o644, |draft| fs::write(draft, text))
            .map_err(|source| Error::Write { path, source })?;
    }
    if let [Ok(ip), Ok(host)] = [Addresses::IP_VARIABLE, Addresses::HOST_VARIABLE].map(env::var) {
        let path = home.hosts();
        hosts::install(&path, &host, ip.parse().ok())
            .map_err(|source| Error::Write { path, source })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_of_the_hook_is_embedded() {
        let package = concat!(env!("CARGO_MANIFEST_DIR"), "/python/_muster_hook");
        let folders = [package.to_owned(), format!("{package}/adapters")];
        for entry in folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()) {
            let path = entry.unwrap().path();
            let embedded = HOOK.iter().any(|(name, _)| path.ends_with(name));
            assert!(embedded || path.is_dir(), "{path:?} is missing from HOOK");
        }
    }
}
