//! Serves the latest heartbeat, from one thread that never waits for a client.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddrV6, TcpListener, TcpStream};
use std::os::fd::{AsFd, AsRawFd};
use std::thread;
use std::time::{Duration, Instant};

use muster_protocol::{Exit, Heartbeat};
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::sys::socket::{self, AddressFamily, Backlog, SockFlag, SockType, SockaddrIn6, sockopt};

use super::{MAX_HEAD_LEN, MAX_HEADERS};
use crate::system::shared::Shared;
use crate::system::sys;

/// One more displaces the oldest, so clients that say nothing can't shut the others out.
const MAX_CLIENTS: usize = 32;
/// The same, for those that wait for the program's end.
const MAX_WAITERS: usize = 4;
const TIMEOUT: Duration = Duration::from_secs(5);
/// After each round. It bounds what a flood can take of the program's CPU.
const REST: Duration = Duration::from_millis(5);

/// Where the event loop leaves the heartbeat for the server, and finds what the operator confirmed.
#[derive(Default)]
pub struct Slot {
    state: Shared<State>,
    /// Wakes the server when the program has shown its first step, or has ended.
    bell: Option<PipeWriter>,
}

#[derive(Default)]
struct State {
    heartbeat: Heartbeat,
    /// The serial of the orders that the operator last said were its latest, and when.
    confirmed: Option<(u32, Instant)>,
}

impl Slot {
    pub fn store(&self, heartbeat: Heartbeat) {
        let stage = |it: &Heartbeat| (it.progress.is_some(), it.exit.is_some());
        let now = stage(&heartbeat);
        let before = std::mem::replace(&mut self.state.lock().heartbeat, heartbeat);
        if let Some(mut bell) = self.bell.as_ref().filter(|_| now != stage(&before)) {
            let _ = bell.write_all(&[0]);
        }
    }

    /// When the operator last said that it had no later orders than these.
    pub fn confirmed(&self, serial: u32) -> Option<Instant> {
        self.state.lock().confirmed.filter(|&(latest, _)| latest <= serial).map(|(_, time)| time)
    }
}

pub fn start(port: u16, slot: &mut Slot) -> io::Result<()> {
    let listener = listen_on_both_stacks(port)
        .or_else(|_| TcpListener::bind((Ipv4Addr::UNSPECIFIED, port)))?;
    listener.set_nonblocking(true)?;
    let (rung, bell) = io::pipe()?;
    fcntl(&rung, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    slot.bell = Some(bell);
    let state = slot.state.clone();
    thread::Builder::new().spawn(move || serve(&listener, rung, &state)).map(drop)
}

/// The standard library leaves `IPV6_V6ONLY` to the system's default.
fn listen_on_both_stacks(port: u16) -> io::Result<TcpListener> {
    let fd = socket::socket(AddressFamily::Inet6, SockType::Stream, SockFlag::SOCK_CLOEXEC, None)?;
    socket::setsockopt(&fd, sockopt::Ipv6V6Only, &false)?;
    socket::setsockopt(&fd, sockopt::ReuseAddr, &true)?;
    let address = SockaddrIn6::from(SocketAddrV6::new(Ipv6Addr::UNSPECIFIED, port, 0, 0));
    socket::bind(fd.as_raw_fd(), &address)?;
    socket::listen(&fd, Backlog::MAXCONN)?;
    Ok(fd.into())
}

fn serve(listener: &TcpListener, mut rung: PipeReader, state: &Shared<State>) {
    let (mut clients, mut waiters) = (VecDeque::<Client>::new(), VecDeque::<Client>::new());
    loop {
        let streams = clients.iter().chain(&waiters).map(|it| it.stream.as_fd());
        let sources = streams.chain([listener.as_fd(), rung.as_fd()]);
        let _ = sys::wait_readable(sources, clients.front().map(Client::time_left));
        if rung.read(&mut [0; 64]).is_ok_and(|length| length == 0) {
            return;
        }
        let newcomers = listener.incoming().map_while(Result::ok).take(MAX_CLIENTS / 2);
        clients.extend(newcomers.filter_map(Client::new));
        waiters.retain_mut(|waiter| waiter.serve(state) != Turn::Over);
        for mut client in std::mem::take(&mut clients) {
            match client.serve(state) {
                Turn::Asking if !client.time_left().is_zero() => clients.push_back(client),
                Turn::Waiting => waiters.push_back(client),
                Turn::Asking | Turn::Over => {}
            }
        }
        clients.drain(..clients.len().saturating_sub(MAX_CLIENTS));
        waiters.drain(..waiters.len().saturating_sub(MAX_WAITERS));
        thread::sleep(REST);
    }
}

#[derive(PartialEq)]
enum Turn {
    /// The request is still on its way.
    Asking,
    /// For the program's end.
    Waiting,
    Over,
}

struct Client {
    stream: TcpStream,
    request: Vec<u8>,
    arrival: Instant,
}

impl Client {
    fn new(stream: TcpStream) -> Option<Self> {
        stream.set_nonblocking(true).ok()?;
        Some(Self { stream, request: Vec::new(), arrival: Instant::now() })
    }

    fn time_left(&self) -> Duration {
        TIMEOUT.saturating_sub(self.arrival.elapsed())
    }

    fn serve(&mut self, state: &Shared<State>) -> Turn {
        let room = MAX_HEAD_LEN.saturating_sub(self.request.len()) as u64;
        let read = (&self.stream).take(room).read_to_end(&mut self.request);
        let may_go_on = read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);

        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        let parsed = request.parse(&self.request).map(|status| status.is_complete());
        let target = request.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let number = |name| query.split('&').find_map(|it| it.strip_prefix(name)?.parse().ok());
        let (status, body) = match parsed {
            Ok(false) if may_go_on => return Turn::Asking,
            Ok(false) | Err(_) => ("400 Bad Request", String::new()),
            _ if ![Heartbeat::PATH, Exit::PATH].contains(&path) => ("404 Not Found", String::new()),
            _ if request.method != Some("GET") => ("405 Method Not Allowed", String::new()),
            _ => {
                let State { heartbeat, confirmed } = &mut *state.lock();
                *confirmed = number("orders=").map(|it| (it, Instant::now())).or(*confirmed);
                let has_news = heartbeat.exit.is_some()
                    || heartbeat.progress.is_some() && query.ends_with(Exit::OR_STEP);
                let is_early = (heartbeat.attempt, has_news) < (number("attempt="), true);
                if path == Exit::PATH && may_go_on && is_early {
                    return Turn::Waiting;
                }
                ("200 OK", heartbeat.encode())
            }
        };
        let reply = format!(
            "HTTP/1.1 {status}\r\nAllow: GET\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        // It fits in a new socket's buffer, so this needs no waiting.
        let _ = self.stream.write_all(reply.as_bytes());
        Turn::Over
    }
}
