//! Holds the program until the replicas that it needs are ready to run.
//!
//! The operator says when that is. The agent looks nothing up, because a look-up that comes too
//! early is the very thing that leaves a negative answer in the DNS cache.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use muster_protocol::{Heartbeat, Settings};

use crate::log::say;
use crate::post::Post;
use crate::signals::{Signal, Signals};
use crate::sys;

/// The file is polled: inotify instances are few, and shared by every pod on the node.
const POLL: Duration = Duration::from_millis(25);

pub enum Hold {
    Over,
    ToldToGo(Signal),
}

pub fn until_ordered(post: &mut Post, settings: &Settings, signals: &Signals) -> io::Result<Hold> {
    let seconds = settings.hold_seconds;
    let (mut began, mut serial) = (Instant::now(), post.orders.serial);
    loop {
        while let Some(received) = signals.next()? {
            if received.tells_to_go() {
                return Ok(Hold::ToldToGo(received.signal));
            }
        }
        post.read_orders();
        post.publish(Heartbeat::default());
        if seconds == 0 || post.orders.start {
            return Ok(Hold::Over);
        }
        // New orders with no start in them say that the peers are still coming.
        if post.orders.serial != serial {
            (began, serial) = (Instant::now(), post.orders.serial);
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
