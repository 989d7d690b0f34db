//! What has happened since this operator started. Every series exists from the start, so that
//! `increase` sees its first step.

use std::{collections::BTreeMap, sync::LazyLock, time::Duration};

use axum::http::{Method, Request, StatusCode};
use muster_api::{Goodput, Phase};
use muster_plan::metrics::{Activity, Gpus, Holdings, Milestone, Scope};
use parking_lot::Mutex;
use prometheus_client::{
    metrics::{counter::Counter, family::Family, histogram::Histogram},
    registry::Registry,
};

use crate::error::Error;

pub static COUNTERS: LazyLock<Counters> = LazyLock::new(Counters::new);

const START_BUCKETS: [f64; 12] = [1., 2., 5., 10., 20., 30., 60., 120., 300., 600., 1800., 3600.];
const RELEASE_BUCKETS: [f64; 12] = [0.25, 0.5, 1., 2., 5., 10., 20., 30., 60., 120., 300., 900.];

type Counts<const LABELS: usize, N = u64> =
    Family<[(&'static str, &'static str); LABELS], Counter<N>>;

pub struct Counters {
    verdicts: Counts<1>,
    restarts: Counts<2>,
    stalls: Counter,
    time_to_start: Histogram,
    time_to_release: Histogram,
    gpu_seconds: Counts<2, f64>,
    goodput: Counts<1>,
    /// By part. A counter can't fall, so what a part loses is taken from what it gains next.
    goodput_debts: Mutex<BTreeMap<&'static str, i64>>,
    requests_sent: Counts<1>,
    requests: Counts<1>,
    pass_errors: Counts<1>,
    pub panics: Counter,
}

impl Counters {
    fn new() -> Self {
        let (restarts, gpu_seconds) = (Counts::default(), Counts::default());
        for scope in Scope::ALL {
            for cause in scope.causes() {
                drop(restarts.get_or_create(&[("scope", scope.name()), ("cause", cause.name())]));
            }
        }
        for activity in Activity::ALL.map(Activity::name) {
            for (device, _) in devices(Default::default()) {
                drop(gpu_seconds.get_or_create(&[("activity", activity), ("device", device)]));
            }
        }
        let goodput = Counts::default();
        for (part, _) in Goodput::default().parts() {
            drop(goodput.get_or_create(&[("part", part)]));
        }
        Self {
            goodput,
            goodput_debts: Mutex::default(),
            verdicts: zeroes("verdict", "succeeded failed"),
            restarts,
            stalls: Counter::default(),
            time_to_start: Histogram::new(START_BUCKETS),
            time_to_release: Histogram::new(RELEASE_BUCKETS),
            gpu_seconds,
            requests_sent: zeroes("verb", "get list watch create update patch delete"),
            requests: zeroes(
                "outcome",
                "ok not_found conflict refused throttled server_error timeout unreachable",
            ),
            pass_errors: zeroes("error", "stale refused unavailable not_kept panic"),
            panics: Counter::default(),
        }
    }

    pub fn register(&self, page: &mut Registry) {
        for (name, help, counts) in [
            ("verdicts", "Jobs that have ended", &self.verdicts),
            (
                "goodput_gpu_seconds",
                "Where the GPU time of jobs that make steps went",
                &self.goodput,
            ),
            ("api_requests_sent", "Requests sent to the API server", &self.requests_sent),
            ("api_requests", "What became of requests to the API server", &self.requests),
            ("pass_errors", "Reconciles of a job that failed", &self.pass_errors),
        ] {
            page.register(name, help, counts.clone());
        }
        for (name, help, times) in [
            (
                "time_to_start_seconds",
                "From an attempt's beginning to Running",
                &self.time_to_start,
            ),
            ("time_to_release_seconds", "From a verdict to Released", &self.time_to_release),
        ] {
            page.register(name, help, times.clone());
        }
        page.register("restarts", "Restarts of jobs and of replicas", self.restarts.clone());
        page.register("stalls", "Times that a job became stalled", self.stalls.clone());
        page.register("gpu_seconds", "GPUs held, times how long for", self.gpu_seconds.clone());
        page.register("panics", "Reconciles of a job that panicked", self.panics.clone());
    }

    pub fn milestone(&self, milestone: Milestone) {
        match milestone {
            Milestone::Entered(Phase::Succeeded) => add(&self.verdicts, [("verdict", "succeeded")]),
            Milestone::Entered(Phase::Failed) => add(&self.verdicts, [("verdict", "failed")]),
            Milestone::Entered(_) => {}
            Milestone::Started(time) => self.time_to_start.observe(time.as_secs_f64()),
            Milestone::Stalled => _ = self.stalls.inc(),
            Milestone::Restarted(scope, cause) => {
                add(&self.restarts, [("scope", scope.name()), ("cause", cause.name())]);
            }
            Milestone::Spent(part, gpu_seconds) => {
                let mut debts = self.goodput_debts.lock();
                let debt = debts.entry(part).or_default();
                let gain = gpu_seconds.saturating_sub(*debt);
                *debt = gain.saturating_neg().max(0);
                self.goodput.get_or_create(&[("part", part)]).inc_by(gain.max(0).cast_unsigned());
            }
            Milestone::Released(time) => self.time_to_release.observe(time.as_secs_f64()),
        }
    }

