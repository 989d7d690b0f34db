//! The connection to the API server.

use std::time::Duration;

use axum::{
    body::{Bytes, HttpBody},
    http::{Request, Response, StatusCode, header::RETRY_AFTER},
};
use k8s_openapi::{NamespaceResourceScope, api::core::v1::Node};
use kube::{
    Api, Config, Resource,
    api::{ApiResource, DynamicObject},
    client::Body,
};
use muster_api::TrainingJob;
use serde_json::json;
use tower::{BoxError, service_fn};

use crate::{error::Error, telemetry::COUNTERS};

/// [`Client::send`] gives a request its deadline. Only the election, whose own is shorter, goes round it.
#[derive(Clone)]
pub struct Client {
    kube: kube::Client,
    deadline: Duration,
}

impl Client {
    pub async fn connect(deadline: Duration) -> anyhow::Result<Self> {
        // The client's own retries wait for minutes, and would repeat a plan that has gone stale.
        let mut config = Config::infer().await?;
        config.default_retry = false;
        let home = config.default_namespace.clone();
        let plain = kube::Client::try_from(config)?;
        let service = service_fn(move |request| {
            let plain = plain.clone();
            async move {
                COUNTERS.sent(&request);
                let reply = plain.send(request).await;
                COUNTERS.answered(reply.as_ref().ok().map(Response::status));
                reply.map(keep_retry_after)
            }
        });
        Ok(Self { kube: kube::Client::new(service, home), deadline })
    }

    /// A client whose every request passes through `layer`, which is given this one to send it with.
    pub fn through<F, B>(
        &self,
        layer: impl Fn(kube::Client, Request<Body>) -> F + Send + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Response<B>, Error>> + Send + 'static,
        B: HttpBody<Data = Bytes, Error: Into<BoxError>> + Send + 'static,
    {
        let inner = self.kube.clone();
        let service = service_fn(move |request| layer(inner.clone(), request));
        Self { kube: kube::Client::new(service, self.home()), deadline: self.deadline }
    }

    pub fn deadline(&self) -> Duration {
        self.deadline
    }

    /// The namespace of the operator's pod, or of the kubeconfig's context.
    pub fn home(&self) -> &str {
        self.kube.default_namespace()
    }

    /// `None` stands for every namespace.
    pub fn typed<K>(&self, namespace: Option<&str>) -> Api<K>
    where
        K: Resource<Scope = NamespaceResourceScope, DynamicType = ()>,
    {
        match namespace {
            Some(namespace) => Api::namespaced(self.kube.clone(), namespace),
            None => Api::all(self.kube.clone()),
        }
    }

    pub fn nodes(&self) -> Api<Node> {
        Api::all(self.kube.clone())
    }

    /// Jobs are fetched untyped, so that one that can't be decoded stops nothing else.
    pub fn jobs(&self, namespace: Option<&str>) -> Api<DynamicObject> {
        self.untyped(&ApiResource::erase::<TrainingJob>(&()), namespace)
    }

    pub fn untyped(&self, kind: &ApiResource, namespace: Option<&str>) -> Api<DynamicObject> {
        match namespace {
            Some(namespace) => Api::namespaced_with(self.kube.clone(), namespace, kind),
            None => Api::all_with(self.kube.clone(), kind),
        }
    }

    pub async fn send<T>(
        &self,
        request: impl Future<Output = kube::Result<T>>,
    ) -> Result<T, Error> {
        let reply = tokio::time::timeout(self.deadline, request).await;
        Ok(reply.inspect_err(|_| COUNTERS.timed_out()).map_err(|_| Error::Timeout)??)
    }
}

/// Priority and Fairness says how long to wait in a header alone, and kube's errors keep no header.
fn keep_retry_after(reply: Response<Body>) -> Response<Body> {
    let seconds = reply.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
    let (StatusCode::TOO_MANY_REQUESTS, Some::<u32>(seconds)) = (reply.status(), seconds) else {
        return reply;
    };
    let details = json!({"retryAfterSeconds": seconds});
    let status = json!({"code": 429, "message": "too many requests", "details": details});
    reply.map(|_| status.to_string().into_bytes().into())
}
