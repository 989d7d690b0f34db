//! Says where processes are, and what they are doing.

use muster_protocol::{Doing, RankState};

use super::world::Member;
use crate::{observed::PodView, text};

const MAX_NAMED: usize = 2;

/// "rank 7 (worker-1, on node-b), which is in `load_batch` at train.py:41". `None` for nobody.
pub(super) fn members(members: &[Member]) -> Option<String> {
    let is_alike = |one: &Member, other: &Member| {
        (one.pod.replica, one.state.doing, &one.state.place)
            == (other.pod.replica, other.state.doing, &other.state.place)
    };
    let mut groups = members.chunk_by(is_alike);
    let named = groups.by_ref().take(MAX_NAMED).filter_map(|group| {
        let ranks: Vec<_> = group.iter().flat_map(|it| it.ranks).copied().collect();
        let Member { pod, state, .. } = group.first()?;
        Some(format!("{}, which {}", subject(&ranks, pod), predicate(state, ranks.len() > 1)))
    });
    let named = named.reduce(|all, next| format!("{all}, and for {next}"))?;
    Some(match groups.flatten().map(|it| it.ranks.len().max(1)).sum::<usize>() {
        0 => named,
        more => format!("{named}, and for {more} more"),
    })
}

/// "rank 7 (worker-1, on node-b)", or "worker-1 (on node-b)" for a process that has no rank.
pub(crate) fn subject(ranks: &[u32], pod: &PodView) -> String {
    let (replica, names) = (pod.replica, text::ranks(ranks.iter().copied()));
    match (ranks, &pod.node) {
        ([], Some(node)) => format!("{replica} (on {node})"),
        ([], None) => replica.to_string(),
        (_, Some(node)) => format!("{names} ({replica}, on {node})"),
        (_, None) => format!("{names} ({replica})"),
    }
}

/// The same as [`predicate`], where no other rank is spoken of.
pub(crate) fn alone(state: &RankState, is_plural: bool) -> String {
    let doing = if state.doing == Doing::Collective { Doing::NativeCall } else { state.doing };
    predicate(&RankState { doing, ..state.clone() }, is_plural)
}

/// "is saving a checkpoint in `save` at train.py:41, with no I/O for 10m".
fn predicate(state: &RankState, is_plural: bool) -> String {
    let (is, has) = if is_plural { ("are", "have") } else { ("is", "has") };
    let is_idle = state.idle_seconds >= RankState::LONG_SECONDS;
    let what = match state.doing {
        Doing::Left => return format!("{has} finished already"),
        Doing::Stopped => return format!("{is} stopped by a signal"),
        Doing::Working | Doing::Blocked | Doing::NativeCall if !is_idle => "at work",
        Doing::Working | Doing::Blocked | Doing::NativeCall if state.place.is_some() => "",
        doing => activity(doing),
    };
    let place = state.place.as_deref().unwrap_or_default();
    let words =
        [is, what, place].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ");
    match state.doing {
        Doing::Saving | Doing::Restoring if is_idle => {
            format!("{words}, with no I/O for {}", text::duration(state.idle_seconds))
        }
        _ => words,
    }
}

/// To follow "is".
pub(crate) const fn activity(doing: Doing) -> &'static str {
    match doing {
        Doing::Stopped => "stopped by a signal",
        Doing::Left => "exiting",
        Doing::Importing => "importing",
        Doing::Rendezvous => "at the rendezvous",
        Doing::Restoring => "loading a checkpoint",
        Doing::Saving => "saving a checkpoint",
        Doing::Flushing => "waiting for storage to flush",
        Doing::Quiet => "in a quiet section",
        Doing::LoadingData => "loading data",
        Doing::Compiling => "compiling",
        Doing::Blocked => "blocked",
        Doing::NativeCall => "in a native call",
        Doing::Collective => "waiting in another call",
        Doing::Working => "running the script",
    }
}
