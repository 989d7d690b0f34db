//! Looks for a checkpoint, by whatever means it was written, on storage that dies with the pod.
//!
//! A rank that found one would resume while its peers began again. Any file that was written
//! during the training is taken for one, unless it is a log or a cache: a mistake costs only a new pod.

use std::collections::VecDeque;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::system::open_files::is_named_like_a_log;

/// The agent hears of a step up to this late.
const LAG: Duration = Duration::from_millis(1500);
/// Shallow directories come first, and each has a share, so a large data set hides nothing beside it.
const MAX_ENTRIES: usize = 50_000;
const MAX_ENTRIES_EACH: usize = 2_000;
const SYSTEM: [&str; 9] = [
    "/bin",
    "/etc",
    "/lib",
    "/lib64",
    "/sbin",
    "/usr/include",
    "/usr/lib",
    "/usr/local/lib",
    "/usr/share",
];
/// The start of the name of a directory that holds no checkpoint.
const CACHES: [&str; 11] = [
    ".cache",
    ".git",
    ".nv",
    ".triton",
    "__pycache__",
    "dist-packages",
    "pymp-",
    "site-packages",
    "torchelastic_",
    "torchinductor_",
    "wandb",
];

/// Other mounts beneath the roots are not entered.
pub fn written_since(roots: &[String], first_step: SystemTime) -> Option<PathBuf> {
    let with_device = |root: &String| Some((PathBuf::from(root), fs::metadata(root).ok()?.dev()));
    let mut directories: VecDeque<_> = roots.iter().filter_map(with_device).collect();
    let mounts = mount_points();
    let mut seen = 0;
    while let Some((directory, device)) = directories.pop_front().filter(|_| seen < MAX_ENTRIES) {
        let entries = fs::read_dir(directory).into_iter().flatten().flatten();
        // Even a look at a network file system's mount point can block.
        for entry in entries.take(MAX_ENTRIES_EACH).filter(|it| !mounts.contains(&it.path())) {
            seen += 1;
            let (Ok(found), path) = (entry.metadata(), entry.path()) else { continue };
            let is_new = found.modified().is_ok_and(|time| time + LAG >= first_step);
            if found.is_dir() && found.dev() == device && may_hold_one(&path) {
                directories.push_back((path, device));
            } else if found.is_file() && is_new && found.len() > 0 && may_be_one(&path) {
                return Some(path);
            }
        }
    }
    None
}

fn mount_points() -> Vec<PathBuf> {
    let table = fs::read_to_string("/proc/self/mounts").unwrap_or_default();
    table.lines().filter_map(|line| line.split(' ').nth(1)).map(PathBuf::from).collect()
}

fn may_hold_one(directory: &Path) -> bool {
    let name = directory.file_name().unwrap_or_default().to_string_lossy();
    !SYSTEM.iter().any(|it| directory == Path::new(it))
        && !CACHES.iter().any(|it| name.starts_with(it))
}

fn may_be_one(file: &Path) -> bool {
    let is_harmless = |it: &str| file.extension().is_some_and(|extension| extension == it);
    !is_named_like_a_log(file)
        && file.file_stem().is_none_or(|stem| stem != "core")
        && !["lock", "pid", "py"].into_iter().any(is_harmless)
}
