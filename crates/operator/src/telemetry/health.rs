//! How each watch, and the lease, last fared.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::error::Error;

/// A watch that stalls this often in a row is not being cured by new connections.
const MAX_STALLS: u32 = 3;

#[derive(Default)]
pub struct Health {
    checks: Mutex<Vec<Arc<Check>>>,
}

pub struct Check {
    name: String,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    trouble: Option<String>,
    stalls: u32,
}

impl Health {
    /// Adds a check, which fails until it first passes.
    pub fn check(&self, name: String) -> Arc<Check> {
        let state = State { trouble: Some("no answer yet".into()), stalls: 0 };
        let check = Arc::new(Check { name, state: state.into() });
        self.checks.lock().push(Arc::clone(&check));
        check
    }

    /// A line for everything that is amiss.
    pub fn troubles(&self) -> String {
        self.report(0)
    }

    /// A line for each trouble that a restart, or a standby, may cure. An outage is not one.
    pub fn grounds_for_restart(&self) -> String {
        self.report(MAX_STALLS)
    }

    fn report(&self, least_stalls: u32) -> String {
        let line = |check: &Arc<Check>| {
            let state = check.state.lock();
            let trouble = state.trouble.as_ref().filter(|_| state.stalls >= least_stalls)?;
            Some(format!("{}: {trouble}\n", check.name))
        };
        self.checks.lock().iter().filter_map(line).collect()
    }
}

impl Check {
    pub fn pass(&self) {
        *self.state.lock() = State::default();
    }

    /// A watch that had stalled must also be heard from.
    pub fn pass_unless_stalled(&self) {
        let mut state = self.state.lock();
        if state.stalls == 0 {
            state.trouble = None;
        }
    }

    pub fn fail(&self, error: &Error) {
        tracing::warn!(%error, "{} failed", self.name);
        let mut state = self.state.lock();
        state.trouble = Some(error.to_string());
        state.stalls = if matches!(error, Error::Stalled) { state.stalls + 1 } else { 0 };
    }
}
