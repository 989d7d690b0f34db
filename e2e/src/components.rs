//! Command lines and credentials for the parts of a control plane.

use std::env;
use std::fs::{self, File, Permissions};
use std::io::Read;
use std::net::{Ipv4Addr, SocketAddrV4, TcpListener};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use crate::process::Run;
use crate::tools;

pub(crate) const SERVICE_RANGE: &str = "10.96.0.0/16";

/// Where one control plane listens and keeps its files.
pub(crate) struct Components {
    /// Must be private: it holds an administrator's token.
    pub directory: PathBuf,
    /// On loopback.
    pub api_server: SocketAddrV4,
    /// If set, the API server listens on every address, so it needs a network of its own.
    pub address_for_nodes: Option<Ipv4Addr>,
    pub etcd_port: u16,
    pub etcd_peer_port: u16,
}

impl Components {
    pub(crate) fn kubeconfig(&self) -> PathBuf {
        self.directory.join("kubeconfig")
    }

    /// The API server makes this at its first start: its own certificate, then the authority's.
    fn certificates(&self) -> PathBuf {
        self.directory.join("apiserver.crt")
    }

    /// Made with the certificates. It signs service account tokens too.
    fn key(&self) -> PathBuf {
        self.directory.join("apiserver.key")
    }

    fn tokens(&self) -> PathBuf {
        self.directory.join("tokens.csv")
    }

    pub(crate) fn write_credentials(&self) -> Result<()> {
        let mut random = [0; 16];
        File::open("/dev/urandom")?.read_exact(&mut random)?;
        let token = format!("{:032x}", u128::from_ne_bytes(random));
        fs::write(self.tokens(), format!("{token},admin,admin,system:masters\n"))?;
        fs::write(self.kubeconfig(), self.kubeconfig_naming(*self.api_server.ip(), &token))?;
        // Helm warns of a kubeconfig that others could read.
        Ok(fs::set_permissions(self.kubeconfig(), Permissions::from_mode(0o600))?)
    }

    fn advertised(&self) -> Ipv4Addr {
        self.address_for_nodes.unwrap_or(*self.api_server.ip())
    }

    /// The text of a kubeconfig that works only inside the cluster.
    pub(crate) fn kubeconfig_for_nodes(&self) -> Result<String> {
        let tokens = fs::read_to_string(self.tokens())?;
        Ok(self.kubeconfig_naming(self.advertised(), tokens.split(',').next().unwrap_or_default()))
    }

    fn kubeconfig_naming(&self, host: Ipv4Addr, token: &str) -> String {
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "muster", "cluster": {
                "server": format!("https://{host}:{}", self.api_server.port()),
                // The certificate has this name, whichever addresses it has.
                "tls-server-name": "kubernetes",
                "certificate-authority": self.certificates(),
            }}],
            "users": [{"name": "admin", "user": {"token": token}}],
            "contexts": [{"name": "muster", "context": {"cluster": "muster", "user": "admin"}}],
            "current-context": "muster",
        });
        format!("{config:#}")
    }

    fn etcd_url(&self) -> String {
        format!("http://127.0.0.1:{}", self.etcd_port)
    }

    pub(crate) fn etcd(&self, data: &Path) -> Result<Command> {
        let peer = format!("http://127.0.0.1:{}", self.etcd_peer_port);
        let mut command = tools::ETCD.command()?;
        command.arg("--data-dir").arg(data).args([
            "--logger=zap".to_owned(),
            format!("--listen-client-urls={}", self.etcd_url()),
            format!("--advertise-client-urls={}", self.etcd_url()),
            format!("--listen-peer-urls={peer}"),
            format!("--initial-advertise-peer-urls={peer}"),
            format!("--initial-cluster=default={peer}"),
        ]);
        Ok(command)
    }

    pub(crate) fn api_server(&self) -> Result<Command> {
        let bound = self.address_for_nodes.map_or(*self.api_server.ip(), |_| Ipv4Addr::UNSPECIFIED);
        let mut command = tools::API_SERVER.command()?;
        command
            .arg(format!("--etcd-servers={}", self.etcd_url()))
            .arg(format!("--bind-address={bound}"))
            .arg(format!("--advertise-address={}", self.advertised()))
            .arg(format!("--secure-port={}", self.api_server.port()))
            .arg(format!("--service-cluster-ip-range={SERVICE_RANGE}"))
            .arg("--authorization-mode=RBAC")
            // Some distributions turn this on, and it asks more of an operator's RBAC.
            .arg("--enable-admission-plugins=OwnerReferencesPermissionEnforcement")
            .arg("--service-account-issuer=https://kubernetes.default.svc.cluster.local");
        command.args(env::var("MUSTER_API_SERVER_FLAGS").unwrap_or_default().split_whitespace());
        command.arg("--cert-dir").arg(&self.directory);
        command.arg("--token-auth-file").arg(self.tokens());
        command.arg("--service-account-key-file").arg(self.key());
        command.arg("--service-account-signing-key-file").arg(self.key());
        Ok(command)
    }

    pub(crate) fn controller_manager(&self) -> Result<Command> {
        let mut command = self.controller(tools::CONTROLLER_MANAGER)?;
        command.arg("--root-ca-file").arg(self.certificates());
        command.arg("--service-account-private-key-file").arg(self.key());
        // It would otherwise make a directory for these under /usr.
        command.arg("--flex-volume-plugin-dir").arg(self.directory.join("volume-plugins"));
        Ok(command)
    }

    /// The controller manager or the scheduler, alone and with no port of its own.
    pub(crate) fn controller(&self, tool: tools::Tool) -> Result<Command> {
        let mut command = tool.command()?;
        command.arg("--kubeconfig").arg(self.kubeconfig());
        command.args(["--leader-elect=false", "--secure-port=0"]);
        Ok(command)
    }

    /// Succeeds once the API server can be used.
    pub(crate) fn probe(&self) -> Result<()> {
        for path in ["/readyz", "/api/v1/namespaces/default"] {
            let mut kubectl = tools::isolated(&tools::KUBECTL.path()?, &self.kubeconfig());
            kubectl.args(["get", "--request-timeout=5s", "--raw", path]).read()?;
        }
        Ok(())
    }
}

/// Different ports that were free on loopback a moment ago.
pub(crate) fn free_ports<const N: usize>() -> Result<[u16; N]> {
    let (mut ports, mut held) = ([0; N], Vec::new());
    for port in &mut ports {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        *port = listener.local_addr()?.port();
        held.push(listener);
    }
    Ok(ports)
}
