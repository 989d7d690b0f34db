//! A fresh control plane with one contender on it, and the stages of a job's life there.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use http::Method;
use muster_e2e::{
    ControlPlane,
    process::{Run, Tethered},
    wait,
};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::time::sleep;

use crate::{
    agents::Agents,
    api::{Api, PODS, for_each},
    contender::Contender,
    nodes,
    observer::{Observer, Pod, View},
    usage::Process,
    work::Work,
};

/// Longer than the operator's 5 s between heartbeats.
pub const QUIET: Duration = Duration::from_secs(6);
const POLL: Duration = Duration::from_millis(250);
const TIMEOUT: Duration = Duration::from_secs(300);

pub struct Arena {
    pub api: Api,
    pub observer: Observer,
    pub agents: Arc<Agents>,
    contender: Contender,
    controller: Option<Tethered>,
    operator: PathBuf,
    plane: ControlPlane,
    logs: TempDir,
}

impl Arena {
    /// Returns once a small job has come and gone, which shows that the contender is at work.
    pub async fn open(contender: Contender, operator: &Path) -> Result<Self> {
        let (plane, logs) = (ControlPlane::start()?, TempDir::new()?);
        let crds = crate::checkout().join("config/crd");
        plane.kubectl().args(["create", "-f"]).arg(&crds).read()?;
        wait::until_ok("the CRD", TIMEOUT, || plane.kubectl().args(["get", "tj"]).read())?;
        let api = Api::connect(plane.kubeconfig()).await?;
        let observer = Observer::start(api.client.clone());
        let agents = Arc::default();
        let operator = operator.to_owned();
        let mut arena =
            Self { api, observer, agents, contender, controller: None, operator, plane, logs };
        arena.restart_controller()?;
        arena.warm_up().await?;
        Ok(arena)
    }

    async fn warm_up(&self) -> Result<()> {
        let work = Work::tensorflow(1, 3);
        self.launch(work, "warm-up").await?;
        self.start(work).await?;
        self.release(work).await?;
        self.finish(work).await?;
        if let Some(jobs) = self.contender.jobs() {
            let leave_pods = json!({"propagationPolicy": "Background"});
            self.api.write(Method::DELETE, &format!("{jobs}/warm-up0"), &leave_pods).await?;
        }
        for chief in self.observer.pods() {
            let path = format!("{PODS}/{}", chief.name);
            self.api
                .write(Method::PATCH, &path, &json!({"metadata": {"finalizers": null}}))
                .await?;
            self.api.write(Method::DELETE, &path, &json!({})).await?;
        }
        self.observer.until("the warm-up to go", |view| view.pods.is_empty()).await
    }

    pub fn stop_controller(&mut self) {
        self.controller = None;
    }

    pub fn restart_controller(&mut self) -> Result<()> {
        self.stop_controller();
        let start = |command| Tethered::start(&command, self.logs.path().join("log"));
        self.controller =
            self.contender.controller(&self.plane, &self.operator)?.map(start).transpose()?;
        Ok(())
    }

    pub fn controller(&self) -> Option<Process> {
        self.controller.as_ref().map(|it| Process(it.id()))
    }

    /// Seconds from the first post until every pod exists.
    pub async fn launch(&self, work: Work, prefix: &str) -> Result<f64> {
        let manifests = work.manifests(self.contender, prefix)?;
        let post = for_each(work.jobs, &manifests, |manifest| self.api.create(manifest));
        let exist = |view: &View| {
            let mut ours = view.pods.range(prefix.to_owned()..).map(|(name, _)| name);
            view.pods.len() >= work.pods()
                && ours.nth(work.pods() - 1).is_some_and(|last| last.starts_with(prefix))
        };
        timed(post, self.observer.until("every pod", exist)).await
    }

    /// Binds and starts every pod, and waits until the contender has done its part.
    pub async fn start(&self, work: Work) -> Result<()> {
        self.start_pods(work).await?;
        let all = [json!(work.size), json!(format!("{0}/{0}", work.size))];
        self.until_every_job("be ready", |it| it.get("ready").is_some_and(|it| all.contains(it)))
            .await
    }

    pub async fn start_pods(&self, work: Work) -> Result<()> {
        let (pods, has_agents) = (self.observer.pods(), self.contender == Contender::Muster);
        let start = async |pod: &Pod| {
            let address = match has_agents {
                true => Some(self.agents.start(pod.uid.clone()).await?),
                false => None,
            };
            nodes::start(&self.api, pod, address).await
        };
        for_each(work.jobs, &pods, start).await?;
        if has_agents {
            nodes::publish(&self.api, &pods).await?;
            self.observer.until("the start orders", |it| it.ordered_to_start == pods.len()).await?;
        }
        Ok(())
    }

    /// Seconds from the report of the first chief's exit until every other pod is being deleted.
    pub async fn release(&self, work: Work) -> Result<f64> {
        let (chiefs, others): (Vec<_>, Vec<_>) =
            self.observer.pods().into_iter().partition(Pod::is_chief);
        ensure!(chiefs.len() == work.jobs, "there are {} chiefs", chiefs.len());
        let delete = async |pod: &Pod| {
            self.api.write(Method::DELETE, &format!("{PODS}/{}", pod.name), &json!({})).await
        };
        let act = async {
            for_each(work.jobs, &chiefs, |chief| nodes::exit(&self.api, chief, 0)).await?;
            for_each(work.jobs, others.iter().filter(|_| self.controller.is_none()), delete).await
        };
        timed(act, self.observer.until("the release", |it| it.being_deleted == others.len())).await
    }

    /// Ends the deleted pods, and waits until the contender has noted that.
    pub async fn finish(&self, work: Work) -> Result<()> {
        let deleted = self.observer.pods().into_iter().filter(|pod| !pod.is_chief());
        for_each(work.jobs, deleted, async |pod| nodes::remove(&self.api, &pod).await).await?;
        self.observer.until("only chiefs", |view| view.pods.len() == work.jobs).await?;
        let is_final = |condition: &Value| {
            let says = |field, word| condition.get(field).is_some_and(|it| it == word);
            (says("type", "Released") || says("type", "Complete")) && says("status", "True")
        };
        let conditions = |status: &Value| status.get("conditions")?.as_array().cloned();
        self.until_every_job("end", |it| conditions(it).is_some_and(|all| all.iter().any(is_final)))
            .await
    }

    async fn until_every_job(&self, what: &str, status_is: impl Fn(&Value) -> bool) -> Result<()> {
        let Some(path) = self.contender.jobs() else { return Ok(()) };
        let began = Instant::now();
        loop {
            let list: Value = serde_json::from_str(&self.api.get(path).await?)?;
            let jobs = list.get("items").and_then(Value::as_array).context("no list of jobs")?;
            if jobs.iter().all(|job| job.get("status").is_some_and(&status_is)) {
                return Ok(());
            }
            ensure!(began.elapsed() < TIMEOUT, "not every job came to {what}");
            sleep(POLL).await;
        }
    }
}

/// Seconds from the start of `cause` until `effect` is seen.
async fn timed(
    cause: impl Future<Output = Result<()>>,
    effect: impl Future<Output = Result<()>>,
) -> Result<f64> {
    let began = Instant::now();
    let effect = async { effect.await.map(|()| began.elapsed().as_secs_f64()) };
    Ok(tokio::try_join!(cause, effect)?.1)
}
