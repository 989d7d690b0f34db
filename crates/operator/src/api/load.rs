//! How many pods may be in memory at once. A pod is as large as its template, which may be a megabyte.

/// Requests and replies are each held more than once, while they are encoded and decoded.
const BYTES_AT_ONCE: usize = 4 << 20;

/// How many requests one job may have under way.
pub fn concurrency(template_bytes: usize) -> usize {
    how_many(template_bytes).clamp(2, 24)
}

pub fn page_size(template_bytes: usize) -> u32 {
    u32::try_from(how_many(template_bytes)).unwrap_or(u32::MAX).clamp(4, 100)
}

fn how_many(bytes: usize) -> usize {
    BYTES_AT_ONCE / bytes.max(1)
}
