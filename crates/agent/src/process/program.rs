//! Starting the user's program.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::unistd::Pid;

pub struct Program {
    executable: OsString,
    /// Its `argv[0]`.
    name: OsString,
    arguments: Vec<OsString>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot start {executable:?}: {source}. Check the container's command and image")]
pub struct CannotStart {
    executable: OsString,
    source: io::Error,
}

impl CannotStart {
    /// The code that a shell would give.
    pub fn exit_code(&self) -> u8 {
        if self.source.kind() == io::ErrorKind::NotFound { 127 } else { 126 }
    }
}

impl Program {
    pub fn new(executable: &OsStr, name: &OsStr, arguments: &[OsString]) -> Self {
        Self { executable: executable.into(), name: name.into(), arguments: arguments.into() }
    }

    pub fn last_argument(&self) -> Option<&OsStr> {
        self.arguments.last().map(OsString::as_os_str)
    }

    /// `replacement` gives a word anew, by its place from the end.
    pub fn command(&self, replacement: impl Fn(usize) -> Option<OsString>) -> Command {
        let count = self.arguments.len();
        let name = replacement(count + 1);
        let executable = name.as_ref().filter(|_| self.name == self.executable);
        let mut command = Command::new(executable.unwrap_or(&self.executable));
        let arguments = self.arguments.iter().zip((1..=count).rev());
        command
            .arg0(name.as_ref().unwrap_or(&self.name))
            .args(arguments.map(|(word, place)| replacement(place).unwrap_or(word.clone())));
        command
    }
}

/// Takes the command, so that the agent's copies of the program's pipes close with it.
pub fn start(mut command: Command) -> Result<Pid, CannotStart> {
    match command.spawn() {
        Ok(child) => Ok(Pid::from_raw(child.id().cast_signed())),
        Err(source) => Err(CannotStart { executable: command.get_program().into(), source }),
    }
}
