//! The decisions of a shutdown. It does no I/O, and is told the time.

use std::time::Duration;

use muster_protocol::{Duty, Save, Unsaved};

use super::{Ability, Automatic, Peer, Request, Saving, Standing};
use crate::link::message::Answer;

/// Programs stand still at their fences, so this is short.
const TIME_TO_AGREE: Duration = Duration::from_secs(10);
const TIME_FOR_A_FIRST_STEP: Duration = Duration::from_secs(2);
/// From the decision to save until the program is asked, and from its answer until the report.
pub const TIME_TO_ASK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Keeping the program alive for the chief's sake.
    Staying,
    /// Waiting until every rank has been told to go.
    Gathering,
    Fencing {
        since: Duration,
    },
    Saving {
        at: Option<u64>,
    },
    Over(Save),
}

pub struct Machine {
    duty: Duty,
    stage: Stage,
    /// As it was when the agent was told to go. Savers may exit as they finish.
    ability: Ability,
    fences: Vec<u64>,
    saved: usize,
    has_failed: bool,
    timeout: Option<Duration>,
    /// When the program was last seen writing.
    last_write: Duration,
}

impl Machine {
    pub fn new(
        duty: Duty,
        mut ability: Ability,
        has_ranks: bool,
        timeout: Option<Duration>,
    ) -> Self {
        // In an elastic job, say. A save in this pod alone would wait for the others for ever.
        let lacks_ranks = |it: Automatic| !has_ranks && it.world > ability.savers as u64;
        // The first step may be all but over, here or on another rank.
        let is_early = ability.automatic.is_some() && ability.unsaved == Unsaved::NoStep;
        if duty == Duty::Save && ability.automatic.is_some_and(lacks_ranks) {
            ability.save = Save::Impossible;
        } else if duty == Duty::Save && is_early && !ability.is_stuck {
            ability.save = Save::Possible;
        }
        if duty != Duty::Save && (ability.save == Save::Possible || is_early) {
            let takes_part = duty == Duty::SaveInStep && ability.in_step;
            ability.save = if takes_part { Save::Possible } else { Save::Impossible };
        }
        let must_agree =
            ability.in_step && (has_ranks || ability.savers > 1 || ability.automatic.is_some());
        let stage = match (duty, ability.save) {
            (Duty::Save, Save::Possible) if must_agree => Stage::Gathering,
            (Duty::Save, Save::Possible) => Stage::Saving { at: None },
            // A rank's own handler may be waiting to save together with the chief's.
            (Duty::Save | Duty::Go, save) | (Duty::SaveInStep, save @ Save::OwnHandler) => {
                Stage::Over(save)
            }
            // It is of no use to the chief, who should find that out.
            _ if ability.is_stuck => Stage::Over(Save::Impossible),
            _ => Stage::Staying,
        };
        let (fences, last_write) = (Vec::new(), Duration::ZERO);
        Self { duty, stage, ability, fences, saved: 0, has_failed: false, timeout, last_write }
    }

    pub fn record(&mut self, answer: Answer) {
        match (answer, self.stage) {
            (Answer::Fence(check), Stage::Fencing { .. }) if self.fence().is_none() => {
                self.fences.push(check);
            }
            (Answer::Saved, Stage::Saving { .. }) => self.saved += 1,
            (Answer::Failed, Stage::Fencing { .. } | Stage::Saving { .. }) => {
                self.has_failed = true
            }
            _ => {}
        }
    }

    /// `peers` are the ranks for a chief, and the chief for anybody else.
    pub fn advance(&mut self, now: Duration, ability: Ability, peers: &[Peer]) {
        let is_saving = matches!(self.stage, Stage::Saving { .. });
        if ability.automatic.is_some_and(|it| it.saving != Saving::No) {
            self.last_write = now;
        }
        if let Some(unsaved) = self.reason_to_give_up(now, ability, peers) {
            (self.stage, self.ability.unsaved) = (Stage::Over(Save::Impossible), unsaved);
        }
        self.stage = match self.stage {
            Stage::Over(_) => return,
            _ if self.has_failed || is_saving && ability.is_stuck => Stage::Over(Save::Failed),
            Stage::Fencing { since } if now - since >= TIME_TO_AGREE => Stage::Over(Save::Failed),
            Stage::Gathering
                if ability.unsaved == Unsaved::NoStep && self.ability.automatic.is_some() =>
            {
                self.stage
            }
            _ if self.duty == Duty::Save => self.lead(now, peers),
            _ => self.follow(now, peers.first().copied().unwrap_or(Peer::Gone)),
        };
    }

