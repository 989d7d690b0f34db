//! The steps at which faults strike.

use std::fmt;

pub const STEP_SECONDS: f64 = 0.25;
pub const SAVE_STEPS: u32 = 480;
/// Each kind of fault has an interval between saves to itself, so that none pays for another.
pub const STEPS: u32 = 3 * SAVE_STEPS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Eviction,
    Crash,
    Hang,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Eviction, Self::Crash, Self::Hang];
}

#[derive(Default)]
pub struct Schedule(Vec<(Kind, u32)>);

impl Schedule {
    /// A kind's faults lie evenly about the middle of their interval. So together they cost what
    /// faults at random times would on average, and no seed favours a contender.
    pub fn seeded(seed: u64) -> Self {
        let (mut random, mut kinds) = (fastrand::Rng::with_seed(seed), Kind::ALL);
        random.shuffle(&mut kinds);
        let mut faults = Vec::new();
        for (interval, kind) in (0..).zip(kinds) {
            let middle = interval * SAVE_STEPS + SAVE_STEPS / 2;
            let offset = random.u32(SAVE_STEPS / 8..SAVE_STEPS * 3 / 8);
            match kind {
                Kind::Hang => faults.push((kind, middle)),
                _ => faults.extend([(kind, middle - offset), (kind, middle + offset)]),
            }
        }
        Self(faults)
    }

    pub fn steps_of(&self, kind: Kind) -> impl Iterator<Item = u32> {
        self.0.iter().filter(move |(it, _)| *it == kind).map(|&(_, step)| step)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Eviction => "Two evictions",
            Self::Crash => "Two crashes",
            Self::Hang => "A hang",
        })
    }
}
