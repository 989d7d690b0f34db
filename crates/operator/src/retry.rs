//! How long to wait after a failure, by its kind, and the waits of a task that reconciles.

use std::{collections::BTreeMap, panic::AssertUnwindSafe, time::Duration};

use futures::FutureExt;
use jiff::Timestamp;
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

use crate::{clock::now, error::Error, telemetry::COUNTERS};

/// A longer Retry-After is taken for a mistake.
const MAX_RETRY_AFTER: u32 = 300;
/// How soon after a refusal there may be another reconcile, if something has changed.
const AFTER_REFUSAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ErrorKind {
    /// A fresh read cures it.
    Conflict,
    Throttled,
    Refused,
    Outage,
}

/// Doubles with each failure of a kind. Failures of another kind in between change nothing.
pub struct Backoff {
    failures: BTreeMap<ErrorKind, u32>,
    longest_in_outage: Duration,
}

impl Backoff {
    pub fn for_job() -> Self {
        Self { failures: BTreeMap::new(), longest_in_outage: Duration::from_secs(10) }
    }

    /// Watches are few, and every job waits on them.
    pub fn for_watch() -> Self {
        Self { longest_in_outage: Duration::from_secs(2), ..Self::for_job() }
    }

    pub fn reset(&mut self) {
        self.failures.clear();
    }

    pub fn after(&mut self, error: &Error) -> Duration {
        let (millis, seconds) = (Duration::from_millis, Duration::from_secs);
        let (kind, first, longest) = match error.code() {
            Some(409 | 410) => (ErrorKind::Conflict, millis(10), seconds(2)),
            Some(429) => (ErrorKind::Throttled, millis(500), seconds(10)),
            _ if error.is_refusal() => (ErrorKind::Refused, millis(500), seconds(30)),
            _ => (ErrorKind::Outage, millis(250), self.longest_in_outage),
        };
        let failures = self.failures.entry(kind).or_default();
        let delay = first.saturating_mul(2u32.saturating_pow(*failures)).min(longest);
        *failures = failures.saturating_add(1);
        retry_after(error) + jitter(delay)
    }
}

/// Between half of `delay` and all of it, so that those who failed together don't retry together.
pub fn jitter(delay: Duration) -> Duration {
    delay.mul_f64(0.5 + fastrand::f64() / 2.0)
}

fn retry_after(error: &Error) -> Duration {
    let Error::Answer(status) = error else { return Duration::ZERO };
    let seconds = status.details.as_ref().map_or(0, |details| details.retry_after_seconds);
    Duration::from_secs(seconds.min(MAX_RETRY_AFTER).into())
}

/// One job's bug must neither end its task in silence nor take the other jobs with it.
pub async fn contain(reconcile: impl Future<Output = Result<(), Error>>) -> Result<(), Error> {
    let outcome = AssertUnwindSafe(reconcile).catch_unwind().await.unwrap_or(Err(Error::Panic));
    outcome.inspect_err(|error| COUNTERS.reconcile_failed(error))
}

/// A refusal may last for days, and must not hold up the job's other business, such as a verdict.
pub async fn back_off(error: &Error, delay: Duration, events: &Notify) {
    let least = if error.is_refusal() { delay.min(AFTER_REFUSAL) } else { delay };
    sleep(least).await;
    let _ = timeout(delay - least, events.notified()).await;
}

pub async fn wait_for(events: &Notify, until: Option<Timestamp>) {
    let limit = until
        .map_or(Duration::MAX, |wake| now().duration_until(wake).try_into().unwrap_or_default());
    let _ = timeout(limit, events.notified()).await;
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use kube::core::Status;
    use tokio::time::Instant;

    use super::*;

    fn answer(code: u16) -> Error {
        Error::Answer(Status::failure("", "").with_code(code).boxed())
    }

    #[test]
    fn each_kind_grows_from_its_first_delay_to_its_longest() {
        for (mut backoff, error, first, longest) in [
            (Backoff::for_job(), answer(409), 10, 2_000),
            (Backoff::for_job(), answer(429), 500, 10_000),
            (Backoff::for_job(), answer(403), 500, 30_000),
            (Backoff::for_job(), answer(503), 250, 10_000),
            (Backoff::for_job(), Error::Timeout, 250, 10_000),
            (Backoff::for_watch(), Error::Timeout, 250, 2_000),
        ] {
            let delays: Vec<_> = (0..100).map(|_| backoff.after(&error).as_millis()).collect();
            let near = |delay: &u128, most: u128| (most / 2..=most).contains(delay);
            assert!(delays.first().is_some_and(|it| near(it, first)), "{error}: {delays:?}");
            assert!(delays.iter().skip(10).all(|it| near(it, longest)), "{error}: {delays:?}");
            assert!(delays.iter().collect::<HashSet<_>>().len() > 50, "no jitter: {delays:?}");
            backoff.reset();
            assert!(near(&backoff.after(&error).as_millis(), first));
        }
    }

    #[test]
    fn conflicts_neither_lengthen_nor_shorten_the_wait_after_an_outage() {
        let mut backoff = Backoff::for_job();
        for most in [250, 500, 1000, 2000] {
            backoff.after(&answer(409));
            assert!((most / 2..=most).contains(&backoff.after(&Error::Timeout).as_millis()));
        }
    }

    #[tokio::test]
    async fn a_reconcile_that_panics_is_counted_and_fails_like_any_other() {
        let outcome = contain(async { unreachable!("a bug") }).await;
        assert!(matches!(outcome, Err(Error::Panic)));
        assert!(contain(async { Ok(()) }).await.is_ok());
        assert_eq!(COUNTERS.panics.get(), 1);
    }

    #[tokio::test(start_paused = true)]
    async fn an_event_cuts_short_the_wait_after_a_refusal_but_not_after_an_outage() {
        let delay = Duration::from_secs(30);
        for (error, has_event, wait) in [
            (Error::NotKept("it"), true, AFTER_REFUSAL),
            (Error::NotKept("it"), false, delay),
            (Error::Timeout, true, delay),
        ] {
            let (events, began) = (Notify::new(), Instant::now());
            if has_event {
                events.notify_one();
            }
            back_off(&error, delay, &events).await;
            assert_eq!(began.elapsed(), wait);
        }
    }
}
