//! The files of a folder that are to be sent.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    fs::{self, Metadata},
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use indicatif::HumanBytes;

use super::ignores::Ignores;

const MAX_ENTRIES: usize = 20_000;
/// Every pod unpacks it onto its node's disk.
const MAX_BYTES: u64 = 200 << 20;
const MAX_NAMED: usize = 5;
const CURE: &str = "Add what the job doesn't need to .gitignore, and put data on a --volume";

pub struct Folder {
    pub root: PathBuf,
    /// Each directory is followed by what it holds, in order of name.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    /// From the root.
    pub path: PathBuf,
    pub metadata: Metadata,
    pub link: Option<PathBuf>,
}

impl Folder {
    pub fn read(path: &Path) -> Result<Self> {
        let mut folder = Self { root: path.canonicalize()?, entries: Vec::new() };
        ensure!(folder.root.is_dir(), "it is not a folder: name the one that holds it");
        folder.visit(Path::new(""), &mut Ignores::around(&folder.root)?)?;
        ensure!(
            folder.entries.iter().any(|it| !it.metadata.is_dir()),
            "it is empty, or all that it holds is ignored: see git status --ignored"
        );
        let bytes = folder.entries.iter().map(Entry::size).fold(0, u64::saturating_add);
        ensure!(bytes <= MAX_BYTES, folder.too_large(&HumanBytes(MAX_BYTES).to_string()));
        Ok(folder)
    }

    fn visit(&mut self, directory: &Path, ignores: &mut Ignores) -> Result<()> {
        let full = self.root.join(directory);
        let unreadable = |path: &Path| format!("can't read {}. {CURE}", path.display());
        let children = fs::read_dir(&full).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut children = children.with_context(|| unreadable(&full))?;
        children.sort_by_key(fs::DirEntry::file_name);
        ignores.enter(&full)?;
        for child in children {
            let kind = child.file_type()?;
            let is_ordinary = kind.is_file() || kind.is_dir() || kind.is_symlink();
            if !is_ordinary || ignores.excludes(&child.path(), kind.is_dir()) {
                continue;
            }
            ensure!(self.entries.len() < MAX_ENTRIES, self.too_many());
            let path = directory.join(child.file_name());
            let metadata = child.metadata().with_context(|| unreadable(&path))?;
            let link = kind.is_symlink().then(|| fs::read_link(child.path())).transpose()?;
            let link = link.map(|target| self.movable(directory, target));
            self.entries.push(Entry { path: path.clone(), metadata, link });
            if kind.is_dir() {
                self.visit(&path, ignores)?;
            }
        }
        ignores.leave();
        Ok(())
    }

    /// A link into the folder must still lead there once the folder is somewhere else.
    fn movable(&self, directory: &Path, target: PathBuf) -> PathBuf {
        let Ok(inside) = target.strip_prefix(&self.root) else { return target };
        let way_up = directory.components().map(|_| Component::ParentDir);
        [Component::CurDir].into_iter().chain(way_up).chain(inside.components()).collect()
    }

    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let leads_out = |entry: &&Entry| {
            let end =
                entry.link.as_ref().and_then(|_| self.root.join(&entry.path).canonicalize().ok());
            end.is_some_and(|it| !it.starts_with(&self.root))
        };
        self.entries.iter().filter(leads_out).take(MAX_NAMED).map(|Entry { path, .. }| {
            format!("{} leads out of the folder, so only the link itself is sent", path.display())
        })
    }

    pub fn too_large(&self, limit: &str) -> String {
        let show = |bytes| HumanBytes(bytes).to_string();
        let files = largest(self.entries.iter().map(|it| (&*it.path, it.size())), show);
        let folders = Some(largest(self.by_folder(Entry::size), show)).filter(|it| !it.is_empty());
        let folders =
            folders.map(|it| format!(" The largest folders are {it}.")).unwrap_or_default();
        format!("it is over the limit of {limit}. The largest files are {files}.{folders} {CURE}")
    }

    fn too_many(&self) -> String {
        let folders = Some(largest(self.by_folder(|_| 1), |it| it.to_string()));
        let folders = folders.filter(|it| !it.is_empty()).map(|it| format!(", most in {it}"));
        format!("it has over {MAX_ENTRIES} files{}. {CURE}", folders.unwrap_or_default())
    }

    /// The sum for each folder at the top.
    fn by_folder(&self, amount: fn(&Entry) -> u64) -> BTreeMap<&Path, u64> {
        let mut sums = BTreeMap::<_, u64>::new();
        for entry in &self.entries {
            if let Some(top) = entry.path.parent().and_then(|it| it.iter().next()) {
                let sum = sums.entry(Path::new(top)).or_default();
                *sum = sum.saturating_add(amount(entry));
            }
        }
        sums
    }
}

impl Entry {
    pub fn size(&self) -> u64 {
        if self.metadata.is_file() { self.metadata.len() } else { 0 }
    }
}

/// Leaves out those that are small beside the first.
fn largest<'a>(all: impl IntoIterator<Item = (&'a Path, u64)>, show: fn(u64) -> String) -> String {
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|&(_, amount)| Reverse(amount));
    let least = all.first().map_or(0, |&(_, most)| most / 100);
    let named = all.into_iter().take(MAX_NAMED).filter(|&(_, amount)| amount > least);
    named
        .map(|(path, it)| format!("{} ({})", path.display(), show(it)))
        .collect::<Vec<_>>()
        .join(", ")
}
