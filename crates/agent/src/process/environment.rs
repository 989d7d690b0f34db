//! The program's environment: the container's, less the agent's variables, plus the hook.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;

use muster_protocol::Settings;

use crate::system::home::SHIM_NAME;

/// What the shim gives an init. No user would spell it so.
const SHIMS_TUNABLE: &str = "glibc.rtld.optional_static_tls=0x04000";

pub fn prepare(command: &mut Command, hook: Option<&Path>, defaults: &BTreeMap<String, String>) {
    command.envs(defaults.iter().filter(|(name, _)| env::var_os(name).is_none()));
    command.env_remove(Settings::VARIABLE);
    remove_entry(command, "LD_AUDIT", |entry| Path::new(entry).ends_with(SHIM_NAME));
    remove_entry(command, "GLIBC_TUNABLES", |entry| entry == SHIMS_TUNABLE);
    if let Some(hook) = hook {
        command.env("PYTHONPATH", prefixed(hook, &env::var_os("PYTHONPATH").unwrap_or_default()));
    }
}

/// From a variable that is a list with colons.
fn remove_entry(command: &mut Command, name: &str, is_ours: fn(&OsStr) -> bool) {
    let Some(list) = env::var_os(name) else { return };
    let entries = list.as_bytes().split(|&byte| byte == b':').map(OsStr::from_bytes);
    let others: Vec<&OsStr> = entries.filter(|entry| !is_ours(entry)).collect();
    match others.is_empty() {
        true => command.env_remove(name),
        false => command.env(name, others.join(OsStr::new(":"))),
    };
}

/// Adds no empty entry, which Python would take for the working directory.
fn prefixed(hook: &Path, search_path: &OsStr) -> OsString {
    if search_path.is_empty() {
        hook.into()
    } else {
        [hook.as_os_str(), search_path].join(OsStr::new(":"))
    }
}
