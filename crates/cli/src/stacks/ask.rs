//! Has the agent in one pod dump its program's stacks.

use std::time::Duration;

use k8s_openapi::api::core::v1::Pod;
use kube::{Api, api::AttachParams};
use muster_protocol::layout;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::time::timeout;

use crate::connection::{ask, explain};
use crate::{logs::trainers::Trainer, view::text};

const TIMEOUT: Duration = Duration::from_secs(20);
const MAX_BYTES: usize = 1 << 20;
const MAX_STDERR_LEN: usize = 1 << 10;

pub enum Silence {
    Refused(String),
    Other(String),
}

pub async fn for_dump(pods: &Api<Pod>, trainer: &Trainer) -> Result<String, Silence> {
    let late = |_| Silence::Other(format!("no answer in {TIMEOUT:?}"));
    timeout(TIMEOUT, exec(pods, trainer)).await.map_err(late)?
}

async fn exec(pods: &Api<Pod>, trainer: &Trainer) -> Result<String, Silence> {
    // stderr is read last, so it must fit in its pipe.
    let params =
        AttachParams::default().container(&trainer.container).max_stderr_buf_size(MAX_BYTES);
    let mut process = ask(|| pods.exec(&trainer.pod, [layout::AGENT, "stacks"], &params)).await?;
    let mut dump = read(process.stdout(), MAX_BYTES + 1).await;
    if dump.len() > MAX_BYTES {
        dump.truncate(dump.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        dump.extend(b"muster: the stacks were cut at 1 MiB\n");
    }
    if !dump.is_empty() {
        return Ok(String::from_utf8_lossy(&dump).into_owned());
    }
    let complaint = read(process.stderr(), MAX_STDERR_LEN).await;
    let mut complaint = String::from_utf8_lossy(&complaint).into_owned();
    if let Some(status) = process.take_status().filter(|_| complaint.is_empty()) {
        complaint = status.await.and_then(|status| status.message).unwrap_or_default();
    }
    let complaint = complaint.lines().next().unwrap_or("the connection closed with no answer");
    let complaint = complaint.trim_start_matches("muster: ").trim_start_matches("no stacks: ");
    Err(Silence::Other(text::plain(complaint)))
}

async fn read(pipe: Option<impl AsyncRead + Unpin>, limit: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(pipe) = pipe {
        // The pipe is in memory. A broken connection closes it, and is not an error here.
        let _ = pipe.take(limit as u64).read_to_end(&mut bytes).await;
    }
    bytes
}

impl From<kube::Error> for Silence {
    fn from(error: kube::Error) -> Self {
        match error {
            // kubectl exec can fall back to a POST, which is a create. A WebSocket opens with a GET.
            kube::Error::Api(status) if status.is_forbidden() => Self::Refused(format!(
                "stacks needs the verbs get and create on pods/exec: {}",
                text::plain(&status.message)
            )),
            kube::Error::Api(status) => Self::Other(text::plain(&status.message)),
            other => Self::Other(text::plain(&explain(other))),
        }
    }
}
