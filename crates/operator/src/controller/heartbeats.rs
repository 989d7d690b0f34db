//! Asks one job's agents for their heartbeats. Whatever answers is inside a user's pod, so every
//! exchange is bounded in time and size.

use std::{error::Error, io::ErrorKind, net::SocketAddr, time::Duration};

use futures::{StreamExt, stream};
use http_body_util::{BodyExt, Empty, Limited};
use hyper::{Request, body::Bytes, client::conn::http1, header};
use hyper_util::rt::TokioIo;
use muster_plan::{Answer, Listener};
use muster_protocol::Heartbeat;
use tokio::{
    net::TcpStream,
    sync::Semaphore,
    time::{Instant, MissedTickBehavior, interval_at, timeout},
};

use crate::{backoff::jitter, driver::now, registry::Entry};

const PERIOD: Duration = Duration::from_secs(5);
const DEADLINE: Duration = Duration::from_secs(2);
/// For one job, so that a large one whose pods don't answer leaves room for the others.
const CONCURRENCY: usize = 64;
/// For all jobs together. It leaves room under the usual limit of 1,024 open files.
pub const MOST_CONNECTIONS: usize = 512;

/// Returns when the job has its verdict.
pub async fn collect(entry: &Entry, connections: &Semaphore) {
    let mut rounds = interval_at(Instant::now() + jitter(PERIOD), PERIOD);
    rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        rounds.tick().await;
        let Some(listeners) = listeners(entry) else { return };
        if listeners.is_empty() {
            continue;
        }
        let hear = |listener: Listener| async move {
            let _turn = connections.acquire().await;
            let answer = timeout(DEADLINE, ask(listener.address)).await.unwrap_or(Answer::None);
            entry.state.lock().seen.hear(listener, answer, now());
        };
        stream::iter(listeners).for_each_concurrent(CONCURRENCY, hear).await;
        entry.changed.notify_one();
    }
}

fn listeners(entry: &Entry) -> Option<Vec<Listener>> {
    let state = entry.state.lock();
    state.seen.listeners(state.stored.as_ref())
}

async fn ask(address: SocketAddr) -> Answer {
    match TcpStream::connect(address).await {
        Ok(stream) => match get(stream, address).await {
            Ok(heartbeat) => Answer::Heartbeat(heartbeat.into()),
            Err(error) => {
                tracing::debug!(%address, %error, "no heartbeat");
                Answer::None
            }
        },
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => Answer::Refused,
        Err(_) => Answer::None,
    }
}

async fn get(
    stream: TcpStream,
    host: SocketAddr,
) -> Result<Heartbeat, Box<dyn Error + Send + Sync>> {
    let mut client = http1::Builder::new();
    client.max_buf_size(Heartbeat::MOST_BYTES);
    let (mut sender, connection) = client.handshake(TokioIo::new(stream)).await?;
    let request = Request::get(Heartbeat::PATH)
        .header(header::HOST, host.to_string())
        .header(header::CONNECTION, "close")
        .body(Empty::<Bytes>::new())?;
    // It owns the sender, whose end lets the connection end.
    let exchange = async move {
        let body = sender.send_request(request).await?.into_body();
        let body = Limited::new(body, Heartbeat::MOST_BYTES).collect().await?;
        Ok(Heartbeat::parse(&body.to_bytes())?)
    };
    tokio::join!(exchange, connection).0
}
