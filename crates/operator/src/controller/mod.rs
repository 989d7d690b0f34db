//! One job's task: plan, write, wait for news. A job's passes never overlap.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use futures::{FutureExt, future::join};
use jiff::{Timestamp, Unit};
use muster_api::{Version, labels};
use muster_plan::{Errand, Plan, PodView, PodWrite, TrimmedPod};
use scopeguard::ScopeGuard;
use tokio::{
    sync::Notify,
    time::{Instant, sleep, timeout},
};

use crate::{
    backoff::Backoff,
    errands,
    error::Error,
    execute::Execution,
    heartbeats,
    metrics::COUNTERS,
    pages,
    registry::{Doubt, Entry, Registry},
};

/// How soon after a refusal there may be another pass, if there is news.
const AFTER_REFUSAL: Duration = Duration::from_secs(1);

pub async fn drive(registry: Arc<Registry>, entry: Arc<Entry>) {
    registry.wait_until_synced(&entry.key.namespace).await;
    let mut terms = registry.leadership.subscribe();
    if registry.leadership.leads() {
        entry.state.lock().trust_if_untouched();
    }
    loop {
        let mut driver = Driver {
            registry: &registry,
            entry: &entry,
            leads: registry.leadership.leads(),
            backoff: Backoff::for_job(),
            last_writes: Default::default(),
        };
        let leads = driver.leads;
        let listen = async {
            if leads {
                heartbeats::collect(&entry, &registry.agent_connections).await;
            }
        };
        // No plan outlives the term in which it was made.
        tokio::select! {
            biased;
            _ = terms.changed() => entry.state.lock().doubt(Doubt::BeforeWriting),
            _ = join(driver.run(), listen) => {}
        }
    }
}

/// After planning for this long. No job can take more than a tenth of the thread, and a large one's
/// news is taken in batches.
fn rest(planning: Duration) -> Duration {
    (planning * 30).min(Duration::from_millis(250)).max(planning * 9)
}

/// To the millisecond, which keeps stored times short.
pub fn now() -> Timestamp {
    let now = Timestamp::now();
    now.round(Unit::Millisecond).unwrap_or(now)
}

/// One job's bug must neither end its task in silence nor take the other jobs with it.
pub async fn contain(pass: impl Future<Output = Result<(), Error>>) -> Result<(), Error> {
    let outcome = AssertUnwindSafe(pass).catch_unwind().await.unwrap_or(Err(Error::Panic));
    outcome.inspect_err(|error| COUNTERS.pass_failed(error))
}

/// A refusal may last for days, and must not hold up the job's other business, such as a verdict.
pub async fn back_off(error: &Error, delay: Duration, news: &Notify) {
    let least = if error.is_refusal() { delay.min(AFTER_REFUSAL) } else { delay };
    sleep(least).await;
    let _ = timeout(delay - least, news.notified()).await;
}

pub async fn wait_for(news: &Notify, until: Option<Timestamp>) {
    let patience = until
        .map_or(Duration::MAX, |wake| now().duration_until(wake).try_into().unwrap_or_default());
    let _ = timeout(patience, news.notified()).await;
}

struct Driver<'a> {
    registry: &'a Arc<Registry>,
    entry: &'a Entry,
    leads: bool,
    backoff: Backoff,
    last_writes: (Vec<PodWrite>, Vec<Errand>),
}

