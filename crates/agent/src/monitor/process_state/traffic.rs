//! What the pod sends or receives. A process's own counters leave its sockets out.

use crate::system::clock::Time;

/// Peers that ask for heartbeats cause less.
const BUSY_BYTES_PER_SECOND: f64 = 256.0 * 1024.0;

#[derive(Default)]
pub struct Traffic {
    start: Option<(Time, u64)>,
    last: Option<Time>,
}

impl Traffic {
    pub fn last(&self) -> Option<Time> {
        self.last
    }

    pub fn record(&mut self, now: Time, bytes: u64) {
        let (began, before) = *self.start.get_or_insert((now, bytes));
        let seconds = (now - began).as_secs_f64();
        if bytes.saturating_sub(before) as f64 >= BUSY_BYTES_PER_SECOND * seconds.max(1.0) {
            self.last = Some(now);
        }
        if self.last == Some(now) || seconds >= 1.0 {
            self.start = Some((now, bytes));
        }
    }
}
