//! The time of day, as the planner is told it.

use jiff::{Timestamp, Unit};

/// To the millisecond, which keeps stored times short.
pub fn now() -> Timestamp {
    let now = Timestamp::now();
    now.round(Unit::Millisecond).unwrap_or(now)
}
