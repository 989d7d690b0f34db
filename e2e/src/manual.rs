//! The manual's pages, for the tests that hold it to what it says.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

/// The README, and every page under `docs/`.
pub fn pages() -> Result<Vec<PathBuf>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (mut pages, mut folders) = (vec![root.join("README.md")], vec![root.join("docs")]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            match entry?.path() {
                path if path.is_dir() => folders.push(path),
                path if path.extension().is_some_and(|it| it == "md") => pages.push(path),
                _ => {}
            }
        }
    }
    Ok(pages)
}

/// The text of each of a page's code blocks in that language.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    let fence = format!("```{language}\n");
    page.split(&fence).skip(1).filter_map(|it| it.split("```").next()).map(String::from).collect()
}
