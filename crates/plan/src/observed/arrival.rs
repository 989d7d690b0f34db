//! A training container that is about to start. Its agent answers up to a second before its kubelet
//! reports it, and the start barrier takes whichever comes first.

use jiff::{SignedDuration, Timestamp};

const INTERVAL: SignedDuration = SignedDuration::from_millis(50);
/// After this it is pulling its image, and the kubelet's report is soon enough.
const PATIENCE: SignedDuration = SignedDuration::from_secs(2);
/// In a larger job the last pod is so much later than the rest that the questions are wasted.
pub(super) const MAX_REPLICAS: u32 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    since: Timestamp,
    asked: Timestamp,
    pub has_answered: bool,
}

impl Arrival {
    pub fn expected(now: Timestamp) -> Self {
        Self { since: now, asked: now, has_answered: false }
    }

    pub fn next_question(self) -> Option<Timestamp> {
        let is_open = !self.has_answered && self.asked < self.since + PATIENCE;
        is_open.then_some(self.asked + INTERVAL)
    }

    pub fn record(&mut self, has_answered: bool, now: Timestamp) {
        self.asked = now;
        self.has_answered |= has_answered;
    }
}
