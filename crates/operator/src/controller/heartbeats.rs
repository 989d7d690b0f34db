//! Asks one job's agents for their heartbeats. Whatever answers is inside a user's pod, so every
//! exchange is bounded in time and size.

use std::{collections::HashMap, io::ErrorKind, net::SocketAddr, time::Duration};

use anyhow::Context;
use futures::{
    StreamExt,
    future::{AbortHandle, abortable, join},
    stream::{self, FuturesUnordered},
};
use muster_plan::{HeartbeatReply, HeartbeatTarget};
use muster_protocol::{Exit, Heartbeat};
use scopeguard::guard;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::{Notify, Semaphore},
    time::{Instant, sleep, timeout, timeout_at},
};

use crate::{
    cache::{Cache, Entry},
    clock::now,
    retry::jitter,
};

const PERIOD: Duration = Duration::from_secs(5);
const DEADLINE: Duration = Duration::from_secs(2);
/// For one job, so that a large one whose pods don't answer leaves room for the others.
const CONCURRENCY: usize = 64;
/// How long one wait for an exit lasts. Something on the way may forget an idle connection.
const WAIT: Duration = Duration::from_secs(120);

/// Wakes a job's two listeners, when a reconcile may have changed whom they should ask.
#[derive(Default)]
pub struct Prompts([Notify; 2]);

impl Prompts {
    pub fn send(&self) {
        self.0.iter().for_each(Notify::notify_one);
    }
}

/// Returns when the job has its verdict.
pub async fn collect(entry: &Entry, cache: &Cache, Prompts([to_poll, to_wait]): &Prompts) {
    let exits = await_exits(entry, &cache.waiting_connections, to_wait);
    join(poll(entry, &cache.agent_connections, to_poll), exits).await;
}

/// Asks every agent in each round, and between rounds those that a restart waits for.
async fn poll(entry: &Entry, connections: &Semaphore, prompt: &Notify) {
    let mut next_round = Instant::now() + jitter(PERIOD);
    while let Some(mut targets) = targets(entry) {
        let until_due = |it: &HeartbeatTarget| {
            Some(Duration::try_from(it.due?.duration_since(now())).unwrap_or_default())
        };
        let next_due = targets.iter().filter_map(until_due).min().map(|it| Instant::now() + it);
        if Instant::now() >= next_round {
            next_round = Instant::now() + PERIOD;
        } else {
            targets.retain(|it| until_due(it) == Some(Duration::ZERO));
        }
        if targets.is_empty() {
            let _ =
                timeout_at(next_due.map_or(next_round, |it| it.min(next_round)), prompt.notified())
                    .await;
            continue;
        }
        let ask = |target: HeartbeatTarget| async move {
            let _turn = connections.acquire().await;
            let path = format!("{}?orders={}", Heartbeat::PATH, target.orders_serial);
            let answer = timeout(DEADLINE, fetch(target.address, &path)).await;
            let answer = answer.unwrap_or(HeartbeatReply::None);
            entry.state.lock().observed.record_heartbeat(target, answer, now());
        };
        stream::iter(targets).for_each_concurrent(CONCURRENCY, ask).await;
        entry.changed.notify_one();
    }
}

/// Keeps a request open to each agent that would stand by, since its container shows no exit.
async fn await_exits(entry: &Entry, connections: &Semaphore, prompt: &Notify) {
    let (mut waits, mut open) = (FuturesUnordered::new(), HashMap::new());
    while let Some(targets) = targets(entry) {
        let mut before = std::mem::take(&mut open);
        for target in targets {
            let Some(attempt) = target.awaits_exit else { continue };
            let key = (target.pod_uid.clone(), attempt);
            let wait = before.remove(&key).unwrap_or_else(|| {
                let (wait, handle) = abortable(await_exit(entry, connections, target, attempt));
                waits.push(wait);
                guard(handle, abort as fn(AbortHandle))
            });
            open.insert(key, wait);
        }
        drop(before);
        tokio::select! {
            () = prompt.notified() => {}
            () = async { while waits.next().await.is_some() {} }, if !waits.is_empty() => {}
        }
    }
}

fn abort(handle: AbortHandle) {
    handle.abort();
}

/// Where it fails, or gets no connection, the next round of heartbeats finds the exit.
async fn await_exit(entry: &Entry, connections: &Semaphore, target: HeartbeatTarget, attempt: u32) {
    let _turn = connections.acquire().await;
    let path = format!("{}?attempt={attempt}", Exit::PATH);
    if target.awaits_step {
        let has_stepped = |it: &Heartbeat| it.progress.is_some() || it.exit.is_some();
        await_news(entry, &target, &format!("{path}&{}", Exit::OR_STEP), has_stepped).await;
    }
    await_news(entry, &target, &path, |it| it.exit.is_some()).await;
}

async fn await_news(
    entry: &Entry,
    target: &HeartbeatTarget,
    path: &str,
    is_news: fn(&Heartbeat) -> bool,
) {
    let mut rest = DEADLINE / 8;
    loop {
        match timeout(WAIT, fetch(target.address, path)).await {
            Ok(HeartbeatReply::Heartbeat(it)) if is_news(&it) => {
                let answer = HeartbeatReply::Heartbeat(it);
                entry.state.lock().observed.record_heartbeat(target.clone(), answer, now());
                return entry.changed.notify_one();
            }
            Ok(_) => sleep(rest).await,
            Err(_) => continue,
        }
        rest = (rest * 2).min(WAIT);
    }
}

fn targets(entry: &Entry) -> Option<Vec<HeartbeatTarget>> {
    let state = entry.state.lock();
    state.observed.heartbeat_targets(state.stored.as_ref())
}

async fn fetch(address: SocketAddr, path: &str) -> HeartbeatReply {
    match TcpStream::connect(address).await {
        Ok(stream) => match get(stream, address, path).await {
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

/// An HTTP client would keep some 20 KiB of buffers for each of the thousands that wait.
async fn get(mut stream: TcpStream, host: SocketAddr, path: &str) -> anyhow::Result<Heartbeat> {
    let request = format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).await?;
    let mut reply = Vec::new();
    stream.take(Heartbeat::MAX_REPLY_BYTES as u64).read_to_end(&mut reply).await?;
    Heartbeat::from_reply(&reply).context("the reply is not a heartbeat")
}
