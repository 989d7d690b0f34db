use super::*;
use crate::link::message::Answer;

const SAVER: Ability = Ability {
    save: Save::Possible,
    in_step: false,
    savers: 1,
    is_stuck: false,
    unsaved: Unsaved::NoCommonStep,
    automatic: None,
};
const RANK: Ability = Ability { in_step: true, ..SAVER };
const UNABLE: Ability = Ability { save: Save::Impossible, ..SAVER };
const HANDLER: Ability = Ability { save: Save::OwnHandler, ..SAVER };
const STUCK: Ability = Ability { is_stuck: true, ..UNABLE };
const TIMEOUT: Option<Duration> = Some(Duration::from_secs(30));
const START: Duration = Duration::ZERO;

fn peer(save: Save, lame: bool) -> Peer {
    Peer::Known(Standing { save, lame, ..Standing::default() })
}

fn outcome(machine: &Machine) -> Option<Save> {
    machine.is_over().then(|| machine.standing().save)
}

/// An all-reduce job whose agents have all been told to go. The first is the chief.
struct Ring(Vec<Machine>);

impl Ring {
    fn of(abilities: &[Ability]) -> Self {
        let duty = |index| if index == 0 { Duty::Save } else { Duty::SaveInStep };
        let machines = abilities.iter().enumerate();
        Self(
            machines
                .map(|(index, &it)| Machine::new(duty(index), it, index == 0, TIMEOUT))
                .collect(),
        )
    }

    fn settle(&mut self, now: Duration) -> &mut Self {
        for _ in 0..4 {
            let latest: Vec<Peer> = self.0.iter().map(|it| Peer::Known(it.standing())).collect();
            let (chief, ranks) = latest.split_at(1);
            for (index, machine) in self.0.iter_mut().enumerate() {
                machine.advance(now, RANK, if index == 0 { ranks } else { chief });
            }
        }
        self
    }

    fn record(&mut self, index: usize, answer: Answer) -> &mut Self {
        self.settle(START).0[index].record(answer);
        self.settle(START)
    }

    fn requests(&self) -> Vec<Option<Request>> {
        self.0.iter().map(Machine::request).collect()
    }

    fn outcomes(&self) -> Vec<Option<Save>> {
        self.0.iter().map(outcome).collect()
    }
}

#[test]
fn the_signal_goes_through_at_once_where_waiting_would_save_nothing() {
    for (duty, ability, save) in [
        (Duty::Go, SAVER, Save::Impossible),
        (Duty::Save, UNABLE, Save::Impossible),
        (Duty::Save, HANDLER, Save::OwnHandler),
        (Duty::SaveInStep, HANDLER, Save::OwnHandler),
        (Duty::Stay, STUCK, Save::Impossible),
    ] {
        assert_eq!(outcome(&Machine::new(duty, ability, true, TIMEOUT)), Some(save), "{duty:?}");
    }
}

#[test]
fn a_chief_waits_for_its_save_however_that_ends() {
    type Event = fn(&mut Machine);
    let events: [(Event, Save); 5] = [
        (|it| it.record(Answer::Saved), Save::Done),
        (|it| it.record(Answer::Failed), Save::Failed),
        (|it| it.advance(START, STUCK, &[]), Save::Failed),
        (Machine::lose_program, Save::Failed),
        (Machine::time_out, Save::TimedOut),
    ];
    for (event, save) in events {
        let mut chief = Machine::new(Duty::Save, SAVER, false, TIMEOUT);
        chief.advance(Duration::from_secs(900), SAVER, &[]);
        assert_eq!((chief.request(), outcome(&chief)), (Some(Request::Now), None));
        event(&mut chief);
        chief.advance(START, SAVER, &[]);
        assert_eq!(outcome(&chief), Some(save));
    }
}

#[test]
fn a_ps_stays_only_while_the_chief_may_need_it() {
    for (chief, stays) in [
        (Peer::Unknown, true),
        (peer(Save::Possible, false), true),
        (peer(Save::UnderWay, true), true),
        (peer(Save::OwnHandler, true), true),
        (peer(Save::OwnHandler, false), true),
        (peer(Save::Impossible, false), false),
        (peer(Save::Done, true), false),
        (peer(Save::Failed, true), false),
        (Peer::Gone, false),
    ] {
        let mut ps = Machine::new(Duty::Stay, UNABLE, false, TIMEOUT);
        ps.advance(START, UNABLE, &[chief]);
        assert_eq!((ps.is_over(), ps.request()), (!stays, None), "{chief:?}");
    }
}

#[test]
fn ranks_save_at_the_highest_fence_and_none_goes_before_all_have() {
    let mut ring = Ring::of(&[RANK, Ability { savers: 2, ..RANK }, RANK]);
    ring.record(0, Answer::Fence(7)).record(2, Answer::Fence(7)).record(1, Answer::Fence(7));
    assert_eq!(ring.requests(), [Some(Request::Fence); 3]);
    assert_eq!(ring.record(1, Answer::Fence(8)).requests(), [Some(Request::At(8)); 3]);

    ring.record(0, Answer::Saved).record(2, Answer::Saved).record(1, Answer::Saved);
    ring.0[0].lose_program();
    assert_eq!(ring.settle(START).outcomes(), [None; 3]);
    assert_eq!(ring.record(1, Answer::Saved).outcomes(), [Some(Save::Done); 3]);
}

