//! Passes the program's output on, and remembers how it ended.
//!
//! Each stream has a thread, so a log that stalls holds up the program, as it would without the
//! agent, and never the event loop.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::MetadataExt;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::libc::PIPE_BUF;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use crate::process::tail::Tail;
use crate::system::shared::Shared;

/// The most that a pipe can hold, unless its size was raised with privileges.
const PIPE_CAPACITY: u64 = 1 << 20;

/// How long a log that takes nothing may keep the container, and so its GPUs, after the program.
const FLUSH_LIMIT: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(250);

pub struct Output {
    pub tail: Vec<u8>,
    pub is_cut: bool,
}

/// What the threads have read, and when they last wrote some of it.
#[derive(Default)]
struct Record {
    tail: Tail,
    last_write: Option<Instant>,
}

pub struct Relay {
    record: Shared<Record>,
    /// Closing it tells the threads that the program has ended.
    running: PipeWriter,
    /// Closes when every thread is done.
    flushed: PipeReader,
}

impl Relay {
    /// Puts a pipe behind each of the command's outputs. A terminal is left as it is.
    pub fn attach(command: &mut Command) -> io::Result<Self> {
        let record = Shared::<Record>::default();
        let (ended, running) = io::pipe()?;
        let (flushed, flushing) = io::pipe()?;
        let relay_to = |sink: File, is_stderr| -> io::Result<PipeWriter> {
            let (source, inlet) = io::pipe()?;
            fcntl(&source, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
            let stream = Stream { source, sink, is_stderr, record: record.clone() };
            let (ended, flushing) = (ended.try_clone()?, flushing.try_clone()?);
            thread::Builder::new().spawn(move || {
                // On an error the pipe closes, and the program learns that its reader has gone.
                let _ = stream.relay_until(&ended);
                drop(flushing);
            })?;
            Ok(inlet)
        };

        let (stdout, stderr) = (duplicate(io::stdout().as_fd())?, duplicate(io::stderr().as_fd())?);
        if is_same_file(&stdout, &stderr) && !stdout.is_terminal() {
            // One pipe keeps the order of the two streams.
            let inlet = relay_to(stdout, false)?;
            command.stdout(inlet.try_clone()?).stderr(inlet);
        } else {
            if !stdout.is_terminal() {
                command.stdout(relay_to(stdout, false)?);
            }
            if !stderr.is_terminal() {
                command.stderr(relay_to(stderr, true)?);
            }
        }
        Ok(Self { record, running, flushed })
    }

    pub fn tail_until(&self, end: Instant) -> Vec<u8> {
        self.record.lock().tail.until(end)
    }

    /// Passes on what the pipes hold now, whoever still has them open, for as long as the log's
    /// reader moves. After the `deadline` the kubelet would kill the agent before it has reported.
    pub fn finish(self, deadline: Option<Instant>) -> Output {
        let Self { record, running, flushed } = self;
        drop(running);
        let began = Instant::now();
        let is_cut = loop {
            let mut done = [PollFd::new(flushed.as_fd(), PollFlags::POLLIN)];
            if poll(&mut done, PollTimeout::try_from(POLL).unwrap_or(PollTimeout::MAX)) == Ok(1) {
                break false;
            }
            let moved = record.lock().last_write.map_or(began, |it| it.max(began));
            if moved.elapsed() >= FLUSH_LIMIT || deadline.is_some_and(|it| Instant::now() >= it) {
                break true;
            }
        };
        let tail = record.lock().tail.until(Instant::now());
        Output { tail, is_cut }
    }
}

struct Stream {
    source: PipeReader,
    sink: File,
    is_stderr: bool,
    record: Shared<Record>,
}

impl Stream {
    fn relay_until(mut self, ended: &PipeReader) -> io::Result<()> {
        loop {
            let mut sources =
                [self.source.as_fd(), ended.as_fd()].map(|fd| PollFd::new(fd, PollFlags::POLLIN));
            poll(&mut sources, PollTimeout::NONE).ok();
            let [_, ended] = sources;
            let is_last_round = ended.any() == Some(true);
            if !self.drain()? || is_last_round {
                return Ok(());
            }
        }
    }

    /// Relays one pipeful at most, and says whether more can come.
    fn drain(&mut self) -> io::Result<bool> {
        let mut buffer = [0; 1 << 15];
        let mut pipeful = (&self.source).take(PIPE_CAPACITY);
        while pipeful.limit() > 0 {
            let chunk = match pipeful.read(&mut buffer) {
                Ok(0) => return Ok(false),
                Ok(length) => buffer.get(..length).unwrap_or_default(),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => return Err(error),
            };
            self.record.lock().tail.push(Instant::now(), self.is_stderr, chunk);
            // In pieces, so that a slow reader is seen to move.
            for piece in chunk.chunks(PIPE_BUF) {
                Patient(&self.sink).write_all(piece)?;
                self.record.lock().last_write = Some(Instant::now());
            }
        }
        Ok(true)
    }
}

/// Waits for room even when the file was inherited in non-blocking mode.
struct Patient<'a>(&'a File);

impl Write for Patient<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.0.write(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    poll(
                        &mut [PollFd::new(self.0.as_fd(), PollFlags::POLLOUT)],
                        PollTimeout::NONE,
                    )?;
                }
                outcome => return outcome,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn duplicate(fd: BorrowedFd) -> io::Result<File> {
    fd.try_clone_to_owned().map(File::from)
}

fn is_same_file(one: &File, other: &File) -> bool {
    let identity = |file: &File| file.metadata().ok().map(|found| (found.dev(), found.ino()));
    identity(one).is_some_and(|one| Some(one) == identity(other))
}
