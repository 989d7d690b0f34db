//! What the agent says and is told. [`Link`] takes the operator's orders and serves heartbeats, and
//! [`channel`] does the same for the program.

pub mod channel;
pub mod http;
pub mod message;

use std::fs;
use std::path::PathBuf;

use muster_protocol::{Heartbeat, Orders, layout};

use crate::link::http::server::{self, Slot};
use crate::system::home::Home;
use crate::system::log::say;

pub struct Link {
    pub orders: Orders,
    orders_path: PathBuf,
    pod_uid: String,
    slot: Slot,
}

impl Link {
    /// With port 0, or a port that is taken, it only reads orders.
    pub fn open(home: &Home, port: u16) -> Self {
        let mut link = Self {
            orders: Orders::default(),
            orders_path: home.orders(),
            pod_uid: String::new(),
            slot: Slot::default(),
        };
        link.read_orders();
        link.publish(Heartbeat::default());
        if port != 0
            && let Err(error) = server::start(port, link.slot.clone())
        {
            say(format_args!(
                "no heartbeats: cannot listen on port {port}: {error}. Set agent.port"
            ));
        }
        link
    }

    /// Orders accumulate, so a file that is missing or broken takes none back.
    pub fn read_orders(&mut self) {
        let orders = Orders::parse(&fs::read_to_string(&self.orders_path).unwrap_or_default());
        if orders != Orders::default() {
            self.orders = orders;
        }
        if self.pod_uid.is_empty() {
            let uid = fs::read_to_string(self.orders_path.with_file_name(layout::UID_FILE));
            self.pod_uid = uid.unwrap_or_default().trim().to_owned();
        }
    }

    pub fn publish(&self, heartbeat: Heartbeat) {
        let (pod_uid, orders_serial) = (self.pod_uid.clone(), self.orders.serial);
        self.slot.store(Heartbeat { pod_uid, orders_serial, ..heartbeat });
    }
}
