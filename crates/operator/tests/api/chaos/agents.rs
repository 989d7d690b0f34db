//! Stand-in agents on loopback addresses, for the jobs that restart in place.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use muster_protocol::{Exit, Heartbeat};

const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 78, 0, 1);
const POLL: Duration = Duration::from_millis(10);

pub struct Agents {
    pub port: u16,
    /// It keeps others from being given the port.
    _reservation: TcpListener,
    all: Arc<Mutex<HashMap<String, Agent>>>,
}

struct Agent {
    /// `None` once its container has ended.
    listener: Option<TcpListener>,
    heartbeat: Heartbeat,
    /// Each with the attempt whose end it waits for, if any.
    requests: Vec<(TcpStream, Option<u32>)>,
}

impl Agents {
    pub fn start() -> Self {
        let reservation = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let all = Arc::<Mutex<HashMap<_, Agent>>>::default();
        let served = Arc::downgrade(&all);
        thread::spawn(move || {
            while let Some(all) = served.upgrade() {
                all.lock().unwrap().values_mut().for_each(Agent::serve);
                thread::sleep(POLL);
            }
        });
        Self { port: reservation.local_addr().unwrap().port(), _reservation: reservation, all }
    }

    /// Returns the address for the pod to have.
    pub fn add(&self, pod_uid: String, attempt: u32) -> Ipv4Addr {
        let mut all = self.all.lock().unwrap();
        let address = Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + all.len() as u32);
        let listener = TcpListener::bind((address, self.port)).unwrap();
        listener.set_nonblocking(true).unwrap();
        let heartbeat =
            Heartbeat { pod_uid: pod_uid.clone(), attempt: Some(attempt), ..Heartbeat::default() };
        all.insert(pod_uid, Agent { listener: Some(listener), heartbeat, requests: Vec::new() });
        address
    }

    pub fn change<T>(&self, pod_uid: &str, change: impl FnOnce(&mut Heartbeat) -> T) -> T {
        change(&mut self.all.lock().unwrap().get_mut(pod_uid).unwrap().heartbeat)
    }

    pub fn remove(&self, pod_uid: &str) {
        if let Some(agent) = self.all.lock().unwrap().get_mut(pod_uid) {
            (agent.listener, agent.requests) = Default::default();
        }
    }
}

impl Agent {
    fn serve(&mut self) {
        for stream in self.listener.iter().flat_map(|it| it.incoming().map_while(Result::ok)) {
            let head = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: String = head.take_while(|line| !line.is_empty()).collect();
            let attempt = head.strip_prefix(&format!("GET {}?attempt=", Exit::PATH));
            self.requests
                .push((stream, attempt.and_then(|it| it.split([' ', '&']).next()?.parse().ok())));
        }
        let stage = (self.heartbeat.attempt, self.heartbeat.exit.is_some());
        for (mut stream, _) in
            self.requests.extract_if(.., |(_, attempt)| stage >= (*attempt, true))
        {
            let _ = write!(stream, "HTTP/1.1 200 OK\r\n\r\n{}", self.heartbeat.encode());
        }
    }
}
