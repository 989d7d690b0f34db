//! Serves the latest heartbeat, from one thread that never waits for a client.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddrV6, TcpListener, TcpStream};
use std::os::fd::{AsFd, AsRawFd};
use std::thread;
use std::time::{Duration, Instant};

use muster_protocol::Heartbeat;
use nix::sys::socket::{self, AddressFamily, Backlog, SockFlag, SockType, SockaddrIn6, sockopt};

use super::{MAX_HEAD_LEN, MAX_HEADERS};
use crate::system::shared::Shared;
use crate::system::sys;

/// One more displaces the oldest, so clients that say nothing can't shut the others out.
const MAX_CLIENTS: usize = 32;
const TIMEOUT: Duration = Duration::from_secs(5);
/// After each round. It bounds what a flood can take of the program's CPU.
const REST: Duration = Duration::from_millis(5);

/// Where the event loop leaves the heartbeat for the server.
#[derive(Clone, Default)]
pub struct Slot(Shared<Heartbeat>);

impl Slot {
    pub fn store(&self, heartbeat: Heartbeat) {
        *self.0.lock() = heartbeat;
    }

    fn read(&self) -> String {
        self.0.lock().encode()
    }
}

pub fn start(port: u16, slot: Slot) -> io::Result<()> {
    let listener = listen_on_both_stacks(port)
        .or_else(|_| TcpListener::bind((Ipv4Addr::UNSPECIFIED, port)))?;
    listener.set_nonblocking(true)?;
    thread::Builder::new().spawn(move || serve(&listener, &slot)).map(drop)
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

fn serve(listener: &TcpListener, slot: &Slot) {
    let mut clients = VecDeque::<Client>::new();
    loop {
        let sources = clients.iter().map(|it| it.stream.as_fd()).chain([listener.as_fd()]);
        let _ = sys::wait_readable(sources, clients.front().map(Client::time_left));
        let newcomers = listener.incoming().map_while(Result::ok).take(MAX_CLIENTS / 2);
        clients.extend(newcomers.filter_map(Client::new));
        clients.retain_mut(|client| client.serve(slot).is_none() && !client.time_left().is_zero());
        clients.drain(..clients.len().saturating_sub(MAX_CLIENTS));
        thread::sleep(REST);
    }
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

    /// `None` while the request is still on its way.
    fn serve(&mut self, slot: &Slot) -> Option<io::Result<()>> {
        let room = MAX_HEAD_LEN.saturating_sub(self.request.len()) as u64;
        let read = (&self.stream).take(room).read_to_end(&mut self.request);
        let may_go_on = read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock);

        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        let parsed = request.parse(&self.request).map(|status| status.is_complete());
        let path = request.path.and_then(|target| target.split('?').next());
        let (status, body) = match parsed {
            Ok(false) if may_go_on => return None,
            Ok(false) | Err(_) => ("400 Bad Request", String::new()),
            _ if path != Some(Heartbeat::PATH) => ("404 Not Found", String::new()),
            _ if request.method != Some("GET") => ("405 Method Not Allowed", String::new()),
            _ => ("200 OK", slot.read()),
        };
        let reply = format!(
            "HTTP/1.1 {status}\r\nAllow: GET\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        // It fits in a new socket's buffer, so this needs no waiting.
        Some(self.stream.write_all(reply.as_bytes()))
    }
}
