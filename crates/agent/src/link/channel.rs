//! The agent's side of `_muster_hook/agent.py`, and of the file protocol.
//!
//! ```text
//!       ──run/settings, run/checkpoint, run/pause, run/exit-PID──▶
//! agent                                                         program
//!       ◀─run/messages (a FIFO)────────────────────────────────
//! ```
//!
//! The hook finds them by its own path, so they cost the program no variable and no descriptor,
//! and reach every Python process that it starts.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use muster_protocol::Settings;
use nix::libc::{O_NONBLOCK, PIPE_BUF};
use nix::sys::stat::Mode;
use nix::unistd::{Pid, mkfifo};

use crate::link::message::{Message, Request};
use crate::system::files::{replace, set_mode};
use crate::system::home::Home;

const CHECKPOINT: &str = "checkpoint";
const PAUSE: &str = "pause";
/// What a FIFO holds, unless a writer enlarges it.
const CAPACITY: u64 = 1 << 16;

pub struct Channel {
    run: PathBuf,
    fifo: File,
    unfinished_line: Vec<u8>,
    checkpoint: Option<Request>,
    pause: Option<Request>,
}

impl Channel {
    pub fn open(home: &Home, settings: &Settings) -> io::Result<Self> {
        let (settings_path, fifo_path) = (home.run().join("settings"), home.run().join("messages"));
        // The directory outlasts a container. The shim's claim goes too, so the next can make one.
        for stale in fs::read_dir(home.run())?.flatten() {
            let _ = fs::remove_file(stale.path());
        }
        let Settings { filters, launch, ephemeral_mounts, .. } = settings;
        // Kubernetes allows no colon in a mount's path.
        let ephemeral = ephemeral_mounts.join(":");
        let text = format!("filters {filters:?}\nlaunch {launch:?}\nephemeral {ephemeral}\n");
        fs::write(&settings_path, text)?;
        mkfifo(&fifo_path, Mode::empty())?;
        // An entrypoint may change user before it starts Python.
        set_mode(&settings_path, 0o644)?;
        set_mode(&fifo_path, 0o622)?;
        // Being a writer too, the agent sees no end of file between one process and the next.
        let fifo =
            File::options().read(true).write(true).custom_flags(O_NONBLOCK).open(fifo_path)?;
        Ok(Self {
            run: home.run(),
            fifo,
            unfinished_line: Vec::new(),
            checkpoint: None,
            pause: None,
        })
    }

    /// Hands over the messages that have arrived, and says whether anything had. It reads a bounded
    /// amount, so a flood can't delay a signal.
    pub fn receive(&mut self, record: impl FnMut(Message)) -> bool {
        let mut bytes = std::mem::take(&mut self.unfinished_line);
        let known = bytes.len();
        // This ends in `WouldBlock`, with all that was read kept.
        let _ = (&self.fifo).take(CAPACITY).read_to_end(&mut bytes);
        let mut lines = bytes.split(|&byte| byte == b'\n');
        self.unfinished_line = lines.next_back().unwrap_or_default().to_vec();
        self.unfinished_line.truncate(PIPE_BUF);
        lines.filter_map(Message::parse).for_each(record);
        bytes.len() > known
    }

    pub fn request_checkpoint(&mut self, request: Option<Request>) -> io::Result<()> {
        update(&self.run.join(CHECKPOINT), &mut self.checkpoint, request)
    }

    pub fn request_pause(&mut self, request: Option<Request>) -> io::Result<()> {
        update(&self.run.join(PAUSE), &mut self.pause, request)
    }

    /// Has a process whose main module is over exit with the code that it asked for.
    pub fn ask_to_exit(&self, pid: Pid) {
        let fifo = File::options().write(true).custom_flags(O_NONBLOCK).open(self.exit_path(pid));
        let _ = fifo.and_then(|mut fifo| fifo.write_all(b"\n"));
    }

    pub fn directory(&self) -> &Path {
        &self.run
    }

    /// Clears away what a process that has gone left here.
    pub fn forget(&self, pid: Pid) {
        let _ = fs::remove_file(self.exit_path(pid));
    }

    fn exit_path(&self, pid: Pid) -> PathBuf {
        self.run.join(format!("exit-{pid}"))
    }
}

/// Makes the file say `wanted`, or removes it.
fn update(path: &Path, current: &mut Option<Request>, wanted: Option<Request>) -> io::Result<()> {
    if std::mem::replace(current, wanted) == wanted {
        return Ok(());
    }
    match wanted {
        Some(request) => replace(path, 0o644, |draft| fs::write(draft, format!("{request}\n"))),
        None => fs::remove_file(path).or(Ok(())),
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.fifo.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use muster_protocol::Filters;

    use super::*;

    #[test]
    fn garbage_is_skipped_and_a_split_line_is_joined() {
        let directory = tempfile::tempdir().unwrap();
        let home = Home::at(directory.path());
        fs::create_dir(home.run()).unwrap();
        let mut channel = Channel::open(&home, &Settings::default()).unwrap();

        let mut heard = Vec::new();
        for piece in [&b"\xff\xfe\n\nfilters Perhaps\nfilters App"[..], b"lied\n"] {
            channel.fifo.write_all(piece).unwrap();
            assert!(channel.receive(|message| heard.push(message)));
        }
        assert_eq!(heard, [Message::Filters(Filters::Applied)]);
    }
}
