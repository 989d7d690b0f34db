//! The termination message: the exit report, then the user's own text or the last output.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};

use muster_protocol::{ExitReport, Settings, Unsaved};

use crate::process::program::CannotStart;
use crate::system::log::say;
use crate::system::signals::Signal;

/// The kubelet reads only this much, from the file's end, so a longer message loses its report.
pub const KUBELET_LIMIT: usize = 4096;
/// However it is escaped, a heartbeat has room for it.
const PREVIEW_BYTES: usize = 2048;

pub struct Ending {
    pub code: u8,
    pub report: ExitReport,
    pub last_output: Vec<u8>,
}

impl Ending {
    pub fn before_start(signal: Signal) -> Self {
        let unsaved = Some(Unsaved::NeverStarted);
        let report = ExitReport { told_to_go: true, unsaved, ..ExitReport::default() };
        Self { code: signal.exit_code(), report, last_output: Vec::new() }
    }

    pub fn failed_to_start(error: &CannotStart) -> Self {
        Self {
            code: error.exit_code(),
            report: ExitReport::default(),
            last_output: error.to_string().into(),
        }
    }

    /// Writes the termination message, and gives the code to exit with whether or not that worked.
    pub fn report(self, settings: &Settings) -> u8 {
        if let Some(path) = &settings.termination_path {
            let users_text = read_end(path).unwrap_or_default();
            if let Err(error) =
                fs::write(path, self.message(&users_text, settings.termination_bytes))
            {
                say(format_args!("cannot write the exit report to {path:?}: {error}"));
            }
        }
        self.code
    }

    /// The termination message, for a heartbeat to carry while the container waits.
    pub fn preview(&self, settings: &Settings) -> String {
        let users_text = settings.termination_path.as_deref().and_then(|it| read_end(it).ok());
        self.message(&users_text.unwrap_or_default(), PREVIEW_BYTES)
    }

    fn message(&self, users_text: &[u8], budget: usize) -> String {
        let budget = if budget == 0 { KUBELET_LIMIT } else { budget.min(KUBELET_LIMIT) };
        let text =
            if users_text.is_empty() && self.code != 0 { &self.last_output } else { users_text };
        let report = within(self.report.clone(), budget);
        let room = budget.saturating_sub(report.len());
        report + last_lines(&String::from_utf8_lossy(text), room)
    }
}

/// The kubelet would cut a longer message at its front, and so lose the whole report.
fn within(mut report: ExitReport, budget: usize) -> String {
    let cuts: [fn(&mut ExitReport); 4] = [
        |it| it.progress = None,
        |it| it.ledger = None,
        |it| it.failure.iter_mut().for_each(|it| it.exception = None),
        |it| (it.failure, it.hung_in, it.leftover_threads, it.unsound) = Default::default(),
    ];
    for cut in cuts {
        if report.encode().len() > budget {
            cut(&mut report);
        }
    }
    report.encode()
}

fn read_end(path: &str) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    // A pipe or a device has no length, and reading one could block.
    let length = fs::metadata(path)?.len();
    if length > 0 {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(length.saturating_sub(KUBELET_LIMIT as u64)))?;
        file.take(KUBELET_LIMIT as u64).read_to_end(&mut text)?;
    }
    Ok(text)
}

/// The end of `text` that fits in `room` bytes: whole lines, unless the last alone is too long.
fn last_lines(text: &str, room: usize) -> &str {
    let (dropped, kept) = text.split_at(text.ceil_char_boundary(text.len().saturating_sub(room)));
    match kept.split_once('\n') {
        Some((_, whole))
            if !dropped.is_empty() && !dropped.ends_with('\n') && !whole.trim().is_empty() =>
        {
            whole
        }
        _ => kept,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(output: &[u8]) -> Ending {
        Ending { code: 1, report: ExitReport::default(), last_output: output.into() }
    }

    #[test]
    fn text_is_cut_between_lines_where_it_can_be() {
        assert_eq!(last_lines("one\ntwo\nthree\n", 99), "one\ntwo\nthree\n");
        assert_eq!(last_lines("one\ntwo\nthree\n", 10), "two\nthree\n");
        assert_eq!(last_lines("one\ntwo\nthree\n", 9), "three\n");
        assert_eq!(last_lines("one\ntwo\nthree\n", 4), "ree\n");
        assert_eq!(last_lines("ééé", 3), "é");
    }

    #[test]
    fn binary_output_stays_within_every_budget() {
        for (budget, limit) in [(100, 100), (0, KUBELET_LIMIT), (1 << 20, KUBELET_LIMIT)] {
            let message = failure(&[0xff; KUBELET_LIMIT]).message(b"", budget);
            assert!((limit - 3..=limit).contains(&message.len()), "{} of {limit}", message.len());
        }
    }

    #[test]
    fn the_report_is_never_cut() {
        assert_eq!(failure(b"oops").message(b"", 5), ExitReport::default().encode());
    }
}
