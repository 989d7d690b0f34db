//! From the bytes that the kubelet sends to lines of a bounded size.

use std::mem;

use jiff::Timestamp;

use crate::view::text;

const MAX_LEN: usize = 64 << 10;
/// An RFC 3339 time with nanoseconds and an offset, and the space after it.
const MAX_STAMP_LEN: usize = 36;

#[derive(Debug, PartialEq)]
pub struct Line {
    /// `None` for the kubelet's own complaints, and for the rest of a line that it began amid.
    pub time: Option<Timestamp>,
    /// Safe to show.
    pub text: String,
}

#[derive(Default)]
pub struct Splitter {
    line: Vec<u8>,
    /// How many bytes of the line did not fit.
    cut: usize,
    /// A `\r` came last, so further text redraws the line.
    has_returned: bool,
}

impl Splitter {
    /// The lines that these bytes complete. Of a progress bar, only the last drawing is kept.
    pub fn push(&mut self, bytes: &[u8]) -> Vec<Line> {
        let mut lines = Vec::new();
        for piece in bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')) {
            match piece {
                [text @ .., b'\n'] => {
                    self.draw(text);
                    lines.push(mem::take(self).into_line());
                }
                [text @ .., b'\r'] => {
                    self.draw(text);
                    self.has_returned = true;
                }
                text => self.draw(text),
            }
        }
        lines
    }

    /// A last line that has no end yet.
    pub fn rest(self) -> Option<Line> {
        (!self.line.is_empty()).then(|| self.into_line())
    }

    fn draw(&mut self, text: &[u8]) {
        if !text.is_empty() && mem::take(&mut self.has_returned) {
            self.line.truncate(self.stamp().map_or(0, |(_, length)| length));
            self.cut = 0;
        }
        let (kept, cut) = text.split_at(text.len().min(MAX_LEN - self.line.len()));
        self.line.extend(kept);
        self.cut += cut.len();
    }

    /// The time that the line begins with, and how many bytes it takes.
    fn stamp(&self) -> Option<(Timestamp, usize)> {
        let space = self.line.iter().take(MAX_STAMP_LEN).position(|&byte| byte == b' ')?;
        Some((str::from_utf8(self.line.get(..space)?).ok()?.parse().ok()?, space + 1))
    }

    fn into_line(self) -> Line {
        let (time, start) = self.stamp().unzip();
        let bytes = self.line.get(start.unwrap_or(0)..).unwrap_or_default();
        let mut text = text::plain(&String::from_utf8_lossy(bytes));
        if self.cut > 0 {
            text += &format!(" [and {} more bytes]", self.cut);
        }
        Line { time, text }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAMP: &[u8] = b"2026-01-02T03:04:05.000000006+01:00 ";

    /// The text of one line, which must be the same wherever the network divides it.
    fn text_of(line: &[u8]) -> String {
        let bytes = [STAMP, line].concat();
        let [whole, bytewise] = [bytes.len(), 1].map(|size| {
            let mut splitter = Splitter::default();
            bytes.chunks(size).flat_map(|chunk| splitter.push(chunk)).collect::<Vec<_>>()
        });
        assert_eq!(whole, bytewise);
        let [Line { time, text }] = whole.try_into().unwrap();
        assert_eq!(time, "2026-01-02T02:04:05.000000006Z".parse().ok());
        text
    }

    #[test]
    fn a_progress_bar_is_shown_as_it_was_last_drawn() {
        assert_eq!(text_of(b"\r 10%\r 50%\r100%\n"), "100%");
        assert_eq!(text_of(b"10%\r100%\r\r\n"), "100%");
        assert_eq!(text_of(&[&b"10%\r".repeat(MAX_LEN), &b"done\n"[..]].concat()), "done");
    }

    #[test]
    fn blank_lines_and_bytes_that_are_not_text_are_kept() {
        assert_eq!(text_of(b"\n"), "");
        assert_eq!(text_of(b"caf\xe9 caf\xc3\xa9\n"), "caf\u{fffd} café");
    }

    #[test]
    fn a_huge_line_is_cut_and_says_by_how_much() {
        let text = text_of(&[&b"x".repeat(MAX_LEN + 1000), &b"\n"[..]].concat());
        assert_eq!(text, "x".repeat(MAX_LEN - STAMP.len()) + " [and 1036 more bytes]");
    }
}
