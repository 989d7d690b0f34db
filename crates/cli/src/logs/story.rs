//! What `logs -f` says on stderr, between the lines: why it waits, and what is missing.

use std::{io, mem};

use muster_api::{ConditionKind, Phase, Status};

use super::{Trouble, printer::Printer, tailer::Outcome};
use crate::{
    terminal,
    view::{self, words},
};

/// Who tells of the job's state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    Own,
    Narrators,
}

pub struct Story<'a> {
    voice: Voice,
    job: &'a str,
    printer: &'a Printer,
    /// The phase, and the reasons for not running and for a stall, as they were last told.
    told: Option<(Phase, [Option<String>; 2])>,
    restarts: u32,
    cut_short: Vec<Outcome>,
    pub is_whole: bool,
    pub is_refused: bool,
}

impl<'a> Story<'a> {
    pub fn new(job: &'a str, status: &Status, printer: &'a Printer, voice: Voice) -> Self {
        let (restarts, cut_short) = (status.restarts.total, Vec::new());
        Self {
            voice,
            job,
            printer,
            told: None,
            restarts,
            cut_short,
            is_whole: true,
            is_refused: false,
        }
    }

    /// Logs that were cut short are explained together, since a restart cuts many at once.
    pub fn record(&mut self, outcome: Outcome) {
        self.is_refused |= matches!(outcome.trouble, Some(Trouble::Refused(_)));
        self.cut_short.extend(Some(outcome).filter(|it| it.trouble.is_some()));
    }

    /// Says what is new. The verdict is left for after the last line.
    pub fn tell(&mut self, status: &Status) {
        let stall = view::stall(status);
        let reasons = [status.condition(ConditionKind::Running), stall];
        let now = Some((status.phase, reasons.map(|it| Some(it?.reason.clone()))));
        let is_new = mem::replace(&mut self.told, now) != self.told;
        let has_restarted = mem::replace(&mut self.restarts, status.restarts.total) < self.restarts;
        match (stall, status.failures.last()) {
            _ if status.phase.is_final() || status.message.is_empty() => {}
            (Some(stall), _) if is_new => self.say("has stalled", &stall.message),
            _ if is_new && status.phase != Phase::Running => self.say_phase(status),
            (_, Some(failure)) if has_restarted => {
                self.say("restarts a replica", &words::failure(failure));
            }
            _ => {}
        }
    }

    pub fn end(&self, status: &Status) {
        if status.phase.is_final() {
            self.say_phase(status);
        } else if self.voice == Voice::Own {
            terminal::note(format_args!("{} has been deleted", self.job));
        }
    }

    fn say_phase(&self, Status { phase, message, .. }: &Status) {
        let verb = if phase.is_final() { "has" } else { "is" };
        self.say(&format!("{verb} {phase:?}").to_lowercase(), message);
    }

    fn say(&self, what: &str, why: &str) {
        if self.voice == Voice::Own {
            terminal::note(format_args!(
                "{} {what}: {}",
                self.job,
                why.lines().next().unwrap_or(why)
            ));
        }
    }

    pub fn explain_gaps(&mut self, status: &Status) -> io::Result<()> {
        let [mut unseen, mut unfinished, mut unread]: [Vec<_>; 3] = Default::default();
        let mut cause = None;
        for Outcome { replica, has_shown_any, trouble } in self.cut_short.drain(..) {
            match trouble {
                Some(Trouble::Refused(why) | Trouble::Broken(why)) => {
                    unread.push(replica);
                    cause = Some(why);
                }
                _ if has_shown_any => unfinished.push(replica),
                _ => unseen.push(replica),
            }
        }
        if !unfinished.is_empty() {
            let (replicas, why) = (words::in_brief(unfinished), "deleted between two reads");
            terminal::note(format_args!("the last lines of {replicas} may be missing: {why}"));
        }
        self.printer.stand_in(&unseen, "deleted before it could be read", status)?;
        self.is_whole &= cause.is_none();
        self.printer.stand_in(&unread, &cause.unwrap_or_default(), status)
    }
}
