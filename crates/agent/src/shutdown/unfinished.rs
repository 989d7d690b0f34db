//! Takes a checkpoint that was cut short out of the way of the script's resume.

use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use crate::link::message::Unfinished;

/// Storage that hangs may be why the save was cut, and the exit report must still be written.
const TIMEOUT: Duration = Duration::from_secs(1);

/// Returns whether it has moved one.
pub fn set_aside(Unfinished { path, proof, aside }: Unfinished) -> bool {
    let (sender, outcome) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        let is_cut = path.is_dir() && proof.try_exists().is_ok_and(|exists| !exists);
        let has_room = || aside.parent().is_some_and(|it| fs::create_dir_all(it).is_ok());
        sender.send(is_cut && has_room() && fs::rename(&path, &aside).is_ok())
    });
    outcome.recv_timeout(TIMEOUT).unwrap_or_default()
}
