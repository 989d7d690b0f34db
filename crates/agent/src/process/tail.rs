//! The end of the program's output.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::process::termination::KUBELET_LIMIT;

/// Two pipes keep no order between them, and a dying program flushes its buffered output after its
/// error. So standard error counts as this much later than it came.
const ERRORS_LAG: Duration = Duration::from_millis(500);

/// Standard output and standard error, each in chunks that are dated.
#[derive(Default)]
pub struct Tail([Stream; 2]);

#[derive(Default)]
struct Stream {
    chunks: VecDeque<(Instant, Vec<u8>)>,
    length: usize,
}

impl Tail {
    pub fn push(&mut self, now: Instant, is_stderr: bool, chunk: &[u8]) {
        let [output, errors] = &mut self.0;
        let (stream, time) = if is_stderr { (errors, now + ERRORS_LAG) } else { (output, now) };
        let (_, end) = chunk.split_at(chunk.len().saturating_sub(KUBELET_LIMIT));
        stream.chunks.push_back((time, end.to_vec()));
        stream.length += end.len();
        while let Some((_, old)) =
            stream.chunks.pop_front_if(|(_, it)| stream.length - it.len() >= KUBELET_LIMIT)
        {
            stream.length -= old.len();
        }
    }

    /// What had come by then.
    pub fn until(&self, end: Instant) -> Vec<u8> {
        let streams = self.0.iter().zip([end, end + ERRORS_LAG]);
        let mut chunks: Vec<_> = streams
            .flat_map(|(stream, end)| stream.chunks.iter().filter(move |(time, _)| *time <= end))
            .collect();
        chunks.sort_by_key(|(time, _)| time);
        chunks.into_iter().flat_map(|(_, bytes)| bytes).copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_outlasts_the_output_that_is_flushed_with_it_but_not_what_follows_later() {
        let (mut tail, start) = (Tail::default(), Instant::now());
        tail.push(start, true, b"error");
        (0..3).for_each(|_| tail.push(start + Duration::from_millis(9), false, &[b'.'; 4000]));
        assert_eq!(tail.until(start), b"error");
        assert_eq!(tail.until(start + ERRORS_LAG), [&[b'.'; 8000][..], b"error"].concat());
        tail.push(start + Duration::from_secs(1), false, b" done");
        assert!(tail.until(start + Duration::from_secs(1)).ends_with(b".error done"));
    }
}
