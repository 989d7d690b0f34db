//! What `watcher` lacks: a deadline on each list, and word of a watch that has stalled.
//!
//! Its stream shows neither bookmarks nor a watch's end, so a quiet watch looks like a dead one.
//! They differ only beneath it, in the response's body.

use std::{sync::Arc, time::Duration};

use axum::{
    body::{Body, Bytes},
    http::{Request, Response},
};
use futures::{Stream, StreamExt, stream};
use tokio::time::{Instant, sleep_until, timeout};

use crate::{
    api::Client,
    error::Error,
    telemetry::{COUNTERS, health::Check},
};

/// How late the API server may be in ending a watch. After 5 s, `watcher` would drop it in silence.
const SLACK: Duration = Duration::from_secs(4);
/// Keeps a server that ends every watch at once from being asked in a tight loop.
const MIN_WATCH: Duration = Duration::from_millis(500);

/// A client for one `watcher`, whose watches last `seconds`.
pub(super) fn monitored(client: &Client, check: Arc<Check>, seconds: u32) -> Client {
    let (deadline, max_silence) = (client.deadline(), Duration::from_secs(seconds.into()) + SLACK);
    client.through(move |inner, request| {
        let reply = timeout(deadline, send(inner, request, Arc::clone(&check), max_silence));
        async { reply.await.inspect_err(|_| COUNTERS.timed_out()).map_err(|_| Error::Timeout)? }
    })
}

async fn send(
    client: kube::Client,
    request: Request<kube::client::Body>,
    check: Arc<Check>,
    max_silence: Duration,
) -> Result<Response<Body>, Error> {
    let is_watch = request.uri().query().is_some_and(|query| query.contains("watch=true"));
    let (head, body) = client.send(request).await?.into_parts();
    let body = if is_watch && head.status.is_success() {
        check.pass_unless_stalled();
        Body::from_stream(until_silent(Body::new(body), check, max_silence))
    } else {
        body.collect_bytes().await?.into()
    };
    Ok(Response::from_parts(head, body))
}

fn until_silent(
    body: Body,
    check: Arc<Check>,
    max_silence: Duration,
) -> impl Stream<Item = Result<Bytes, axum::Error>> {
    let began = Instant::now();
    stream::unfold((body.into_data_stream(), check), move |(mut chunks, check)| async move {
        let Ok(chunk) = timeout(max_silence, chunks.next()).await else {
            check.fail(&Error::Stalled);
            return None;
        };
        check.pass();
        if chunk.is_none() {
            sleep_until(began + MIN_WATCH).await;
        }
        Some((chunk?, (chunks, check)))
    })
}
