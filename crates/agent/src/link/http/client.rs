//! Asks another agent for its heartbeat. It blocks, and trusts nothing about the reply.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use muster_protocol::Heartbeat;

const TIMEOUT: Duration = Duration::from_secs(2);

pub fn heartbeat(address: SocketAddr) -> io::Result<Heartbeat> {
    let began = Instant::now();
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    let request =
        format!("GET {} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n", Heartbeat::PATH);
    stream.write_all(request.as_bytes())?;

    let (mut reply, mut buffer) = (Vec::new(), [0; 2048]);
    while reply.len() <= Heartbeat::MAX_REPLY_BYTES {
        // Once no time is left, this fails.
        stream.set_read_timeout(Some(TIMEOUT.saturating_sub(began.elapsed())))?;
        match stream.read(&mut buffer)? {
            0 => return Heartbeat::from_reply(&reply).ok_or(ErrorKind::InvalidData.into()),
            length => reply.extend(buffer.iter().take(length)),
        }
    }
    Err(ErrorKind::InvalidData.into())
}
