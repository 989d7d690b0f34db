//! The reads that tests repeat while they wait. They share one connection: a kubectl for each
//! would take the CPU from the pods that are awaited.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use http::{Request, StatusCode};
use kube::{Client, Config, client::Body, config::Kubeconfig};
use muster_e2e::wait;
use serde_json::Value;
use tokio::{runtime::Runtime, time::timeout};

use super::{TIMEOUT, cluster};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());
static CLIENT: LazyLock<Client> = LazyLock::new(|| {
    RUNTIME.block_on(async {
        let file = Kubeconfig::read_from(cluster().kubeconfig()).unwrap();
        let mut config = Config::from_custom_kubeconfig(file, &Default::default()).await.unwrap();
        config.proxy_url = None;
        config.default_retry = false;
        config.try_into().unwrap()
    })
});

/// An error is one that may clear.
fn get_once(path: &str) -> Result<(StatusCode, String)> {
    // Outside the runtime, because its first use enters it.
    let client = &*CLIENT;
    let exchange = async {
        let reply = client.send(Request::get(path).body(Body::empty())?).await?;
        anyhow::Ok((reply.status(), reply.into_body().collect_bytes().await?))
    };
    let (status, bytes) = RUNTIME
        .block_on(async { timeout(TIMEOUT / 8, exchange).await? })
        .with_context(|| format!("no reply from {path}"))?;
    // A log need not be UTF-8.
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let is_busy = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
    ensure!(!is_busy, "{path}: {status}: {text}");
    Ok((status, text))
}

fn get(path: &str) -> Result<(StatusCode, String)> {
    wait::until_ok("the API server", TIMEOUT, || {
        get_once(path).inspect_err(|error| eprintln!("trying again: {error:#}"))
    })
}

/// The object, or null if there is none.
#[track_caller]
fn object(path: &str) -> Value {
    match get(path).unwrap() {
        (StatusCode::OK, text) => serde_json::from_str(&text).unwrap(),
        (StatusCode::NOT_FOUND, _) => Value::Null,
        (status, text) => panic!("{path}: {status}: {text}"),
    }
}

/// The job, or null if there is none.
#[track_caller]
pub(super) fn job(namespace: &str, name: &str) -> Value {
    object(&format!("/apis/muster.dev/v1/namespaces/{namespace}/trainingjobs/{name}"))
}

#[track_caller]
pub(super) fn pods(namespace: &str, selector: &str) -> Vec<Value> {
    let mut list = object(&format!("/api/v1/namespaces/{namespace}/pods?labelSelector={selector}"));
    serde_json::from_value(list["items"].take()).unwrap()
}

pub(super) fn log(namespace: &str, pod: &str, container: &str) -> Result<String> {
    let (status, text) =
        get(&format!("/api/v1/namespaces/{namespace}/pods/{pod}/log?container={container}"))?;
    ensure!(status.is_success(), "the log of {pod}: {status}: {text}");
    Ok(text)
}
