//! The pod's network, as `/proc` shows it.

use std::fs;

pub struct Bytes {
    pub received: u64,
    pub sent: u64,
}

/// On every interface, loopback too: a sidecar may carry an upload.
pub fn bytes() -> Bytes {
    let table = fs::read_to_string("/proc/self/net/dev").unwrap_or_default();
    let sum = |column| {
        let cell =
            |line: &str| line.split_once(':')?.1.split_whitespace().nth(column)?.parse().ok();
        table.lines().filter_map(cell).fold(0, u64::saturating_add)
    };
    Bytes { received: sum(0), sent: sum(8) }
}
