//! What `/metrics` serves. Gauges are read when they are asked for, so none can go stale.

use std::{collections::BTreeMap, time::Duration};

use muster_api::ConditionKind::Degraded;
use muster_plan::metrics::{Holdings, is_stalled};
use prometheus_client::{
    encoding::prometheus_text,
    metrics::{
        family::Family,
        gauge::{ConstGauge, Gauge},
    },
    registry::Registry as Page,
};
use tokio::{
    runtime::Handle,
    time::{Instant, sleep},
};

use crate::{
    cache::Cache,
    telemetry::{COUNTERS, devices},
};

/// Not OpenMetrics, which promtool can't check.
pub const CONTENT_TYPE: &str = prometheus_text::CONTENT_TYPE;
const SAMPLE_INTERVAL: Duration = Duration::from_secs(1);

pub fn render(cache: &Cache) -> Result<String, std::fmt::Error> {
    let (mut page, leads) = (Page::with_prefix("muster"), cache.leadership.leads());
    let mut finished = 0;
    cache.for_each_finished(|_, _| finished += 1);
    for (name, help, value) in [
        ("tracked_jobs", "Jobs held in memory", cache.keys().len() + finished),
        ("tracked_kubeflow_jobs", "Kubeflow's jobs followed", cache.originals.count()),
        ("tasks", "Async tasks that are alive", Handle::current().metrics().num_alive_tasks()),
        ("leader", "1 if this operator is the one that writes", leads.into()),
        ("ready", "1 if /readyz answers 200", cache.health.troubles().is_empty().into()),
    ] {
        page.register(name, help, ConstGauge::new(value as i64));
    }
    COUNTERS.register(&mut page);
    if leads {
        register_jobs(cache, &mut page);
    }
    let mut text = String::new();
    prometheus_text::encode(&mut text, &page)?;
    Ok(text)
}

fn register_jobs(cache: &Cache, page: &mut Page) {
    let [jobs, stalled, degraded, goodput, held] = [
        ("jobs", "Jobs by phase"),
        ("stalled_jobs", "Jobs that are stalled and have no verdict"),
        ("degraded_jobs", "Jobs that are degraded and have no verdict, by reason"),
        ("goodput_percent", "The goodput of the jobs that have no verdict, weighted by GPU time"),
        ("gpus_held", "GPUs that pods hold, by what for"),
    ]
    .map(|(name, help)| {
        let family = Family::<Vec<(&str, String)>, Gauge>::default();
        page.register(name, help, family.clone());
        family
    });
    // A scrape adds a `namespace` of its own: the operator's.
    let add = |family: &Family<_, Gauge>, namespace: &str, more: &[(_, &str)], count| {
        let labels = [("job_namespace", namespace)].into_iter().chain(more.iter().copied());
        let labels = Vec::from_iter(labels.map(|(label, value)| (label, value.to_owned())));
        family.get_or_create(&labels).inc_by(count);
    };
    let mut holdings = BTreeMap::<String, Holdings>::new();
    let mut shares = BTreeMap::<String, (f64, f64)>::new();
    cache.for_each(|key, state| {
        let stored = state.stored.as_ref();
        holdings.entry(key.namespace.clone()).or_default().add(stored, &state.observed);
        let Some(status) = stored.and_then(|stored| stored.status.as_ref()) else { return };
        add(&jobs, &key.namespace, &[("phase", &format!("{:?}", status.phase))], 1);
        if is_stalled(status) {
            add(&stalled, &key.namespace, &[], 1);
        }
        if status.phase.is_final() {
            return;
        }
        if let Some(it) = status.condition(Degraded).filter(|_| status.holds(Degraded)) {
            add(&degraded, &key.namespace, &[("reason", &it.reason)], 1);
        }
        if let Some(it) = status.goodput {
            // A job without GPUs weighs as one with one.
            let weight = (it.gpu_seconds as f64).max(it.seconds() as f64).max(1.0);
            let (sum, weights) = shares.entry(key.namespace.clone()).or_default();
            (*sum, *weights) = (*sum + weight * f64::from(it.percent), *weights + weight);
        }
    });
    for (namespace, (sum, weights)) in shares {
        add(&goodput, &namespace, &[], (sum / weights).round() as i64);
    }
    cache.for_each_finished(|key, job| {
        add(&jobs, &key.namespace, &[("phase", &format!("{:?}", job.phase))], 1);
    });
    for (namespace, holdings) in holdings {
        for (activity, gpus) in holdings.iter() {
            for (device, count) in devices(gpus).into_iter().filter(|&(_, count)| count > 0) {
                let labels = [("activity", activity.name()), ("device", device)];
                add(&held, &namespace, &labels, count.into());
            }
        }
    }
}

/// Adds up GPU time for ever. Sampling costs the same however busy the jobs are, and adds nothing
/// to a reconcile.
pub async fn meter_gpus(cache: &Cache) {
    let mut last = Instant::now();
    loop {
        sleep(SAMPLE_INTERVAL).await;
        let previous = std::mem::replace(&mut last, Instant::now());
        if cache.leadership.leads() {
            let mut holdings = Holdings::default();
            cache.for_each(|_, state| holdings.add(state.stored.as_ref(), &state.observed));
            COUNTERS.held(&holdings, last - previous);
        }
    }
}
