//! Where a run's time goes. Between two signs of a step, what the steps don't explain is a pause.

use std::collections::VecDeque;
use std::time::Duration;

use muster_protocol::Ledger;

use crate::system::clock::{Time, whole_seconds};

/// A span is settled when this many later ones have shown what a step usually takes.
const WINDOW: usize = 12;
/// Steps are heard of once a second, so a shorter pause can't be told from them.
const MIN_PAUSE: Duration = Duration::from_millis(1500);
const MIN_SPAN: Duration = Duration::from_millis(500);
/// It takes this long to see that a process waits.
const TIME_TO_NOTICE: Duration = Duration::from_secs(5);

/// What the program is doing from one moment to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Saving,
    /// A save on another thread. It costs only what the steps then lose.
    SavingAside,
    Working,
    Waiting,
    Recovering,
}

#[derive(Default)]
pub struct Bookkeeper {
    settled: Parts,
    spans: VecDeque<Span>,
    /// Since the last sign of a step.
    open: Span,
    /// The time up to which `open` is filled in, and what was being done then.
    last: Option<(Time, Use)>,
    step: Option<(bool, u64)>,
    steps: u64,
    first_step: Option<u64>,
    is_saving: bool,
    steps_at_save: Option<u64>,
    steps_at_write: u64,
    repeated_steps: u64,
    pub has_restored: bool,
    /// The next sign of a step is from new processes, in place of some that died.
    pub has_restarted: bool,
}

#[derive(Clone, Copy, Default)]
struct Span {
    length: Duration,
    steps: u64,
    saving: Duration,
    saving_aside: Duration,
    waiting: Duration,
    recovering: Duration,
}

#[derive(Clone, Copy, Default)]
struct Parts {
    training: Duration,
    saving: Duration,
    stalled: Duration,
    other: Duration,
    recovering: Duration,
}

/// What is usual for one step, and for one span.
#[derive(Clone, Copy, Default)]
struct Usual {
    step: Duration,
    span: Duration,
}

impl Bookkeeper {
    pub fn pass(&mut self, now: Time, next: Use) {
        let Some((then, was)) = self.last else { return };
        self.open.extend(now - then, was);
        self.last = Some((now, next));
    }

    /// A checkpoint holds the steps that were made before its save began.
    pub fn record_saving(&mut self, is_saving: bool) {
        if !std::mem::replace(&mut self.is_saving, is_saving) && is_saving && self.last.is_some() {
            self.steps_at_save = Some(self.steps);
        }
    }

    /// `own_steps` is how many the process has counted, which tells where the model's own began.
    pub fn record_step(&mut self, now: Time, is_global: bool, step: u64, own_steps: u64) {
        self.last.get_or_insert((now, Use::Working));
        if std::mem::take(&mut self.has_restarted) {
            self.go_back(is_global, step.saturating_sub(own_steps));
        }
        let made = match self.step.replace((is_global, step)) {
            Some((was_global, before)) if was_global == is_global => step.saturating_sub(before),
            _ => {
                self.steps = self.steps.max(if is_global { own_steps.min(step) } else { step });
                self.first_step = is_global.then(|| step.saturating_sub(self.steps));
                0
            }
        };
        self.steps = self.steps.saturating_add(made);
        self.open.steps = self.open.steps.saturating_add(made);
        if made > 0 && self.open.length >= MIN_SPAN {
            self.spans.push_back(std::mem::take(&mut self.open));
        }
        if self.spans.len() > WINDOW {
            let usual = self.usual();
            let (oldest, next) = (self.spans.pop_front(), self.spans.front().copied());
            self.settled.add(oldest.unwrap_or_default(), next, usual);
        }
    }

    fn go_back(&mut self, is_global: bool, to: u64) {
        let lost = match self.step.replace((is_global, to)) {
            Some((true, before)) if is_global => before.saturating_sub(to).min(self.steps),
            _ => self.unsaved_steps(),
        };
        self.repeated_steps = self.repeated_steps.saturating_add(lost);
        self.steps -= lost;
        self.steps_at_write = self.steps;
        self.steps_at_save = self.steps_at_save.map(|_| self.steps);
    }

