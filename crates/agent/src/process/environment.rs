//! The program's environment: the container's, less the agent's variables, plus the hook and the code.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;

use muster_protocol::{InPlace, Settings};

use crate::process::program::Program;
use crate::system::home::SHIM_NAME;

/// What the shim gives an init. No user would spell it so.
const SHIMS_TUNABLE: &str = "glibc.rtld.optional_static_tls=0x04000";

/// The program as it would be in a pod that was made for `attempt`, if that is a later one.
pub fn command(program: &Program, attempt: Option<u32>) -> Command {
    let fill =
        |text: OsString| Some(text.to_str()?.replace(InPlace::MARK, &attempt?.to_string()).into());
    let mut command =
        program.command(|place| fill(env::var_os(format!("{}{place}", InPlace::ARGUMENT))?));
    for (name, text) in env::vars_os() {
        let name = name.to_str().unwrap_or_default();
        let variable = name.strip_prefix(InPlace::VARIABLE);
        if variable.is_some() || name.starts_with(InPlace::ARGUMENT) {
            command.env_remove(name).envs(variable.zip(fill(text)));
        }
    }
    command
}

pub fn prepare(command: &mut Command, hook: Option<&Path>, settings: &Settings) {
    command.envs(settings.default_variables.iter().filter(|(name, _)| env::var_os(name).is_none()));
    command.env_remove(Settings::VARIABLE);
    remove_entry(command, "LD_AUDIT", |entry| Path::new(entry).ends_with(SHIM_NAME));
    remove_entry(command, "GLIBC_TUNABLES", |entry| entry == SHIMS_TUNABLE);
    for entry in settings.code.iter().map(|it| Path::new(&it.directory)).chain(hook) {
        let given = command.get_envs().find_map(|(name, it)| it.filter(|_| name == "PYTHONPATH"));
        let search_path = given.map(OsString::from).or_else(|| env::var_os("PYTHONPATH"));
        command.env("PYTHONPATH", prefixed(entry, &search_path.unwrap_or_default()));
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
fn prefixed(entry: &Path, search_path: &OsStr) -> OsString {
    if search_path.is_empty() {
        entry.into()
    } else {
        [entry.as_os_str(), search_path].join(OsStr::new(":"))
    }
}
