//! Looks for what the training has left on storage that dies with the pod.
//!
//! A rank that found a checkpoint would resume while its peers began again, and a lock could trip
//! it after its trial. All counts but logs and caches: a mistake costs only a new pod.

use std::collections::VecDeque;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::system::open_files::is_named_like_a_log;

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
/// The ends of the paths of directories that hold no checkpoint. A script may use the rest of `.cache`.
const CACHES: [&str; 19] = [
    ".cache/fontconfig",
    ".cache/huggingface",
    ".cache/jax",
    ".cache/matplotlib",
    ".cache/pip",
    ".cache/torch",
    ".cache/uv",
    ".config/matplotlib",
    ".git",
    ".keras/datasets",
    ".keras/models",
    ".nv",
    ".triton",
    "__pycache__",
    "dist-packages",
    "site-packages",
    "tensorflow_datasets",
    "torch_extensions",
    "wandb",
];
/// The starts of the names of others.
const TEMPORARY: [&str; 3] = ["pymp-", "torchelastic_", "torchinductor_"];
/// What Keras and Lightning write unasked.
const RECORDS: [&str; 3] = ["hparams.yaml", "keras.json", "metrics.csv"];

/// Other mounts beneath the roots are not entered.
pub fn written_since(roots: impl Iterator<Item = PathBuf>, since: SystemTime) -> Option<PathBuf> {
    let with_device = |root: PathBuf| fs::metadata(&root).ok().map(|it| (root, it.dev()));
    let mut directories: VecDeque<_> = roots.filter_map(with_device).collect();
    let mounts = mount_points();
    let mut seen = 0;
    while let Some((directory, device)) = directories.pop_front().filter(|_| seen < MAX_ENTRIES) {
        let entries = fs::read_dir(directory).into_iter().flatten().flatten();
        // Even a look at a network file system's mount point can block.
        for entry in entries.take(MAX_ENTRIES_EACH).filter(|it| !mounts.contains(&it.path())) {
            seen += 1;
            let (Ok(found), path) = (entry.metadata(), entry.path()) else { continue };
            let is_new = found.modified().is_ok_and(|time| time >= since);
            if found.is_dir() && found.dev() == device && may_hold_one(&path) {
                if is_new && is_a_marker(&path) {
                    return Some(path);
                }
                directories.push_back((path, device));
            } else if found.is_file() && is_new && may_be_one(&path) {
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
        && !CACHES.iter().any(|it| directory.ends_with(it))
        && !TEMPORARY.iter().any(|it| name.starts_with(it))
}

/// An empty directory, unless its name is a random one that no later run would ask for.
fn is_a_marker(directory: &Path) -> bool {
    !directory.file_name().is_some_and(|it| it.to_string_lossy().starts_with("tmp"))
        && fs::read_dir(directory).is_ok_and(|mut it| it.next().is_none())
}

fn may_be_one(file: &Path) -> bool {
    !is_named_like_a_log(file)
        && !RECORDS.iter().any(|it| file.ends_with(it))
        && file.file_stem().is_none_or(|stem| stem != "core")
        && file.extension().is_none_or(|it| it != "py")
}
