//! Seconds from a fault to the next step, for two pods of plain PyTorch on the test cluster.

use std::{fmt, fs, net::TcpListener, path::Path, process::Command, thread, time::Duration};

use anyhow::{Context, Result};
use muster_e2e::{
    process::{Run, Tethered},
    python::Environment,
    tools, wait,
};
use serde_json::json;
use tempfile::TempDir;

use crate::{
    contender::Contender,
    figures::Readings,
    namespace::{Namespace, TIMEOUT},
    pair::{Pair, now},
};

const NEXT_STEP: &str = "To the next step (s)";

/// It befalls rank 1, so many seconds after the first step.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Crash(u64),
    Eviction(u64),
}

impl Fault {
    pub const ALL: [Self; 4] =
        [Self::Crash(2), Self::Crash(40), Self::Eviction(2), Self::Eviction(40)];
}

/// The same two processes, simply started.
pub fn floor() -> Result<Readings> {
    let directory = TempDir::new()?;
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port().to_string();
    let (python, began) = (Environment::Frameworks.python()?, now());
    let start = |rank| {
        let mut command = Command::new("env");
        command.args(["MASTER_ADDR=127.0.0.1", "WORLD_SIZE=2", "GLOO_SOCKET_IFNAME=lo"]);
        command.args([format!("MASTER_PORT={port}"), format!("RANK={rank}")]).arg(&python);
        command.arg(crate::checkout().join("e2e/programs/recovers.py")).arg(directory.path());
        Tethered::start(&command, directory.path().join(format!("log-{rank}")))
    };
    let _ranks = [start(0)?, start(1)?];
    Ok(vec![(NEXT_STEP, noted(&directory.path().join("first-steps"), 0)? - began)])
}

pub fn measure(contender: Contender, fault: Fault) -> Result<Readings> {
    Namespace::with(|namespace| {
        let pair = Pair { namespace, contender };
        let (directory, command) =
            (pair.directory(), json!(["python", "/programs/recovers.py", "/shared"]));
        let crash = match fault {
            Fault::Crash(seconds) => vec![("CRASH_AFTER", seconds.to_string())],
            Fault::Eviction(_) => Vec::new(),
        };
        namespace.create(pair.manifests(command, &crash))?;
        let first_step = noted(&directory.join("first-steps"), 0)?;
        let struck = match fault {
            Fault::Crash(_) => noted(&directory.join("crashed"), 0)?,
            Fault::Eviction(seconds) => evict(&pair, first_step + seconds as f64)?,
        };
        Ok(vec![(NEXT_STEP, noted(&directory.join("first-steps"), 1)? - struck)])
    })
}

/// From typing `run --replace`, after an edit, to the new job's first step.
pub fn replace(plugin: &Path) -> Result<Readings> {
    Namespace::with(|namespace| {
        let pair = Pair { namespace, contender: Contender::Muster };
        let (folder, directory) = (TempDir::new()?, pair.directory());
        let job =
            json!(pair.manifests(json!(["python", "train.py", "/shared"]), &[]).pop()).to_string();
        let program = fs::read_to_string(crate::checkout().join("e2e/programs/recovers.py"))?;
        let mut seconds = 0.0;
        for edit in 0..2 {
            fs::write(folder.path().join("train.py"), format!("{program}# edit {edit}\n"))?;
            let (mut run, typed) = (tools::isolated(plugin, namespace.cluster.kubeconfig()), now());
            run.args(["run", "-n", &namespace.name, "--replace", "-d", "-f-", "--working-dir"]);
            run.arg(folder.path()).feed(&job)?;
            seconds = noted(&directory.join("first-steps"), edit)? - typed;
            thread::sleep(Duration::from_secs(5));
        }
        Ok(vec![(NEXT_STEP, seconds)])
    })
}

/// Returns when it was asked for.
fn evict(pair: &Pair, time: f64) -> Result<f64> {
    let pod = pair.second_pod()?;
    thread::sleep(Duration::try_from_secs_f64(time - now()).unwrap_or_default());
    let asked = now();
    pair.evict(&pod).map(|()| asked)
}

/// Waits for the program to write a time on that line of the file.
fn noted(path: &Path, line: usize) -> Result<f64> {
    wait::until_ok(&format!("line {line} of {}", path.display()), TIMEOUT, || {
        Ok(fs::read_to_string(path)?.lines().nth(line).context("no such line yet")?.parse()?)
    })
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Crash(seconds) => write!(out, "crash after {seconds} s"),
            Self::Eviction(seconds) => write!(out, "eviction after {seconds} s"),
        }
    }
}
