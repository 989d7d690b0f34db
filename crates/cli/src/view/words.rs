//! Times, counts, replicas, progress and failures, worded the same in every command.

use std::collections::BTreeMap;

use jiff::Timestamp;
use muster_api::{Failure, Indexes, Progress, Replica, Role};

use super::text;

/// Stands before each line that a replica printed.
pub const QUOTE: &str = "  | ";

/// `45s`, `3m20s`, `42m`, `5h10m` or `3d`, about as kubectl prints ages.
pub fn duration(seconds: u64) -> String {
    let (minutes, hours) = (seconds / 60, seconds / 3600);
    match minutes {
        ..2 => format!("{seconds}s"),
        2..10 if !seconds.is_multiple_of(60) => format!("{minutes}m{}s", seconds % 60),
        2..180 => format!("{minutes}m"),
        180..480 if !minutes.is_multiple_of(60) => format!("{hours}h{}m", minutes % 60),
        180..2880 => format!("{hours}h"),
        2880.. => format!("{}d", hours / 24),
    }
}

/// The cluster's clock may be ahead of this one.
pub fn between(start: Timestamp, end: Timestamp) -> String {
    duration(end.duration_since(start).as_secs().try_into().unwrap_or_default())
}

/// `1 restart` or `2 restarts`.
pub fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// As in `chief-0, worker-[0-6,9]`.
pub fn in_brief(replicas: impl IntoIterator<Item = Replica>) -> String {
    let mut roles = BTreeMap::<Role, Indexes>::new();
    for Replica { role, index } in replicas {
        roles.entry(role).or_default().insert(index);
    }
    let role = |(role, indexes): (Role, Indexes)| match indexes.count() {
        1 => format!("{role}-{indexes}"),
        _ => format!("{role}-[{indexes}]"),
    };
    roles.into_iter().map(role).collect::<Vec<_>>().join(", ")
}

pub fn percent(progress: &Progress) -> Option<i64> {
    let total = progress.total.filter(|&total| total > 0)?;
    Some((progress.step.saturating_mul(100) / total).clamp(0, 100))
}

/// `step 4200/10000 (42%), 35.2/s, 2m45s left, loss=0.231`. The pace is only true while it moves.
pub fn progress(progress: &Progress, is_moving: bool) -> String {
    let step = match progress.total.zip(percent(progress)) {
        Some((total, percent)) => format!("step {}/{total} ({percent}%)", progress.step),
        None => format!("step {}", progress.step),
    };
    let rate = progress.rate.as_ref().map(|rate| format!("{rate}/s"));
    let left = progress.seconds_left.map(|left| format!("{} left", duration(left.into())));
    let pace = [rate, left].into_iter().flatten().filter(|_| is_moving);
    let metrics = progress.metrics.iter().map(|(name, value)| format!("{name}={value}"));
    [step].into_iter().chain(pace).chain(metrics).collect::<Vec<_>>().join(", ")
}

/// `Error, exit code 3`.
pub fn cause(reason: &str, exit_code: Option<i32>) -> String {
    match exit_code {
        Some(code) => format!("{reason}, exit code {code}"),
        None => reason.to_owned(),
    }
}

/// `worker-1 on gpu-2, rank 9: Error, exit code 3`.
pub fn failure(failure: &Failure) -> String {
    let node = failure.node.as_ref().map(|node| format!(" on {node}")).unwrap_or_default();
    let rank = failure.rank.map(|rank| format!(", rank {rank}")).unwrap_or_default();
    format!("{}{node}{rank}: {}", failure.replica, cause(&failure.reason, failure.exit_code))
}

/// The end of what the replica printed, safe to show.
pub fn last_lines(failure: &Failure, most: usize) -> impl Iterator<Item = String> {
    let lines = failure.last_lines.iter().flat_map(|text| text.lines());
    let last_drawing = |line: &str| line.rsplit('\r').find(|it| !it.is_empty()).map(text::plain);
    let lines = lines.filter_map(last_drawing).map(|line| line.replace('\t', "    "));
    let lines: Vec<_> = lines.filter(|line| !line.trim().is_empty()).collect();
    let older = lines.len().saturating_sub(most);
    lines.into_iter().skip(older)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_gets_coarser_as_it_grows() {
        let seconds = [0, 119, 120, 200, 610, 10_799, 18_600, 30_000, 172_800];
        let words = ["0s", "119s", "2m", "3m20s", "10m", "179m", "5h10m", "8h", "2d"];
        assert_eq!(seconds.map(duration), words);
    }

    #[test]
    fn last_lines_lose_their_colours_and_the_earlier_drawings_of_a_bar() {
        let failure = super::super::samples::failure("ps-0", "10%\r99%\r\n\n\x1b[31m\tNaN\x07");
        let lines: Vec<_> = last_lines(&serde_json::from_value(failure).unwrap(), 9).collect();
        assert_eq!(lines, ["99%", r"    NaN\u0007"]);
    }

    #[test]
    fn a_total_that_makes_no_sense_gives_no_share_or_a_whole_one() {
        let share = |step, total| percent(&Progress { step, total, ..Progress::default() });
        assert_eq!([share(5, Some(0)), share(5, None)], [None, None]);
        assert_eq!([share(9, Some(4)), share(i64::MAX, Some(4))], [Some(100); 2]);
    }
}
