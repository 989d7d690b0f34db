//! Asks one job's agents for their heartbeats. Whatever answers is inside a user's pod, so every
//! exchange is bounded in time and size.

use std::{error::Error, io::ErrorKind, net::SocketAddr, time::Duration};

use futures::{StreamExt, stream};
use http_body_util::{BodyExt, Empty, Limited};
use hyper::{Request, body::Bytes, client::conn::http1, header};
use hyper_util::rt::TokioIo;
use muster_plan::{HeartbeatReply, HeartbeatTarget};
use muster_protocol::Heartbeat;
use tokio::{
    net::TcpStream,
    sync::Semaphore,
    time::{Instant, MissedTickBehavior, interval_at, timeout},
};

use crate::{cache::Entry, clock::now, retry::jitter};

const PERIOD: Duration = Duration::from_secs(5);
const DEADLINE: Duration = Duration::from_secs(2);
/// For one job, so that a large one whose pods don't answer leaves room for the others.
const CONCURRENCY: usize = 64;

/// Returns when the job has its verdict.
pub async fn collect(entry: &Entry, connections: &Semaphore) {
    let mut rounds = interval_at(Instant::now() + jitter(PERIOD), PERIOD);
    rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        rounds.tick().await;
        let Some(targets) = targets(entry) else { return };
        if targets.is_empty() {
            continue;
        }
        let poll = |target: HeartbeatTarget| async move {
            let _turn = connections.acquire().await;
            let answer =
                timeout(DEADLINE, fetch(target.address)).await.unwrap_or(HeartbeatReply::None);
            entry.state.lock().observed.record_heartbeat(target, answer, now());
        };
        stream::iter(targets).for_each_concurrent(CONCURRENCY, poll).await;
        entry.changed.notify_one();
    }
}

fn targets(entry: &Entry) -> Option<Vec<HeartbeatTarget>> {
    let state = entry.state.lock();
    state.observed.heartbeat_targets(state.stored.as_ref())
}

async fn fetch(address: SocketAddr) -> HeartbeatReply {
    match TcpStream::connect(address).await {
        Ok(stream) => match get(stream, address).await {
            Ok(heartbeat) => HeartbeatReply::Heartbeat(heartbeat.into()),
            Err(error) => {
                tracing::debug!(%address, %error, "no heartbeat");
                HeartbeatReply::None
            }
        },
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => HeartbeatReply::Refused,
        Err(_) => HeartbeatReply::None,
    }
}

async fn get(
    stream: TcpStream,
    host: SocketAddr,
) -> Result<Heartbeat, Box<dyn Error + Send + Sync>> {
    let mut client = http1::Builder::new();
    client.max_buf_size(Heartbeat::MAX_BYTES);
    let (mut sender, connection) = client.handshake(TokioIo::new(stream)).await?;
    let request = Request::get(Heartbeat::PATH)
        .header(header::HOST, host.to_string())
        .header(header::CONNECTION, "close")
        .body(Empty::<Bytes>::new())?;
    // It owns the sender, whose end lets the connection end.
    let exchange = async move {
        let body = sender.send_request(request).await?.into_body();
        let body = Limited::new(body, Heartbeat::MAX_BYTES).collect().await?;
        Ok(Heartbeat::parse(&body.to_bytes())?)
    };
    tokio::join!(exchange, connection).0
}
