//! Signals as events to read, in place of handlers.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use nix::libc;
use nix::sys::signal::{SigSet, SigmaskHow};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use nix::unistd::Pid;

use crate::system::processes;

/// A signal by number: nix's enum has no room for the real-time ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(pub i32);

impl Signal {
    pub const CHILD: Self = Self(libc::SIGCHLD);
    pub const CONTINUE: Self = Self(libc::SIGCONT);
    pub const INTERRUPT: Self = Self(libc::SIGINT);
    pub const QUIT: Self = Self(libc::SIGQUIT);
    pub const KILL: Self = Self(libc::SIGKILL);
    pub const TERMINATE: Self = Self(libc::SIGTERM);

    /// The exit code of a process that this signal ended.
    pub fn exit_code(self) -> u8 {
        u8::try_from(128 + self.0).unwrap_or(u8::MAX)
    }

    /// `mask` is a set of signals, as `/proc` shows one.
    pub fn is_in(self, mask: u64) -> bool {
        (1..=64).contains(&self.0) && mask >> (self.0 - 1) & 1 == 1
    }
}

pub struct Received {
    pub signal: Signal,
    /// 0 for a sender outside the PID namespace, such as the container runtime.
    sender: Pid,
}

impl Received {
    /// Whether the container is being stopped, rather than the program signalling its parent.
    /// SIGINT and SIGQUIT count because an image may name them as its `STOPSIGNAL`.
    pub fn tells_to_go(&self) -> bool {
        matches!(self.signal.0, libc::SIGTERM | libc::SIGINT | libc::SIGQUIT)
            && !processes::descendants().iter().any(|process| process.pid == self.sender)
    }
}

pub struct Signals {
    queue: SignalFd,
    inherited_mask: SigSet,
}

impl Signals {
    /// Takes over every signal. Call it before any thread starts, so that all share the mask.
    pub fn catch() -> io::Result<Self> {
        let all = SigSet::all();
        let inherited_mask = all.thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
        let queue = SignalFd::with_flags(&all, SfdFlags::SFD_NONBLOCK | SfdFlags::SFD_CLOEXEC)?;
        Ok(Self { queue, inherited_mask })
    }

    /// The mask that the program would have had without the agent.
    pub fn inherited_mask(&self) -> SigSet {
        self.inherited_mask
    }

    /// The next pending signal, leaving out those that the agent's own writes caused (SIGPIPE).
    pub fn next(&self) -> io::Result<Option<Received>> {
        while let Some(info) = self.queue.read_signal()? {
            let sender = Pid::from_raw(info.ssi_pid.cast_signed());
            if sender != Pid::this() {
                return Ok(Some(Received { signal: Signal(info.ssi_signo.cast_signed()), sender }));
            }
        }
        Ok(None)
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.queue.as_fd()
    }
}
