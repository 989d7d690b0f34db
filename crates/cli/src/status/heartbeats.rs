//! Asks agents for their heartbeats through `pods/proxy`. Whatever answers is inside a user's pod,
//! so every exchange is bounded in time and size.

use std::{collections::BTreeMap, time::Duration};

use futures::{StreamExt, stream};
use http::{Request, StatusCode};
use http_body_util::{BodyExt, Limited};
use k8s_openapi::api::authorization::v1::{
    ResourceAttributes, SelfSubjectAccessReview, SelfSubjectAccessReviewSpec,
};
use kube::{Api, api::PostParams, client::Body};
use muster_api::{Job, Replica};
use muster_plan::PodView;
use muster_protocol::Heartbeat;
use tokio::time::{sleep, timeout};

use crate::connection::{Connection, ask};

const DEADLINE: Duration = Duration::from_secs(3);
/// For all of a job's pods. Those that have not had their turn by then are left out.
const ROUND: Duration = Duration::from_secs(10);
const CONCURRENCY: usize = 32;

#[derive(Clone, Debug)]
pub enum Answer {
    Heartbeat(Box<Heartbeat>),
    /// Why there is none.
    None(String),
}

/// A pod can answer 403 too, so only the API server's own word counts as a refusal.
pub async fn are_forbidden(connection: &Connection) -> bool {
    let attributes = ResourceAttributes {
        namespace: Some(connection.namespace.clone()),
        verb: Some("get".into()),
        resource: Some("pods".into()),
        subresource: Some("proxy".into()),
        ..Default::default()
    };
    let spec =
        SelfSubjectAccessReviewSpec { resource_attributes: Some(attributes), ..Default::default() };
    let review = SelfSubjectAccessReview { spec, ..Default::default() };
    let (reviews, params) = (Api::all(connection.client.clone()), PostParams::default());
    let review = ask(|| reviews.create(&params, &review)).await;
    review.is_ok_and(|review| review.status.is_some_and(|status| !status.allowed))
}

pub async fn collect<'a>(
    connection: &Connection,
    pods: &[(Replica, &'a PodView)],
    job: &Job,
) -> BTreeMap<Replica, Answer> {
    let hear = |&(replica, pod): &(Replica, &'a PodView)| async move {
        let port = job.agent_port_of(pod.agent_port);
        let answer = match timeout(DEADLINE, fetch(connection, pod, port)).await {
            Ok(Ok(heartbeat)) => Answer::Heartbeat(heartbeat.into()),
            Ok(Err(cause)) => Answer::None(cause),
            Err(_) => Answer::None(format!("no answer in {}s", DEADLINE.as_secs())),
        };
        (replica, answer)
    };
    let answers = stream::iter(pods).map(hear).buffer_unordered(CONCURRENCY);
    answers.take_until(sleep(ROUND)).collect().await
}

async fn fetch(connection: &Connection, pod: &PodView, port: u16) -> Result<Heartbeat, String> {
    let (namespace, name, path) = (&connection.namespace, &pod.name, Heartbeat::PATH);
    let url = format!("/api/v1/namespaces/{namespace}/pods/{name}:{port}/proxy{path}");
    let request = Request::get(url).body(Body::empty()).map_err(|error| error.to_string())?;
    // The client's other methods read the whole of an error's body, however long.
    let reply = connection.client.send(request).await.map_err(crate::connection::explain)?;
    match reply.status() {
        StatusCode::OK => {}
        StatusCode::SERVICE_UNAVAILABLE => return Err(format!("nothing answers on port {port}")),
        other => return Err(format!("port {port} answers {other}")),
    }
    let body = Limited::new(reply.into_body(), Heartbeat::MAX_BYTES).collect().await.ok();
    (body.and_then(|body| Heartbeat::parse(&body.to_bytes()).ok()))
        .filter(|heartbeat| heartbeat.pod_uid == pod.uid)
        .ok_or_else(|| format!("what answers on port {port} is not this pod's agent"))
}
