//! Holds logs until they can be merged: in memory if they are small, else in a temporary file.
//!
//! Merging straight from the network would need a socket for every replica at once.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::io::{self, Read, Seek, SeekFrom, Write};

use jiff::Timestamp;
use tempfile::SpooledTempFile;

use super::lines::Line;

const MAX_IN_MEMORY: usize = 16 << 20;
/// The merge holds about this much of each log.
const BLOCK: usize = 8 << 10;

pub struct Spool(RefCell<SpooledTempFile>);

/// Where one log's blocks are: an offset and a length for each.
#[derive(Default)]
pub struct Blocks(VecDeque<(u64, usize)>);

type Block = VecDeque<(Option<Timestamp>, String)>;

impl Spool {
    pub fn new() -> Self {
        Self(RefCell::new(SpooledTempFile::new(MAX_IN_MEMORY)))
    }

    pub fn append(&self, blocks: &mut Blocks, lines: Vec<Line>) -> io::Result<()> {
        let mut file = self.0.borrow_mut();
        let mut lines = lines.into_iter().peekable();
        while lines.peek().is_some() {
            let (mut block, mut size) = (Block::new(), 0);
            while let Some(Line { time, text }) = lines.next_if(|_| size < BLOCK) {
                size += size_of::<Line>() + text.len();
                block.push_back((time, text));
            }
            let bytes = serde_json::to_vec(&block)?;
            blocks.0.push_back((file.seek(SeekFrom::End(0))?, bytes.len()));
            file.write_all(&bytes)?;
        }
        Ok(())
    }

    /// Visits every line, with its log's key, in order of time. Each log keeps its own order.
    pub fn merge<K: Copy + Ord>(
        self,
        logs: Vec<(K, Blocks)>,
        mut visit: impl FnMut(K, Line) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut file = self.0.into_inner();
        let mut logs: Vec<_> = logs.into_iter().map(|(key, it)| (key, it, Block::new())).collect();
        let count = logs.len();
        let mut next_of = |index: usize| -> io::Result<_> {
            let Some((key, Blocks(blocks), block)) = logs.get_mut(index) else { return Ok(None) };
            if let Some((offset, length)) = blocks.pop_front_if(|_| block.is_empty()) {
                let mut bytes = vec![0; length];
                file.seek(SeekFrom::Start(offset))?;
                file.read_exact(&mut bytes)?;
                *block = serde_json::from_slice(&bytes)?;
            }
            Ok(block.pop_front().map(|(time, text)| Reverse((time, *key, index, text))))
        };
        let mut heads = BinaryHeap::new();
        for index in 0..count {
            heads.extend(next_of(index)?);
        }
        while let Some(Reverse((time, key, index, text))) = heads.pop() {
            visit(key, Line { time, text })?;
            heads.extend(next_of(index)?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thousand_logs_too_large_for_memory_come_out_in_order_of_time() {
        const LOGS: i64 = 1000;
        const LINES: i64 = 20;
        let line = |n| Line { time: Timestamp::from_second(n).ok(), text: format!("{n:1000}") };
        let spool = Spool::new();
        let mut logs: Vec<_> = (0..LOGS).rev().map(|log| (log, Blocks::default())).collect();
        for half in [0..LINES / 2, LINES / 2..LINES] {
            for (log, blocks) in &mut logs {
                spool
                    .append(blocks, half.clone().map(|n| line(n * LOGS + *log)).collect())
                    .unwrap();
            }
        }
        assert!(spool.0.borrow().is_rolled());

        let mut expected = 0..LOGS * LINES;
        let check = |log, merged| {
            assert_eq!(Some((log, merged)), expected.next().map(|n| (n % LOGS, line(n))));
            Ok(())
        };
        spool.merge(logs, check).unwrap();
        assert_eq!(expected.next(), None);
    }
}
