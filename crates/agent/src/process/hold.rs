//! Holds the program until the replicas that it needs are ready to run.
//!
//! The operator says when that is. The agent looks nothing up, because a look-up that comes too
//! early is the very thing that leaves a negative answer in the DNS cache.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use muster_protocol::{Heartbeat, Settings};

use crate::link::Link;
use crate::system::log::say;
use crate::system::signals::{Signal, Signals};
use crate::system::sys;

/// The file is polled: inotify instances are few, and shared by every pod on the node.
pub const POLL: Duration = Duration::from_millis(25);

pub enum Hold {
    Over,
    ToldToGo(Signal),
}

pub fn until_ordered(link: &mut Link, settings: &Settings, signals: &Signals) -> io::Result<Hold> {
    let seconds = settings.hold_seconds;
    let (mut began, mut serial) = (Instant::now(), link.orders.serial);
    loop {
        while let Some(received) = signals.next()? {
            if received.tells_to_go() {
                return Ok(Hold::ToldToGo(received.signal));
            }
        }
        link.read_orders();
        link.publish(Heartbeat::default());
        if link.halt().is_some() {
            return Ok(Hold::ToldToGo(Signal::TERMINATE));
        }
        if seconds == 0 || link.orders.start {
            return Ok(Hold::Over);
        }
        // New orders with no start in them say that the peers are still coming.
        if link.orders.serial != serial {
            (began, serial) = (Instant::now(), link.orders.serial);
        }
        if began.elapsed() >= Duration::from_secs(seconds.into()) {
            say(format_args!(
                "no word in {seconds}s that the peers' addresses are published; starting anyway"
            ));
            return Ok(Hold::Over);
        }
        sys::wait_readable([signals.as_fd()], Some(POLL))?;
    }
}
