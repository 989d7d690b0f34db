//! The command line. The operator and the shim write it, and most of it is the program's.

use std::ffi::OsString;

use muster_protocol::layout;

use crate::process::program::Program;
use crate::system::home::Home;

pub const USAGE: &str = "usage: muster-agent install [DIRECTORY] \
                         | muster-agent run [--executable FILE] -- PROGRAM [ARGUMENT]... \
                         | muster-agent stacks";

pub enum Action {
    Install(Home),
    Run(Program),
    /// For `kubectl exec`.
    Stacks,
}

impl Action {
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let words: Vec<OsString> = arguments.collect();
        match words.as_slice() {
            [verb] if verb == "install" => Some(Self::Install(Home::at(layout::HOME))),
            [verb, directory]
                if verb == "install" && !directory.as_encoded_bytes().starts_with(b"-") =>
            {
                Some(Self::Install(Home::at(directory)))
            }
            [verb, dashes, name, arguments @ ..] if verb == "run" && dashes == "--" => {
                Some(Self::Run(Program::new(name, name, arguments)))
            }
            [verb, flag, executable, dashes, name, arguments @ ..]
                if verb == "run" && flag == "--executable" && dashes == "--" =>
            {
                Some(Self::Run(Program::new(executable, name, arguments)))
            }
            [verb] if verb == "stacks" => Some(Self::Stacks),
            _ => None,
        }
    }
}
