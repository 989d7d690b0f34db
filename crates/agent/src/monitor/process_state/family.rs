//! Every process of the program: who started whom, which are at work, and which have finished.

use std::collections::BTreeMap;
use std::iter;

use nix::unistd::Pid;

use super::meter::Meter;
use super::writes::Writes;
use crate::system::clock::Time;
use crate::system::open_files::OpenFile;
use crate::system::processes::{Process, Usage};

const MAX_PROCESSES: usize = 4096;

#[derive(Default)]
pub struct Family(BTreeMap<Pid, Relative>);

#[derive(Default)]
pub struct Relative {
    /// `None` for one that has spoken since the last look.
    pub process: Option<Process>,
    pub has_hook: bool,
    /// When it began to import a framework.
    pub importing: Option<Time>,
    pub ending: Option<Ending>,
    /// When it last moved data, or wrote to a file.
    pub last_io: Time,
    /// When it last used the CPU or moved data, for whatever purpose.
    pub last_busy: Time,
    /// The same, less the CPU time of collectives and of teardown, and with any write to a file.
    pub last_work: Time,
    pub writes: Writes,
    meter: Meter,
    hooks_usage: Usage,
    scripts_usage: Usage,
}

/// The main module is over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    pub since: Time,
    pub code: Option<u8>,
    /// Those that the interpreter waits for. With none, it is in its exit handlers or destructors.
    pub threads: Option<String>,
    pub has_raised: bool,
}

impl Family {
    pub fn get(&self, pid: Pid) -> Option<&Relative> {
        self.0.get(&pid)
    }

    pub fn entry(&mut self, pid: Pid) -> Option<&mut Relative> {
        (self.0.len() < MAX_PROCESSES || self.0.contains_key(&pid))
            .then(|| self.0.entry(pid).or_default())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pid, &Relative)> {
        self.0.iter().map(|(&pid, relative)| (pid, relative))
    }

    pub fn ending(&self, pid: Pid) -> Option<&Ending> {
        self.get(pid)?.ending.as_ref()
    }

    /// The process, then its parent, and so on up to the agent's child.
    pub fn lineage(&self, pid: Pid) -> impl Iterator<Item = &Process> {
        let process = |pid| self.get(pid)?.process.as_ref();
        iter::successors(process(pid), move |it| process(it.parent)).take(self.0.len())
    }

    /// Takes in the living processes, and returns those that have gone.
    pub fn examine<'a>(
        &mut self,
        now: Time,
        living: impl Iterator<Item = &'a Process>,
        open_files: impl Fn(Pid) -> Vec<OpenFile>,
        is_waiting: impl Fn(Pid) -> bool,
    ) -> BTreeMap<Pid, Relative> {
        let mut before = std::mem::take(&mut self.0);
        for process in living {
            let mut relative = before.remove(&process.pid).unwrap_or_default();
            relative.examine(now, process, open_files(process.pid), is_waiting(process.pid));
            self.0.insert(process.pid, relative);
        }
        before
    }
}

impl Relative {
    fn examine(
        &mut self,
        now: Time,
        process: &Process,
        mut files: Vec<OpenFile>,
        is_waiting: bool,
    ) {
        // As in `| tee output.txt`. A pipeline that does more than log shows it by moving data.
        if process.reads_pipe && !self.has_hook {
            files.iter_mut().for_each(|file| file.is_log = true);
        }
        let usage = self.scripts_usage(process);
        let busy = self.meter.record(now, usage);
        self.writes.record(now, files, usage.stored);
        if busy.any() {
            self.last_busy = now;
        }
        if busy.transferring || self.writes.last == Some(now) {
            self.last_io = now;
        }
        let spins = is_waiting || self.is_in_teardown();
        if self.last_io == now || busy.computing && !spins {
            self.last_work = now;
        }
        self.process = Some(process.clone());
    }

    /// The hook's beats and dumps are no work. Its counts are read after the process's, and so may be
    /// ahead of them for one look.
    fn scripts_usage(&mut self, process: &Process) -> Usage {
        self.hooks_usage = process.hooks_usage.unwrap_or(self.hooks_usage);
        let (all, hooks, before) = (process.usage, self.hooks_usage, self.scripts_usage);
        self.scripts_usage = Usage {
            cpu: all.cpu.saturating_sub(hooks.cpu).max(before.cpu),
            bytes: all.bytes.saturating_sub(hooks.bytes).max(before.bytes),
            stored: all.stored.saturating_sub(hooks.stored).max(before.stored),
        };
        self.scripts_usage
    }

    pub fn is_in_teardown(&self) -> bool {
        self.ending.as_ref().is_some_and(|it| it.threads.is_none())
    }
}
