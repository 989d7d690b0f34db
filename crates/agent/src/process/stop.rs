//! Gets SIGTERM to the training process, whatever wraps it.
//!
//! Signalling the whole process group would be simpler, but it would kill the data loaders of a
//! program that is saving its work. So the signal goes only where it would otherwise be lost: past
//! shells, which don't pass it on, and to the orphans of a wrapper that died of it.
//!
//! In `python train.py | tee log` it reaches `tee` last, or the program would die of a broken pipe.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use nix::unistd::Pid;

use crate::system::processes::{self, Process};
use crate::system::signals::Signal;
use crate::system::sys;

/// How long the rest of a pipeline has to end by itself, once its input has.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Stop {
    signalled: HashSet<Pid>,
    /// Those that have been spared so far, with the pipe that each reads.
    readers: HashMap<Pid, PathBuf>,
    draining_since: Option<Instant>,
}

impl Stop {
    pub fn signal(&mut self, program: Pid) {
        let family = processes::descendants();
        match family.iter().find(|process| process.pid == program) {
            Some(program) => self.signal_through_shells(program, &family),
            None => sys::send(program, Signal::TERMINATE),
        }
    }

    pub fn signal_orphans(&mut self) {
        let family = processes::descendants();
        for orphan in family.iter().filter(|process| process.parent == Pid::this()) {
            if !self.signalled.contains(&orphan.pid) {
                self.signal_or_spare(orphan, &family);
            }
        }
    }

    /// Signals the readers that have outlived the processes that fed them.
    pub fn signal_readers(&mut self) {
        if self.readers.is_empty() {
            return;
        }
        let family = processes::descendants();
        let feeds_one = |it: &Process| self.readers.values().any(|pipe| writes_to(it, pipe));
        if family.iter().any(|it| self.is_ending(it) && feeds_one(it)) {
            self.draining_since = None;
        } else if self.draining_since.get_or_insert_with(Instant::now).elapsed() >= TIME_TO_DRAIN {
            let readers = std::mem::take(&mut self.readers);
            for reader in family.iter().filter(|it| readers.contains_key(&it.pid)) {
                self.signal_through_shells(reader, &family);
            }
        }
    }

    /// Whether a process that heeds the signal is still ending. It may be writing a checkpoint.
    pub fn is_under_way(&self) -> bool {
        let is_draining = |it: &Process| self.readers.contains_key(&it.pid) && !it.is_zombie;
        processes::descendants().iter().any(|it| self.is_ending(it) || is_draining(it))
    }

    fn is_ending(&self, process: &Process) -> bool {
        self.signalled.contains(&process.pid)
            && !process.is_zombie
            && !process.ignores(Signal::TERMINATE)
    }

    /// The shell goes first, or it would go on to its next command.
    fn signal_through_shells(&mut self, process: &Process, family: &[Process]) {
        let children = family.iter().filter(|it| process.is_shell && it.parent == process.pid);
        // A pipeline can be traced only while all of it is alive.
        let children: Vec<_> = children.filter(|child| !self.spares(child, family)).collect();
        sys::send(process.pid, Signal::TERMINATE);
        if process.is_stopped {
            sys::send(process.pid, Signal::CONTINUE);
        }
        self.signalled.insert(process.pid);
        for child in children {
            self.signal_through_shells(child, family);
        }
    }

    fn signal_or_spare(&mut self, process: &Process, family: &[Process]) {
        if !self.spares(process, family) {
            self.signal_through_shells(process, family);
        }
    }

    /// A reader with a handler is the one that saves, as in `cat data | python train.py`.
    fn spares(&mut self, process: &Process, family: &[Process]) -> bool {
        let input = process.pipe(0).filter(|_| !process.handles(Signal::TERMINATE));
        if let Some(pipe) = input.filter(|pipe| family.iter().any(|it| writes_to(it, pipe))) {
            self.readers.insert(process.pid, pipe);
        }
        self.readers.contains_key(&process.pid)
    }
}

fn writes_to(process: &Process, pipe: &PathBuf) -> bool {
    [1, 2].into_iter().any(|descriptor| process.pipe(descriptor).as_ref() == Some(pipe))
}

pub fn kill_all() {
    for process in processes::descendants() {
        sys::send(process.pid, Signal::KILL);
    }
}
