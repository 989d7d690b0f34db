//! Holds the signal until the program is between two steps and is not saving. It does no I/O, and
//! is told the time.
//!
//! ```text
//! Gathering ─▶ Fencing ─▶ Pausing ─▶ Ready ─▶ Open
//!     └───────────┴──────────┴─▶ Apart ─┘          when no common step can come
//! ```
//!
//! Ranks agree on the step as they do for a checkpoint. Otherwise the first to pause would leave
//! the rest in a collective, and the first to go would bring down a peer that is saving.

use std::time::Duration;

use muster_protocol::{Duty, Pause};

use super::{Peer, Request};

/// Ranks that train together reach a step together, so one that takes longer is not coming.
const STRAGGLING: Duration = Duration::from_secs(3);
/// For a program whose peers have gone to finish the step that it is in.
const LAST_STEP: Duration = Duration::from_secs(1);

/// How the program's own processes stand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pausing {
    /// The highest of their fences, once each has given its own.
    pub fence: Option<u64>,
    pub stepping: bool,
    pub paused: bool,
    pub saving: Saving,
    /// One that makes steps handles SIGTERM itself.
    pub has_handler: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Saving {
    #[default]
    No,
    /// Files are being written, by whatever means.
    Writing,
    /// A saver that the hook knows is running.
    Known,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Gathering,
    Fencing,
    Pausing {
        at: u64,
        first_paused: Option<Duration>,
    },
    Apart {
        since: Duration,
    },
    /// Only a save, here or elsewhere, is waited for.
    Ready,
    Open,
}

pub struct Gate {
    duty: Duty,
    timeout: Duration,
    stage: Stage,
    own: Pause,
}

impl Pausing {
    /// What peers are told before the agent is told to go. Its looks at files are too rare to tell.
    pub fn standing(self) -> Option<Pause> {
        let (stepping, saving) = (self.stepping, self.saving == Saving::Known);
        (stepping || saving).then_some(Pause { stepping, saving, ..Pause::default() })
    }
}

impl Gate {
    /// Without a timeout it is open from the start.
    pub fn new(duty: Duty, timeout: Option<Duration>, own: Pausing) -> Self {
        let stage = if timeout.is_some() { Stage::Gathering } else { Stage::Open };
        let own = own.standing().unwrap_or_default();
        Self { duty, timeout: timeout.unwrap_or_default(), stage, own }
    }

    pub fn open(&mut self) {
        self.stage = Stage::Open;
    }

    pub fn is_open(&self) -> bool {
        self.stage == Stage::Open
    }

    /// `peers` are the ranks for a chief, and the chief for anybody else.
    pub fn advance(&mut self, now: Duration, own: Pausing, peers: &[Peer]) {
        // A handler may be what saves the work, so writes of no known purpose leave it some time.
        let may_write = !own.has_handler || now < self.timeout * 2 / 3;
        let saving = own.saving == Saving::Known || own.saving == Saving::Writing && may_write;
        let fence = own.fence.filter(|_| self.stage != Stage::Gathering);
        self.own = Pause { fence, at: None, stepping: own.stepping, paused: own.paused, saving };

        let others: Vec<Pause> = peers.iter().filter_map(|peer| peer.standing()?.pause).collect();
        let is_late = now >= self.timeout / 3;
        self.stage = match self.stage {
            Stage::Open | Stage::Ready => self.stage,
            _ if is_late => Stage::Ready,
            Stage::Apart { since } if !own.stepping || now - since >= LAST_STEP => Stage::Ready,
            Stage::Apart { .. } => self.stage,
            _ if peers.contains(&Peer::Gone) => Stage::Apart { since: now },
            _ if self.duty == Duty::Save => self.lead(now, peers, &others),
            _ => self.follow(now, peers.first()),
        };
        // A chief that still holds its signal may be waiting for another rank's save.
        let waits_for_chief = matches!(self.duty, Duty::SaveInStep | Duty::Stay)
            && peers.iter().filter_map(Peer::standing).any(|it| it.lame && it.pause.is_some());
        let is_saving = saving || others.iter().any(|it| it.saving);
        if self.stage == Stage::Ready && !is_saving && !waits_for_chief {
            self.stage = Stage::Open;
        }
    }

