//! The operating system, as the agent uses it: time, files, signals, `/proc` and the log.

pub mod clock;
pub mod files;
pub mod home;
pub mod log;
pub mod network;
pub mod open_files;
pub mod processes;
pub mod shared;
pub mod signals;
pub mod stacks;
pub mod sys;