    /// A script that didn't ask for its save is not kept waiting for one that can't be made.
    fn reason_to_give_up(
        &self,
        now: Duration,
        ability: Ability,
        peers: &[Peer],
    ) -> Option<Unsaved> {
        let is_automatic = self.ability.automatic.is_some() && self.duty == Duty::Save;
        let timeout =
            self.timeout.filter(|_| is_automatic && self.saved == 0 && !self.is_over())?;
        if self.stage == Stage::Gathering && ability.unsaved == Unsaved::NoStep {
            return (now >= TIME_FOR_A_FIRST_STEP).then_some(Unsaved::NoStep);
        }
        let Automatic { save_time, saving, .. } = ability.automatic.unwrap_or_default();
        let saves = if saving == Saving::Known { 2 } else { 1 };
        if self.stage == Stage::Gathering && now + TIME_TO_ASK + save_time * saves > timeout {
            return Some(Unsaved::TooSlow);
        }
        let is_hopeless = peers.contains(&Peer::Gone) || now - self.last_write >= timeout / 3;
        (saving == Saving::No && is_hopeless).then_some(Unsaved::NoCommonStep)
    }

    fn lead(&self, now: Duration, peers: &[Peer]) -> Stage {
        let ranks: Vec<Standing> = peers.iter().filter_map(Peer::standing).collect();
        let is_broken = peers.contains(&Peer::Gone)
            || ranks.iter().any(|rank| matches!(rank.save, Save::Failed | Save::TimedOut));
        // A script may leave the saving to its first rank.
        let savers = || ranks.iter().filter(|rank| rank.save != Save::Impossible);
        let is_busy = |rank: &Standing| rank.save == Save::UnderWay;
        match self.stage {
            Stage::Saving { .. } if self.has_saved() && !savers().any(is_busy) => {
                Stage::Over(if is_broken { Save::Failed } else { Save::Done })
            }
            Stage::Gathering | Stage::Fencing { .. } if is_broken => Stage::Over(Save::Impossible),
            Stage::Gathering if ranks.len() == peers.len() && ranks.iter().all(|it| it.lame) => {
                Stage::Fencing { since: now }
            }
            Stage::Fencing { .. } => {
                let fences: Option<Vec<u64>> =
                    savers().map(|rank| rank.fence).chain([self.fence()]).collect();
                fences.map_or(self.stage, |all| Stage::Saving { at: all.into_iter().max() })
            }
            stage => stage,
        }
    }

    fn follow(&self, now: Duration, chief: Peer) -> Stage {
        let chief = match chief {
            Peer::Unknown => return self.stage,
            Peer::Known(chief) => chief,
            Peer::Gone => Standing::default(),
        };
        let needs_us = matches!(chief.save, Save::Possible | Save::UnderWay)
            || chief.save == Save::OwnHandler && (chief.lame || self.duty == Duty::Stay);
        match (self.stage, chief.save_at_step) {
            (Stage::Saving { .. }, _) if needs_us => self.stage,
            (Stage::Saving { .. }, _) if self.has_saved() => Stage::Over(Save::Done),
            (Stage::Staying, _) if !needs_us => Stage::Over(Save::Impossible),
            _ if !needs_us => Stage::Over(Save::Failed),
            (Stage::Staying, _) if self.ability.save == Save::Possible && chief.fence.is_some() => {
                Stage::Fencing { since: now }
            }
            (Stage::Fencing { .. }, at @ Some(_)) => Stage::Saving { at },
            (stage, _) => stage,
        }
    }

    pub fn time_out(&mut self) {
        self.end(Save::TimedOut);
    }

    /// The program has ended. If it had saved, its peers still need to hear of that.
    pub fn lose_program(&mut self) {
        if !self.has_saved() {
            self.end(Save::Failed);
        }
    }

    fn end(&mut self, unfinished: Save) {
        self.stage = Stage::Over(match self.stage {
            Stage::Over(save) => save,
            Stage::Staying => Save::Impossible,
            _ => unfinished,
        });
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        (self.stage == Stage::Over(Save::Impossible)).then_some(self.ability.unsaved)
    }

    pub fn saves_alone(&self) -> bool {
        self.duty == Duty::Save && !self.ability.in_step
    }

    /// Whether the signal has no checkpoint to wait for.
    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over(_))
    }

    pub fn request(&self) -> Option<Request> {
        match self.stage {
            Stage::Fencing { .. } => Some(Request::Fence),
            Stage::Saving { at } => Some(at.map_or(Request::Now, Request::At)),
            _ => None,
        }
    }

    pub fn standing(&self) -> Standing {
        let (save, save_at_step) = match self.stage {
            Stage::Over(save) => (save, None),
            Stage::Staying if self.ability.save == Save::Possible => (Save::Possible, None),
            Stage::Staying => (Save::Impossible, None),
            Stage::Saving { at } if self.duty != Duty::Save && self.has_saved() => (Save::Done, at),
            Stage::Saving { at } => (Save::UnderWay, at),
            Stage::Gathering | Stage::Fencing { .. } => (Save::UnderWay, None),
        };
        Standing { lame: true, save, fence: self.fence(), save_at_step, ..Standing::default() }
    }

    /// The highest of this pod's processes, once each has given its own.
    fn fence(&self) -> Option<u64> {
        self.fences.iter().max().copied().filter(|_| self.fences.len() >= self.ability.savers)
    }

    pub fn has_saved(&self) -> bool {
        self.saved >= self.ability.savers.max(1)
    }
}
