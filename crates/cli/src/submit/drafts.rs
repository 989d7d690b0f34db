//! Jobs whose code is on its way. A draft gets no pods, and owns what is uploaded from the first
//! byte. If this program dies, the operator deletes the draft, and the upload goes with it.

use std::{cell::RefCell, convert::Infallible, time::Duration};

use anyhow::{Context, Result};
use kube::{
    ResourceExt,
    api::{DeleteParams, DynamicObject},
};
use muster_api::labels;
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::requests;
use crate::{code::Code, connection::Connection, edit};

/// How long a draft outlives the last sign of this program.
const LEASE: Duration = Duration::from_secs(30);
const RENEWAL: Duration = Duration::from_secs(10);

pub struct Drafts<'a> {
    connection: &'a Connection,
    /// Each with when it was made.
    jobs: RefCell<Vec<(DynamicObject, Instant)>>,
}

impl<'a> Drafts<'a> {
    pub fn new(connection: &'a Connection) -> Self {
        Self { connection, jobs: RefCell::default() }
    }

    pub async fn create(
        &self,
        mut job: DynamicObject,
        code: &Code,
        replaced: Option<&DynamicObject>,
    ) -> Result<DynamicObject> {
        job.annotations_mut().insert(labels::UPLOAD.to_owned(), LEASE.as_secs().to_string());
        let job = requests::create(&job, self.connection, false).await?;
        self.jobs.borrow_mut().push((job.clone(), Instant::now()));
        code.attach(&job, replaced, self.connection).await.context("can't store the code")?;
        Ok(job)
    }

    /// Stores the code while `old` still has the job's name, under a draft that is never released.
    pub async fn hold(&self, job: &DynamicObject, code: &Code, old: &DynamicObject) -> Result<()> {
        let mut stand_in = job.clone();
        (stand_in.metadata.name, stand_in.metadata.generate_name) =
            (None, Some("muster-upload-".into()));
        self.create(stand_in, code, Some(old)).await.map(drop)
    }

    /// Makes it a job like any other.
    pub async fn release(&self, draft: &DynamicObject) -> Result<DynamicObject> {
        let unmarked = json!({"annotations": {labels::UPLOAD: null}});
        let job = edit::patch(&self.connection.jobs(), draft, unmarked, json!({})).await?;
        self.jobs.borrow_mut().retain(|(it, _)| it.uid() != job.uid());
        Ok(job)
    }

    pub async fn keep_alive(&self) -> Infallible {
        loop {
            sleep(RENEWAL).await;
            let jobs = self.jobs.borrow().clone();
            for (job, made) in jobs {
                // There are two more turns before the lease runs out.
                let _ = self.renew(&job, made.elapsed() + LEASE).await;
            }
        }
    }

    async fn renew(&self, draft: &DynamicObject, life: Duration) -> Result<()> {
        let latest = self.connection.job(&draft.name_any()).await?;
        if latest.annotations().contains_key(labels::UPLOAD) {
            // The version keeps a late renewal from marking a job that has been released.
            let metadata = json!({
                "resourceVersion": latest.resource_version(),
                "annotations": {labels::UPLOAD: life.as_secs().to_string()},
            });
            edit::patch(&self.connection.jobs(), draft, metadata, json!({})).await?;
        }
        Ok(())
    }

    pub async fn discard(&self) {
        for (job, _) in self.jobs.take() {
            // Failing that, its lease runs out.
            let _ = edit::delete(&self.connection.jobs(), &job, DeleteParams::background()).await;
        }
    }
}
