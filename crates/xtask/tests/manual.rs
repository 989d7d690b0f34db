//! The manual stays short, and its links lead somewhere.

#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};

const MAX_WORDS: usize = 20_000;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let pages = muster_e2e::manual::pages().unwrap().into_iter();
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// As GitHub makes it from a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
}

#[test]
fn what_is_not_generated_has_at_most_20_000_words() {
    let written = pages().into_iter().filter(|(_, text)| !text.starts_with("<!-- Generated"));
    let words: usize = written.map(|(_, text)| text.split_whitespace().count()).sum();
    assert!((MAX_WORDS / 2..=MAX_WORDS).contains(&words), "{words} words");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_and_the_readme_lists_every_page() {
    let changelog = root().join("CHANGELOG.md");
    let changelog = (changelog.clone(), fs::read_to_string(changelog).unwrap());
    let (mut broken, mut listed) =
        (Vec::new(), vec![root().join("README.md").canonicalize().unwrap()]);
    for (page, text) in pages().into_iter().chain([changelog]) {
        for link in text.split("](").skip(1).filter_map(|it| it.split(')').next()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !target.exists()
                || !heading.is_empty() && !fs::read_to_string(&target).is_ok_and(has_heading)
            {
                broken.push(format!("{}: {link}", page.file_name().unwrap().display()));
            } else if page.ends_with("README.md") {
                listed.push(target.canonicalize().unwrap());
            }
        }
    }
    assert_eq!(broken, [""; 0]);
    for (page, _) in pages() {
        assert!(listed.contains(&page.canonicalize().unwrap()), "the README lacks {page:?}");
    }
}
