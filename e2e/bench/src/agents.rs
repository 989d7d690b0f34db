//! Stand-in agents, each on a loopback address of its own.

use std::{
    collections::HashMap,
    net::Ipv4Addr,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Instant,
};

use anyhow::{Context, Result};
use muster_protocol::{Activity, Exit, ExitReport, Heartbeat, Progress};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    sync::watch,
};

/// One above the usual port of a TensorFlow or Generic job.
const PORT: u16 = 21222;
const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 77, 0, 1);

#[derive(Default)]
pub struct Agents {
    count: AtomicUsize,
    /// How many heartbeats have been fetched.
    pub answered: AtomicUsize,
    makes_steps: AtomicBool,
    /// By each pod's UID.
    exits: Mutex<HashMap<String, watch::Sender<Option<Box<Exit>>>>>,
}

impl Agents {
    /// From now on they report ten steps a second.
    pub fn make_steps(&self) {
        self.makes_steps.store(true, Relaxed);
    }

    /// Ends the program of the first attempt, and has its agent stand by.
    pub fn end(&self, pod_uid: &str, code: u8, report: ExitReport) {
        let exit = Exit { code, message: report.encode(), ..Exit::default() };
        self.exit_of(pod_uid).send_replace(Some(exit.into()));
    }

    fn exit_of(&self, pod_uid: &str) -> watch::Sender<Option<Box<Exit>>> {
        let mut exits = self.exits.lock().unwrap_or_else(PoisonError::into_inner);
        exits.entry(pod_uid.to_owned()).or_default().clone()
    }

    /// Returns the address for the pod to have.
    pub async fn start(self: &Arc<Self>, pod_uid: String) -> Result<Ipv4Addr> {
        let index = u32::try_from(self.count.fetch_add(1, Relaxed))?;
        let address = Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + index);
        let listener = TcpListener::bind((address, PORT)).await;
        let listener = listener.with_context(|| format!("can't listen on {address}:{PORT}"))?;
        let (agents, began) = (Arc::clone(self), Instant::now());
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(Arc::clone(&agents).answer(stream, pod_uid.clone(), began));
            }
        });
        Ok(address)
    }

    async fn answer(
        self: Arc<Self>,
        mut stream: TcpStream,
        pod_uid: String,
        began: Instant,
    ) -> Result<()> {
        let (mut request, mut exit) =
            (BufReader::new(&mut stream).lines(), self.exit_of(&pod_uid).subscribe());
        let first = request.next_line().await?.unwrap_or_default();
        while request.next_line().await?.is_some_and(|line| !line.is_empty()) {}
        if first.contains(Exit::PATH) {
            let is_for_the_first = first.split([' ', '?', '&']).any(|it| it == "attempt=1");
            exit.wait_for(|it| it.is_some() && is_for_the_first).await?;
        }
        let (step, exit) = (began.elapsed().as_millis() as u64 / 100, exit.borrow().clone());
        let heartbeat = Heartbeat {
            pod_uid,
            phase: Activity::Running,
            // It has read whatever orders there are.
            orders_serial: u32::MAX,
            progress: self
                .makes_steps
                .load(Relaxed)
                .then(|| Progress { step, ..Progress::default() }),
            attempt: exit.as_ref().map(|_| 1),
            exit,
            ..Heartbeat::default()
        };
        let body = heartbeat.encode();
        let reply = format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        stream.write_all(reply.as_bytes()).await?;
        self.answered.fetch_add(1, Relaxed);
        Ok(())
    }
}
