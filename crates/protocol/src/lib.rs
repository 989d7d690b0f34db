//! What the operator and the agent tell each other.
//!
//! ```text
//!            Settings (a variable, fixed at creation)
//! operator ──Orders (an annotation, read from a file)──▶ agent
//!          ◀─Heartbeat (HTTP, never waited for)────────
//!          ◀─ExitReport (the termination message)───────
//! ```
//!
//! A pod may outlive the operator that made it, so every message has a version, a reader ignores
//! fields and values that it doesn't know, and a field that is added needs a default.

#![forbid(unsafe_code)]

mod addresses;
mod filters;
mod heartbeat;
mod in_place;
pub mod layout;
mod ledger;
mod orders;
mod ranks;
mod report;
mod settings;
mod shutdown;
mod wire;

pub use addresses::Addresses;
pub use filters::Filters;
pub use heartbeat::{Activity, Heartbeat, MissingVariables, Progress, Quiet, Stall, StallKind};
pub use in_place::{Exit, Halt, InPlace};
pub use ledger::Ledger;
pub use orders::{Coordinator, Orders, Timeouts};
pub use ranks::{Doing, Load, RankState};
pub use report::{ExitReport, Failure, FailureCause};
pub use settings::{Code, FilterMode, Launch, Settings};
pub use shutdown::{Duty, Pause, Ranks, Save, SaveRisks, Shutdown, SlowSave, Unsaved};
