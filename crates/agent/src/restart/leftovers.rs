//! Clears away what a run has left, or finds that the container can't be used again.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use muster_protocol::InPlace;

use super::scratch;
use crate::process::{code, stop};
use crate::supervisor::Run;
use crate::system::signals::Signal;
use crate::system::{processes, sys};

/// A process that holds much memory, or a GPU, takes seconds to go.
const TIME_TO_DIE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(10);
/// The agent hears of a step up to this late.
const STEPS_LAG: Duration = Duration::from_millis(1500);
/// Semaphores and the like take less.
const MAX_SHARED_BYTES: u64 = 1 << 20;
/// Under cgroup v2, and v1.
const MEMORY_EVENTS: [&str; 2] =
    ["/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control"];

#[derive(Debug, thiserror::Error)]
pub enum Unsound {
    #[error("a process was killed, perhaps for lack of memory")]
    MemoryKill,
    #[error("a process would not end")]
    Undying,
    #[error("its log is not being read")]
    StuckLog,
    #[error("the program wrote {0:?}, which a new pod would not have")]
    LocalState(PathBuf),
    #[error("{0:?} may have been left by the program, and can't be removed")]
    SharedMemory(PathBuf),
    #[error(transparent)]
    Code(#[from] code::CannotUnpack),
}

pub struct Leftovers<'a> {
    settings: &'a InPlace,
    /// What was in shared memory before the program first ran.
    staged: HashSet<PathBuf>,
    memory_kills: Option<u64>,
}

impl<'a> Leftovers<'a> {
    pub fn before_first_run(settings: &'a InPlace) -> Self {
        Self { settings, staged: shared_memory(settings).collect(), memory_kills: memory_kills() }
    }

    pub fn clear(&self, run: &Run, began: SystemTime) -> Result<(), Unsound> {
        let failure = run.ending.report.failure.as_ref();
        let code = failure.map(|it| it.exit_code.unwrap_or(run.ending.code));
        // Only the container's own exit can tell the kubelet of a memory kill.
        match memory_kills() {
            None if code == Some(Signal::KILL.exit_code()) => return Err(Unsound::MemoryKill),
            kills if kills > self.memory_kills => return Err(Unsound::MemoryKill),
            _ if run.ending.report.output_cut => return Err(Unsound::StuckLog),
            _ => end_processes()?,
        }
        // A rank may train and show no steps.
        let since = run.first_step.map_or(began, |it| began.max(it.time - STEPS_LAG));
        let written =
            || scratch::written_since(self.settings.scratch.iter().map(PathBuf::from), since);
        if let Some(path) = run.ephemeral_path.clone().map(PathBuf::from).or_else(written) {
            return Err(Unsound::LocalState(path));
        }
        // Among what an init container staged, nothing is removed.
        if let Some(path) = scratch::written_since(self.staged.iter().cloned(), began) {
            return Err(Unsound::SharedMemory(path));
        }
        self.clear_shared_memory()
    }

    fn clear_shared_memory(&self) -> Result<(), Unsound> {
        let mut bytes = 0;
        for path in shared_memory(self.settings).filter(|it| !self.staged.contains(it)) {
            let Ok(found) = path.symlink_metadata() else { continue };
            bytes += found.len();
            let is_harmless = match (self.settings.owns_shared_memory, found.is_dir()) {
                (true, true) => fs::remove_dir_all(&path).is_ok(),
                (true, false) => fs::remove_file(&path).is_ok(),
                (false, is_directory) => !is_directory && bytes <= MAX_SHARED_BYTES,
            };
            if !is_harmless {
                return Err(Unsound::SharedMemory(path));
            }
        }
        Ok(())
    }
}

fn end_processes() -> Result<(), Unsound> {
    let began = Instant::now();
    loop {
        while sys::reap().is_some() {}
        if processes::descendants().is_empty() {
            return Ok(());
        }
        if began.elapsed() >= TIME_TO_DIE {
            return Err(Unsound::Undying);
        }
        stop::kill_all();
        thread::sleep(POLL);
    }
}

fn shared_memory(settings: &InPlace) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(&settings.shared_memory).into_iter().flatten().flatten().map(|it| it.path())
}

fn memory_kills() -> Option<u64> {
    let events = MEMORY_EVENTS.iter().find_map(|path| fs::read_to_string(path).ok())?;
    processes::field(&events, "oom_kill ")?.parse().ok()
}
