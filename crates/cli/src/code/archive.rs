//! A folder as a `.tar.gz`. Only names, modes and contents go in, so equal folders give equal bytes.

use std::{
    fs::File,
    io::{self, Read, Write},
};

use anyhow::{Context, Result, bail};
use flate2::{Compression, write::GzEncoder};
use indicatif::HumanBytes;
use muster_api::CodeSpec;
use tar::{Builder, Header, HeaderMode};

use super::{
    PART_BYTES,
    folder::{Entry, Folder},
};

const MAX_BYTES: usize = PART_BYTES * CodeSpec::MAX_PARTS as usize;

pub fn pack(folder: &Folder) -> Result<Vec<u8>> {
    let mut buffer = vec![0; MAX_BYTES];
    // A write past its end fails, so a folder that is far too large is refused early.
    let mut room = buffer.as_mut_slice();
    let is_full = |error: &io::Error| error.kind() == io::ErrorKind::WriteZero;
    match write(folder, &mut room) {
        Err(error) if error.downcast_ref().is_some_and(is_full) => {
            bail!(folder.too_large(&format!("{} compressed", HumanBytes(MAX_BYTES as u64))))
        }
        written => written?,
    }
    let length = MAX_BYTES - room.len();
    buffer.truncate(length);
    Ok(buffer)
}

fn write(folder: &Folder, out: impl Write) -> Result<()> {
    let mut archive = Builder::new(GzEncoder::new(out, Compression::default()));
    for entry in &folder.entries {
        let added = append(&mut archive, folder, entry);
        added.with_context(|| format!("can't read {}", entry.path.display()))?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

fn append(archive: &mut Builder<impl Write>, folder: &Folder, entry: &Entry) -> io::Result<()> {
    let mut header = Header::new_gnu();
    header.set_metadata_in_mode(&entry.metadata, HeaderMode::Complete);
    // The program may write in any directory.
    let owners_rights = if entry.metadata.is_dir() { 0o700 } else { 0 };
    header.set_mode(header.mode()? & 0o777 | owners_rights);
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(0);
    let mut contents = Vec::new();
    if entry.metadata.is_file() {
        // It may be changing, and the header must have the size of what follows it.
        File::open(folder.root.join(&entry.path))?.take(entry.size()).read_to_end(&mut contents)?;
    }
    header.set_size(contents.len() as u64);
    match &entry.link {
        Some(target) => archive.append_link(&mut header, &entry.path, target),
        None => archive.append_data(&mut header, &entry.path, contents.as_slice()),
    }
}
