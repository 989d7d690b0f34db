use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::{Addresses, Halt, wire};

/// Everything that one pod has been ordered to do so far.
///
/// Orders accumulate, so an agent that misses one version of the file loses nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Orders {
    /// Grows with every write, including the repeat of an order that was not acted on.
    pub serial: u32,
    /// The addresses that this replica needs are published: the program may start.
    pub start: bool,
    /// When the operator wrote this, in Unix seconds.
    pub time: i64,
    pub timeouts: Timeouts,
    /// Whom to ask whether the checkpoint is done. A pod that is terminating gets no orders, so
    /// this is given in advance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coordinator: Option<Coordinator>,
    /// The replicas that this one is to find without DNS.
    #[serde(skip_serializing_if = "Addresses::is_empty")]
    pub addresses: Addresses,
    /// The attempt that `start` and `halt` are about, in a pod that can run more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub halt: Option<Halt>,
    /// No attempt follows in this pod, so a container whose program has ended is to exit.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dismissed: bool,
}

/// The watchdog's timeouts, in seconds. 0 turns one off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Timeouts {
    pub heartbeat: u32,
    pub first_step: u32,
    pub step: u32,
    pub exit: u32,
}

/// The chief's agent. It is given by number: looking up a chief that has gone would leave "no such
/// name" in the DNS cache for the next attempt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Coordinator {
    pub address: SocketAddr,
    pub pod_uid: String,
}

impl Orders {
    /// The pod annotation that holds the orders.
    pub const ANNOTATION: &str = "muster.dev/orders";

    /// Reads the annotation. Text that isn't understood orders nothing.
    pub fn parse(text: &str) -> Self {
        wire::decode(text.as_bytes()).unwrap_or_default()
    }

    pub fn encode(&self) -> String {
        wire::encode(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_or_broken_file_orders_nothing() {
        assert_eq!(Orders::parse(""), Orders::default());
        assert_eq!(Orders::parse(r#"{"start": tr"#), Orders::default());
    }

    #[test]
    fn orders_from_a_newer_operator_are_still_obeyed() {
        let orders = Orders::parse(r#"{"serial":2,"start":true,"dance":1}"#);
        assert_eq!(orders, Orders { serial: 2, start: true, ..Orders::default() });
    }
}
