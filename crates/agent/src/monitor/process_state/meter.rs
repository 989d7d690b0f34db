//! Tells work from the ticking-over of an idle process.

use std::time::Duration;

use crate::system::clock::Time;
use crate::system::processes::Usage;

/// Shorter spans are too coarse: the kernel counts CPU time in hundredths of a second.
const WINDOW: Duration = Duration::from_secs(1);
/// Of one core. Timers and polling threads take far less.
const BUSY_SHARE: f64 = 0.05;
/// An upload may use next to no CPU.
const BUSY_BYTES_PER_SECOND: f64 = 32.0 * 1024.0;

#[derive(Default)]
pub struct Meter {
    start: Option<(Time, Usage)>,
}

#[derive(Clone, Copy)]
pub struct Busy {
    pub computing: bool,
    pub transferring: bool,
}

impl Meter {
    /// What the process has been doing since the last call.
    pub fn record(&mut self, now: Time, usage: Usage) -> Busy {
        let (began, before) = *self.start.get_or_insert((now, usage));
        let span = (now - began).max(WINDOW).as_secs_f64();
        let (cpu, bytes) =
            (usage.cpu.saturating_sub(before.cpu), usage.bytes.saturating_sub(before.bytes));
        let busy = Busy {
            computing: cpu.as_secs_f64() >= BUSY_SHARE * span,
            transferring: bytes as f64 >= BUSY_BYTES_PER_SECOND * span,
        };
        if busy.any() || now - began >= WINDOW {
            self.start = Some((now, usage));
        }
        busy
    }
}

impl Busy {
    pub fn any(self) -> bool {
        self.computing || self.transferring
    }
}
