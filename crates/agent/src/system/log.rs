//! The agent's few lines in the pod's log.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use crate::system::stacks;

const MAX_QUEUED: usize = 16;
const FLUSH_LIMIT: Duration = Duration::from_secs(1);

/// Writes one line in one piece. Unlike `eprintln!`, it survives a closed log.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(format!("muster: {message}\n").as_bytes());
}

/// Writes from a thread of its own, so that a log that stalls never holds up the event loop.
pub struct Log {
    entries: SyncSender<Entry>,
    /// Disconnects when the thread is done.
    flushed: Receiver<()>,
}

enum Entry {
    Line(String),
    Stacks,
}

impl Log {
    pub fn start(run: PathBuf) -> io::Result<Self> {
        let (entries, queue) = mpsc::sync_channel(MAX_QUEUED);
        let (flushing, flushed) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            for entry in queue {
                match entry {
                    Entry::Line(line) => say(line),
                    Entry::Stacks => drop(stacks::dump(&run, &mut io::stderr())),
                }
            }
            drop(flushing);
        })?;
        Ok(Self { entries, flushed })
    }

    pub fn say(&self, message: impl Display) {
        let _ = self.entries.try_send(Entry::Line(message.to_string()));
    }

    pub fn stacks(&self) {
        let _ = self.entries.try_send(Entry::Stacks);
    }

    pub fn finish(self) {
        drop(self.entries);
        let _ = self.flushed.recv_timeout(FLUSH_LIMIT);
    }
}
