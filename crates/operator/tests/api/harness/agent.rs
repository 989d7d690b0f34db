//! The test plays a pod's agent, on loopback.

use std::{
    io::{BufRead, BufReader, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use kube::ResourceExt;
use muster_protocol::Heartbeat;
use serde_json::{Value, json};

use super::{Job, Manifest};

type Reply = Arc<dyn Fn(&mut TcpStream) -> std::io::Result<()> + Send + Sync>;

/// It answers for whichever pod it is given to, and until then hangs up.
pub struct Agent {
    port: u16,
    reply: Arc<Mutex<Option<Reply>>>,
    requests: Arc<AtomicUsize>,
}

impl Agent {
    pub fn listen() -> Self {
        Self::listen_for("")
    }

    /// It hangs up on every request that lacks this text.
    pub fn listen_for(text: &'static str) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        let agent = Self { port, reply: Arc::default(), requests: Arc::default() };
        let (reply, requests) = (Arc::clone(&agent.reply), Arc::clone(&agent.requests));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let reply = reply.lock().unwrap().clone();
                requests.fetch_add(1, Ordering::Relaxed);
                thread::spawn(move || {
                    let head = BufReader::new(&stream).lines().map_while(Result::ok);
                    let head: String = head.take_while(|line| !line.is_empty()).collect();
                    reply.filter(|_| head.contains(text)).map(|reply| reply(&mut stream))
                });
            }
        });
        agent
    }

    /// The manifest, with this agent's port.
    pub fn serving(&self, manifest: Manifest) -> Manifest {
        manifest.spec(json!({"agent": {"port": self.port}}))
    }

    pub fn requests(&self) -> usize {
        self.requests.load(Ordering::Relaxed)
    }

    pub fn replies(
        &self,
        reply: impl Fn(&mut TcpStream) -> std::io::Result<()> + Send + Sync + 'static,
    ) {
        *self.reply.lock().unwrap() = Some(Arc::new(reply));
    }

    /// Answers with a heartbeat that has these fields, as the agent of `replica`.
    pub fn says(&self, job: &Job, replica: &str, fields: Value) {
        let pod_uid = job.wait_for_pod(replica).uid().unwrap();
        let heartbeat = Heartbeat { pod_uid, ..serde_json::from_value(fields).unwrap() }.encode();
        self.replies(move |stream| write!(stream, "HTTP/1.1 200 OK\r\n\r\n{heartbeat}"));
    }
}

impl Job<'_> {
    /// Makes the operator look for the replica's agent on loopback.
    pub fn give_address(&self, replica: &str) {
        let address = json!({"podIP": "127.0.0.1", "podIPs": [{"ip": "127.0.0.1"}]});
        self.namespace.pods().patch_status(&self.wait_for_pod(replica).name_any(), address);
    }
}
