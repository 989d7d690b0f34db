//! A job's folder of code, from the user's disk to the cluster.
//!
//! ```text
//! folder ─▶ archive ─▶ store:  jobs ◀─owned by─ a head Secret ◀─owned by─ parts
//!   └ ignores            └ room
//! ```
//!
//! A change of owner rewrites a whole object in etcd. So jobs own an empty Secret, and that owns
//! the large ones, which are written once.

mod archive;
mod folder;
mod ignores;
mod room;
mod store;

use std::path::Path;

use anyhow::{Context, Result};
use indicatif::HumanBytes;
use muster_api::CodeSpec;
use sha2::{Digest, Sha256};

use self::folder::Folder;
use crate::{terminal, view::words};

/// All that a Secret may hold.
const PART_BYTES: usize = 1 << 20;

pub struct Code {
    pub spec: CodeSpec,
    /// `None` for code that another job has stored.
    packed: Option<(Folder, Vec<u8>)>,
}

impl Code {
    pub fn pack(path: &Path) -> Result<Self> {
        let read = || Folder::read(path).and_then(|it| Ok((archive::pack(&it)?, it)));
        let (bytes, folder) = read().with_context(|| format!("can't send {}", path.display()))?;
        folder.remarks().for_each(terminal::note);
        let digest = Sha256::digest(&bytes).iter().take(16).map(|it| format!("{it:02x}")).collect();
        let parts = bytes.len().div_ceil(PART_BYTES) as u32;
        Ok(Self { spec: CodeSpec { digest, parts }, packed: Some((folder, bytes)) })
    }

    pub fn stored(spec: CodeSpec) -> Self {
        Self { spec, packed: None }
    }

    /// What would be sent, as YAML comments, so that it can stand above the job.
    pub fn listing(&self) -> String {
        let Some((folder, bytes)) = &self.packed else { return String::new() };
        let files = Vec::from_iter(folder.entries.iter().filter(|it| !it.metadata.is_dir()));
        let lines = files.iter().map(|it| match &it.link {
            Some(target) => {
                format!("{:>10}  {} -> {}", "link", it.path.display(), target.display())
            }
            None => format!("{:>10}  {}", HumanBytes(it.size()).to_string(), it.path.display()),
        });
        let (count, size) = (words::count(files.len(), "file"), HumanBytes(bytes.len() as u64));
        let all = [format!("Would send {count}, {size} compressed:")].into_iter().chain(lines);
        all.map(|line| format!("# {}\n", terminal::escape(&line))).collect()
    }

    fn bytes(&self) -> &[u8] {
        self.packed.as_ref().map_or(&[], |(_, bytes)| bytes)
    }
}
