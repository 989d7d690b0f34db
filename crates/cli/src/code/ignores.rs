//! What Git would leave out.
//!
//! The `ignore` crate matches the patterns, and its walker is not used: it drops the rest of a file
//! in silence at a byte that isn't UTF-8, and the files that those lines name would be sent.

use std::{fs, path::Path, process::Command};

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
        // A worktree's are elsewhere, and any of Git's configuration files may name the first.
        let configured = ask_git(top, &["config", "--path", "core.excludesFile"]);
        let own = ask_git(top, &["rev-parse", "--git-path", "info/exclude"]);
        let mut ignores = Self(vec![
            configured.map_or(Ok(global), |it| read(top, &it))?,
            read(top, own.as_deref().unwrap_or(".git/info/exclude"))?,
        ]);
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

/// `None` too where Git isn't installed.
fn ask_git(top: &Path, question: &[&str]) -> Option<String> {
    let answer = Command::new("git").current_dir(top).args(question).output().ok()?;
    answer.status.success().then(|| String::from_utf8_lossy(&answer.stdout).trim_end().to_owned())
}

fn read(directory: &Path, name: &str) -> Result<Gitignore> {
    let path = directory.join(name);
    if !path.is_file() {
        return Ok(Gitignore::empty());
    }
    let bytes = fs::read(&path).with_context(|| format!("can't read {}", path.display()))?;
    let mut builder = GitignoreBuilder::new(directory);
    for (line, number) in encoding_rs::UTF_8.decode(&bytes).0.lines().zip(1_u64..) {
        // To Git, a brace is a letter.
        let line =
            line.replace(r"\{", "{").replace(r"\}", "}").replace('{', r"\{").replace('}', r"\}");
        if let Err(cause) = builder.add_line(None, &line) {
            terminal::note(format_args!("{}: line {number} is skipped: {cause}", path.display()));
        }
    }
    builder.build().with_context(|| format!("can't use {}", path.display()))
}
