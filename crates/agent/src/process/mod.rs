//! The program as a child process: holding, starting, relaying, stopping and reporting it.

pub mod code;
pub mod environment;
pub mod hold;
pub mod katib;
pub mod output;
pub mod program;
pub mod stop;
mod tail;
pub mod termination;
pub mod user_site;
