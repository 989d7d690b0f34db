//! One test's part of the control plane.

use std::{
    cell::RefCell,
    sync::atomic::{AtomicU32, Ordering},
    thread,
    time::{Duration, Instant},
};

use k8s_openapi::{NamespaceResourceScope, api::core::v1};
use kube::{Api, Resource, ResourceExt};
use muster_api::TrainingJob;
use serde_json::json;

use super::{Job, Manifest, Operator, objects::Objects, plane};

const TIMEOUT: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(50);

/// If the test fails, the namespace's jobs and pods are shown.
pub struct Namespace {
    pub name: String,
    operator: RefCell<Option<Operator>>,
}

impl Namespace {
    pub fn with_operator() -> Self {
        let namespace = Self::without_operator();
        namespace.start_operator();
        namespace
    }

    pub fn without_operator() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("test-{}", COUNT.fetch_add(1, Ordering::Relaxed));
        let namespaces = Objects::<v1::Namespace>(Api::all(plane().client.clone()));
        namespaces.create(json!({"metadata": {"name": name}}));
        Self { name, operator: RefCell::default() }
    }

    pub fn start_operator(&self) {
        let operator = Operator::start(plane().servers.kubeconfig(), &self.name);
        self.operator.replace(Some(operator));
    }

    pub fn kill_operator(&self) {
        self.operator.take().expect("no operator is running");
    }

    pub fn restart_operator(&self) {
        self.kill_operator();
        self.start_operator();
    }

    pub fn objects<K>(&self) -> Objects<K>
    where
        K: Resource<Scope = NamespaceResourceScope, DynamicType = ()>,
    {
        plane().objects(&self.name)
    }

    pub fn jobs(&self) -> Objects<TrainingJob> {
        self.objects()
    }

    pub fn pods(&self) -> Objects<v1::Pod> {
        self.objects()
    }

    pub fn submit(&self, manifest: &Manifest) -> Job<'_> {
        Job::new(self, &self.jobs().create(manifest.json()))
    }

    /// Submits a job, and plays its nodes until it is Running.
    pub fn run(&self, manifest: &Manifest) -> Job<'_> {
        let job = self.submit(manifest);
        job.start_all();
        job
    }

    /// A job that was made some other way, such as with kubectl.
    pub fn job(&self, name: &str) -> Job<'_> {
        Job::new(self, &self.jobs().get(name).expect("no such job"))
    }

    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = probe() {
                return found;
            }
            assert!(start.elapsed() < TIMEOUT, "waited {TIMEOUT:?} for {what}");
            thread::sleep(POLL);
        }
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        self.wait_for(what, || holds().then_some(()));
    }

    fn show(&self) {
        for job in self.jobs().all() {
            let status = serde_yaml::to_string(&job.status).unwrap();
            eprintln!("---- the status of {}\n{status}", job.name_any());
        }
        for pod in self.pods().all().iter().take(20) {
            let phase = pod.status.as_ref().and_then(|status| status.phase.as_ref());
            let (name, finalizers) = (pod.name_any(), pod.finalizers());
            let deleted = pod.metadata.deletion_timestamp.is_some();
            eprintln!("---- pod {name}: {phase:?}, deleted: {deleted}, finalizers: {finalizers:?}");
        }
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        if thread::panicking() {
            // A second panic, if the API server has gone, would abort every test.
            let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.show()));
        }
    }
}
