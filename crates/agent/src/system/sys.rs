//! System calls that need `unsafe` or some care.

#![allow(unsafe_code)]

use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use nix::errno::Errno;
use nix::libc;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::prctl;
use nix::sys::signal::{SIGKILL, SigSet};
use nix::unistd::{Pid, getpgrp, getpid, setpgid, tcgetpgrp, tcsetpgrp};

use crate::system::signals::Signal;

/// Sleeps until one of `sources` can be read, or `limit` has passed.
pub fn wait_readable<'a>(
    sources: impl IntoIterator<Item = BorrowedFd<'a>>,
    limit: Option<Duration>,
) -> io::Result<()> {
    let mut sources: Vec<_> =
        sources.into_iter().map(|fd| PollFd::new(fd, PollFlags::POLLIN)).collect();
    let timeout =
        limit.map_or(PollTimeout::NONE, |limit| limit.try_into().unwrap_or(PollTimeout::MAX));
    match poll(&mut sources, timeout) {
        Ok(_) | Err(Errno::EINTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Collects one child that has ended, if there is one.
pub fn reap() -> Option<(Pid, ExitStatus)> {
    let mut status = 0;
    // SAFETY: `status` outlives the call.
    let pid = unsafe { libc::waitpid(-1, &raw mut status, libc::WNOHANG) };
    (pid > 0).then(|| (Pid::from_raw(pid), ExitStatus::from_raw(status)))
}

/// Signals a process, unless it has gone.
pub fn send(pid: Pid, signal: Signal) {
    // SAFETY: `kill` touches no memory.
    unsafe { libc::kill(pid.as_raw(), signal.0) };
}

/// Signals one thread, so that no system call of another is interrupted.
pub fn send_to_thread(pid: Pid, thread: Pid, signal: Signal) {
    // SAFETY: `tgkill` touches no memory.
    unsafe { libc::syscall(libc::SYS_tgkill, pid.as_raw(), thread.as_raw(), signal.0) };
}

/// Keeps look-ups to glibc's built-in sources. The image's `nsswitch.conf` may name modules, and
/// loading one that was built for another glibc can crash a static program.
pub fn resolve_without_modules() {
    #[cfg(target_env = "gnu")]
    {
        unsafe extern "C" {
            fn __nss_configure_lookup(
                database: *const libc::c_char,
                services: *const libc::c_char,
            ) -> libc::c_int;
        }
        // SAFETY: both strings are terminated and static.
        unsafe { __nss_configure_lookup(c"hosts".as_ptr(), c"files dns".as_ptr()) };
    }
}

/// Starts the command as a container's main process starts: with the given signal mask, and
/// leading a process group that has the terminal. A script's `kill 0` then misses the agent.
pub fn start_as_main_process(command: &mut Command, mask: SigSet) {
    let stdin = io::stdin();
    let has_terminal = tcgetpgrp(&stdin) == Ok(getpgrp());
    let prepare = move || {
        setpgid(getpid(), getpid())?;
        if has_terminal {
            tcsetpgrp(&stdin, getpid())?;
        }
        prctl::set_pdeathsig(SIGKILL)?;
        Ok(mask.thread_set_mask()?)
    };
    // SAFETY: `prepare` makes only system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(prepare) };
}
