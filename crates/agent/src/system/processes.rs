//! The agent's descendants, as `/proc` shows them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::time::Duration;

use nix::libc;
use nix::unistd::Pid;

use crate::system::signals::Signal;

const SHELLS: [&str; 8] = ["ash", "bash", "busybox", "dash", "ksh", "mksh", "sh", "zsh"];
/// The Python bindings of frameworks. A program in another language has no use for the hook.
const FRAMEWORKS: [&str; 3] = ["/_pywrap_tensorflow", "/libtorch_python", "/jaxlib/"];
/// The unit of CPU time in `/proc`, on every architecture that Kubernetes runs on.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone)]
pub struct Process {
    pub pid: Pid,
    pub parent: Pid,
    pub name: String,
    /// Orders processes by age. Start times come in ticks of 10 ms, so the pid settles ties.
    pub birth: (u64, Pid),
    pub reads_pipe: bool,
    pub is_zombie: bool,
    /// By a signal, such as SIGSTOP.
    pub is_stopped: bool,
    pub is_shell: bool,
    pub usage: Usage,
    /// The part of that which is the hook's thread's, once the caller has looked it up.
    pub hooks_usage: Option<Usage>,
    pub handled_signals: u64,
    pub ignored_signals: u64,
}

/// What a process has used so far, with the children that it has reaped.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Read and written.
    pub bytes: u64,
    /// Written to storage, in whole pages. Some file systems count a changed inode too.
    pub stored: u64,
}

impl Usage {
    pub fn of_thread(pid: Pid, thread: Pid) -> Option<Self> {
        let stat = Stat::read(pid, &format!("task/{thread}/stat"))?;
        Some(Self::with_io(stat.own_cpu, &text(pid, &format!("task/{thread}/io"))?))
    }

    fn with_io(cpu: Duration, io: &str) -> Self {
        let count = |name| field(io, name).and_then(|it| it.parse().ok()).unwrap_or(0u64);
        let bytes = count("rchar:").saturating_add(count("wchar:"));
        Self { cpu, bytes, stored: count("write_bytes:") }
    }
}

impl Process {
    pub fn read(pid: Pid) -> Option<Self> {
        Self::complete(&Stat::read(pid, "stat")?)
    }

    fn complete(&Stat { pid, parent, own_cpu, reaped_cpu, started }: &Stat) -> Option<Self> {
        let status = text(pid, "status")?;
        let state = field(&status, "State:")?;
        let mask = |name| u64::from_str_radix(field(&status, name)?, 16).ok();
        // A script goes by its own name, so only the executable tells.
        let executable = fs::read_link(format!("/proc/{pid}/exe")).unwrap_or_default();
        Some(Self {
            pid,
            parent,
            name: field(&status, "Name:").unwrap_or_default().replace(char::is_control, " "),
            birth: (started, pid),
            reads_pipe: pipe(pid, 0).is_some(),
            // The main thread shows as one while the others still run.
            is_zombie: state.starts_with('Z') && field(&status, "Threads:") == Some("1"),
            is_stopped: state.starts_with('T'),
            is_shell: SHELLS.iter().any(|shell| executable.ends_with(shell)),
            usage: Usage::with_io(own_cpu + reaped_cpu, &text(pid, "io").unwrap_or_default()),
            hooks_usage: None,
            handled_signals: mask("SigCgt:").unwrap_or(0),
            ignored_signals: mask("SigIgn:").unwrap_or(0),
        })
    }

    pub fn handles(&self, signal: Signal) -> bool {
        signal.is_in(self.handled_signals)
    }

    pub fn ignores(&self, signal: Signal) -> bool {
        signal.is_in(self.ignored_signals)
    }

    /// A name for the pipe behind a descriptor, which is the same at both of its ends.
    pub fn pipe(&self, descriptor: u8) -> Option<PathBuf> {
        pipe(self.pid, descriptor)
    }

    /// A shell starts a command that ends in `&` with these two ignored.
    pub fn is_background(&self) -> bool {
        self.ignores(Signal::INTERRUPT) && self.ignores(Signal::QUIT)
    }

    pub fn has_framework(&self) -> bool {
        let Ok(maps) = File::open(format!("/proc/{}/maps", self.pid)) else { return false };
        lists_framework(BufReader::new(maps))
    }
}

fn pipe(pid: Pid, descriptor: u8) -> Option<PathBuf> {
    let target = fs::read_link(format!("/proc/{pid}/fd/{descriptor}")).ok()?;
    target.to_str()?.starts_with("pipe:").then_some(target)
}

/// A mapped file's name need not be UTF-8.
fn lists_framework(maps: impl BufRead) -> bool {
    maps.split(b'\n').map_while(Result::ok).any(|line| {
        let line = String::from_utf8_lossy(&line);
        FRAMEWORKS.iter().any(|name| line.contains(name))
    })
}

/// The little that is read of every process in sight.
struct Stat {
    pid: Pid,
    parent: Pid,
    own_cpu: Duration,
    reaped_cpu: Duration,
    started: u64,
}

impl Stat {
    fn read(pid: Pid, file: &str) -> Option<Self> {
        let line = text(pid, file)?;
        // The name, in brackets, may hold anything.
        let mut fields = line.rsplit_once(") ")?.1.split(' ');
        let parent = Pid::from_raw(fields.nth(1)?.parse().ok()?);
        let mut times = fields.by_ref().skip(9).map(|it| it.parse::<u64>().unwrap_or(0));
        let mut user_and_system = || TICK.mul_f64(times.by_ref().take(2).sum::<u64>() as f64);
        let (own_cpu, reaped_cpu) = (user_and_system(), user_and_system());
        let started = fields.nth(4)?.parse().ok()?;
        Some(Self { pid, parent, own_cpu, reaped_cpu, started })
    }
}

/// Whether one of its threads waits for the kernel to write out what it has written.
pub fn is_flushing(pid: Pid) -> bool {
    const FLUSHES: [libc::c_long; 5] =
        [libc::SYS_fsync, libc::SYS_fdatasync, libc::SYS_msync, libc::SYS_sync, libc::SYS_syncfs];
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let mut calls = threads.filter_map(|thread| {
        fs::read_to_string(thread.path().join("syscall")).ok()?.split(' ').next()?.parse().ok()
    });
    calls.any(|number| FLUSHES.contains(&number))
}

pub fn text(pid: Pid, file: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(format!("/proc/{pid}/{file}")).ok()?).into_owned())
}

pub fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(name)).map(str::trim)
}

/// Every process below the agent, parents first.
pub fn descendants() -> Vec<Process> {
    let mut others: Vec<Stat> = fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .filter_map(|pid| Stat::read(Pid::from_raw(pid), "stat"))
        .collect();
    let mut found = Vec::new();
    let mut parents = vec![Pid::this()];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            parents.push(child.pid);
            found.extend(Process::complete(&child));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_that_is_not_utf8_does_not_hide_the_framework() {
        let data: &[u8] = b"1000-2000 r--s 0 08:01 7 /data/caf\xe9.npy\n";
        let framework: &[u8] = b"3000-4000 r-xp 0 08:01 8 /lib/libtorch_python.so\n";
        assert!(!lists_framework(data));
        assert!(lists_framework([data, framework].concat().as_slice()));
    }
}
