//! Text for status: bounded, and safe to print however it came from a pod.

mod reason;

use muster_api::Replica;

pub use self::reason::Reason;

const MAX_BYTES: usize = 1024;
const MAX_NAMES: usize = 3;

/// Somebody else's sentence, on one line, to go inside one of ours.
pub(crate) fn quote(text: &str) -> String {
    let start = text.get(..text.floor_char_boundary(MAX_BYTES / 2)).unwrap_or_default();
    printable(start).replace('\n', " ").trim().trim_end_matches('.').to_owned()
}

/// The end of a log.
pub(crate) fn last_lines(log: &str) -> Option<String> {
    let end = log.get(log.ceil_char_boundary(log.len().saturating_sub(MAX_BYTES))..)?;
    Some(printable(end).trim().to_owned()).filter(|lines| !lines.is_empty())
}

fn printable(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
    text.chars().filter(|&it| it == '\n' || !it.is_control()).collect()
}

/// `45s`, `3m` or `2h`: coarse, so that a message that holds it seldom changes.
pub(crate) fn duration(seconds: u32) -> String {
    match seconds {
        ..120 => format!("{seconds}s"),
        120..7200 => format!("{}m", seconds / 60),
        7200.. => format!("{}h", seconds / 3600),
    }
}

/// `ps-0, worker-0, worker-1 and 98 more`, or `None` for nobody.
pub(crate) fn list(replicas: impl IntoIterator<Item = Replica>) -> Option<String> {
    let mut replicas = replicas.into_iter();
    let names: Vec<_> = replicas.by_ref().take(MAX_NAMES).map(|it| it.to_string()).collect();
    match replicas.count() {
        _ if names.is_empty() => None,
        0 => Some(names.join(", ")),
        more => Some(format!("{} and {more} more", names.join(", "))),
    }
}

/// `rank 7`, `ranks 0-6` or `ranks 0, 2, 4-5 and 98 more`.
pub(crate) fn ranks(ranks: impl IntoIterator<Item = u32>) -> String {
    let mut ranks = Vec::from_iter(ranks);
    ranks.sort_unstable();
    ranks.dedup();
    let mut runs = ranks.chunk_by(|&one, &next| one + 1 == next);
    let named = runs.by_ref().take(MAX_NAMES).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(u32::to_string).collect(),
    });
    let named = named.collect::<Vec<_>>().join(", ");
    match runs.flatten().count() {
        0 if ranks.len() == 1 => format!("rank {named}"),
        0 => format!("ranks {named}"),
        more => format!("ranks {named} and {more} more"),
    }
}

/// For a sentence that begins with ranks. A replica's name stays as it is typed.
pub(crate) fn capitalized(sentence: &str) -> String {
    sentence.strip_prefix("rank").map_or_else(|| sentence.to_owned(), |rest| format!("Rank{rest}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_do_not_get_through() {
        assert_eq!(last_lines("a\x1b[2Jb\u{9b}c\r\nd\x07\n").unwrap(), "a[2Jbc\nd");
        assert_eq!(quote("one\ntwo\x1b."), "one two");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        let log = format!("{}end", "é".repeat(5000));
        let lines = last_lines(&log).unwrap();
        assert!(lines.ends_with("éend") && lines.len() <= MAX_BYTES);
        assert_eq!(quote(&format!("x{log}")).len(), MAX_BYTES / 2 - 1);
    }
}
