//! What the operator says of itself: its log, its counters and its health.

mod counters;
pub mod health;
pub mod log;
mod unconfirmed;

pub use self::{
    counters::{COUNTERS, devices},
    unconfirmed::Unconfirmed,
};
