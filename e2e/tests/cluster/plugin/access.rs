//! Other ways into the test cluster: as a user with few rights, and over a link that can be cut.

use std::io::{self, Read};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{fs, thread};

use muster_e2e::process::Run;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::harness::{Namespace, cluster, eventually};

pub const READ: &str = "get,list,watch";

pub fn kubeconfig(change: impl FnOnce(&mut Value)) -> NamedTempFile {
    let view = ["config", "view", "--raw", "--minify", "--flatten", "--output=json"];
    let mut config = serde_json::from_str(&cluster().kubectl().args(view).read().unwrap()).unwrap();
    change(&mut config);
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, config.to_string()).unwrap();
    file
}

/// The kubeconfig of a user who may read jobs, and has these verbs on these other resources.
pub fn user_with(namespace: &Namespace, user: &str, rights: &[(&str, &str)]) -> NamedTempFile {
    for (index, (verbs, resources)) in rights.iter().chain(&[(READ, "trainingjobs")]).enumerate() {
        let role = &format!("{user}-{index}");
        namespace.kubectl(&["create", "role", role, "--verb", verbs, "--resource", resources]);
        namespace.kubectl(&["create", "rolebinding", role, "--role", role, "--user", user]);
    }
    once_allowed(namespace, user)
}

/// The kubeconfig of a user who has one of Kubernetes' own roles in the namespace.
pub fn user_in(namespace: &Namespace, role: &str) -> NamedTempFile {
    namespace.kubectl(&["create", "rolebinding", role, "--clusterrole", role, "--user", role]);
    once_allowed(namespace, role)
}

fn once_allowed(namespace: &Namespace, user: &str) -> NamedTempFile {
    let can_list = ["auth", "can-i", "list", "trainingjobs", "--as", user];
    eventually("the rights to hold", || namespace.command().args(can_list).read().is_ok());
    kubeconfig(|config| config["users"][0]["user"]["as"] = user.into())
}

/// Passes connections from loopback on to the API server.
pub struct Relay {
    kubeconfig: NamedTempFile,
    clients: Arc<Mutex<Vec<TcpStream>>>,
}

impl Relay {
    pub fn start() -> Self {
        Self::carrying(u64::MAX)
    }

    /// A connection hangs once its client has sent so many bytes.
    pub fn carrying(bytes: u64) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut server = String::new();
        let kubeconfig = kubeconfig(|config| {
            let url = &mut config["clusters"][0]["cluster"]["server"];
            server = url.as_str().unwrap().replace("https://", "");
            *url = format!("https://{}", listener.local_addr().unwrap()).into();
        });
        let clients = Arc::<Mutex<Vec<_>>>::default();
        let accepted = Arc::clone(&clients);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let server = TcpStream::connect(&server).unwrap();
                pass_on(&client, &server, bytes);
                pass_on(&server, &client, u64::MAX);
                accepted.lock().unwrap().push(client);
            }
        });
        Self { kubeconfig, clients }
    }

    pub fn kubeconfig(&self) -> &Path {
        self.kubeconfig.path()
    }

    pub fn drop_connections(&self) {
        for client in self.clients.lock().unwrap().drain(..) {
            let _ = client.shutdown(Shutdown::Both);
        }
    }
}

fn pass_on(from: &TcpStream, to: &TcpStream, limit: u64) {
    let [from, mut to] = [from, to].map(|stream| stream.try_clone().unwrap());
    thread::spawn(move || {
        if io::copy(&mut from.take(limit), &mut to).ok() != Some(limit) {
            let _ = to.shutdown(Shutdown::Both);
        }
    });
}
