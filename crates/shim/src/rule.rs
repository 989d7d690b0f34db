//! Which process is the container's main one. Pure, and tested from the agent's `tests/agent/main_process.rs`.
//!
//! "PID 1" would be wrong under tini, `shareProcessNamespace` and `hostPID`. The main process is
//! the oldest in the container's cgroup, whose parent is therefore outside it; or that process's
//! first child, when it is an init.

/// Inits that run one program and pass signals to it.
const INITS: [&[u8]; 5] = [b"tini", b"dumb-init", b"docker-init", b"catatonit", b"podman-init"];

/// Service managers, which refuse to run unless they are PID 1.
const MANAGERS: [&[u8]; 3] = [b"init", b"systemd", b"s6-svscan"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ProcessKind {
    Program,
    Init,
    Manager,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Process {
    pid: u64,
    parent: u64,
    started: u64,
    kind: ProcessKind,
}

impl Process {
    /// Reads `/proc/PID/stat`, in which the name may hold spaces and brackets.
    pub fn parse(stat: &[u8]) -> Option<Self> {
        let (head, tail) = stat.split_at_checked(stat.iter().rposition(|&byte| byte == b')')?)?;
        let mut head = head.splitn(2, |&byte| byte == b' ');
        let (pid, name) = (number(head.next()?)?, head.next()?.strip_prefix(b"(")?);
        let field = |position: usize| number(tail.split(|&byte| byte == b' ').nth(position - 2)?);
        Some(Self { pid, parent: field(4)?, started: field(22)?, kind: ProcessKind::of(name) })
    }

    /// Whether it is there to start the program, and is not the program.
    pub fn is_init(&self) -> bool {
        self.kind != ProcessKind::Program
    }

    /// Start times come in ticks of 10 ms, so the PID settles ties.
    fn birth(&self) -> (u64, u64) {
        (self.started, self.pid)
    }
}

impl ProcessKind {
    fn of(name: &[u8]) -> Self {
        // Release builds go by names such as tini-static and dumb-init_1.2.5.
        let is_build_of =
            |init: &&[u8]| matches!(name.strip_prefix(*init), Some([] | [b'-' | b'_', ..]));
        if INITS.iter().any(is_build_of) {
            Self::Init
        } else if MANAGERS.contains(&name) {
            Self::Manager
        } else {
            Self::Program
        }
    }
}

/// Whether `me` is the main process, given the processes in its cgroup.
pub fn is_main(me: Process, cgroup: impl Iterator<Item = Process>) -> bool {
    let mut elders = cgroup.filter(|other| other.birth() < me.birth());
    let Some(first) = elders.next() else { return me.kind == ProcessKind::Program };

    // A postStart hook can be older than the init's child, so other elders may exist.
    let (oldest, has_elder_sibling) =
        elders.fold((first, first.parent == me.parent), |(oldest, has_sibling), elder| {
            let oldest = if elder.birth() < oldest.birth() { elder } else { oldest };
            (oldest, has_sibling || elder.parent == me.parent)
        });
    me.kind == ProcessKind::Program
        && oldest.kind == ProcessKind::Init
        && oldest.pid == me.parent
        && !has_elder_sibling
}

fn number(digits: &[u8]) -> Option<u64> {
    core::str::from_utf8(digits).ok()?.parse().ok()
}
