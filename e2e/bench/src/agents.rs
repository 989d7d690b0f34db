//! Stand-in agents, each on a loopback address of its own.

use std::{
    net::Ipv4Addr,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Instant,
};

use anyhow::{Context, Result};
use muster_protocol::{Activity, Heartbeat, Progress};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

/// One above the usual port of a TensorFlow or Generic job.
const PORT: u16 = 21222;
const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 77, 0, 1);

#[derive(Default)]
pub struct Agents {
    count: AtomicUsize,
    /// How many heartbeats have been fetched.
    pub answered: AtomicUsize,
    /// Whether they report ten steps a second, or no progress at all.
    pub make_steps: AtomicBool,
}

impl Agents {
    /// Returns the address for the pod to have.
    pub async fn start(self: &Arc<Self>, pod_uid: String) -> Result<Ipv4Addr> {
        let index = u32::try_from(self.count.fetch_add(1, Relaxed))?;
        let address = Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + index);
        let listener = TcpListener::bind((address, PORT)).await;
        let listener = listener.with_context(|| format!("can't listen on {address}:{PORT}"))?;
        let (agents, began) = (Arc::clone(self), Instant::now());
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let step = began.elapsed().as_millis() as u64 / 100;
                let heartbeat = Heartbeat {
                    pod_uid: pod_uid.clone(),
                    phase: Activity::Running,
                    // It has read whatever orders there are.
                    orders_serial: u32::MAX,
                    progress: (agents.make_steps.load(Relaxed))
                        .then(|| Progress { step, ..Progress::default() }),
                    ..Heartbeat::default()
                };
                if answer(stream, &heartbeat.encode()).await.is_ok() {
                    agents.answered.fetch_add(1, Relaxed);
                }
            }
        });
        Ok(address)
    }
}

async fn answer(mut stream: TcpStream, body: &str) -> std::io::Result<()> {
    let mut request = BufReader::new(&mut stream).lines();
    while request.next_line().await?.is_some_and(|line| !line.is_empty()) {}
    let reply = format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    stream.write_all(reply.as_bytes()).await
}
