//! Whether a process is writing files, judged from outside, so that it holds for any saver.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::system::clock::Time;
use crate::system::open_files::OpenFile;

#[derive(Default)]
pub struct Writes {
    /// Each open file's position, and when it was first seen open. `None` for a log or a journal.
    open: BTreeMap<PathBuf, (u64, Option<Time>)>,
    stored: u64,
    pub last: Option<Time>,
}

impl Writes {
    /// `stored` catches the files that were opened and closed between two looks.
    pub fn record(&mut self, now: Time, files: Vec<OpenFile>, stored: u64) {
        let has_grown =
            |it: &&OpenFile| self.open.get(&it.path).map_or(0, |known| known.0) != it.position;
        let (logs, others): (Vec<_>, Vec<_>) =
            files.iter().filter(has_grown).partition(|it| it.is_log);
        if !others.is_empty() || stored > self.stored && logs.is_empty() {
            self.last = Some(now);
        }
        let entry = |file: OpenFile| {
            let is_rewritten = !file.is_log && !file.appends;
            let opened = self.open.get(&file.path).map_or(is_rewritten.then_some(now), |it| it.1);
            (file.path, (file.position, opened))
        };
        self.open = files.into_iter().map(entry).collect();
        self.stored = stored;
    }

    /// A saver may truncate its file, and then take long to produce the first byte.
    pub fn has_opened_since(&self, time: Time) -> bool {
        self.open.values().any(|&(_, opened)| opened > Some(time))
    }
}
