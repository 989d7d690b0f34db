//! Waiting on a condition.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

const MIN_PAUSE: Duration = Duration::from_millis(200);
const MAX_PAUSE: Duration = Duration::from_secs(1);

/// Polls until `probe` finds something. An error from the probe ends the wait at once.
pub fn until<T>(
    what: &str,
    limit: Duration,
    mut probe: impl FnMut() -> Result<Option<T>>,
) -> Result<T> {
    let start = Instant::now();
    loop {
        if let Some(found) = probe()? {
            return Ok(found);
        }
        ensure!(start.elapsed() < limit, "waited {limit:?} for {what}");
        // A probe is often a process, whose CPU time is taken from the very thing awaited.
        thread::sleep((start.elapsed() / 8).clamp(MIN_PAUSE, MAX_PAUSE));
    }
}

/// Tries `attempt` until it succeeds. At the limit, its last error is the cause.
pub fn until_ok<T>(
    what: &str,
    limit: Duration,
    mut attempt: impl FnMut() -> Result<T>,
) -> Result<T> {
    let mut last_error = None;
    until(what, limit, || Ok(attempt().map_err(|error| last_error = Some(error)).ok())).map_err(
        |timeout| match last_error {
            Some(cause) => cause.context(timeout),
            None => timeout,
        },
    )
}
