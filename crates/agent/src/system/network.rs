//! The pod's network, as `/proc` shows it.

use std::fs;

/// On every interface, loopback too: a sidecar may carry an upload.
pub fn bytes_sent() -> u64 {
    let table = fs::read_to_string("/proc/self/net/dev").unwrap_or_default();
    let sent = |line: &str| line.split_once(':')?.1.split_whitespace().nth(8)?.parse().ok();
    table.lines().filter_map(sent).fold(0, u64::saturating_add)
}
