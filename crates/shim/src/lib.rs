//! Starts the agent in a container that names no `command`.
//!
//! The operator can't see an image's entrypoint, so it can't prefix it. It names this library in
//! `LD_AUDIT` instead, and glibc's loader runs it before any code of the program.
//!
//! ```text
//! entrypoint ──loader──▶ shim ──exec──▶ agent ──fork, exec──▶ entrypoint
//! ```
//!
//! Probes, hooks and `kubectl exec` load it too, and are started again without it. Whenever anything
//! is amiss the shim returns, and the program runs as it would have.

#![no_std]

mod invocation;
mod path;
mod proc;
mod rule;
mod runtime;

use core::ffi::{c_int, c_uint};

use rustix::fs::{self, Access, Mode, OFlags};

use crate::invocation::Invocation;
use crate::path::Path;
use crate::runtime::Strings;

const AUDITORS: &[u8] = b"LD_AUDIT=";
const TUNABLES: &[u8] = b"GLIBC_TUNABLES=";
const SHIM: &[u8] = b"/libmuster_shim.so";
/// The agent takes it out again, by this spelling.
const ROOM_FOR_TLS: &[u8] = b"glibc.rtld.optional_static_tls=0x04000";

/// The loader refuses an audit library without this.
#[unsafe(no_mangle)]
pub extern "C" fn la_version(version: c_uint) -> c_uint {
    version
}

#[used]
#[unsafe(link_section = ".init_array")]
static ON_LOAD: unsafe extern "C" fn(c_int, Strings, Strings) = on_load;

unsafe extern "C" fn on_load(_count: c_int, arguments: Strings, environment: Strings) {
    // SAFETY: glibc passes initialisers the vectors that the kernel made for the process.
    if let Some(invocation) = unsafe { Invocation::new(arguments, environment) } {
        hand_over(&invocation);
        step_aside(&invocation);
    }
}

/// Returns only if this process is to run without the agent.
fn hand_over(invocation: &Invocation) -> Option<()> {
    let home =
        entries(invocation.variable(AUDITORS)?).find_map(|entry| entry.strip_suffix(SHIM))?;
    let agent = Path::join(&[home, b"/muster-agent"])?;
    let claim = Path::join(&[home, b"/run/claimed"])?;

    // The claim lasts until the agent starts the program. From then on the rule alone turns other
    // processes away, as the agent is older than they are.
    let is_claimed = fs::access(claim.as_c_str(), Access::EXISTS).is_ok();
    if is_claimed || !proc::is_main_process()? {
        return None;
    }
    let program = invocation.program()?;
    let exclusive = OFlags::CREATE | OFlags::EXCL | OFlags::WRONLY | OFlags::CLOEXEC;
    fs::open(claim.as_c_str(), exclusive, Mode::RUSR).ok()?;
    invocation.execute(
        agent.as_c_str(),
        &[c"run", c"--executable", program.file, c"--"],
        program.arguments,
    )
}

/// With any audit library, the loader sizes thread-local storage before it has seen the other
/// libraries, and then can't load one that needs much of it, as jemalloc does.
fn step_aside(invocation: &Invocation) -> Option<()> {
    let auditors = entries(invocation.variable(AUDITORS)?);
    auditors.clone().find(|entry| entry.ends_with(SHIM))?;
    if !proc::is_init()? {
        return invocation.restart_with(AUDITORS, auditors.filter(|entry| !entry.ends_with(SHIM)));
    }
    // Its child needs the shim, so it gets more room instead, unless its user has chosen how much.
    let tunables = entries(invocation.variable(TUNABLES).unwrap_or_default());
    if tunables.clone().any(|entry| entry.starts_with(b"glibc.rtld.optional_static_tls=")) {
        return None;
    }
    invocation.restart_with(TUNABLES, tunables.chain([ROOM_FOR_TLS]))
}

fn entries(list: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    list.split(|&byte| byte == b':').filter(|entry| !entry.is_empty())
}
