//! How much code one namespace may keep in etcd.

use std::{cmp::Reverse, collections::HashSet};

use anyhow::{Context, Result, bail};
use indicatif::HumanBytes;
use k8s_openapi::api::core::v1::Secret;
use kube::{ResourceExt, api::DynamicObject};

use super::Code;
use crate::{
    connection::{self, Connection},
    view::JobView,
};

/// The label on a head Secret that says how much its parts hold.
pub(super) const BYTES: &str = "muster.dev/code-bytes";
const MAX_BYTES: u64 = 64 << 20;

impl Code {
    /// `replaced` is a job whose own code is about to go.
    pub async fn check_room(
        &self,
        replaced: Option<&DynamicObject>,
        connection: &Connection,
    ) -> Result<()> {
        let (replaced, mut heads) = (replaced.and_then(ResourceExt::uid), Vec::new());
        let listed =
            connection::list(&connection.secrets(), Some(BYTES), |it| heads.push(it)).await;
        listed.context("code is stored in Secrets, which you must be allowed to manage")?;
        let stays =
            |it: &Secret| it.owner_references().iter().any(|it| Some(&it.uid) != replaced.as_ref());
        heads.retain(|it| stays(it) && it.name_any() != self.spec.head());
        let (held, own) = (heads.iter().map(bytes).sum::<u64>(), self.bytes().len() as u64);
        if own == 0 || held + own <= MAX_BYTES {
            return Ok(());
        }
        let (namespace, mut unfinished) = (&connection.namespace, HashSet::new());
        let note = |job| {
            unfinished
                .extend(Some(JobView::of(&job)).filter(|it| !it.is_finished()).map(|it| it.name))
        };
        connection::list(&connection.jobs(), None, note).await?;
        let jobs = to_delete(heads, &unfinished, held + own - MAX_BYTES);
        let state = if jobs.iter().any(|it| unfinished.contains(it)) {
            "jobs, once they are done"
        } else {
            "finished jobs"
        };
        let [held, own, limit] = [held, own, MAX_BYTES].map(HumanBytes);
        bail!(
            "namespace {namespace} holds {held} of code, and {own} more would pass its limit of \
             {limit}. To make room, delete these {state}: kubectl muster delete -n {namespace} {}",
            jobs.join(" ")
        )
    }
}

fn bytes(head: &Secret) -> u64 {
    head.labels().get(BYTES).and_then(|it| it.parse::<u32>().ok()).unwrap_or_default().into()
}

/// The owners of the largest folders, and of those the finished jobs first.
fn to_delete(mut heads: Vec<Secret>, unfinished: &HashSet<String>, excess: u64) -> Vec<String> {
    let owners =
        |head: &Secret| Vec::from_iter(head.owner_references().iter().map(|it| it.name.clone()));
    heads.sort_by_key(|it| {
        (owners(it).iter().any(|it| unfinished.contains(it)), Reverse(bytes(it)))
    });
    let mut freed = 0;
    let needed = heads.iter().take_while(|it| {
        freed += bytes(it);
        freed - bytes(it) < excess
    });
    needed.flat_map(owners).collect()
}
