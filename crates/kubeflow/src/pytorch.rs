//! The fields that only a PyTorchJob has.

use muster_api::Role;
use serde_json::Value;

use crate::fields::{Fields, MAX_COUNT};
use crate::{
    Draft, Refusal,
    roles::{Roles, ports},
};

/// Returns the job's port.
pub(crate) fn convert(
    theirs: &mut Fields,
    roles: &mut Roles,
    spec: &mut Draft,
) -> Result<u32, Refusal> {
    let is_elastic = theirs.has("elasticPolicy");
    let mut policy = theirs.section("elasticPolicy")?;
    let mut port = ports::of_chief(roles);
    let mut pytorch = Draft::default();
    pytorch.set("processesPerReplica", processes(theirs, &mut policy)?);
    if is_elastic {
        size(&mut policy, roles)?;
        pytorch.set("elastic", rendezvous(&mut policy, &mut port)?);
    }
    policy.finish();
    spec.set("framework", "PyTorch");
    spec.set("pytorch", pytorch);
    // Kubeflow waits for every worker only where they are equals and their number is fixed.
    if is_elastic || roles.chiefs() > 0 {
        spec.set("completion", "Chief");
    } else if roles.count(Role::Worker) > 1 {
        let text = "with no Master, worker 0 is rank 0: all get MASTER_ADDR, RANK and WORLD_SIZE, \
                    and restart together";
        theirs.note(roles.kind.replica_specs(), text);
    }
    Ok(port)
}

fn processes(theirs: &mut Fields, policy: &mut Fields) -> Result<Value, Refusal> {
    let wanted = "a number above 0, or auto, cpu, gpu or xpu";
    let usual = theirs.read("nprocPerNode", wanted, |value| match value.as_str() {
        Some("auto" | "cpu" | "gpu" | "xpu") => Some(value.clone()),
        text => {
            let count = text.map_or(value.as_u64(), |digits| digits.parse().ok());
            count.filter(|count| (1..=MAX_COUNT.into()).contains(count)).map(Value::from)
        }
    })?;
    let elastic = policy.number("nProcPerNode", 1..=MAX_COUNT)?.map(Value::from);
    if usual.is_some() && elastic.is_some() && usual != elastic {
        theirs.note("nprocPerNode", "left out: elasticPolicy.nProcPerNode wins");
    }
    Ok(elastic.or(usual).unwrap_or_else(|| "auto".into()))
}

/// Kubeflow's bounds count every pod, and `minReplicas` here only the workers.
fn size(policy: &mut Fields, roles: &mut Roles) -> Result<(), Refusal> {
    let masters = roles.chiefs();
    let pods = masters + roles.count(Role::Worker);
    let least = policy.number("minReplicas", 1..=MAX_COUNT)?;
    if let Some(least) = least.filter(|&least| least > pods) {
        return Err(
            policy.refuse("minReplicas", format!("is {least}, but the job has {pods} pods"))
        );
    }
    if let Some(workers) = roles.specs.get_mut(&Role::Worker) {
        workers.min_replicas = least.map(|least| least.saturating_sub(masters));
    }
    if policy.number("maxReplicas", 1..=MAX_COUNT)?.is_some_and(|most| most != pods) {
        policy.note("maxReplicas", "left out: the most is the number of pods, which you can scale");
    }
    policy.leave_out("metrics", "Muster makes no HorizontalPodAutoscaler");
    Ok(())
}

fn rendezvous(policy: &mut Fields, port: &mut u32) -> Result<Draft, Refusal> {
    let mut elastic = Draft::default();
    let given_port = policy.number("rdzvPort", ports::PORTS)?.unwrap_or(*port);
    match policy.text("rdzvHost")? {
        Some(host) => elastic.set("endpoint", format!("{host}:{given_port}")),
        // The first pod hosts the rendezvous, on the job's port.
        None => *port = given_port,
    }
    elastic.set("backend", policy.text("rdzvBackend")?);
    elastic.set("id", policy.text("rdzvId")?);
    elastic.set("maxRestarts", policy.number("maxRestarts", 0..=MAX_COUNT)?);
    let mut conf = Draft::default();
    for mut pair in policy.sections("rdzvConf")? {
        let key = pair.text("key")?.ok_or_else(|| pair.refuse("key", "is missing"))?;
        conf.set(&key, pair.text("value")?.unwrap_or_default());
        pair.finish();
    }
    elastic.set("conf", conf.unless_empty());
    if policy.flag("standalone")? == Some(true) {
        let cure = "remove elasticPolicy, and pass --standalone --nnodes=1 to torchrun";
        policy.note("standalone", format!("left out: for pods that train apart, {cure}"));
    }
    Ok(elastic)
}