    fn unsaved_steps(&self) -> u64 {
        self.steps.saturating_sub(self.steps_at_save.unwrap_or(self.steps_at_write))
    }

    pub fn record_write(&mut self) {
        self.steps_at_write = self.steps;
    }

    /// If the training `is_over`, what followed the last step was no stall.
    pub fn ledger(&self, now: Time, is_over: bool) -> Option<Ledger> {
        let (then, was) = self.last?;
        let (mut open, mut parts, usual) = (self.open, self.settled, self.usual());
        open.extend(now - then, was);
        if is_over {
            open.waiting = Duration::ZERO;
        }
        let spans = || self.spans.iter().copied().chain([open]);
        for (span, next) in spans().zip(spans().skip(1).map(Some).chain([None])) {
            parts.add(span, next, usual);
        }
        let seconds = |it| whole_seconds(it + Duration::from_millis(500));
        let all_steps = self.steps.saturating_add(self.repeated_steps).max(1);
        let repeated = parts.training.mul_f64(self.repeated_steps as f64 / all_steps as f64);
        Some(Ledger {
            training: seconds(parts.training.saturating_sub(repeated)),
            recovering: seconds(parts.recovering),
            repeated: seconds(repeated),
            repeated_steps: self.repeated_steps,
            saving: seconds(parts.saving),
            stalled: seconds(parts.stalled),
            other: seconds(parts.other),
            steps: self.steps,
            first_step: self.first_step,
            unsaved_steps: self.unsaved_steps(),
            has_saved: self.steps_at_save.is_some(),
            has_restored: self.has_restored,
            step_seconds: seconds(usual.span),
        })
    }

    /// Below the middle, since every other span may hold a pause.
    fn usual(&self) -> Usual {
        let low = |of: fn(&Span) -> Duration| {
            let mut all: Vec<_> = self.spans.iter().map(of).collect();
            all.sort_unstable();
            all.get(all.len() * 2 / 5).copied().unwrap_or_default()
        };
        Usual {
            step: low(|it| it.unexplained().div_f64(it.steps as f64)),
            span: low(Span::unexplained),
        }
    }
}

impl Span {
    fn extend(&mut self, time: Duration, was: Use) {
        self.length += time;
        match was {
            Use::Working => {}
            Use::Saving => self.saving += time,
            Use::SavingAside => self.saving_aside += time,
            Use::Waiting => self.waiting += time,
            Use::Recovering => self.recovering += time,
        }
    }

    fn unexplained(&self) -> Duration {
        self.length - self.saving - self.recovering
    }

    /// The time that its steps don't explain.
    fn excess(&self, usual: Usual) -> Duration {
        let expected = Duration::try_from_secs_f64(usual.step.as_secs_f64() * self.steps as f64);
        self.unexplained().saturating_sub(expected.unwrap_or(Duration::MAX))
    }

    fn is_a_pause(&self, usual: Usual) -> bool {
        // The span that is open holds a step that has yet to end.
        let under_way = if self.steps == 0 { usual.span } else { Duration::ZERO };
        self.excess(usual) > under_way + MIN_PAUSE.max(usual.span * 3 / 2)
    }
}