#[test]
fn nobody_is_fenced_until_all_have_been_told_to_go() {
    let mut rank = Machine::new(Duty::SaveInStep, RANK, false, TIMEOUT);
    rank.advance(START, RANK, &[peer(Save::Possible, false)]);
    let mut chief = Machine::new(Duty::Save, RANK, true, TIMEOUT);
    chief.advance(START, RANK, &[Peer::Known(rank.standing()), peer(Save::Possible, false)]);
    assert_eq!(Ring(vec![chief, rank]).requests(), [None; 2]);
}

#[test]
fn a_rank_that_does_not_save_stays_and_is_not_waited_for() {
    let mut ring = Ring::of(&[RANK, UNABLE]);
    assert_eq!(ring.record(0, Answer::Fence(3)).requests(), [Some(Request::At(3)), None]);
    assert_eq!(ring.outcomes(), [None; 2]);
    assert_eq!(
        ring.record(0, Answer::Saved).outcomes(),
        [Some(Save::Done), Some(Save::Impossible)]
    );
}

#[test]
fn a_rank_that_fails_to_save_fails_the_checkpoint() {
    let mut ring = Ring::of(&[RANK, RANK]);
    ring.record(0, Answer::Fence(3)).record(1, Answer::Fence(3)).record(1, Answer::Failed);
    assert_eq!(ring.record(0, Answer::Saved).outcomes(), [Some(Save::Failed); 2]);
}

#[test]
fn a_missing_fence_or_a_lost_rank_holds_nobody_for_long() {
    let mut ring = Ring::of(&[RANK, RANK]);
    ring.record(0, Answer::Fence(3)).settle(Duration::from_secs(10));
    assert_eq!((ring.outcomes(), ring.requests()), (vec![Some(Save::Failed); 2], vec![None; 2]));

    let mut chief = Machine::new(Duty::Save, RANK, true, TIMEOUT);
    chief.advance(START, RANK, &[Peer::Gone]);
    assert_eq!(outcome(&chief), Some(Save::Impossible));
}

fn trainer(world: u64, save_seconds: u64, saving: Saving) -> Ability {
    let save_time = Duration::from_secs(save_seconds);
    Ability { automatic: Some(Automatic { world, save_time, saving }), ..RANK }
}

/// A lone chief whose trainer has been asked to save.
fn asked() -> Machine {
    let idle = trainer(1, 0, Saving::No);
    let mut chief = Machine::new(Duty::Save, idle, false, TIMEOUT);
    chief.advance(START, idle, &[]);
    chief.record(Answer::Fence(4));
    chief.advance(START, idle, &[]);
    assert_eq!(chief.request(), Some(Request::At(4)));
    chief
}

#[test]
fn a_save_that_the_last_one_says_will_not_fit_is_not_begun() {
    for (seconds, saving, fits) in
        [(28, Saving::No, true), (29, Saving::No, false), (15, Saving::Known, false)]
    {
        let ability = trainer(1, seconds, saving);
        let mut chief = Machine::new(Duty::Save, ability, false, TIMEOUT);
        chief.advance(START, ability, &[]);
        let expected =
            if fits { (Some(Request::Fence), None) } else { (None, Some(Unsaved::TooSlow)) };
        assert_eq!((chief.request(), chief.unsaved()), expected, "{seconds}");
    }
}

#[test]
fn a_trainer_has_a_third_of_the_timeout_to_reach_a_step_and_all_of_it_to_write() {
    let at = |chief: &mut Machine, second, saving| {
        chief.advance(Duration::from_secs(second), trainer(1, 0, saving), &[]);
        chief.unsaved()
    };
    let (mut idle, mut writing) = (asked(), asked());
    assert_eq!(
        [9, 10].map(|it| at(&mut idle, it, Saving::No)),
        [None, Some(Unsaved::NoCommonStep)]
    );
    assert_eq!([at(&mut writing, 28, Saving::Known), at(&mut writing, 29, Saving::No)], [None; 2]);
}

#[test]
fn a_trainer_that_has_lost_a_rank_or_could_not_ask_its_ranks_is_not_waited_for() {
    let mut chief = asked();
    chief.advance(START, trainer(2, 0, Saving::No), &[Peer::Gone]);
    assert_eq!(chief.unsaved(), Some(Unsaved::NoCommonStep));

    let elastic = Machine::new(Duty::Save, trainer(2, 0, Saving::No), false, TIMEOUT);
    assert_eq!(elastic.unsaved(), Some(Unsaved::NoCommonStep));
}

#[test]
fn a_rank_that_is_told_to_go_before_its_first_step_still_joins_the_chiefs_save() {
    let chief = trainer(2, 0, Saving::No);
    let early = Ability { save: Save::Impossible, unsaved: Unsaved::NoStep, ..chief };
    let mut ring = Ring::of(&[chief, early]);
    assert_eq!(ring.record(0, Answer::Fence(2)).requests(), [Some(Request::Fence); 2]);
}

#[test]
fn a_first_step_that_ends_just_after_the_signal_is_saved_and_a_slow_one_is_not_waited_for() {
    let stepped = trainer(1, 0, Saving::No);
    let early = Ability { save: Save::Impossible, unsaved: Unsaved::NoStep, ..stepped };
    for (later, request) in [(stepped, Some(Request::Fence)), (early, None)] {
        let mut chief = Machine::new(Duty::Save, early, false, TIMEOUT);
        chief.advance(START, early, &[]);
        assert_eq!((chief.request(), chief.is_over()), (None, false));
        chief.advance(Duration::from_secs(2), later, &[]);
        assert_eq!((chief.request(), chief.is_over()), (request, request.is_none()));
    }
}
