//! The program's Python stacks.
//!
//! Each hook appends them to `run/stacks-PID-SIGNAL` when it finds the file `run/wanted-PID`, or when
//! that signal arrives. The signal needs no lock, so it works in any hang. But its handler can crash a
//! process whose other threads are running Python, so it is only for one whose hook can't run.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use nix::unistd::Pid;

use crate::system::processes::Process;
use crate::system::signals::Signal;
use crate::system::{open_files, sys};

/// A hook that can have Python's lock looks for its file five times as often.
const TIME_TO_ANSWER: Duration = Duration::from_millis(1500);
const TIMEOUT: Duration = Duration::from_secs(2);
/// A dump has no end mark. It is whole when it has stopped growing.
const PAUSE: Duration = Duration::from_millis(100);
const MAX_BYTES: u64 = 1 << 20;

/// Writes the stacks of every process that has registered for it, and returns how many have.
pub fn dump(run: &Path, out: &mut impl Write) -> io::Result<usize> {
    let entries = fs::read_dir(run)?.filter_map(|entry| Source::at(entry.ok()?.path()));
    let mut sources: Vec<Source> = entries.collect();
    sources.sort_by_key(|source| source.process.pid);
    let running = || sources.iter().filter(|source| !source.process.is_stopped);
    ask(run, &Vec::from_iter(running()));

    let (began, mut before) = (Instant::now(), Vec::new());
    while began.elapsed() < TIMEOUT {
        let written: Vec<u64> = running().map(Source::written).collect();
        if written == before && !written.contains(&0) {
            break;
        }
        before = written;
        thread::sleep(PAUSE);
    }
    sources.iter().try_for_each(|source| source.copy_to(out))?;
    Ok(sources.len())
}

/// Whichever of agent and hook removes a request sees to it.
fn ask(run: &Path, sources: &[&Source]) {
    let request = |source: &Source| run.join(format!("wanted-{}", source.process.pid));
    let (asked, unasked): (Vec<&Source>, Vec<&Source>) =
        sources.iter().partition(|it| File::create(request(it)).is_ok());
    let began = Instant::now();
    while began.elapsed() < TIME_TO_ANSWER && asked.iter().any(|it| request(it).exists()) {
        thread::sleep(PAUSE);
    }
    let silent = asked.into_iter().filter(|it| fs::remove_file(request(it)).is_ok());
    silent.chain(unasked).for_each(|source| sys::send(source.process.pid, source.signal));
}

/// Asks one process whose hook has long been silent, through `thread`, and doesn't wait for the answer.
pub fn request(run: &Path, pid: Pid, thread: Pid, signal: Signal) -> Option<Source> {
    let source = Source::at(run.join(format!("stacks-{pid}-{}", signal.0)))?;
    sys::send_to_thread(pid, thread, signal);
    Some(source)
}

pub struct Source {
    process: Process,
    signal: Signal,
    path: PathBuf,
    /// The end of earlier dumps.
    start: u64,
}

impl Source {
    fn at(path: PathBuf) -> Option<Self> {
        let (pid, signal) = path.file_name()?.to_str()?.strip_prefix("stacks-")?.split_once('-')?;
        let signal = Signal(signal.parse().ok()?);
        // The file outlasts `exec` and the pid's reuse, and without a handler the signal kills.
        let process = Process::read(Pid::from_raw(pid.parse().ok()?))
            .filter(|process| process.handles(signal) && !process.is_zombie)?;
        // The handler writes to a number, which the script may have closed and opened anew.
        let is_dump = |(_, target): (_, PathBuf)| target.file_name() == path.file_name();
        if open_files::descriptors(process.pid).is_some_and(|mut open| !open.any(is_dump)) {
            return None;
        }
        let start = fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?.len();
        Some(Self { process, signal, path, start })
    }

    /// What the process has written since it was asked.
    pub fn answer(&self) -> String {
        let mut text = Vec::new();
        let _ = self.copy_to(&mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    fn written(&self) -> u64 {
        fs::metadata(&self.path).map_or(0, |file| file.len().saturating_sub(self.start))
    }

    fn copy_to(&self, out: &mut impl Write) -> io::Result<()> {
        let heading = match self.written() {
            0 if self.process.is_stopped => "is stopped by a signal, so it can't give its stacks",
            0 => "gave no stacks",
            _ => "has these stacks:",
        };
        out.write_all(format!("muster: process {} {heading}\n", self.process.pid).as_bytes())?;
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.start))?;
        io::copy(&mut file.take(MAX_BYTES), out).map(drop)
    }
}
