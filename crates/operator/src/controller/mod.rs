//! One job's task: plan, write, wait for a change. A job's reconciles never overlap.

mod create;
mod execute;
mod heartbeats;
mod related;

use std::{sync::Arc, time::Duration};

use futures::{FutureExt, future::join};
use jiff::Timestamp;
use muster_api::{Version, labels};
use muster_plan::{Plan, PodView, PodWrite, Request, TrimmedPod};
use tokio::{
    task::AbortHandle,
    time::{Instant, sleep},
};

use self::{execute::Execution, heartbeats::Prompts};
use crate::{
    api::{load, pages},
    cache::{Cache, Entry, Staleness},
    clock::now,
    error::Error,
    retry::{Backoff, back_off, contain, wait_for},
};

pub fn spawn(cache: Arc<Cache>, entry: Arc<Entry>) -> AbortHandle {
    tokio::spawn(run(cache, entry)).abort_handle()
}

async fn run(cache: Arc<Cache>, entry: Arc<Entry>) {
    cache.wait_until_synced(&entry.key.namespace).await;
    if cache.settings.gang.is_none() {
        let ask = || Box::pin(related::has_native_gangs(&entry));
        let answer = cache.has_native_gangs.get_or_try_init(ask).await;
        entry.state.lock().observed.has_native_gangs = answer.is_ok_and(|it| *it);
    }
    let mut terms = cache.leadership.subscribe();
    if cache.leadership.leads() {
        entry.state.lock().trust_if_untouched();
    }
    loop {
        let prompts = Prompts::default();
        let mut controller = Controller {
            prompts: &prompts,
            cache: &cache,
            entry: &entry,
            leads: cache.leadership.leads(),
            backoff: Backoff::for_job(),
            last_writes: Default::default(),
            giving_way: None,
        };
        let leads = controller.leads;
        let listen = async {
            if leads {
                heartbeats::collect(&entry, &cache, &prompts).await;
            }
        };
        // No plan outlives the term in which it was made.
        tokio::select! {
            biased;
            _ = terms.changed() => entry.state.lock().mark_stale(Staleness::BeforeWriting),
            _ = join(controller.run(), listen) => {}
        }
    }
}

/// After planning for this long. No job can take more than a tenth of the thread, and a large one's
/// events are taken in batches.
fn rest(planning: Duration) -> Duration {
    (planning * 30).min(Duration::from_millis(250)).max(planning * 9)
}

struct Controller<'a> {
    cache: &'a Arc<Cache>,
    entry: &'a Entry,
    prompts: &'a Prompts,
    leads: bool,
    backoff: Backoff,
    last_writes: (Vec<PodWrite>, Vec<Request>),
    /// Since when a plan that can wait has been put off.
    giving_way: Option<Instant>,
}