    pub fn held(&self, holdings: &Holdings, time: Duration) {
        for (activity, gpus) in holdings.iter() {
            for (device, count) in devices(gpus) {
                let labels = [("activity", activity.name()), ("device", device)];
                self.gpu_seconds
                    .get_or_create(&labels)
                    .inc_by(time.as_secs_f64() * f64::from(count));
            }
        }
    }

    pub fn sent<B>(&self, request: &Request<B>) {
        let asks = |start| {
            request
                .uri()
                .query()
                .is_some_and(|query| query.split('&').any(|parameter| parameter.starts_with(start)))
        };
        let verb = match *request.method() {
            Method::POST => "create",
            Method::PUT => "update",
            Method::PATCH => "patch",
            Method::DELETE => "delete",
            _ if asks("watch=true") => "watch",
            _ if asks("limit=") || asks("labelSelector=") => "list",
            _ => "get",
        };
        add(&self.requests_sent, [("verb", verb)]);
    }

    /// `None` if the connection failed.
    pub fn answered(&self, code: Option<StatusCode>) {
        let outcome = match code.map(|code| code.as_u16()) {
            None => "unreachable",
            Some(..400) => "ok",
            Some(404) => "not_found",
            Some(409 | 410) => "conflict",
            Some(429) => "throttled",
            Some(500..) => "server_error",
            Some(_) => "refused",
        };
        add(&self.requests, [("outcome", outcome)]);
    }

    pub fn timed_out(&self) {
        add(&self.requests, [("outcome", "timeout")]);
    }

    pub fn reconcile_failed(&self, error: &Error) {
        let kind = match error {
            Error::NotLeader => return,
            Error::NotKept(_) => "not_kept",
            Error::Panic => {
                self.panics.inc();
                "panic"
            }
            Error::Timeout | Error::Stalled | Error::Transport(_) => "unavailable",
            Error::Answer(answer) => match answer.code {
                404 | 409 | 410 => "stale",
                429 | 500.. => "unavailable",
                _ => "refused",
            },
        };
        add(&self.pass_errors, [("error", kind)]);
    }
}

pub fn devices(gpus: Gpus) -> [(&'static str, u32); 2] {
    [("gpu", gpus.whole), ("slice", gpus.slices)]
}

fn zeroes(label: &'static str, values: &'static str) -> Counts<1> {
    let counts = Counts::default();
    values.split(' ').for_each(|value| drop(counts.get_or_create(&[(label, value)])));
    counts
}

fn add<const N: usize>(counts: &Counts<N>, labels: [(&'static str, &'static str); N]) {
    counts.get_or_create(&labels).inc();
}

#[cfg(test)]
mod tests {
    use kube::core::Status;
    use prometheus_client::encoding::prometheus_text;

    use super::*;

    fn page_after(event: impl FnOnce(&Counters)) -> String {
        let (counters, mut page, mut text) = (Counters::new(), Registry::default(), String::new());
        event(&counters);
        counters.register(&mut page);
        prometheus_text::encode(&mut text, &page).unwrap();
        text
    }

    #[track_caller]
    fn assert_counts(label: &str, value: &str, event: impl FnOnce(&Counters)) {
        let page = page_after(event);
        assert!(page.contains(&format!("{{{label}=\"{value}\"}} 1\n")), "{value}:\n{page}");
    }

    #[test]
    fn each_event_is_counted_under_its_label() {
        assert_counts("verdict", "failed", |it| it.milestone(Milestone::Entered(Phase::Failed)));
        for (uri, verb) in [("/pods/a", "get"), ("/pods?&limit=500", "list")] {
            assert_counts("verb", verb, |it| it.sent(&Request::get(uri).body(()).unwrap()));
        }
        assert_counts("outcome", "unreachable", |it| it.answered(None));
        for (code, outcome) in [
            (201, "ok"),
            (404, "not_found"),
            (409, "conflict"),
            (410, "conflict"),
            (429, "throttled"),
        ] {
            assert_counts("outcome", outcome, |it| it.answered(StatusCode::from_u16(code).ok()));
        }
        let conflict = Error::Answer(Status::failure("", "").with_code(409).boxed());
        for (error, kind) in
            [(conflict, "stale"), (Error::NotKept("it"), "not_kept"), (Error::Panic, "panic")]
        {
            assert_counts("error", kind, |it| it.reconcile_failed(&error));
        }
    }

    #[test]
    fn every_value_of_a_label_is_documented() {
        let (docs, page) =
            (include_str!("../../../../docs/reference/metrics.md"), page_after(|_| {}));
        let series = page.lines().filter(|line| !line.contains("_bucket"));
        for value in series.flat_map(|line| line.split('"').skip(1).step_by(2)) {
            let forms = [format!("`{value}`"), format!("\"{value}\"")];
            assert!(forms.iter().any(|form| docs.contains(form)), "{value} is not documented");
        }
    }
}
