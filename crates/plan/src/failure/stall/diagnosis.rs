//! Finds the replica at fault. When one hangs, the others wait for it and time out too.

use std::collections::BTreeSet;

use jiff::SignedDuration;
use muster_api::{Framework, Replica, Role};
use muster_protocol::{Activity, Doing, Filters, Heartbeat, Quiet, RankState, Stall, StallKind};

use super::{
    hang::Hang,
    words,
    world::{Member, World},
};
use crate::{
    failure::lost_nodes,
    observed::{LastHeartbeat, PodView},
    snapshot::Snapshot,
    text::{self, Reason},
};

pub(crate) const HOOK_NOT_LOADED: &str = "never loaded Muster's hook: use Python 3.7 or later, \
    without -E or -I, and add to PYTHONPATH instead of replacing it";

/// A peer that has been quiet this long explains somebody else's timeout.
const SUSPICIOUS_SECONDS: u32 = 10;
/// Room for the time that two heartbeats spend on their way.
const MARGIN: SignedDuration = SignedDuration::from_secs(3);
/// What finding a lost replica and starting it again may take.
const RESTART_SECONDS: u32 = 300;
/// One heartbeat may be a round older than another.
const SKEW_SECONDS: u32 = 5;

#[derive(Clone)]
pub(crate) struct Diagnosis {
    /// It has a running pod, so it can be restarted.
    pub replica: Replica,
    pub rank: Option<u32>,
    pub reason: Reason,
    pub message: String,
}

impl Diagnosis {
    pub fn of(job: &Snapshot) -> Option<Self> {
        let pods: Vec<_> = job.observed.pods().filter(|pod| is_at_work(job, pod)).collect();
        let spells = || pods.iter().filter_map(|pod| job.heartbeat(pod)?.heartbeat.quiet);
        let (longest, latest) =
            (spells().max_by_key(|it| it.seconds), spells().min_by_key(|it| it.seconds_since_end));
        let spells = longest.into_iter().chain(latest).collect();
        let worlds = World::all(job);
        let hangs: Vec<_> = worlds.iter().filter_map(Hang::in_world).collect();
        let excused = excused(job, &worlds, &hangs);
        let examination = Examination { job, pods, spells, excused };
        if let Some(diagnosis) = hangs.iter().find_map(|hang| examination.judge(hang)) {
            return Some(diagnosis);
        }
        match examination.first_timeout() {
            Some((replica, stall)) if stall.kind == StallKind::Frozen => {
                Some(examination.explain_silence(replica, stall))
            }
            timeout => (examination.missing_variables())
                .or_else(|| timeout.map(|(replica, stall)| examination.explain(replica, stall))),
        }
    }

    fn new(replica: Replica, reason: Reason, message: String) -> Self {
        Self { replica, rank: None, reason, message }
    }

    pub fn of_hang(hang: &Hang, missing: &Member) -> Self {
        let reason = match missing.state.doing {
            Doing::Stopped => Reason::Frozen,
            Doing::Collective => Reason::CollectiveHangs,
            doing if doing.is_storage() => Reason::StorageHangs,
            _ => Reason::RankMissing,
        };
        let rank = missing.ranks.first().copied();
        Self { rank, ..Self::new(missing.pod.replica, reason, hang.describe()) }
    }
}

/// An evaluator idles between checkpoints, and never decides anything.
fn is_at_work(job: &Snapshot, pod: &PodView) -> bool {
    pod.is_running()
        && pod.termination.is_none()
        && pod.replica.role != Role::Evaluator
        && !job.attempt().is_replacing(pod.replica)
}

/// The replicas whose lack of steps is a wait for a rank, and so is judged by what that one does.
fn excused(job: &Snapshot, worlds: &[World], hangs: &[Hang]) -> BTreeSet<Replica> {
    let watchdog = job.spec.watchdog;
    let is_in_doubt = |world: &&World| {
        let timeout =
            if world.is_under_way { watchdog.step_timeout } else { watchdog.first_step_timeout };
        world.has_rank_at_work(timeout, watchdog.step_timeout)
            || !world.is_whole() && world.members.iter().any(|it| it.state.doing != Doing::Left)
    };
    let in_doubt = worlds.iter().filter(is_in_doubt).flat_map(|it| &it.members);
    let in_hangs = hangs.iter().flat_map(|it| it.waiting.iter().chain(&it.awaited));
    in_doubt.chain(in_hangs).map(|it| it.pod.replica).collect()
}

