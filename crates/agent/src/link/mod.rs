//! What the agent says and is told. [`Link`] takes the operator's orders and serves heartbeats, and
//! [`channel`] does the same for the program.

pub mod channel;
pub mod hosts;
pub mod http;
pub mod message;
pub mod sighting;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use muster_protocol::{Addresses, Halt, Heartbeat, Orders, Settings, layout};

use crate::link::http::server::{self, Slot};
use crate::system::home::Home;
use crate::system::log::say;

/// An address can pass to another job's pod, so DNS takes over when the operator is silent for this long.
const ADDRESSES_LAST: Duration = Duration::from_secs(60);

pub struct Link {
    pub orders: Orders,
    /// The attempt that is being run, or was last, in a pod that can run more than one.
    pub attempt: Option<u32>,
    orders_path: PathBuf,
    orders_came: Instant,
    pod_uid: String,
    slot: Slot,
    /// The hosts file and the job's Service.
    hosts: Option<(PathBuf, String)>,
    listed: Addresses,
}

impl Link {
    /// It only reads orders.
    pub fn silent(home: &Home) -> Self {
        Self::open(home, &Settings::default())
    }

    pub fn open(home: &Home, settings: &Settings) -> Self {
        let mut link = Self {
            orders: Orders::default(),
            attempt: settings.in_place.as_ref().map(|it| it.attempt),
            orders_path: home.orders(),
            orders_came: Instant::now(),
            pod_uid: String::new(),
            slot: Slot::default(),
            hosts: settings.service.clone().map(|service| (home.hosts(), service)),
            listed: Addresses::default(),
        };
        link.read_orders();
        link.publish(Heartbeat::default());
        let port = settings.port;
        if port != 0
            && let Err(error) = server::start(port, &mut link.slot)
        {
            say(format_args!(
                "no heartbeats: cannot listen on port {port}: {error}. Set agent.port"
            ));
        }
        link
    }

    /// A file that is missing, broken or older takes no order back.
    pub fn read_orders(&mut self) {
        let orders = Orders::parse(&fs::read_to_string(&self.orders_path).unwrap_or_default());
        let is_new = orders != self.orders && orders.serial >= self.orders.serial;
        if is_new && orders != Orders::default() {
            (self.orders, self.orders_came) = (orders, Instant::now());
        }
        if self.pod_uid.is_empty() {
            let uid = fs::read_to_string(self.orders_path.with_file_name(layout::UID_FILE));
            self.pod_uid = uid.unwrap_or_default().trim().to_owned();
        }
        self.list_addresses();
    }

    fn list_addresses(&mut self) {
        let Some((path, service)) = &self.hosts else { return };
        let confirmed = self.slot.confirmed(self.orders.serial).unwrap_or(self.orders_came);
        let is_current = confirmed.max(self.orders_came).elapsed() < ADDRESSES_LAST;
        let wanted = if is_current { &self.orders.addresses } else { &Addresses::default() };
        if *wanted != self.listed && hosts::update(path, service, wanted).is_ok() {
            self.listed = wanted.clone();
        }
    }

    /// The order to end this attempt's program, if it has been given.
    pub fn halt(&self) -> Option<Halt> {
        self.orders.halt.filter(|_| self.attempt.is_some() && self.orders.attempt >= self.attempt)
    }

    pub fn publish(&self, heartbeat: Heartbeat) {
        let (pod_uid, orders_serial) = (self.pod_uid.clone(), self.orders.serial);
        self.slot.store(Heartbeat { pod_uid, orders_serial, attempt: self.attempt, ..heartbeat });
    }
}
