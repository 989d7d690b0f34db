//! The `Stalled` condition, and what follows from it. The agents keep the time.

mod diagnosis;

use jiff::SignedDuration;
use muster_api::{ConditionKind, Role, Truth, WatchdogAction};

pub(crate) use self::diagnosis::Diagnosis;
use crate::{PodView, pass::Pass, progress, reason::Reason, report::Verdict, text};

/// A few lost heartbeats are not news.
const UNREACHABLE: SignedDuration = SignedDuration::from_secs(30);
const MOST_FRUITLESS_ATTEMPTS: u32 = 3;

/// Returns the stall that is to be treated as a fault, if there is one.
pub(crate) fn watch(pass: &mut Pass) -> Option<Diagnosis> {
    if !pass.job.agent {
        return None;
    }
    let diagnosis = Diagnosis::of(pass);
    let stall = diagnosis.as_ref().map(|it| (it.reason, it.message.clone()));
    let Some((reason, message)) = stall.or_else(|| going_nowhere(pass)) else {
        report_health(pass);
        return None;
    };
    pass.status.set(ConditionKind::Stalled, true, reason, message.clone());
    match pass.job.watchdog.action {
        WatchdogAction::Report => None,
        WatchdogAction::Restart => diagnosis,
        WatchdogAction::Fail => {
            pass.status.give_verdict(Verdict::Failed, Reason::Stalled, message);
            None
        }
    }
}

/// A stall ends with its attempt, unless it is about the attempts themselves or it ended the job.
pub(crate) fn stand_down(pass: &mut Pass) {
    let status = &pass.status;
    let outlasts = status.has_reason(ConditionKind::Failed, Reason::Stalled)
        || status.has_reason(ConditionKind::Stalled, Reason::NoProgress)
            && status.finishing_time.is_none();
    if status.holds(ConditionKind::Stalled) && !outlasts {
        pass.status.set(
            ConditionKind::Stalled,
            false,
            Reason::Cleared,
            "The attempt is over.".into(),
        );
    }
}

fn going_nowhere(pass: &Pass) -> Option<(Reason, String)> {
    let progress = pass.status.progress.as_ref()?;
    let (attempts, furthest) = (progress.fruitless_attempts, progress.furthest_step?);
    let has_got_past =
        progress::has_stepped(pass) && (!progress.is_global || progress.step > furthest);
    (attempts >= MOST_FRUITLESS_ATTEMPTS && !has_got_past).then(|| {
        let message = format!(
            "{attempts} attempts in a row have got no further than step {furthest}. Check that the \
             script saves and resumes, and see status.failures."
        );
        (Reason::NoProgress, message)
    })
}

fn report_health(pass: &mut Pass) {
    let running =
        || pass.seen.pods().filter(|it| it.is_running() && it.replica.role != Role::Evaluator);
    // An operator that has just started knows nothing yet, which is not good news.
    if running().next().is_none() || running().any(|pod| pass.seen.hearing(pod).is_none()) {
        return;
    }
    let is_silent = |pod: &&PodView| {
        pass.seen.hearing(pod).is_some_and(|it| it.silence(pass.now) >= UNREACHABLE)
    };
    let (truth, reason, message) = match text::list(
        running().filter(is_silent).map(|it| it.replica),
    ) {
        Some(silent) => {
            let port = running().find(is_silent).and_then(|it| it.agent_port);
            let port = pass.job.agent_port_of(port);
            let message = format!(
                "No heartbeat from {silent}, so a hang there would go unnoticed. Let the operator \
                 reach port {port}, and see the DeviceFilters condition."
            );
            (Truth::Unknown, Reason::Unreachable, message)
        }
        None if running().all(|pod| pass.heard(pod).is_some()) => {
            (Truth::False, Reason::Healthy, "No timeout is exceeded.".to_owned())
        }
        None => return,
    };
    pass.status.set(ConditionKind::Stalled, truth, reason, message);
}

/// Whether a pod that can be reached has had nothing listening for a good while.
pub(crate) fn lacks_agent(pass: &Pass, pod: &PodView) -> bool {
    let hearing = pass.seen.hearing(pod);
    hearing.is_some_and(|it| it.refuses && it.last.is_none() && it.silence(pass.now) >= UNREACHABLE)
}