struct Examination<'a, 'b> {
    job: &'b Snapshot<'a>,
    pods: Vec<&'a PodView>,
    /// The longest quiet spell, and the latest.
    spells: Vec<Quiet>,
    excused: BTreeSet<Replica>,
}

impl<'a> Examination<'a, '_> {
    fn last_heartbeats(&self) -> impl Iterator<Item = (Replica, &'a LastHeartbeat)> {
        let latest =
            self.pods.iter().filter_map(|pod| Some((pod.replica, self.job.heartbeat(pod)?)));
        latest.filter(|(_, latest)| !latest.heartbeat.lame)
    }

    fn heartbeats(&self) -> impl Iterator<Item = (Replica, &'a Heartbeat)> {
        self.last_heartbeats().map(|(replica, latest)| (replica, &*latest.heartbeat))
    }

    fn heartbeat(&self, replica: Replica) -> Option<&'a Heartbeat> {
        let pod = self.job.pod(replica).filter(|pod| is_at_work(self.job, pod))?;
        Some(&*self.job.heartbeat(pod)?.heartbeat).filter(|it| !it.lame)
    }

    fn judge(&self, hang: &Hang) -> Option<Diagnosis> {
        let timeout = hang.timeout(self.job);
        if !self.had_time(hang.seconds, timeout) {
            return None;
        }
        if !hang.is_whole() {
            let is_late = timeout > 0 && hang.seconds >= timeout && !hang.is_explained(self.job);
            return self.quiet_peer().filter(|_| is_late);
        }
        let runs = |it: &&Member| self.heartbeat(it.pod.replica).is_some();
        // One that has finished can't be restarted.
        let target = hang.awaited.iter().chain(&hang.waiting).find(runs)?;
        let missing = hang.awaited.first().unwrap_or(target);
        let stall = self.heartbeat(missing.pod.replica).and_then(|it| it.stall.as_ref());
        let is_frozen = stall.is_some_and(|it| it.kind == StallKind::Frozen)
            && matches!(missing.state.doing, Doing::Stopped | Doing::NativeCall)
            && self.job.spec.watchdog.heartbeat_timeout > 0;
        let diagnosis =
            Diagnosis { replica: target.pod.replica, ..Diagnosis::of_hang(hang, missing) };
        match is_frozen {
            true => Some(Diagnosis { reason: Reason::Frozen, ..diagnosis }),
            false => hang.is_overdue(self.job).then_some(diagnosis),
        }
    }

    /// The most telling timeout, and of those the one that has lasted longest.
    fn first_timeout(&self) -> Option<(Replica, &'a Stall)> {
        let stalls =
            self.heartbeats().filter_map(|(replica, it)| Some((replica, it.stall.as_ref()?)));
        let stalls = stalls.filter(|&(replica, stall)| self.counts(replica, stall));
        stalls.min_by_key(|(_, stall)| (stall.kind, std::cmp::Reverse(stall.seconds)))
    }

    fn counts(&self, replica: Replica, stall: &Stall) -> bool {
        let watchdog = self.job.spec.watchdog;
        let timeout = match stall.kind {
            StallKind::Frozen => {
                return watchdog.heartbeat_timeout > 0
                    && !self.may_await_restart(replica, stall)
                    && !self.waits_in_silence(replica);
            }
            StallKind::SessionClosing | StallKind::LeftoverThreads => {
                return watchdog.exit_timeout > 0 && replica.role.trains();
            }
            _ if self.excused.contains(&replica) => return false,
            StallKind::Storage => return replica.role.trains() && !self.has_ps_at_work(),
            StallKind::HookNotLoaded | StallKind::NoFirstStep => watchdog.first_step_timeout,
            StallKind::NoStep => watchdog.step_timeout,
        };
        let own_seconds = stall.seconds.saturating_sub(self.excuse(stall));
        let had_time = self.had_time(own_seconds, timeout);
        replica.role.trains() && timeout > 0 && had_time && own_seconds >= timeout
    }

    /// TensorFlow waits for some collectives with Python's lock held.
    fn waits_in_silence(&self, replica: Replica) -> bool {
        let mut states = self.heartbeat(replica).into_iter().flat_map(|it| &it.ranks);
        self.excused.contains(&replica) && states.all(|it| it.doing == Doing::Collective)
    }

    /// It is the ps that writes and reads the variables that it holds.
    fn has_ps_at_work(&self) -> bool {
        let timeout = self.job.spec.watchdog.step_timeout;
        let servers = self
            .job
            .spec
            .replicas_of(Role::Ps)
            .filter_map(|it| self.job.heartbeat(self.job.pod(it)?));
        timeout == 0
            || servers.filter_map(|it| it.heartbeat.seconds_since_work).any(|it| it < timeout)
    }

    /// Those who were waiting for a replica that has been restarted get their time again. But not
    /// again and again, or restarts that keep coming would hide a hang.
    fn had_time(&self, seconds: u32, timeout: u32) -> bool {
        let restarted = self.job.status.replica_restart_time;
        restarted.is_none_or(|time| self.job.now.duration_since(time).as_secs() >= timeout.into())
            || seconds >= timeout.saturating_mul(2).saturating_add(RESTART_SECONDS)
    }

    /// Whether a silence may be a wait for some other replica, which has just been restarted.
    fn may_await_restart(&self, replica: Replica, stall: &Stall) -> bool {
        !self.heartbeat(replica).is_some_and(|it| it.stopped)
            && !self.had_time(stall.seconds, self.job.spec.watchdog.heartbeat_timeout)
    }

    /// TensorFlow makes some calls to its peers with the GIL held, which silences the hook. So a
    /// peer that is stopped, or cut off, goes before a replica that is only silent.
    fn explain_silence(&self, replica: Replica, stall: &Stall) -> Diagnosis {
        let stopped = self.heartbeats().filter(|(_, it)| it.stopped).map(|(replica, _)| replica);
        match stopped.min_by_key(|&it| it != replica) {
            Some(stopped) => frozen(stopped, stall.seconds),
            None => self.cut_off_peer().unwrap_or_else(|| frozen(replica, stall.seconds)),
        }
    }

    fn cut_off_peer(&self) -> Option<Diagnosis> {
        let pod = self.pods.iter().find(|pod| lost_nodes::is_silent(self.job, pod))?;
        let (replica, node) = (pod.replica, pod.node.as_deref().unwrap_or("its node"));
        let message = format!("{replica} is frozen: {node} is not answering, and its peers wait.");
        Some(Diagnosis::new(replica, Reason::Frozen, message))
    }

    /// How much of a wait may have been spent on a peer's checkpoint or quiet section.
    fn excuse(&self, stall: &Stall) -> u32 {
        let overlapping = self.spells.iter().filter(|it| it.seconds_since_end < stall.seconds);
        overlapping.map(|spell| spell.seconds.saturating_add(SKEW_SECONDS)).max().unwrap_or(0)
    }

    /// Variables that are missing after the chief has made its own never will be made. Where that
    /// moment can't be seen, the waiter's timeout stands in for it.
    fn missing_variables(&self) -> Option<Diagnosis> {
        let (_, chief) =
            self.last_heartbeats().find(|&(replica, _)| replica == self.job.spec.chief)?;
        let is_watched = self.job.spec.watchdog.first_step_timeout > 0;
        if !is_watched
            || chief.heartbeat.progress.is_none()
            || chief.heartbeat.phase == Activity::Waiting
        {
            return None;
        }
        let made = chief.heartbeat.seconds_since_variables_made.map(|seconds| chief.ago(seconds));
        let (replica, missing) = self.last_heartbeats().find_map(|(replica, latest)| {
            let missing = latest.heartbeat.missing_variables.as_ref()?;
            let is_too_late = match made {
                Some(made) => latest.ago(missing.seconds_since_check) > made + MARGIN,
                None => latest.heartbeat.stall.as_ref().is_some_and(|it| self.counts(replica, it)),
            };
            is_too_late.then_some((replica, missing))
        })?;
        let (time, names) = (text::duration(missing.seconds_waiting), &missing.names);
        let message = format!(
            "{replica} has waited {time} for variables that the chief never made ({names}). \
             Variable names must be the same in every process."
        );
        Some(Diagnosis::new(replica, Reason::MissingVariables, message))
    }

    fn explain(&self, replica: Replica, stall: &Stall) -> Diagnosis {
        let time = text::duration(stall.seconds);
        let (reason, what) = match stall.kind {
            StallKind::Frozen => return frozen(replica, stall.seconds),
            StallKind::SessionClosing => {
                let what = format!(
                    "has been closing its session for {time}, probably waiting for a peer that \
                     has gone. See the DeviceFilters condition"
                );
                (Reason::SessionWontClose, what)
            }
            StallKind::LeftoverThreads => {
                let names = stall.detail.as_deref().unwrap_or_default();
                let what = format!(
                    "finished {time} ago, and threads keep it alive ({names}). Stop them, or make \
                     them daemons"
                );
                (Reason::LeftoverThreads, what)
            }
            StallKind::HookNotLoaded => {
                (Reason::HookNotLoaded, format!("has been idle for {time}, and {HOOK_NOT_LOADED}"))
            }
            StallKind::Storage => {
                let what = self.whereabouts(replica, |it| it.doing.is_storage());
                let what =
                    what.unwrap_or_else(|| format!("has saved or loaded nothing for {time}"));
                (Reason::StorageHangs, format!("{what}. Check its storage"))
            }
            StallKind::NoFirstStep | StallKind::NoStep => {
                if let Some(peer) = self.quiet_peer().or_else(|| self.absent_peer(replica, &time)) {
                    return peer;
                }
                let first = if stall.kind == StallKind::NoFirstStep { "first " } else { "" };
                let place = self.whereabouts(replica, |it| it.place.is_some());
                let place = place.map(|it| format!(", and {it}")).unwrap_or_default();
                let what =
                    format!("has made no {first}step in {time}{place}. Its stacks are in its log");
                (Reason::NoSteps, what)
            }
        };
        Diagnosis::new(replica, reason, format!("{replica} {what}."))
    }

    fn whereabouts(&self, replica: Replica, test: fn(&&RankState) -> bool) -> Option<String> {
        let state =
            self.heartbeat(replica)?.ranks.iter().filter(test).max_by_key(|it| it.idle_seconds)?;
        Some(words::alone(state, false))
    }

    /// Silence alone may be a firewall. With a peer timing out, from a pod that used to answer, it
    /// is not.
    fn quiet_peer(&self) -> Option<Diagnosis> {
        if let Some(peer) = self.cut_off_peer() {
            return Some(peer);
        }
        self.pods.iter().find_map(|pod| {
            let heartbeats = self.job.observed.heartbeats(pod)?;
            let silence =
                u32::try_from(heartbeats.silence(self.job.now).as_secs()).unwrap_or_default();
            let seconds = heartbeats.last.as_ref()?.heartbeat.frozen_seconds.max(silence);
            (seconds >= SUSPICIOUS_SECONDS).then(|| frozen(pod.replica, seconds))
        })
    }

    /// A session can't be made until every task that it may see has a server, nor a rendezvous
    /// end without every rank.
    fn absent_peer(&self, waiter: Replica, time: &str) -> Option<Diagnosis> {
        let waiting = self.heartbeat(waiter)?;
        if waiting.phase != Activity::Waiting {
            return None;
        }
        let job = self.job.spec;
        let is_tensorflow = job.framework == Framework::TensorFlow;
        let sees_everyone = !matches!(waiting.filters, Filters::Applied | Filters::UsersOwn);
        let trainers =
            job.replicas().filter(|it| it.role.trains() && *it != waiter && sees_everyone);
        job.replicas_of(Role::Ps).chain(trainers).find_map(|peer| {
            let pod = self.job.pod(peer).filter(|pod| pod.is_running());
            let (culprit, why) =
                match pod.map(|pod| self.job.heartbeat(pod).map(|it| &it.heartbeat)) {
                    None if self.job.attempt().is_done(peer) => (waiter, "it has finished"),
                    None => (waiter, "it is not running"),
                    Some(Some(it)) if it.filters == Filters::HookNotLoaded => return None,
                    Some(Some(it)) if is_tensorflow && !it.has_server => {
                        (peer, "it has started no TensorFlow server")
                    }
                    Some(Some(it)) if !is_tensorflow && it.phase == Activity::Starting => {
                        (peer, "it has not come to the rendezvous")
                    }
                    Some(_) => return None,
                };
            let cure = if is_tensorflow {
                "Start it, or use device filters that leave it out"
            } else {
                "Every rank must join: see its log"
            };
            let message = format!(
                "{peer} never answered: {why}, and {waiter} has waited {time} for it. {cure}."
            );
            Some(Diagnosis::new(culprit, Reason::PeerNeverAnswered, message))
        })
    }
}

fn frozen(replica: Replica, seconds: u32) -> Diagnosis {
    let time = text::duration(seconds);
    let message =
        format!("{replica} is frozen: no sign of life for {time}. Check its node, or restart it.");
    Diagnosis::new(replica, Reason::Frozen, message)
}
