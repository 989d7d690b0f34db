//! One connection to one pod's log.

use std::pin::Pin;
use std::time::Duration;

use futures::{AsyncBufRead, AsyncBufReadExt};
use k8s_openapi::api::core::v1::Pod;
use kube::{Api, api::LogParams};

use super::{
    Trouble,
    cursor::Cursor,
    lines::{Line, Splitter},
    trainers::Trainer,
};
use crate::connection::ask;

/// How long a kubelet that has something to send may take over it.
pub const TIMEOUT: Duration = Duration::from_secs(20);

pub struct Reader<'a> {
    bytes: Pin<Box<dyn AsyncBufRead>>,
    splitter: Splitter,
    cursor: &'a mut Cursor,
}

impl<'a> Reader<'a> {
    /// `params` need only say whether to follow, and how many lines to begin with.
    pub async fn open(
        pods: &Api<Pod>,
        trainer: &Trainer,
        cursor: &'a mut Cursor,
        params: LogParams,
    ) -> Result<Self, Trouble> {
        let (container, since_time) = (Some(trainer.container.clone()), cursor.rewind());
        let params = LogParams { container, since_time, timestamps: true, ..params };
        let bytes = Box::pin(ask(|| pods.log_stream(&trainer.pod, &params)).await?);
        // Logs are asked for by name, and a replica's next pod has the same one.
        let pod = ask(|| pods.get_metadata_opt(&trainer.pod)).await?;
        if pod.is_some_and(|pod| pod.metadata.uid.as_ref() != Some(&trainer.uid)) {
            return Err(Trouble::Gone);
        }
        Ok(Self { bytes, splitter: Splitter::default(), cursor })
    }

    /// The next lines that are new, or `None` at the end. Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> Result<Option<Vec<Line>>, Trouble> {
        let bytes = self.bytes.fill_buf().await.map_err(|it| Trouble::Broken(it.to_string()))?;
        let (mut lines, length) = (self.splitter.push(bytes), bytes.len());
        self.bytes.consume_unpin(length);
        lines.retain(|line| self.cursor.advance(line.time));
        Ok((length > 0).then_some(lines))
    }

    /// A last line that has no end. The cursor stays before it, since it may yet grow.
    pub fn finish(self) -> Result<Option<Line>, Trouble> {
        // The kubelet has sent its headers by the time that it fails, so it complains in the body.
        match self.splitter.rest() {
            Some(Line { time: None, text }) if text.starts_with("unable to retrieve container") => {
                Err(Trouble::Gone)
            }
            Some(Line { time: None, text }) => Err(Trouble::Broken(text)),
            rest => Ok(rest),
        }
    }
}

impl Trouble {
    pub fn silence() -> Self {
        Self::Broken("its node does not answer".to_owned())
    }
}