    fn lead(&self, now: Duration, peers: &[Peer], ranks: &[Pause]) -> Stage {
        let all = || ranks.iter().chain([&self.own]);
        let is_told = |it: &Peer| it.standing().is_some_and(|it| it.lame || it.pause.is_none());
        match self.stage {
            Stage::Gathering if !self.own.stepping => Stage::Ready,
            Stage::Gathering if peers.iter().all(is_told) => Stage::Fencing,
            Stage::Fencing => {
                let fences: Option<Vec<u64>> =
                    all().filter(|it| it.stepping).map(|it| it.fence).collect();
                let highest = fences.map(|all| all.into_iter().max().unwrap_or(0));
                highest.map_or(self.stage, |at| Stage::Pausing { at, first_paused: None })
            }
            Stage::Pausing { .. } if !all().any(|it| it.stepping) => Stage::Ready,
            Stage::Pausing { first_paused: Some(then), .. } if now - then >= STRAGGLING => {
                Stage::Apart { since: now }
            }
            Stage::Pausing { at, first_paused: None } if all().any(|it| it.paused) => {
                Stage::Pausing { at, first_paused: Some(now) }
            }
            stage => stage,
        }
    }

    fn follow(&self, now: Duration, chief: Option<&Peer>) -> Stage {
        let pausing = |at| Stage::Pausing { at, first_paused: None };
        let alone = if self.own.stepping { pausing(0) } else { Stage::Ready };
        let chief = match chief.map(Peer::standing) {
            Some(Some(chief)) if self.duty != Duty::Go => chief,
            // Until it is heard, it may be saving.
            Some(None) if self.duty == Duty::Go && now < LAST_STEP => return pausing(0),
            Some(None) if self.duty != Duty::Go => return self.stage,
            _ => return alone,
        };
        match chief.pause {
            None if chief.lame => Stage::Apart { since: now },
            None => alone,
            Some(_) if self.duty == Duty::Stay => self.stage,
            Some(Pause { at: Some(at), .. }) => pausing(at),
            Some(Pause { fence: Some(_), .. }) => Stage::Fencing,
            Some(_) => self.stage,
        }
    }

    /// What the program is asked to do.
    pub fn request(&self) -> Option<Request> {
        match self.stage {
            Stage::Gathering => None,
            Stage::Fencing => Some(Request::Fence),
            Stage::Pausing { at, .. } => Some(Request::At(at)),
            Stage::Apart { .. } | Stage::Ready | Stage::Open => Some(Request::At(0)),
        }
    }

