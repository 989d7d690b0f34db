//! The sections of a spec that say what to do when things go wrong, with their defaults.

use jiff::SignedDuration;

use super::seconds;
use crate::{
    FailureRule, FailureSpec, Restart, ShutdownMode, ShutdownSpec, WatchdogAction, WatchdogSpec,
};

#[derive(Clone, Debug, PartialEq)]
pub struct FailurePolicy {
    pub backoff_limit: u32,
    pub restart: Restart,
    pub in_place: bool,
    pub rules: Vec<FailureRule>,
    pub lost_node_timeout: Option<SignedDuration>,
}

impl From<FailureSpec> for FailurePolicy {
    fn from(spec: FailureSpec) -> Self {
        Self {
            backoff_limit: spec.backoff_limit.unwrap_or(3),
            restart: spec.restart.unwrap_or_default(),
            in_place: spec.in_place.unwrap_or(true),
            rules: spec.rules.unwrap_or_default(),
            lost_node_timeout: timeout(spec.lost_node_timeout_seconds, 300),
        }
    }
}

/// Timeouts are in seconds, and 0 turns one off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WatchdogPolicy {
    pub action: WatchdogAction,
    pub heartbeat_timeout: u32,
    pub first_step_timeout: u32,
    pub step_timeout: u32,
    pub exit_timeout: u32,
}

impl From<WatchdogSpec> for WatchdogPolicy {
    fn from(spec: WatchdogSpec) -> Self {
        Self {
            action: spec.action.unwrap_or_default(),
            heartbeat_timeout: spec.heartbeat_timeout_seconds.unwrap_or(300),
            first_step_timeout: spec.first_step_timeout_seconds.unwrap_or(1800),
            step_timeout: spec.step_timeout_seconds.unwrap_or(600),
            exit_timeout: spec.exit_timeout_seconds.unwrap_or(300),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShutdownPolicy {
    pub mode: ShutdownMode,
    /// `None` for each pod's own grace period.
    pub timeout_seconds: Option<u32>,
    /// `None` for the program's own.
    pub exit_code: Option<u8>,
}

impl From<ShutdownSpec> for ShutdownPolicy {
    fn from(ShutdownSpec { mode, timeout_seconds, exit_code }: ShutdownSpec) -> Self {
        Self { mode: mode.unwrap_or_default(), timeout_seconds, exit_code }
    }
}

/// `None` where 0 turns the timeout off.
pub(super) fn timeout(given: Option<u32>, default: u32) -> Option<SignedDuration> {
    Some(seconds(given.unwrap_or(default))).filter(|timeout| !timeout.is_zero())
}
