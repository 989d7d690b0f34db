//! The files that a process has open. It reads only `/proc`: a `stat` of the file itself could
//! block on a network file system.

use std::fs;
use std::path::{Path, PathBuf};

use nix::libc::{O_ACCMODE, O_APPEND, O_RDONLY};
use nix::unistd::Pid;

use crate::system::processes::{field, text};

const NOT_STORAGE: [&str; 4] = ["/dev", "/proc", "/sys", "/.muster"];
const LOG_EXTENSIONS: [&str; 4] = ["log", "out", "err", "wandb"];
/// With one of these, or with none, the word "log" makes a log. `log_reg.pkl` is a model.
const TEXT_EXTENSIONS: [&str; 4] = ["txt", "csv", "json", "jsonl"];

/// A file that is open for writing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenFile {
    pub path: PathBuf,
    pub position: u64,
    pub appends: bool,
    /// A hung program can go on logging for ever, so that is not work.
    pub is_log: bool,
}

/// Each descriptor and what it names. `None` for a process that the agent may not look into.
pub fn descriptors(pid: Pid) -> Option<impl Iterator<Item = (String, PathBuf)>> {
    fs::read_link(format!("/proc/{pid}/exe")).ok()?;
    let entries = fs::read_dir(format!("/proc/{pid}/fd")).ok()?.flatten();
    Some(entries.filter_map(|it| {
        Some((it.file_name().into_string().ok()?, fs::read_link(it.path()).ok()?))
    }))
}

pub fn for_writing(pid: Pid) -> Vec<OpenFile> {
    let describe = |(descriptor, path): (String, PathBuf)| {
        let info = text(pid, &format!("fdinfo/{descriptor}"))?;
        let flags = i32::from_str_radix(field(&info, "flags:")?, 8).ok()?;
        let file = OpenFile {
            position: field(&info, "pos:")?.parse().ok()?,
            appends: flags & O_APPEND != 0,
            is_log: matches!(descriptor.as_str(), "1" | "2")
                || is_named_like_a_log(&path)
                || is_dump(&path),
            path,
        };
        (flags & O_ACCMODE != O_RDONLY).then_some(file)
    };
    let all = descriptors(pid).into_iter().flatten();
    all.filter(|(_, path)| is_on_storage(path) || is_dump(path)).filter_map(describe).collect()
}

/// The hook's file of stacks. To take a dump for work would end the stall that caused it.
fn is_dump(path: &Path) -> bool {
    path.parent().is_some_and(|it| it.ends_with("agent/run"))
}

fn is_on_storage(path: &Path) -> bool {
    let name = path.to_string_lossy();
    path.is_absolute()
        && !NOT_STORAGE.iter().any(|root| path.starts_with(root))
        && !name.starts_with("/memfd:")
        && !name.ends_with(" (deleted)")
}

pub fn is_named_like_a_log(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_text = TEXT_EXTENSIONS.contains(&&*extension) || extension.chars().all(char::is_numeric);
    name.contains(".tfevents.")
        || LOG_EXTENSIONS.contains(&&*extension)
        || is_text && name.split(['.', '_', '-']).any(|part| part == "log")
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::Write;

    use super::*;

    #[test]
    fn files_that_are_written_are_told_from_logs_and_from_those_that_are_read() {
        let directory = tempfile::tempdir().unwrap();
        let names = ["a_log_reg.pkl", "debug-internal.log", "events.out.tfevents.1", "log.txt"];
        let mut files = names.map(|name| File::create(directory.path().join(name)).unwrap());
        files[0].write_all(b"abc").unwrap();
        let _read = File::open(directory.path().join(names[0])).unwrap();

        let mut found = for_writing(Pid::this());
        found.retain(|it| it.path.starts_with(directory.path()));
        found.sort_by(|one, other| one.path.cmp(&other.path));
        let found: Vec<_> = found.iter().map(|it| (it.position, it.is_log)).collect();
        assert_eq!(found, [(3, false), (0, true), (0, true), (0, true)]);
    }
}
