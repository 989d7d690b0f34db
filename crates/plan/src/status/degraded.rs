//! The `Degraded` condition: the job runs, and wastes its GPUs. It changes no verdict.

use muster_api::{ConditionKind::Degraded, Framework, Role, Truth};
use muster_protocol::{Filters, Heartbeat, Load};

use super::NextStatus;
use crate::{
    failure::stall,
    observed::PodView,
    snapshot::Snapshot,
    text::{self, Reason},
};

/// A script may warm up before it joins its peers.
const ALONE_SECONDS: u32 = 10;

type Heard<'a> = (&'a PodView, &'a Heartbeat);

/// It stays through a restart and a verdict, until steps are made with nothing amiss.
pub(super) fn describe(job: &Snapshot, status: &mut NextStatus) {
    let trainers = || job.observed.pods().filter(|it| it.is_running() && it.replica.role.trains());
    let heard: Vec<Heard> =
        trainers().filter_map(|pod| Some((pod, &*job.heartbeat(pod)?.heartbeat))).collect();
    let found = [
        not_distributed(job, &heard).map(|it| (Reason::NotDistributed, it)),
        not_finite(job, &heard).map(|it| (Reason::NotFinite, it)),
        not_resumed(job).map(|it| (Reason::NotResumed, it)),
        straggler(job, &heard).map(|it| (Reason::Straggler, it)),
    ];
    let all =
        found.into_iter().flatten().reduce(|(reason, all), (_, next)| (reason, all + " " + &next));
    let is_known = job.attempt().is_under_way()
        && heard.len() == trainers().count()
        && job
            .status
            .usage
            .iter()
            .flat_map(|it| &it.run)
            .any(|it| it.attempt == job.status.attempt)
        && heard.iter().any(|(_, it)| it.progress.is_some());
    match all {
        // Half of the picture would only make the message flicker.
        Some(_) if !is_known && job.status.holds(Degraded) => {}
        Some((reason, message)) => status.set(Degraded, true, reason, message),
        None if is_known && job.status.holds(Degraded) => {
            status.set(Degraded, false, Reason::Cleared, "Nothing is amiss now.".into());
        }
        None => {}
    }
}

fn not_distributed(job: &Snapshot, heard: &[Heard]) -> Option<String> {
    let spec = job.spec;
    let is_meant_to_be = match spec.framework {
        Framework::TensorFlow => spec.chose_framework || spec.has(Role::Ps),
        framework => framework.is_collective(),
    };
    let is_alone = |(_, heartbeat): &&Heard| {
        let own: usize = heartbeat.ranks.iter().map(|it| it.ranks.len()).sum();
        // An elastic job may shrink to one pod.
        let has_peers = |size| own < size as usize || spec.pytorch.elastic.is_some();
        let has_joined = heartbeat.has_server
            || heartbeat.has_other_peers
            || heartbeat.world_size.is_some_and(has_peers);
        let is_seen = heartbeat.filters != Filters::HookNotLoaded && !heartbeat.ranks.is_empty();
        is_seen && !has_joined && heartbeat.ledger.is_some_and(|it| it.training >= ALONE_SECONDS)
    };
    let alone = heard.iter().filter(|_| is_meant_to_be && spec.world_size() > 1).filter(is_alone);
    let alone = text::list(alone.map(|(pod, _)| pod.replica))?;
    let cure = match spec.framework {
        Framework::PyTorch => "Call init_process_group, and don't pass --standalone to torchrun",
        Framework::Jax => "Call jax.distributed.initialize",
        Framework::XGBoost => "Train inside xgboost.collective.CommunicatorContext",
        _ => "Use a tf.distribute strategy for several workers",
    };
    Some(format!(
        "Steps are made on {alone} without joining the other replicas, so each trains alone. {cure}, \
         or set spec.framework to Generic if that is meant."
    ))
}

fn not_finite(job: &Snapshot, heard: &[Heard]) -> Option<String> {
    // `best_loss` may well be infinite.
    let is_loss =
        |name: &str| name == "loss" || name.starts_with("train") && name.ends_with("loss");
    let live =
        heard.iter().filter_map(|(_, it)| it.progress.as_ref()).flat_map(|it| &it.not_finite);
    // What is stored is all there is once the programs have ended.
    let stored =
        job.status.progress.iter().filter(|_| heard.is_empty() || !job.attempt().is_under_way());
    let stored = stored.filter(|it| it.attempt == job.status.attempt).flat_map(|it| &it.metrics);
    let is_bad = |value: &str| value.parse::<f64>().is_ok_and(|it| !it.is_finite());
    let (name, value) = live.chain(stored).find(|(name, value)| is_loss(name) && is_bad(value))?;
    Some(format!(
        "The {name} is {value}, so the steps are wasted. Check the learning rate and the data."
    ))
}

fn not_resumed(job: &Snapshot) -> Option<String> {
    let run = job.status.usage.as_ref()?.run.as_ref()?;
    (run.not_resumed && run.attempt == job.status.attempt).then(|| {
        format!(
            "Attempt {} began from nothing, though an earlier one had saved. Have the script load \
             its latest checkpoint, from storage that outlives the pod.",
            run.attempt
        )
    })
}

/// Ranks step together, so a slow one shows only in how little of each step it waits.
fn straggler(job: &Snapshot, heard: &[Heard]) -> Option<String> {
    let loads = heard.iter().flat_map(|&(pod, it)| it.loads.iter().map(move |load| (pod, *load)));
    let mut loads: Vec<(&PodView, Load)> = loads.collect();
    loads.sort_by_key(|(_, it)| (it.percent, std::cmp::Reverse(it.rank)));
    let (pod, slowest) = loads.pop()?;
    let usual = u32::from(loads.get(loads.len().saturating_sub(1) / 2)?.1.percent);
    let exceeds = |load: &Load, times: f64, points: u32| {
        let own = u32::from(load.percent);
        f64::from(own) >= times * f64::from(usual) && own >= usual + points
    };
    let message = |pod, load: Load| {
        format!(
            "{} is a straggler: between collectives it takes at least twice as long as its peers, \
             and they wait for it. Check its node and its input.",
            text::capitalized(&stall::subject(&[load.rank], pod))
        )
    };
    // The one that is named stays so while it is slow at all, or the condition would flap.
    let said = job.status.condition(Degraded).filter(|it| it.status == Truth::True);
    let slow = loads
        .iter()
        .copied()
        .chain([(pod, slowest)])
        .rev()
        .take_while(|(_, it)| exceeds(it, 1.5, 10));
    let mut slow = slow.map(|(pod, load)| message(pod, load));
    let named = said.and_then(|said| slow.find(|it| said.message.contains(it)));
    named.or_else(|| exceeds(&slowest, 2.0, 25).then(|| message(pod, slowest)))
}
