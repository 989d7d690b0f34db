//! What a scenario is written with.
//!
//! A test takes a [`Namespace`], describes a [`job`], submits it, and then directs the [`Job`] and
//! its [`Pod`]s. Unless it is given a program, a replica blocks until [`Pod::exit`] ends it.
//!
//! Every wait is for a condition. When a test fails, its jobs, pods, events and logs are printed.

mod firewall;
mod job;
mod journal;
mod namespace;
mod node;
mod operator;
mod pod;
mod poll;
mod spec;
pub mod stranger;
mod turn;

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;

use muster_e2e::{Cluster, wait};

pub use firewall::Firewall;
pub use job::{Job, Restarts};
pub use journal::Journal;
pub use namespace::Namespace;
pub use node::DoomedNode;
pub use operator::{Outage, operator_memory};
pub use pod::Pod;
pub use spec::{BLOCK, Part, Spec, job};
pub use turn::Scarce;

/// Far longer than anything takes, so that a slow machine fails no test.
pub const TIMEOUT: Duration = Duration::from_secs(240);

pub fn cluster() -> &'static Cluster {
    static CLUSTER: LazyLock<Cluster> = LazyLock::new(|| Cluster::current().unwrap());
    &CLUSTER
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    wait::until(what, TIMEOUT, || Ok(holds().then_some(()))).unwrap();
}

/// Prints a figure even if the test passes.
pub fn measured(figure: &str) {
    writeln!(io::stderr(), "    {figure}").unwrap();
}

/// The entry of a list, such as conditions or container statuses, whose `key` is `value`.
fn entry(list: &serde_json::Value, key: &str, value: &str) -> serde_json::Value {
    let mut entries = list.as_array().into_iter().flatten();
    entries.find(|entry| entry[key] == value).cloned().unwrap_or_default()
}
