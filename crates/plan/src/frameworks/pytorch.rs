//! What `init_process_group` reads, and the `PET_` variables that stand in for torchrun's flags.

use std::collections::BTreeMap;

use k8s_openapi::{api::core::v1::Container, apimachinery::pkg::util::intstr::IntOrString};
use muster_api::{ElasticSpec, Job, Replica, ResolvedRole};
use muster_protocol::Launch;

use crate::{
    observed::Claims,
    quantities::{self, Gpus, Requests},
};

/// torchrun's own default is none, with which the loss of one worker would end them all.
const DEFAULT_RESTARTS: u32 = 10;
/// How long torchrun waits by default, between SIGTERM and SIGKILL.
const KILL_SECONDS: u32 = 30;

pub(super) fn variables(
    job: &Job,
    replica: Replica,
    claims: &Claims,
) -> Vec<(&'static str, String)> {
    let (master, rank) = (job.names.host(job.chief), job.rank(replica).to_string());
    // GPUs don't multiply the world, because plain `python` is one process however many it has.
    let ranks_per_pod = match job.pytorch.processes_per_replica {
        Some(IntOrString::Int(count)) => i64::from(count),
        _ => 1,
    };
    let mut variables = vec![
        ("MASTER_ADDR", master.clone()),
        ("MASTER_PORT", job.port.to_string()),
        ("RANK", rank.clone()),
        ("WORLD_SIZE", (i64::from(job.world_size()) * ranks_per_pod).to_string()),
        ("PYTHONUNBUFFERED", "1".to_owned()),
        ("PET_NPROC_PER_NODE", processes(job, replica, claims)),
    ];
    match &job.pytorch.elastic {
        Some(elastic) => variables.extend(rendezvous(job, replica, elastic)),
        None => variables.extend([
            ("PET_MASTER_ADDR", master),
            ("PET_MASTER_PORT", job.port.to_string()),
            ("PET_NODE_RANK", rank),
            ("PET_NNODES", job.world_size().to_string()),
        ]),
    }
    variables
}

/// Lightning's name for it. In an elastic job only the rendezvous knows.
pub(super) fn node_rank(job: &Job, replica: Replica) -> Option<(&'static str, u32)> {
    (job.pytorch.elastic.is_none() && replica.role.trains())
        .then(|| ("NODE_RANK", job.rank(replica)))
}

pub(super) fn kill_timer(shutdown_seconds: u32) -> Option<(&'static str, u32)> {
    (shutdown_seconds > KILL_SECONDS)
        .then_some(("TORCH_ELASTIC_SHUTDOWN_TIMEOUT", shutdown_seconds))
}

pub(super) fn launch(job: &Job, replica: Replica) -> Launch {
    let asks_for_more = matches!(job.pytorch.processes_per_replica, Some(IntOrString::Int(2..)));
    let is_one = !asks_for_more && gpus(job, replica) <= 1 && !has_claims(job, replica);
    if is_one { Launch::OneDevice } else { Launch::SeveralDevices }
}

/// How many processes torchrun is to start. Left to itself, it counts the host's cores.
fn processes(job: &Job, replica: Replica, claims: &Claims) -> String {
    let pod = job.roles.get(&replica.role).and_then(|it| it.template.spec.as_ref());
    let claimed = pod.zip(trainer(job, replica)).map(|(pod, it)| claims.of_container(pod, it));
    let claimed = claimed.unwrap_or_default();
    let word = match &job.pytorch.processes_per_replica {
        Some(IntOrString::Int(count)) => return count.to_string(),
        Some(IntOrString::String(word)) => word,
        None if claimed.is_open_ended => return "auto".to_owned(),
        None => return gpus(job, replica).saturating_add(claimed.gpus.whole).max(1).to_string(),
    };
    let requests = trainer(job, replica).map(Requests::of_container).unwrap_or_default();
    // Any maker's accelerator is a resource with a domain in its name.
    let has_devices = requests.count(|name| name.contains('/')) > 0 || has_claims(job, replica);
    let goes_by_cores = word == "cpu" || word == "auto" && !has_devices;
    let cores = trainer(job, replica).and_then(cores).filter(|_| goes_by_cores);
    cores.map_or_else(|| word.clone(), |cores| cores.max(1).to_string())
}

/// The whole cores of its limit, or else of its request.
fn cores(trainer: &Container) -> Option<u128> {
    let resources = trainer.resources.as_ref()?;
    let cpu =
        [&resources.limits, &resources.requests].into_iter().flatten().find_map(|it| it.get("cpu"));
    Some(quantities::thousandths(&cpu?.0)? / 1000)
}

fn rendezvous(job: &Job, replica: Replica, elastic: &ElasticSpec) -> Vec<(&'static str, String)> {
    let trainers = job.roles.iter().filter(|(role, _)| role.trains());
    let fewest = trainers.map(|(_, role)| role.min_replicas).sum::<u32>().max(1);
    let backend = elastic.backend.as_deref().unwrap_or("c10d");
    let mut conf = elastic.conf.clone().unwrap_or_default();
    if backend == "c10d" && elastic.endpoint.is_none() {
        // Otherwise torchrun guesses from host names, and guesses wrong on the host's network.
        conf.entry("is_host".to_owned()).or_insert(u8::from(replica == job.chief).to_string());
    }
    // An outside store remembers that the last attempt's rendezvous was closed.
    let fresh_id = || format!("{}-$(MUSTER_ATTEMPT)", job.uid);
    let mut variables = vec![
        ("PET_NNODES", format!("{fewest}:{}", job.world_size())),
        ("PET_RDZV_BACKEND", backend.to_owned()),
        ("PET_RDZV_ENDPOINT", elastic.endpoint.clone().unwrap_or_else(|| job.address(job.chief))),
        ("PET_RDZV_ID", elastic.id.clone().unwrap_or_else(fresh_id)),
        ("PET_MAX_RESTARTS", elastic.max_restarts.unwrap_or(DEFAULT_RESTARTS).to_string()),
        ("PET_LOCAL_ADDR", job.names.host(replica)),
        // Otherwise survivors never publish the master's address again, and a newcomer waits for it.
        ("TORCH_DISABLE_SHARE_RDZV_TCP_STORE", "1".to_owned()),
    ];
    variables.extend((!conf.is_empty()).then(|| ("PET_RDZV_CONF", pairs(&conf))));
    variables
}

fn pairs(conf: &BTreeMap<String, String>) -> String {
    conf.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(",")
}

fn trainer(job: &Job, replica: Replica) -> Option<&Container> {
    job.roles.get(&replica.role).and_then(ResolvedRole::training_container)
}

fn gpus(job: &Job, replica: Replica) -> u32 {
    Gpus::among(&trainer(job, replica).map(Requests::of_container).unwrap_or_default()).whole
}

/// A claim may be for any number of devices.
fn has_claims(job: &Job, replica: Replica) -> bool {
    let claims = trainer(job, replica).and_then(|it| it.resources.as_ref()?.claims.as_ref());
    claims.is_some_and(|claims| !claims.is_empty())
}
