//! As much HTTP as `GET /heartbeat` takes, at both ends.

pub mod client;
pub mod server;

/// A proxy adds its own to those of its client.
const MAX_HEADERS: usize = 64;
const MAX_HEAD_LEN: usize = 16 * 1024;
