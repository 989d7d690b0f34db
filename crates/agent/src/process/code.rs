//! Unpacks the job's folder of code.

use std::error::Error as _;
use std::fs::File;
use std::io::{self, Read};

use flate2::read::GzDecoder;
use muster_protocol::Code;
use tar::Archive;

#[derive(Debug, thiserror::Error)]
#[error("cannot unpack the job's code: {0}{cause}", cause = cause(.0))]
pub struct CannotUnpack(#[from] io::Error);

/// Files that are there already are replaced, so each run of the program gets the same bytes.
pub fn unpack(code: &Code) -> Result<(), CannotUnpack> {
    let mut whole: Box<dyn Read> = Box::new(io::empty());
    for part in &code.parts {
        whole = Box::new(whole.chain(File::open(part)?));
    }
    let mut archive = Archive::new(GzDecoder::new(whole));
    // The archive has no real times, and a build cache would take an edited file for an old one.
    archive.set_preserve_mtime(false);
    Ok(archive.unpack(&code.directory)?)
}

fn cause(error: &io::Error) -> String {
    error.source().map(|it| format!(": {it}")).unwrap_or_default()
}
