//! The real operator, as a child process.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    path::Path,
    process::Command,
    time::Duration,
};

use kube::config::Kubeconfig;
use muster_e2e::{
    process::{Run, Tethered},
    wait,
};
use serde_json::Value;
use tempfile::TempDir;

use super::admin_of;

const LIMIT: Duration = Duration::from_secs(60);

/// It is killed with SIGKILL when this is dropped, and its log is shown if the test is failing.
pub struct Operator {
    process: Tethered,
    directory: TempDir,
}

impl Operator {
    pub fn start(kubeconfig: &Path, namespace: &str) -> Self {
        Self::with_flags(admin_of(kubeconfig, namespace), &[])
    }

    /// Starts one that serves its home namespace.
    pub fn with_flags(config: Kubeconfig, flags: &[&str]) -> Self {
        let home = config.contexts[0].context.as_ref().unwrap().namespace.clone().unwrap();
        let usual = ["--listen=127.0.0.1:0", "--log-format=json", "--namespace", &home];
        Self::with_arguments(config, &[&usual, flags].concat())
    }

    pub fn with_arguments(config: Kubeconfig, arguments: &[&str]) -> Self {
        Self::with_variables(config, arguments, &[])
    }

    /// Its whole environment is `KUBECONFIG` and these, each as `NAME=VALUE`.
    pub fn with_variables(config: Kubeconfig, arguments: &[&str], variables: &[&str]) -> Self {
        let directory = TempDir::new().unwrap();
        let kubeconfig = directory.path().join("kubeconfig");
        fs::write(&kubeconfig, serde_yaml::to_string(&config).unwrap()).unwrap();
        // The tether would not pass `env_clear` on.
        let mut command = Command::new("env");
        command.arg("-i").arg(format!("KUBECONFIG={}", kubeconfig.display())).args(variables);
        command.arg(env!("CARGO_BIN_EXE_muster-operator")).args(arguments);
        Self {
            process: Tethered::start(&command, directory.path().join("log")).unwrap(),
            directory,
        }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.directory.path().join("log")).unwrap()
    }

    pub fn signal(&self, name: &str) {
        let id = self.process.id().to_string();
        Command::new("sh").args(["-c", r#"kill -s "$0" "$1""#, name, &id]).read().unwrap();
    }

    /// Waits for it to exit.
    pub fn succeeds(&mut self) -> bool {
        wait::until("an exit", LIMIT, || self.process.exit_status()).unwrap().success()
    }

    /// Waits until it has said where it listens.
    #[track_caller]
    pub fn address(&self) -> String {
        let listen = |line: &str| {
            let entry: Value = serde_json::from_str(line).ok()?;
            entry["fields"]["listen"].as_str().map(String::from)
        };
        wait::until("an address", LIMIT, || Ok(self.log().lines().find_map(listen))).unwrap()
    }

    /// Waits until a GET of `path` is answered with `code`, and returns the reply.
    #[track_caller]
    pub fn answer(&self, path: &str, code: u16) -> String {
        let attempt = || {
            let mut stream = TcpStream::connect(self.address())?;
            stream.set_read_timeout(Some(LIMIT))?;
            stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes())?;
            let mut reply = String::new();
            stream.read_to_string(&mut reply)?;
            anyhow::ensure!(reply.starts_with(&format!("HTTP/1.0 {code} ")), "{reply}");
            Ok(reply)
        };
        wait::until_ok(&format!("{path} to answer {code}"), LIMIT, attempt).unwrap()
    }

    pub fn metric(&self, name: &str) -> u64 {
        let (page, prefix) = (self.answer("/metrics", 200), format!("muster_{name} "));
        page.lines().find_map(|line| line.strip_prefix(&prefix)?.parse().ok()).expect(&page)
    }

    #[track_caller]
    pub fn wait_for_metric(&self, name: &str, value: u64) {
        let reached = || Ok((self.metric(name) == value).then_some(()));
        wait::until(&format!("{name} to be {value}"), LIMIT, reached).unwrap();
    }

    /// A measure of its memory, such as `VmRSS` or `RssAnon`.
    pub fn kibibytes(&self, measure: &str) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let line =
            status.lines().find_map(|line| line.strip_prefix(measure)?.strip_prefix(':')).unwrap();
        line.trim_end_matches("kB").trim().parse().unwrap()
    }
}

impl Drop for Operator {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("---- an operator's log\n{}", self.log());
        }
    }
}
