//! What Git would leave out.
//!
//! The `ignore` crate matches the patterns, and its walker is not used: it drops the rest of a file
//! in silence at a byte that isn't UTF-8, and the files that those lines name would be sent.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::terminal;

/// The outermost first.
pub struct Ignores(Vec<Gitignore>);

impl Ignores {
    /// Those that come from outside a folder, which has some only if it is in a repository.
    pub fn around(folder: &Path) -> Result<Self> {
        let Some(top) = folder.ancestors().find(|it| it.join(".git").exists()) else {
            return Ok(Self(Vec::new()));
        };
        let (global, _) = GitignoreBuilder::new(top).build_global();
        let mut ignores = Self(vec![global, read(top, ".git/info/exclude")?]);
        let parents = Vec::from_iter(folder.ancestors().skip(1).filter(|it| it.starts_with(top)));
        parents.into_iter().rev().try_for_each(|parent| ignores.enter(parent))?;
        Ok(ignores)
    }

    pub fn enter(&mut self, directory: &Path) -> Result<()> {
        self.0.push(read(directory, ".gitignore")?);
        Ok(())
    }

    pub fn leave(&mut self) {
        self.0.pop();
    }

    pub fn excludes(&self, path: &Path, is_directory: bool) -> bool {
        let mut verdicts = self.0.iter().rev().map(|it| it.matched(path, is_directory));
        path.ends_with(".git") || verdicts.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore())
    }
}

fn read(directory: &Path, name: &str) -> Result<Gitignore> {
    let path = directory.join(name);
    if !path.is_file() {
        return Ok(Gitignore::empty());
    }
    let bytes = fs::read(&path).with_context(|| format!("can't read {}", path.display()))?;
    let mut builder = GitignoreBuilder::new(directory);
    for (line, number) in encoding_rs::UTF_8.decode(&bytes).0.lines().zip(1_u64..) {
        if let Err(cause) = builder.add_line(None, line) {
            terminal::note(format_args!("{}: line {number} is skipped: {cause}", path.display()));
        }
    }
    builder.build().with_context(|| format!("can't use {}", path.display()))
}
