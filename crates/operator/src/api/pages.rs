//! Lists are read in pages, so that no reply grows with the cluster.

use kube::{api::ListParams, core::ObjectList};

use crate::error::Error;

/// For lists of metadata alone.
pub const SIZE: u32 = 500;

/// Hands each listed object to `take`, and returns the list's version.
pub async fn list<K: Clone, F: Future<Output = Result<ObjectList<K>, Error>>>(
    selector: Option<&str>,
    size: u32,
    fetch: impl Fn(ListParams) -> F,
    mut take: impl FnMut(K),
) -> Result<String, Error> {
    let label_selector = selector.map(String::from);
    let mut params = ListParams { label_selector, ..ListParams::default().limit(size) };
    loop {
        let page = fetch(params.clone()).await?;
        page.items.into_iter().for_each(&mut take);
        params.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
        if params.continue_token.is_none() {
            return Ok(page.metadata.resource_version.unwrap_or_default());
        }
    }
}
