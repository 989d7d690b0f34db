//! An HTTP proxy on loopback, as a company's is to a client.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, ensure};

/// It serves `CONNECT` to loopback, until this process ends.
pub struct Tunnel {
    pub url: String,
    connections: Arc<AtomicUsize>,
}

impl Tunnel {
    pub fn start() -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (url, connections) = (format!("http://{}", listener.local_addr()?), Arc::default());
        let count: Arc<AtomicUsize> = Arc::clone(&connections);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                count.fetch_add(1, Ordering::SeqCst);
                thread::spawn(move || relay(&client));
            }
        });
        Ok(Self { url, connections })
    }

    pub fn connections(&self) -> usize {
        self.connections.load(Ordering::SeqCst)
    }
}

fn relay(mut client: &TcpStream) -> Result<()> {
    let lines = BufReader::new(client).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let target = head.first().and_then(|it| it.strip_prefix("CONNECT ")?.split(' ').next());
    let target: SocketAddr = target.context("it is no CONNECT")?.parse()?;
    ensure!(target.ip().is_loopback());
    let server = &TcpStream::connect(target)?;
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    thread::scope(|scope| {
        for (mut from, mut to) in [(client, server), (server, client)] {
            scope.spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Write)));
        }
    });
    Ok(())
}
