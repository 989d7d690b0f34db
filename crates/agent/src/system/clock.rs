//! The watchdog's time, which stands still while the agent does.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

/// A reading of the [`Clock`].
pub type Time = Duration;

/// Counts no more of a sleep than was planned, so a container that is frozen as a whole and
/// thawed has exceeded no timeout.
pub struct Clock {
    last_reading: Instant,
    now: Time,
}

impl Clock {
    pub fn start() -> Self {
        Self { last_reading: Instant::now(), now: Time::ZERO }
    }

    /// The time after a sleep that was meant to last `planned` at most.
    pub fn after_sleep(&mut self, planned: Duration) -> Time {
        let reading = Instant::now();
        self.now += (reading - self.last_reading).min(planned * 2);
        self.last_reading = reading;
        self.now
    }
}

/// A moment that has just passed, given in milliseconds since 1970.
pub fn instant_of(unix_millis: i64) -> Instant {
    let then = Duration::from_millis(unix_millis.try_into().unwrap_or_default());
    let (now, age) =
        (Instant::now(), UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(then));
    now.checked_sub(age).unwrap_or(now)
}

/// No file that is written from now on is older. The kernel dates files by its last tick.
pub fn of_files() -> SystemTime {
    SystemTime::now() - Duration::from_millis(10)
}

pub fn unix_millis() -> i64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis().try_into().unwrap_or_default()
}

pub fn whole_seconds(duration: Duration) -> u32 {
    u32::try_from(duration.as_secs()).unwrap_or(u32::MAX)
}

/// One of the protocol's timeouts, which 0 turns off.
pub fn limit(seconds: u32) -> Option<Duration> {
    (seconds > 0).then(|| Duration::from_secs(seconds.into()))
}
