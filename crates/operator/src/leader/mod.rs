//! Whether this operator may write. The election says so, and every write asks.

mod election;

use std::time::Duration;

use tokio::{
    sync::{RwLock, RwLockReadGuard, watch},
    time::{Instant, timeout},
};

pub use self::election::Election;
use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    None,
    Until(Instant),
    /// There is no election.
    Endless,
}

pub struct Leadership {
    /// Subscribers hear of a term's beginning and end, but not of its renewal.
    term: watch::Sender<Term>,
    /// Each write under way holds this for reading.
    writes: RwLock<()>,
}

impl Leadership {
    pub fn new(term: Term) -> Self {
        Self { term: watch::Sender::new(term), writes: RwLock::default() }
    }

    pub fn subscribe(&self) -> watch::Receiver<Term> {
        self.term.subscribe()
    }

    pub fn term(&self) -> Term {
        *self.term.borrow()
    }

    /// It reads the clock, because a process that was frozen wakes with its timers yet to fire.
    pub fn leads(&self) -> bool {
        match self.term() {
            Term::None => false,
            Term::Until(end) => Instant::now() < end,
            Term::Endless => true,
        }
    }

    pub fn begin_write(&self) -> Result<RwLockReadGuard<'_, ()>, Error> {
        self.writes.try_read().ok().filter(|_| self.leads()).ok_or(Error::NotLeader)
    }

    /// Renews the term, or begins a new one if there has been a gap.
    pub fn lead_until(&self, end: Instant) {
        let begins = !self.leads();
        self.term.send_if_modified(|term| {
            *term = Term::Until(end);
            begins
        });
        if begins {
            tracing::info!("leading");
        }
    }

    /// Abandons the writes that are under way.
    pub fn stand_by(&self) {
        if self.term() != Term::None {
            self.term.send_replace(Term::None);
            tracing::warn!("no longer leading");
        }
    }

    /// Lets no write begin. Returns whether those under way ended within `limit`.
    pub async fn retire(&self, limit: Duration) -> bool {
        self.term.send_if_modified(|term| {
            *term = Term::Until(Instant::now());
            false
        });
        timeout(limit, self.writes.write()).await.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[tokio::test(start_paused = true)]
    async fn a_term_ends_by_the_clock_and_one_that_follows_a_gap_is_a_new_term() {
        let leadership = Leadership::new(Term::Until(Instant::now() + SECOND));
        let terms = leadership.subscribe();
        leadership.lead_until(Instant::now() + 2 * SECOND);
        assert!(leadership.begin_write().is_ok());
        assert!(!terms.has_changed().is_ok_and(|changed| changed));

        tokio::time::advance(2 * SECOND).await;
        assert!(leadership.begin_write().is_err());
        leadership.lead_until(Instant::now() + SECOND);
        assert!(terms.has_changed().is_ok_and(|changed| changed));
    }

    #[tokio::test(start_paused = true)]
    async fn retiring_waits_for_the_writes_under_way_and_allows_no_more() {
        let leadership = Leadership::new(Term::Endless);
        let write = leadership.begin_write();
        assert!(!leadership.retire(SECOND).await);
        assert!(leadership.begin_write().is_err());
        drop(write);
        assert!(leadership.retire(SECOND).await);
    }
}