impl Controller<'_> {
    async fn run(&mut self) {
        let namespace = &self.entry.key.namespace;
        loop {
            let Err(error) = contain(self.reconcile()).await else { continue };
            self.entry.state.lock().mark_stale(Staleness::BeforeWriting);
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

    async fn reconcile(&mut self) -> Result<(), Error> {
        if !self.leads {
            return self.keep_warm().await;
        }
        self.release_strays().await?;
        // This takes in every change so far.
        self.entry.changed.notified().now_or_never();
        let started = Instant::now();
        let Some((plan, version)) = self.plan() else { return Box::pin(self.resync()).await };
        self.prompts.send();
        let (changes, requests) = std::mem::take(&mut self.last_writes);
        if !changes.is_empty() && plan.changes == changes {
            return Err(Error::NotKept("a change to a pod: does an admission webhook undo it?"));
        }
        let has_only_requests = plan.status.is_none() && plan.changes.is_empty();
        if has_only_requests && !requests.is_empty() && plan.requests == requests {
            return Err(Error::NotKept("a change to a Workload: does a webhook undo it?"));
        }
        let since = self.giving_way.take().unwrap_or(started);
        if plan.writes() && plan.can_wait && self.entry.api.rush.delays(since) {
            self.giving_way = Some(since);
            self.give_way(since, plan.wake, started.elapsed()).await;
            return Ok(());
        }
        if plan.writes() {
            let writes = (plan.changes.clone(), plan.requests.clone());
            let execution = Execution { api: &self.entry.api, entry: self.entry };
            // Boxed, as are the other requests, or every idle job's task would be as large as this.
            Box::pin(execution.run(plan, version)).await?;
            self.last_writes = writes;
            return Ok(());
        }
        // Only now is the job well: reads and writes succeed between one failure and the next.
        self.backoff.reset();
        self.cache.archive_if_finished(&self.entry.key, plan.wake);
        sleep(rest(started.elapsed())).await;
        wait_for(&self.entry.changed, plan.wake).await;
        Ok(())
    }

    /// Returns when the rush is over, or when the job has news.
    async fn give_way(&self, since: Instant, wake: Option<Timestamp>, planning: Duration) {
        let news = async {
            sleep(rest(planning)).await;
            wait_for(&self.entry.changed, wake).await;
        };
        tokio::select! {
            () = self.entry.api.rush.give_way(since) => {}
            () = news => {}
        }
    }

    async fn release_strays(&self) -> Result<(), Error> {
        let next = || self.entry.state.lock().strays.first().cloned();
        while let Some(stray) = next() {
            Box::pin(Execution { api: &self.entry.api, entry: self.entry }.release(&stray)).await?;
            self.cache.update(&self.entry.key, |state| _ = state.strays.remove(&stray));
        }
        Ok(())
    }

    /// A standby plans nothing, but it must still forget what has gone.
    async fn keep_warm(&mut self) -> Result<(), Error> {
        if !self.entry.state.lock().strays.is_empty() {
            self.cache.update(&self.entry.key, |state| state.strays.clear());
        }
        if self.entry.state.lock().staleness == Staleness::Now {
            return Box::pin(self.resync()).await;
        }
        self.backoff.reset();
        self.cache.archive_if_finished(&self.entry.key, None);
        self.entry.changed.notified().await;
        Ok(())
    }

    /// The plan, and the version of the job that it is for. `None` if the cache may be stale.
    fn plan(&self) -> Option<(Plan, Version)> {
        let state = self.entry.state.lock();
        let plan = muster_plan::plan(state.stored.as_ref(), &state.observed, now());
        let trusted = match state.staleness {
            Staleness::Fresh => true,
            Staleness::BeforeWriting => !plan.writes(),
            Staleness::Now => false,
        };
        trusted.then(|| (plan, state.stored.as_ref().map(|it| it.version).unwrap_or_default()))
    }

    async fn resync(&self) -> Result<(), Error> {
        let key = &self.entry.key;
        self.entry.state.lock().begin_read();
        scopeguard::defer!(self.entry.state.lock().abandon_read());
        let name = self.entry.state.lock().name.clone();
        let (api, namespace) = (&self.entry.api, Some(key.namespace.as_str()));
        let job = match &name {
            Some(name) => api.read(api.jobs(namespace).get_opt(name)).await?,
            None => None,
        };
        let template_bytes = self.cache.largest_template();
        let (of_pods, of_job) = (&api.typed::<TrimmedPod>(namespace), labels::selector(&key.uid));
        let fetch = |params| async move { api.read(of_pods.list(&params)).await };
        let mut pods = Vec::new();
        let take = |pod: TrimmedPod| pods.extend(PodView::of(&pod));
        let version =
            pages::list(Some(&of_job), load::page_size(template_bytes), fetch, take).await?;
        if self.entry.state.lock().concerns_kueue() {
            related::resync_workload(self.entry).await;
        }
        self.cache.update(key, |state| {
            state.finish_read();
            match job.filter(|job| job.metadata.uid.as_ref() == Some(&key.uid)) {
                Some(job) => state.apply_job(job),
                None if name.is_some() => state.delete_job(),
                None => {}
            }
            state.observed.replace_pods(pods, Version::parse(Some(&version)), now());
        });
        Ok(())
    }
}