impl Driver<'_> {
    async fn run(&mut self) {
        let namespace = &self.entry.key.namespace;
        loop {
            let Err(error) = contain(self.pass()).await else { continue };
            self.entry.state.lock().doubt(Doubt::BeforeWriting);
            if matches!(error, Error::NotLeader) {
                self.leads = false;
                continue;
            }
            let delay = self.backoff.after(&error);
            let name = self.entry.state.lock().name.clone();
            tracing::warn!(namespace, name, %error, ?delay, "a pass failed");
            back_off(&error, delay, &self.entry.changed).await;
        }
    }

    async fn pass(&mut self) -> Result<(), Error> {
        if !self.leads {
            return self.keep_warm().await;
        }
        self.release_strays().await?;
        // This pass takes in all the news so far.
        self.entry.changed.notified().now_or_never();
        let started = Instant::now();
        let Some((plan, version)) = self.plan() else { return self.read_afresh().await };
        let (changes, errands) = std::mem::take(&mut self.last_writes);
        if !changes.is_empty() && plan.changes == changes {
            return Err(Error::NotKept("a change to a pod: does an admission webhook undo it?"));
        }
        let is_all_errands = plan.status.is_none() && plan.changes.is_empty();
        if is_all_errands && !errands.is_empty() && plan.errands == errands {
            return Err(Error::NotKept("a change to a Workload: does a webhook undo it?"));
        }
        if plan.writes() {
            let writes = (plan.changes.clone(), plan.errands.clone());
            Execution { server: &self.entry.server, entry: self.entry }.run(plan, version).await?;
            self.last_writes = writes;
            return Ok(());
        }
        // Only now is the job well: reads and writes succeed between one failure and the next.
        self.backoff.reset();
        sleep(rest(started.elapsed())).await;
        wait_for(&self.entry.changed, plan.wake).await;
        Ok(())
    }

    async fn release_strays(&self) -> Result<(), Error> {
        let next = || self.entry.state.lock().strays.first().cloned();
        while let Some(stray) = next() {
            Execution { server: &self.entry.server, entry: self.entry }.release(&stray).await?;
            self.registry.update(&self.entry.key, |state| _ = state.strays.remove(&stray));
        }
        Ok(())
    }

    /// A standby plans nothing, but it must still forget what has gone.
    async fn keep_warm(&mut self) -> Result<(), Error> {
        if !self.entry.state.lock().strays.is_empty() {
            self.registry.update(&self.entry.key, |state| state.strays.clear());
        }
        if self.entry.state.lock().doubt == Doubt::Now {
            return self.read_afresh().await;
        }
        self.backoff.reset();
        self.entry.changed.notified().await;
        Ok(())
    }

    /// The plan, and the version of the job that it is for. `None` if memory is in doubt.
    fn plan(&self) -> Option<(Plan, Version)> {
        let state = self.entry.state.lock();
        let plan = muster_plan::plan(state.stored.as_ref(), &state.seen, now());
        let trusted = match state.doubt {
            Doubt::None => true,
            Doubt::BeforeWriting => !plan.writes(),
            Doubt::Now => false,
        };
        trusted.then(|| (plan, state.stored.as_ref().map(|it| it.version).unwrap_or_default()))
    }

    async fn read_afresh(&self) -> Result<(), Error> {
        let key = &self.entry.key;
        // A doubt that arises during the read must outlast it, and so must this one if the read
        // fails or is abandoned.
        let doubt = std::mem::replace(&mut self.entry.state.lock().doubt, Doubt::None);
        let unsettled = scopeguard::guard(doubt, |doubt| self.entry.state.lock().doubt(doubt));
        let name = self.entry.state.lock().name.clone();
        let (server, namespace) = (&self.entry.server, Some(key.namespace.as_str()));
        let job = match &name {
            Some(name) => server.read(server.jobs(namespace).get_opt(name)).await?,
            None => None,
        };
        let (api, of_job) = (&server.api::<TrimmedPod>(namespace), labels::selector(&key.uid));
        let fetch = |params| async move { server.read(api.list(&params)).await };
        let mut pods = Vec::new();
        let take = |pod: TrimmedPod| pods.extend(PodView::of(&pod));
        let version = pages::list(Some(&of_job), fetch, take).await?;
        if self.entry.state.lock().concerns_kueue() {
            errands::read_workload_afresh(self.entry).await;
        }
        ScopeGuard::into_inner(unsettled);
        self.registry.update(key, |state| {
            match job.filter(|job| job.metadata.uid.as_ref() == Some(&key.uid)) {
                Some(job) => state.see_job(job),
                None if name.is_some() => state.see_job_gone(),
                None => {}
            }
            state.seen.see_all_pods(pods, Version::parse(Some(&version)));
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_pass_that_panics_is_counted_and_fails_like_any_other() {
        let outcome = contain(async { unreachable!("a bug") }).await;
        assert!(matches!(outcome, Err(Error::Panic)));
        assert!(contain(async { Ok(()) }).await.is_ok());
        assert_eq!(COUNTERS.panics.get(), 1);
    }

    #[tokio::test(start_paused = true)]
    async fn news_cuts_short_the_wait_after_a_refusal_but_not_after_an_outage() {
        let delay = Duration::from_secs(30);
        for (error, is_news, wait) in [
            (Error::NotKept("it"), true, AFTER_REFUSAL),
            (Error::NotKept("it"), false, delay),
            (Error::Timeout, true, delay),
        ] {
            let (news, began) = (Notify::new(), Instant::now());
            if is_news {
                news.notify_one();
            }
            back_off(&error, delay, &news).await;
            assert_eq!(began.elapsed(), wait);
        }
    }
}
