//! The cluster and namespace, chosen as kubectl chooses them.

use std::{env, fmt::Debug, path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use k8s_openapi::api::core::v1::{Pod, Secret};
use kube::{
    Api, Client, Config,
    api::{ApiResource, DynamicObject, ListParams},
    config::{KubeConfigOptions, Kubeconfig, KubeconfigError},
};
use muster_api::TrainingJob;
use serde::de::DeserializeOwned;
use tokio::time::{sleep, timeout};

const DEADLINE: Duration = Duration::from_secs(30);
const MAX_TRIES: u32 = 10;
const PAGE: u32 = 500;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Cluster")]
pub struct Flags {
    /// The namespace [default: the context's]
    #[arg(short, long, value_name = "NAME", global = true, value_parser = object_name)]
    pub namespace: Option<String>,
    /// The kubeconfig context to use
    #[arg(long, value_name = "NAME", global = true)]
    context: Option<String>,
    /// The kubeconfig file [default: $KUBECONFIG, else ~/.kube/config]
    #[arg(long, value_name = "FILE", global = true)]
    kubeconfig: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Connection {
    pub client: Client,
    pub namespace: String,
}

impl Flags {
    pub async fn connect(&self) -> Result<Connection> {
        let mut config = self.config().await.map_err(|error| match error {
            KubeconfigError::LoadContext(name) => anyhow!("the kubeconfig has no context {name:?}"),
            other => anyhow!(other).context("no cluster is configured"),
        })?;
        // It would ask for minutes at every 503, which is also what a pod that isn't listening gives.
        config.default_retry = false;
        let namespace = self.namespace.clone().unwrap_or_else(|| config.default_namespace.clone());
        Ok(Connection { client: config.try_into()?, namespace })
    }

    async fn config(&self) -> Result<Config, KubeconfigError> {
        let options = KubeConfigOptions { context: self.context.clone(), ..Default::default() };
        let listed = env::var_os("KUBECONFIG").unwrap_or_default();
        // kubectl passes over the listed files that don't exist, and kube would not.
        let listed = env::split_paths(&listed).filter(|path| path.exists()).collect();
        let files: Vec<_> = self.kubeconfig.clone().map_or(listed, |path| vec![path]);
        let mut files = files.iter().map(Kubeconfig::read_from);
        Ok(match files.next() {
            Some(first) => {
                let merged = files.try_fold(first?, |all, next| all.merge(next?))?;
                Config::from_custom_kubeconfig(merged, &options).await?
            }
            None => match Config::from_kubeconfig(&options).await {
                Err(cause) if self.context.is_none() => Config::incluster().or(Err(cause))?,
                config => config?,
            },
        })
    }
}

impl Connection {
    /// Jobs are fetched untyped, so that one that can't be decoded hides no other.
    pub fn jobs(&self) -> Api<DynamicObject> {
        Api::namespaced_with(self.client.clone(), &self.namespace, &job_kind())
    }

    pub fn pods(&self) -> Api<Pod> {
        Api::namespaced(self.client.clone(), &self.namespace)
    }

    pub fn secrets(&self) -> Api<Secret> {
        Api::namespaced(self.client.clone(), &self.namespace)
    }

    /// Fetches a job by `NAME`, `tj/NAME` or `trainingjob/NAME`.
    pub async fn job(&self, name: &str) -> Result<DynamicObject> {
        let (name, namespace) = (job_name(name)?, &self.namespace);
        self.job_if_any(&name).await?.with_context(|| {
            format!(
                "no TrainingJob named {name} in namespace {namespace}: see kubectl muster list -A"
            )
        })
    }

    pub async fn job_if_any(&self, name: &str) -> Result<Option<DynamicObject>> {
        let (name, jobs) = (job_name(name)?, self.jobs());
        ask(|| jobs.get_opt(&name)).await.with_context(|| format!("can't get {name}"))
    }
}

pub fn job_kind() -> ApiResource {
    ApiResource::erase::<TrainingJob>(&())
}

/// A job of Kubeflow's has the name of the TrainingJob that it owns.
fn job_name(argument: &str) -> Result<String> {
    let Some((kind, name)) = argument.split_once('/') else { return object_name(argument) };
    let short = kind.split('.').next().unwrap_or_default().to_lowercase();
    ensure!(
        matches!(
            short.trim_end_matches('s'),
            "tj" | "trainingjob" | "tfjob" | "pytorchjob" | "jaxjob" | "xgboostjob"
        ),
        "{kind:?} is not a kind of job: use NAME or tj/NAME"
    );
    object_name(name)
}

/// Names go into URLs as they are.
pub fn object_name(name: &str) -> Result<String> {
    ensure!(
        muster_api::name_rules::is_dns_subdomain(name),
        "{name:?} is not a name: use lowercase letters, digits, - and ."
    );
    Ok(name.to_owned())
}

/// Makes a request in bounded time, and again while the API server says that it is too busy.
pub async fn ask<T, F: Future<Output = kube::Result<T>>>(
    request: impl Fn() -> F,
) -> kube::Result<T> {
    let mut tries = 1;
    loop {
        match timeout(DEADLINE, request()).await {
            Ok(Err(kube::Error::Api(status))) if status.code == 429 && tries < MAX_TRIES => {}
            Ok(answer) => return answer,
            Err(_) => return Err(kube::Error::Service("no answer from the API server".into())),
        }
        tries += 1;
        sleep(Duration::from_secs(1)).await;
    }
}

/// Hands each listed object to `take`, a page at a time. Returns the version to watch from.
pub async fn list<K: Clone + Debug + DeserializeOwned>(
    api: &Api<K>,
    selector: Option<&str>,
    mut take: impl FnMut(K),
) -> kube::Result<String> {
    let label_selector = selector.map(String::from);
    let mut params = ListParams { label_selector, ..ListParams::default().limit(PAGE) };
    loop {
        let page = ask(|| api.list(&params)).await?;
        page.items.into_iter().for_each(&mut take);
        params.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
        if params.continue_token.is_none() {
            return Ok(page.metadata.resource_version.unwrap_or_default());
        }
    }
}

/// Whether the same request may well succeed later.
pub fn is_passing(error: &kube::Error) -> bool {
    !matches!(error, kube::Error::Api(status) if !matches!(status.code, 408 | 429 | 500..))
}

/// An error and its causes on one line, each once, and the API server's in its own words.
pub fn explain(error: impl Into<anyhow::Error>) -> String {
    let mut parts = Vec::<String>::new();
    for cause in error.into().chain() {
        let part = match cause.downcast_ref() {
            Some(kube::Error::Api(status)) => {
                parts.push(status.message.trim().to_owned());
                break;
            }
            Some(kube::Error::Service(_) | kube::Error::HyperError(_)) => continue,
            _ => cause.to_string(),
        };
        if parts.last().is_none_or(|last| !last.contains(&part)) {
            parts.push(part);
        }
    }
    parts.join(": ")
}

/// A kind that is not served gets a bare 404, which names nothing.
pub fn unless_not_installed(error: kube::Error) -> anyhow::Error {
    match error {
        kube::Error::Api(status)
            if status.code == 404 && status.message.contains("page not found") =>
        {
            anyhow!("this cluster has no TrainingJob kind: install Muster, or check --context")
        }
        other => other.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_kind_of_job_may_come_before_a_name() {
        for argument in ["a", "tj/a", "trainingjob.muster.dev/a", "TrainingJobs/a", "tfjob/a"] {
            assert_eq!(job_name(argument).ok().as_deref(), Some("a"));
        }
        for argument in ["deployment/a", "job/a", "/a", "tj/a/b"] {
            assert!(job_name(argument).is_err(), "{argument}");
        }
    }
}
