//! From a file's name to its characters.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Remark;

const MAX_MEBIBYTES: u64 = 8;

/// What messages call the file.
pub fn name_of(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn load(path: &Path) -> Result<Vec<u8>, Remark> {
    let limit = MAX_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    let mut fill = |source: &mut dyn Read| source.take(limit + 1).read_to_end(&mut bytes);
    let read = if is_stdin(path) {
        fill(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| fill(&mut file))
    };
    match read {
        Ok(size) if size as u64 <= limit => Ok(bytes),
        Ok(_) => {
            Err(Remark::on_file(format!("is over the limit of {MAX_MEBIBYTES} MiB: split it")))
        }
        Err(cause) => Err(Remark::on_file(format!("can't be read: {cause}"))),
    }
}

/// The text, and a remark if some of its bytes could not be decoded and were replaced.
pub(super) fn decode(bytes: &[u8]) -> Result<(String, Option<Remark>), Remark> {
    // A byte order mark overrules the encoding that is named here.
    let (text, _, has_damage) = encoding_rs::UTF_8.decode(bytes);
    let remark = |character: char, cause: &str| {
        let index = text.lines().position(|line| line.contains(character))?;
        Some(Remark::at(index + 1, format!("{cause}: save the file as UTF-8")))
    };
    if let Some(binary) = remark('\0', "a zero byte, so this is not text that kubectl reads") {
        return Err(binary);
    }
    let damage = remark(char::REPLACEMENT_CHARACTER, "a character in an unknown encoding");
    Ok((text.into_owned(), damage.filter(|_| has_damage)))
}
