//! Bare requests to the API server. Replies to writes are read, and not decoded.

use std::{cell::Cell, path::Path};

use anyhow::{Context, Result};
use futures::{StreamExt, TryStreamExt, stream};
use http::{Method, Request, header::CONTENT_TYPE};
use kube::{Client, Config, config::Kubeconfig};
use serde_json::Value;

pub const PODS: &str = "/api/v1/namespaces/default/pods";

pub struct Api {
    pub client: Client,
    own_writes: Cell<u64>,
}

impl Api {
    pub async fn connect(kubeconfig: &Path) -> Result<Self> {
        let file = Kubeconfig::read_from(kubeconfig)?;
        let client = Config::from_custom_kubeconfig(file, &Default::default()).await?.try_into()?;
        Ok(Self { client, own_writes: Cell::new(0) })
    }

    pub async fn get(&self, path: &str) -> Result<String> {
        Ok(self.client.request_text(Request::get(path).body(Vec::new())?).await?)
    }

    pub async fn write(&self, method: Method, path: &str, body: &Value) -> Result<()> {
        let is_patch = method == Method::PATCH;
        let format = if is_patch { "application/merge-patch+json" } else { "application/json" };
        let request = Request::builder().method(method).uri(path).header(CONTENT_TYPE, format);
        self.own_writes.update(|count| count + 1);
        let reply = self.client.request_text(request.body(serde_json::to_vec(body)?)?).await;
        reply.map(drop).with_context(|| path.to_owned())
    }

    pub async fn create(&self, object: &Value) -> Result<()> {
        let field = |name| object.get(name).and_then(Value::as_str).unwrap_or_default();
        let root = if field("apiVersion") == "v1" { "api" } else { "apis" };
        let (version, kind) = (field("apiVersion"), field("kind").to_lowercase());
        let plural = format!("{kind}s").replace("ys", "ies");
        self.write(Method::POST, &format!("/{root}/{version}/namespaces/default/{plural}"), object)
            .await
    }

    /// How many writes anyone else has asked for, by the API server's own count, less Leases.
    pub async fn writes_of_others(&self) -> Result<f64> {
        Ok(count_writes(&self.get("/metrics").await?) - self.own_writes.get() as f64)
    }
}

fn count_writes(metrics: &str) -> f64 {
    let verbs = ["POST", "PUT", "PATCH", "APPLY", "DELETE"].map(|it| format!("verb=\"{it}\""));
    let counts = metrics.lines().filter(|line| line.starts_with("apiserver_request_total{"));
    let writes = counts.filter(|line| verbs.iter().any(|verb| line.contains(verb)));
    let writes = writes.filter(|line| !line.contains("resource=\"leases\""));
    writes.filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).sum()
}

/// Has as many requests under way as the operator would for so many jobs.
pub async fn for_each<T, F: Future<Output = Result<()>>>(
    jobs: usize,
    items: impl IntoIterator<Item = T>,
    request: impl Fn(T) -> F,
) -> Result<()> {
    let at_once = if jobs == 1 { 24 } else { 32 };
    stream::iter(items).map(Ok).try_for_each_concurrent(at_once, request).await
}

#[cfg(test)]
mod tests {
    #[test]
    fn refused_writes_count_and_reads_and_leases_do_not() {
        let metrics = r#"
apiserver_request_total{code="201",resource="pods",verb="POST"} 1e+03
apiserver_request_total{code="409",resource="trainingjobs",verb="PUT"} 2
apiserver_request_total{code="200",resource="pods",verb="GET"} 40
apiserver_request_total{code="200",resource="leases",verb="PUT"} 50
apiserver_request_sli_duration_seconds_count{resource="pods",verb="POST"} 1000"#;
        assert_eq!(super::count_writes(metrics), 1002.0);
    }
}
