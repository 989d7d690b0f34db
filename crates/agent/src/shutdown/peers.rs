//! Keeps asking other agents how the save stands, from threads that end with the agent.

use std::io::ErrorKind;
use std::net::{SocketAddr, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use muster_protocol::{Coordinator, Ranks};

use super::{Peer, Standing};
use crate::link::http::client;
use crate::system::shared::Shared;
use crate::system::sys;

const MAX_THREADS: usize = 8;
const PAUSE: Duration = Duration::from_millis(100);
/// A peer that has given no usable answer for this long is taken to have gone.
const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Peers(Vec<Shared<Latest>>);

#[derive(Clone, Copy, Default)]
struct Latest {
    peer: Peer,
    has_answered: bool,
}

impl Peers {
    pub fn chief(coordinator: Option<&Coordinator>) -> Self {
        let target = |it: &Coordinator| (it.address.to_string(), Some(it.pod_uid.clone()));
        Self::ask(coordinator.map(target))
    }

    pub fn ranks(ranks: Option<&Ranks>) -> Self {
        sys::resolve_without_modules();
        Self::ask(ranks.into_iter().flat_map(|Ranks { before, after, first, end }| {
            (*first..*end).map(move |index| (format!("{before}{index}{after}"), None))
        }))
    }

    /// The latest of each.
    pub fn latest(&self) -> Vec<Peer> {
        self.0.iter().map(|latest| latest.lock().peer).collect()
    }

    /// Whether one was gone before it was first asked.
    pub fn had_lost_one(&self) -> bool {
        self.0.iter().map(|it| *it.lock()).any(|it| it.peer == Peer::Gone && !it.has_answered)
    }

    fn ask(targets: impl IntoIterator<Item = (String, Option<String>)>) -> Self {
        let mut waiting: Vec<Target> = targets
            .into_iter()
            .map(|(name, pod_uid)| Target { name, pod_uid, ..Target::default() })
            .collect();
        let peers = Self(waiting.iter().map(|target| target.latest.clone()).collect());
        let share = waiting.len().div_ceil(MAX_THREADS);
        while !waiting.is_empty() {
            let mut targets = waiting.split_off(waiting.len().saturating_sub(share));
            // Without its thread a peer stays unheard, and the shutdown's timeout ends the wait.
            let _ = thread::Builder::new().spawn(move || {
                while !targets.is_empty() {
                    targets.retain_mut(|target| target.ask() != Peer::Gone);
                    thread::sleep(PAUSE);
                }
            });
        }
        peers
    }
}

#[derive(Default)]
struct Target {
    name: String,
    pod_uid: Option<String>,
    address: Option<SocketAddr>,
    failing_since: Option<Instant>,
    latest: Shared<Latest>,
}

impl Target {
    fn ask(&mut self) -> Peer {
        let began = Instant::now();
        self.address = self.address.or_else(|| self.name.to_socket_addrs().ok()?.next());
        let peer = match self.address.map(client::heartbeat) {
            Some(Ok(it)) if it.exit.is_some() => Peer::Gone,
            Some(Ok(it)) if self.pod_uid.as_ref().is_none_or(|uid| *uid == it.pod_uid) => {
                self.failing_since = None;
                Peer::Known(Standing::of(&it))
            }
            Some(Ok(_)) => Peer::Gone,
            Some(Err(error)) if error.kind() == ErrorKind::ConnectionRefused => Peer::Gone,
            _ if self.failing_since.get_or_insert(began).elapsed() >= TIMEOUT => Peer::Gone,
            _ => return Peer::Unknown,
        };
        let mut latest = self.latest.lock();
        *latest = Latest { peer, has_answered: latest.has_answered || peer != Peer::Gone };
        peer
    }
}
