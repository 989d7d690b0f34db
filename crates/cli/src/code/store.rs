//! Makes a job an owner of its code, and uploads what the cluster doesn't have yet.

use anyhow::{Context, Result, bail};
use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use k8s_openapi::{
    ByteString, api::core::v1::Secret, apimachinery::pkg::apis::meta::v1::OwnerReference,
};
use kube::{
    Api, Resource, ResourceExt,
    api::{DeleteParams, DynamicObject, ObjectMeta, Patch, PatchParams, PostParams, Preconditions},
};
use muster_api::CodeSpec;
use serde_json::json;

use super::{Code, PART_BYTES, room};
use crate::{
    connection::{self, Connection, ask},
    terminal,
};

const TYPE: &str = "muster.dev/code";
const MAX_TRIES: u32 = 5;
const BAR: &str = "uploading [{bar:24}] {bytes}/{total_bytes}";

impl Code {
    /// `replaced` is a job whose own code is about to go.
    pub async fn attach(
        &self,
        job: &DynamicObject,
        replaced: Option<&DynamicObject>,
        connection: &Connection,
    ) -> Result<()> {
        let secrets = connection.secrets();
        let owner = job.owner_ref(&connection::job_kind()).context("the job has no UID")?;
        for _ in 0..MAX_TRIES {
            let Some(head) = self.claim(&owner, &secrets).await? else { continue };
            // Uploads that began side by side each saw room. Code that another job holds needs none.
            if head.owner_references().len() == 1 {
                self.check_room(replaced, connection).await?;
            }
            self.upload(&head, &secrets).await?;
            // The garbage collector may have been at it, for an earlier owner that had just gone.
            let name = head.name_any();
            if ask(|| secrets.get_opt(&name)).await?.is_some_and(|it| it.uid() == head.uid()) {
                return Ok(());
            }
        }
        bail!("{} keeps being deleted", self.spec.head())
    }

    /// `None` if somebody else has just made it.
    async fn claim(&self, owner: &OwnerReference, secrets: &Api<Secret>) -> Result<Option<Secret>> {
        let (name, params) = (self.spec.head(), PatchParams::default());
        // Owners are merged by UID.
        let patch = Patch::Strategic(json!({"metadata": {"ownerReferences": [owner]}}));
        match ask(|| secrets.patch(&name, &params, &patch)).await {
            Err(kube::Error::Api(status)) if status.is_not_found() => self.must_be_at_hand()?,
            head => return Ok(Some(head?)),
        }
        let mut head = secret(name, owner.clone());
        head.labels_mut().insert(room::BYTES.to_owned(), self.bytes().len().to_string());
        create(&head, secrets).await
    }

    async fn upload(&self, head: &Secret, secrets: &Api<Secret>) -> Result<()> {
        let owner = head.owner_ref(&()).context("the Secret has no UID")?;
        let (bar, mut chunks) = (bar(self.bytes().len()), self.bytes().chunks(PART_BYTES));
        for name in self.spec.part_names() {
            let chunk = chunks.next().unwrap_or_default();
            let found = ask(|| secrets.get_metadata_opt(&name)).await?;
            if !found.iter().flat_map(|it| it.owner_references()).any(|it| it.uid == owner.uid) {
                self.must_be_at_hand()?;
                if let Some(orphan) = found {
                    remove(&orphan.metadata, secrets).await?;
                }
                let data = Some([(CodeSpec::KEY.to_owned(), ByteString(chunk.into()))].into());
                create(&Secret { data, ..secret(name, owner.clone()) }, secrets).await?;
            }
            bar.inc(chunk.len() as u64);
        }
        Ok(())
    }

    fn must_be_at_hand(&self) -> Result<()> {
        let cure = "spec.code names a folder that isn't stored: send it with run --working-dir";
        self.packed.as_ref().map(drop).context(cure)
    }
}

fn secret(name: String, owner: OwnerReference) -> Secret {
    let (name, owner_references) = (Some(name), Some(vec![owner]));
    Secret {
        metadata: ObjectMeta { name, owner_references, ..ObjectMeta::default() },
        type_: Some(TYPE.to_owned()),
        immutable: Some(true),
        ..Secret::default()
    }
}

async fn create(secret: &Secret, secrets: &Api<Secret>) -> Result<Option<Secret>> {
    let params = PostParams { field_manager: Some(crate::NAME.into()), dry_run: false };
    match ask(|| secrets.create(&params, secret)).await {
        Err(kube::Error::Api(status)) if status.is_already_exists() => Ok(None),
        made => Ok(Some(made?)),
    }
}

/// A part whose head has gone is about to be collected, and adopting it would race with that.
async fn remove(orphan: &ObjectMeta, secrets: &Api<Secret>) -> Result<()> {
    let this_one = Preconditions { uid: orphan.uid.clone(), resource_version: None };
    let params = DeleteParams::default().preconditions(this_one);
    match ask(|| secrets.delete(orphan.name.as_deref().unwrap_or_default(), &params)).await {
        Err(kube::Error::Api(status)) if matches!(status.code, 404 | 409) => Ok(()),
        deleted => Ok(deleted.map(drop)?),
    }
}

fn bar(bytes: usize) -> ProgressBar {
    let target = match terminal::canvas(&Term::stderr()).width {
        Some(_) if bytes > PART_BYTES => ProgressDrawTarget::stderr(),
        _ => ProgressDrawTarget::hidden(),
    };
    let style = ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::with_draw_target(Some(bytes as u64), target);
    bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear)
}
