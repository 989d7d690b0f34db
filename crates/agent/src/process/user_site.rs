//! A second way for Python to find the hook, for start-up scripts that overwrite `PYTHONPATH`.
//!
//! Python runs the `.pth` files in the user's site directory before it looks for `sitecustomize`.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{fs, io};

const PYTHON_3_MINORS: std::ops::RangeInclusive<u8> = 7..=19;

/// It writes only to the container's own file system, since a home on a volume outlives the pod.
pub fn link_hook(home: &Path, hook: &Path) -> io::Result<()> {
    let hook = serde_json::Value::from(hook.to_string_lossy());
    let line = format!("import sys; sys.flags.ignore_environment or sys.path.insert(0, {hook})\n");
    let root = fs::metadata("/")?.dev();
    for minor in PYTHON_3_MINORS {
        let site = home.join(format!(".local/lib/python3.{minor}/site-packages"));
        let nearest = site.ancestors().find_map(|it| fs::metadata(it).ok());
        if nearest.is_some_and(|it| it.dev() == root) {
            fs::create_dir_all(&site)?;
            fs::write(site.join("muster.pth"), &line)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_on_another_file_system_is_left_as_it_is() {
        let home = tempfile::tempdir_in("/dev/shm").unwrap();
        link_hook(home.path(), Path::new("/hook")).unwrap();
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    }
}
