//! Finds out from outside what a process that has come to a halt can't say itself.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use muster_protocol::Timeouts;
use nix::unistd::Pid;

use crate::link::sighting::Sighting;
use crate::monitor::process_state::{ProcessState, TrackedProcess};
use crate::system::clock::{self, Time};
use crate::system::{processes, stacks};

/// So that the line is known when the job's message first names the rank.
const SILENCE_BEFORE_ASKING: Duration = Duration::from_secs(40);
const MIN_SILENCE: Duration = Duration::from_secs(3);

/// By process: the last beat before its silence, and where its answer goes.
#[derive(Default)]
pub struct Inquiries(BTreeMap<Pid, (Time, stacks::Source)>);

impl Inquiries {
    pub fn make(
        &mut self,
        state: &mut ProcessState,
        now: Time,
        limits: Timeouts,
        run: Option<&Path>,
    ) {
        let is_current =
            |pid: &Pid, beat| state.processes.get(pid).map(|it| it.last_beat) == Some(beat);
        self.0.retain(|pid, &mut (beat, _)| is_current(pid, beat));
        let limits = [limits.heartbeat, limits.step].into_iter().filter_map(clock::limit);
        let patience = limits.map(|it| it / 2).fold(SILENCE_BEFORE_ASKING, Duration::min);

        let participants: Vec<_> = state.participants().map(|(pid, _)| pid).collect();
        for pid in participants {
            let Some(relative) = state.family.get(pid).filter(|it| it.ending.is_none()) else {
                continue;
            };
            let Some(tracked) = state.processes.get_mut(&pid) else { continue };
            let is_still = relative.last_io < now && !tracked.motion.in_call(now).is_zero();
            tracked.motion.is_flushing = is_still && processes::is_flushing(pid);
            if let Some((_, source)) = self.0.get(&pid) {
                let dumped = &mut tracked.motion.dumped;
                *dumped = dumped.take().or_else(|| Sighting::in_dump(&source.answer()));
            } else if is_worth_asking(tracked, now, patience.max(MIN_SILENCE)) {
                let (thread, signal) = (tracked.motion.seen.thread, tracked.beat.stacks_signal);
                let ask = || stacks::request(run?, pid, thread?, signal?);
                self.0.extend(ask().map(|source| (pid, (tracked.last_beat, source))));
            }
        }
    }
}

/// A dump reads frames that may be changing, so a program's usual silences are left alone.
fn is_worth_asking(tracked: &TrackedProcess, now: Time, patience: Duration) -> bool {
    let silence = now - tracked.last_beat;
    !tracked.is_stopped && silence >= patience.max(tracked.motion.longest_silence * 2)
}
