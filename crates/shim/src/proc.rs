//! Feeds the rule from `/proc`.

use core::iter;
use core::mem::MaybeUninit;

use rustix::fs::{self, Mode, OFlags, RawDir};

use crate::path::Path;
use crate::rule::{self, Process};

const READ: OFlags = OFlags::RDONLY.union(OFlags::CLOEXEC);

pub fn is_main_process() -> Option<bool> {
    let me = process(b"self")?;
    let (mut mine, mut theirs) = ([0; 8192], [0; 8192]);
    // Equal text means the same cgroup, on v1 and v2, in a cgroup namespace or not.
    let my_cgroup = read(b"self", b"/cgroup", &mut mine)?;

    let mut entries = [MaybeUninit::uninit(); 4096];
    let mut directory = RawDir::new(fs::open(c"/proc", READ, Mode::empty()).ok()?, &mut entries);
    let mut saw_all = true;
    let cgroup = iter::from_fn(|| {
        let entry = directory.next()?.inspect_err(|_| saw_all = false).ok()?;
        let pid = entry.file_name().to_bytes();
        let is_member = pid.iter().all(u8::is_ascii_digit)
            && read(pid, b"/cgroup", &mut theirs) == Some(my_cgroup);
        Some(if is_member { process(pid) } else { None })
    });
    Some(rule::is_main(me, cgroup.flatten()) && saw_all)
}

pub fn is_init() -> Option<bool> {
    Some(process(b"self")?.is_init())
}

fn process(pid: &[u8]) -> Option<Process> {
    Process::parse(read(pid, b"/stat", &mut [0; 1024])?)
}

fn read<'a>(pid: &[u8], file: &[u8], buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    let path = Path::join(&[b"/proc/", pid, file])?;
    let file = fs::open(path.as_c_str(), READ, Mode::empty()).ok()?;
    let length = rustix::io::read(file, &mut *buffer).ok()?;
    buffer.get(..length)
}
