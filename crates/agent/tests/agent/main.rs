//! The real agent, shim and hook, with real processes.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod ending;
mod frameworks;
mod heartbeat;
mod hold;
mod hook;
mod install;
mod invisible;
mod jobs;
mod katib;
mod main_process;
mod pod;
mod report;
mod restart;
mod shim;
mod shutdown;
mod stand_in;
mod stop;
mod tensorflow;
mod watchdog;