    pub fn standing(&self) -> Option<Pause> {
        let at = if let Some(Request::At(at)) = self.request() { Some(at) } else { None };
        (!self.is_open()).then_some(Pause { at, ..self.own })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shutdown::Standing;

    const TIMEOUT: Option<Duration> = Some(Duration::from_secs(30));
    const IDLE: Pausing = Pausing {
        fence: Some(0),
        stepping: false,
        paused: false,
        saving: Saving::No,
        has_handler: false,
    };
    const STEPPING: Pausing = Pausing { fence: None, stepping: true, ..IDLE };
    const PAUSED: Pausing = Pausing { paused: true, ..IDLE };

    /// Agents that have all been told to go. The first is the chief.
    struct Job(Vec<Gate>);

    impl Job {
        fn of(followers: &[Duty]) -> Self {
            let duties = [Duty::Save].iter().chain(followers);
            Self(duties.map(|&duty| Gate::new(duty, TIMEOUT, STEPPING)).collect())
        }

        fn at(&mut self, second: u64, programs: &[Pausing]) -> &mut Self {
            let peer = |it: &Gate| {
                Peer::Known(Standing { lame: true, pause: it.standing(), ..Standing::default() })
            };
            for _ in 0..5 {
                let ranks = self.0.iter().filter(|it| it.duty == Duty::SaveInStep);
                let (chief, ranks): (_, Vec<_>) = ([peer(&self.0[0])], ranks.map(peer).collect());
                for (gate, &own) in self.0.iter_mut().zip(programs) {
                    let peers = if gate.duty == Duty::Save { &ranks[..] } else { &chief };
                    gate.advance(Duration::from_secs(second), own, peers);
                }
            }
            self
        }

        fn open(&self) -> Vec<bool> {
            self.0.iter().map(Gate::is_open).collect()
        }
    }

    fn fenced(fence: u64) -> Pausing {
        Pausing { fence: Some(fence), ..STEPPING }
    }

    #[test]
    fn ranks_pause_at_the_highest_fence_and_go_together() {
        let mut job = Job::of(&[Duty::SaveInStep]);
        let requests = |job: &Job| job.0.iter().map(Gate::request).collect::<Vec<_>>();
        assert_eq!(requests(job.at(0, &[fenced(7), STEPPING])), [Some(Request::Fence); 2]);
        assert_eq!(requests(job.at(0, &[fenced(7), fenced(8)])), [Some(Request::At(8)); 2]);
        assert_eq!(job.at(1, &[fenced(7), PAUSED]).open(), [false; 2]);
        assert_eq!(job.at(1, &[PAUSED; 2]).open(), [true; 2]);
    }

    #[test]
    fn with_no_step_in_a_third_of_the_timeout_the_signal_goes_through() {
        let mut job = Job::of(&[Duty::SaveInStep, Duty::Stay]);
        let programs = [fenced(1), fenced(1), IDLE];
        assert_eq!(job.at(9, &programs).open(), [false; 3]);
        assert_eq!(job.at(10, &programs).open(), [true; 3]);
    }

    #[test]
    fn a_save_on_any_rank_holds_everybody_for_as_long_as_it_lasts() {
        for saving in [Saving::Known, Saving::Writing] {
            for saver in 0..2 {
                let mut programs = [fenced(1), fenced(1), IDLE];
                programs[saver].saving = saving;
                let mut job = Job::of(&[Duty::SaveInStep, Duty::Stay]);
                assert_eq!(job.at(0, &programs).at(29, &programs).open(), [false; 3]);
                assert_eq!(job.at(29, &[PAUSED, PAUSED, IDLE]).open(), [true; 3]);
            }
        }
    }

    #[test]
    fn writes_that_never_end_leave_a_handler_a_third_of_the_timeout() {
        let writing = [Pausing { saving: Saving::Writing, has_handler: true, ..PAUSED }];
        let mut job = Job::of(&[]);
        assert_eq!(job.at(19, &writing).open(), [false]);
        assert_eq!(job.at(20, &writing).open(), [true]);
    }

    #[test]
    fn when_no_common_step_can_come_the_signal_is_only_seconds_late() {
        let mut job = Job::of(&[Duty::SaveInStep]);
        job.at(0, &[fenced(1); 2]).at(0, &[PAUSED, fenced(1)]);
        assert_eq!(job.at(3, &[PAUSED, fenced(1)]).at(4, &[PAUSED, fenced(1)]).open(), [true; 2]);

        for duty in [Duty::Save, Duty::SaveInStep, Duty::Stay, Duty::Go] {
            let mut gate = Gate::new(duty, TIMEOUT, STEPPING);
            (0..2).for_each(|it| gate.advance(Duration::from_secs(it), STEPPING, &[Peer::Gone]));
            assert!(gate.is_open(), "{duty:?}");
        }
    }

    #[test]
    fn a_program_that_makes_no_steps_and_saves_nothing_is_not_held() {
        assert_eq!(Job::of(&[Duty::SaveInStep, Duty::Go]).at(0, &[IDLE; 3]).open(), [true; 3]);
    }
}