impl Parts {
    fn add(&mut self, span: Span, next: Option<Span>, usual: Usual) {
        // A pause begins in the span before its own, after that one's last step.
        let pause = Some(span).filter(|it| it.is_a_pause(usual));
        let pause = pause.or(next.filter(|it| it.is_a_pause(usual)));
        let excess = pause.map_or(Duration::ZERO, |_| span.excess(usual));
        self.saving += span.saving;
        self.recovering += span.recovering;
        self.training += span.unexplained() - excess;
        let Some(pause) = pause else { return };

        let whole = pause.excess(usual);
        let share = |part: Duration| match whole.saturating_sub(part) {
            rest if rest < TIME_TO_NOTICE.min(part) => excess,
            _ => excess.mul_f64(part.div_duration_f64(whole).min(1.0)),
        };
        let saving = share(pause.saving_aside).min(excess);
        let stalled = share(pause.waiting).min(excess - saving);
        self.saving += saving;
        self.stalled += stalled;
        self.other += excess - saving - stalled;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A program that is heard from once a second, and at both ends of a save.
    #[derive(Default)]
    struct Program {
        books: Bookkeeper,
        millis: u64,
        step: u64,
    }

    impl Program {
        fn beat(&mut self, doing: Use) {
            let now = Time::from_millis(self.millis);
            self.books.pass(now, doing);
            self.books.record_step(now, true, self.step, 0);
            self.books.record_saving(doing == Use::Saving);
        }

        fn spend(&mut self, millis: u64, doing: Use) -> &mut Self {
            for _ in 0..millis / 10 {
                self.millis += 10;
                if self.millis.is_multiple_of(1000) {
                    self.beat(doing);
                }
            }
            self
        }

        fn train(&mut self, steps: u64, millis: u64) -> &mut Self {
            (0..steps).for_each(|_| self.spend(millis, Use::Working).step += 1);
            self
        }

        fn save(&mut self, millis: u64) -> &mut Self {
            self.beat(Use::Saving);
            self.spend(millis, Use::Saving).beat(Use::Working);
            self
        }

        fn ledger(&self) -> Ledger {
            self.books.ledger(Time::from_millis(self.millis), false).unwrap()
        }

        #[track_caller]
        fn assert_near(&self, expected: [u32; 4], tolerance: u32) {
            let Ledger { training, saving, stalled, other, .. } = self.ledger();
            let parts = [training, saving, stalled, other];
            let is_near = parts.iter().zip(expected).all(|(it, to)| it.abs_diff(to) <= tolerance);
            assert!(is_near, "{parts:?} is not {expected:?}");
        }
    }

    fn program() -> Program {
        let mut program = Program::default();
        program.beat(Use::Working);
        program
    }

    #[test]
    fn many_short_pauses_add_up_to_what_they_took() {
        let mut program = program();
        for _ in 0..50 {
            program.train(43, 100).save(300).train(31, 100).spend(4000, Use::Working);
            program.train(26, 100).spend(6000, Use::Waiting);
        }
        program.assert_near([500, 15, 300, 200], 5);
    }

    #[test]
    fn steps_that_are_slow_or_uneven_are_training() {
        let mut program = program();
        for millis in [30_000, 45_000, 28_000, 60_000].repeat(10) {
            program.train(1, millis);
        }
        program.assert_near([1630, 0, 0, 0], 1);
    }

    #[test]
    fn a_compilation_just_after_the_first_step_is_not_training() {
        program().spend(60_000, Use::Working).train(300, 100).assert_near([30, 0, 0, 60], 1);
    }

    #[test]
    fn a_pause_that_is_still_going_on_counts() {
        program().train(100, 100).spend(90_000, Use::Waiting).assert_near([10, 0, 90, 0], 1);
    }

    #[test]
    fn a_save_on_another_thread_costs_only_the_steps_that_it_holds_up() {
        let mut program = program();
        for _ in 0..200 {
            program.spend(100, Use::SavingAside).step += 1;
        }
        program.spend(10_000, Use::SavingAside).train(50, 100).assert_near([25, 10, 0, 0], 1);
    }

    #[test]
    fn the_run_knows_where_it_began_and_what_is_not_saved() {
        let mut program = Program::default();
        program.books.record_step(Time::ZERO, false, 1, 1);
        program.step = 500;
        program.books.record_step(Time::ZERO, true, 500, 9);
        let ledger =
            program.train(20, 100).save(100).train(30, 100).spend(900, Use::Working).ledger();
        assert_eq!((ledger.first_step, ledger.steps, ledger.unsaved_steps), (Some(491), 59, 30));
    }
}
