//! Writing files that other processes use, perhaps as another user.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Renames the file into place, which works even while an earlier copy is running.
pub fn replace(
    path: &Path,
    mode: u32,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    if let Some(directory) = path.parent() {
        fs::create_dir_all(directory)?;
    }
    let draft = path.with_added_extension("new");
    fill(&draft)?;
    set_mode(&draft, mode)?;
    fs::rename(draft, path)
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}
