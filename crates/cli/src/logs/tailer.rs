//! Prints one pod's log until its container has ended, over as many connections as that takes.

use std::io;
use std::time::{Duration, Instant};

use k8s_openapi::api::core::v1::Pod;
use kube::{Api, api::LogParams};
use muster_api::Replica;
use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;

use super::{
    Trouble,
    cursor::Cursor,
    lines::Line,
    printer::Printer,
    reader::{Reader, TIMEOUT},
    trainers::{State, Trainer},
};

const PAUSE: Duration = Duration::from_secs(1);
const BETWEEN_TURNS: Duration = Duration::from_secs(10);
/// How many replicas that are not followed live may be read at once.
const TURNS_AT_ONCE: usize = 16;
/// How often a quiet live log is checked against its pod's state.
const GLANCE: Duration = Duration::from_secs(1);
/// A quiet log can't be told from a dead connection, so it is opened anew after this long.
const MAX_QUIET: Duration = Duration::from_secs(120);
/// How often to try for the end of a log that has stopped growing.
const LAST_TRIES: u32 = 3;

/// What all the pods' tailers share.
pub struct Tailer<'a> {
    pods: Api<Pod>,
    printer: &'a Printer,
    live: Semaphore,
    turns: Semaphore,
}

pub struct Outcome {
    pub replica: Replica,
    pub has_shown_any: bool,
    /// Why the log was not read to its end.
    pub trouble: Option<Trouble>,
}

impl<'a> Tailer<'a> {
    pub fn new(pods: Api<Pod>, printer: &'a Printer, max_live: u16) -> Self {
        let (live, turns) = (Semaphore::new(max_live.into()), Semaphore::new(TURNS_AT_ONCE));
        Self { pods, printer, live, turns }
    }

    pub async fn run(
        &self,
        trainer: Trainer,
        mut cursor: Cursor,
        mut state: watch::Receiver<State>,
    ) -> io::Result<Outcome> {
        let (mut rest, mut has_seen_end, mut tries) = (None, false, 0);
        let trouble = loop {
            let now = *state.borrow_and_update();
            let is_last = now != State::Running;
            let live = self.live.try_acquire().ok().filter(|_| !is_last);
            let read = match now {
                State::Gone => Err(Trouble::Gone),
                _ => self.read(&trainer, &mut cursor, live.is_some(), &state).await?,
            };
            match read {
                // A live log ends with its container, and may miss the last lines as it does.
                Ok(line) => (rest, has_seen_end, tries) = (line, live.is_some() || is_last, 0),
                Err(Trouble::Gone) if has_seen_end => break None,
                Err(Trouble::Broken(_)) if !is_last || tries < LAST_TRIES => {
                    (rest, has_seen_end, tries) = (None, false, tries + u32::from(is_last));
                }
                Err(trouble) => break Some(trouble),
            }
            if is_last && has_seen_end {
                break None;
            }
            let pause = if live.is_some() || is_last { PAUSE } else { BETWEEN_TURNS };
            // A change in the pod cuts the pause short: an ended pod may soon be deleted.
            let _ = timeout(pause, state.wait_for(|&it| it != now)).await;
        };
        let has_shown_any = !cursor.is_at_start() || rest.is_some();
        self.printer.print(trainer.replica, rest.as_slice())?;
        Ok(Outcome { replica: trainer.replica, has_shown_any, trouble })
    }

    /// Prints the whole lines that one connection brings, and returns what is left.
    async fn read(
        &self,
        trainer: &Trainer,
        cursor: &mut Cursor,
        follow: bool,
        state: &watch::Receiver<State>,
    ) -> io::Result<Result<Option<Line>, Trouble>> {
        let _turn = if follow { None } else { self.turns.acquire().await.ok() };
        let params = LogParams { follow, ..LogParams::default() };
        let mut reader = match Reader::open(&self.pods, trainer, cursor, params).await {
            Ok(reader) => reader,
            Err(trouble) => return Ok(Err(trouble)),
        };
        let (mut heard, mut glances) = (Instant::now(), 0);
        loop {
            let may_be_quiet = follow && *state.borrow() == State::Running;
            match timeout(GLANCE, reader.next()).await {
                Ok(Ok(Some(lines))) => {
                    self.printer.print(trainer.replica, &lines)?;
                    (heard, glances) = (Instant::now(), 0);
                }
                Ok(Ok(None)) => return Ok(reader.finish()),
                Ok(Err(trouble)) => return Ok(Err(trouble)),
                Err(_) if may_be_quiet && heard.elapsed() > MAX_QUIET => return Ok(Ok(None)),
                Err(_) if may_be_quiet => {}
                // Glances are counted, since the clock also runs while a pager holds up the output.
                Err(_) if GLANCE * glances < TIMEOUT => glances += 1,
                Err(_) => return Ok(Err(Trouble::silence())),
            }
            // The job is over and this pod was left running, so its live log would never end.
            if follow && state.has_changed().is_err() && *state.borrow() == State::Ended {
                return Ok(Ok(None));
            }
        }
    }
}
