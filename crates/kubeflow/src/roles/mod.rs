//! The replica specs: which roles there are, how many of each, and their pods.

pub(crate) mod ports;
pub(crate) mod restarts;

use std::collections::BTreeMap;

use muster_api::{MAX_REPLICAS, Role};
use serde_json::Value;

use self::restarts::RestartPolicy;
use crate::{Draft, Kind, Refusal, fields::Fields, fold::fold, pod};

pub(crate) struct Roles {
    pub(crate) kind: Kind,
    pub(crate) specs: BTreeMap<Role, ReplicaSpec>,
}

pub(crate) struct ReplicaSpec {
    /// Where the manifest has it.
    pub(crate) path: String,
    pub(crate) replicas: u32,
    pub(crate) min_replicas: Option<u32>,
    pub(crate) restart_policy: RestartPolicy,
    pub(crate) port: u32,
    pub(crate) template: Value,
}

impl Roles {
    pub(crate) fn take(kind: Kind, spec: &mut Fields) -> Result<Self, Refusal> {
        let mut roles = Self { kind, specs: BTreeMap::new() };
        // v1alpha1 has a list, whose items name their role.
        let is_listed = spec.has("replicaSpecs") && !spec.has(kind.replica_specs());
        let field = if is_listed { "replicaSpecs" } else { kind.replica_specs() };
        if is_listed {
            for mut theirs in spec.sections(field)? {
                let name = theirs.text("tfReplicaType")?.or(theirs.text("replicaType")?);
                roles.add(name.as_deref().unwrap_or("master"), theirs)?;
            }
        } else {
            let mut named = spec.section(field)?;
            for name in named.names() {
                roles.add(&name, named.section(&name)?)?;
            }
        }
        match (roles.chiefs(), roles.count(Role::Worker)) {
            (0, 0) => Err(spec.refuse(field, "has no chief, master or worker, so nothing trains")),
            (2.., _) => Err(spec.refuse(field, "has more than one chief or master")),
            _ => Ok(roles),
        }
    }

    fn add(&mut self, name: &str, theirs: Fields) -> Result<(), Refusal> {
        let known = self.kind.roles();
        let Some(&role) = known.iter().find(|role| role.name().eq_ignore_ascii_case(name)) else {
            let known: Vec<_> = known.iter().map(|role| role.name()).collect();
            let (kind, known) = (self.kind.name(), known.join(", "));
            return Err(Refusal::new(theirs.path, format!("a {kind}'s roles are {known}")));
        };
        if let Some(first) = self.specs.get(&role) {
            return Err(Refusal::new(theirs.path, format!("is the same role as {}", first.path)));
        }
        self.specs.insert(role, ReplicaSpec::take(self.kind, theirs)?);
        Ok(())
    }

    pub(crate) fn count(&self, role: Role) -> u32 {
        self.specs.get(&role).map_or(0, |spec| spec.replicas)
    }

    pub(crate) fn chiefs(&self) -> u32 {
        self.count(Role::Chief) + self.count(Role::Master)
    }

    pub(crate) fn write(self, spec: &mut Draft) -> Result<(), Refusal> {
        spec.set("container", self.container()?);
        let templates: Vec<_> = self.specs.values().map(|theirs| &theirs.template).collect();
        let (shared, overlays) = fold(&templates);
        let mut roles = Draft::default();
        for ((role, theirs), overlay) in self.specs.iter().zip(overlays) {
            let mut own = Draft::default();
            own.set("replicas", theirs.replicas);
            own.set("minReplicas", theirs.min_replicas);
            own.set("template", overlay);
            roles.set(role.name(), own);
        }
        spec.set("template", shared);
        spec.set("roles", roles);
        Ok(())
    }

    /// The training container needs naming only where it isn't the first.
    fn container(&self) -> Result<Option<&'static str>, Refusal> {
        let name = self.kind.container();
        if self.specs.values().all(|spec| spec.position_of(name).unwrap_or(0) == 0) {
            return Ok(None);
        }
        match self.specs.values().find(|spec| spec.position_of(name).is_none()) {
            Some(spec) => Err(Refusal::new(
                containers_path(&spec.path),
                format!("has none named {name}, as other roles do: give the trainer that name"),
            )),
            None => Ok(Some(name)),
        }
    }
}

impl ReplicaSpec {
    fn take(kind: Kind, mut theirs: Fields) -> Result<Self, Refusal> {
        let replicas = theirs.number("replicas", 0..=MAX_REPLICAS)?.unwrap_or(1);
        let template = theirs.take("template");
        let template = template.ok_or_else(|| theirs.refuse("template", "is missing"))?;
        let mut template = pod::tidy(template, &theirs.path_of("template"), theirs.notes)?;
        let restart_policy = RestartPolicy::take(kind, &mut theirs, &mut template)?;
        let trainer = trainer(kind, &theirs, &template)?;
        note_overrides(kind, &theirs, trainer);
        for field in ["hostname", "subdomain"] {
            if template.pointer(&format!("/spec/{field}")).is_some() {
                let text = "replaced: Muster's addresses are built on it";
                theirs.note(&format!("template.spec.{field}"), text);
            }
        }
        let port = ports::take(kind, &mut theirs, trainer)?;
        theirs.leave_out("tfReplicaType", "the role's key says what it is");
        let path = theirs.path.clone();
        theirs.finish();
        Ok(Self { path, replicas, min_replicas: None, restart_policy, port, template })
    }

    pub(crate) fn containers(&self) -> &[Value] {
        pod::items(&self.template, "/spec/containers")
    }

    fn position_of(&self, name: &str) -> Option<usize> {
        self.containers().iter().position(|container| pod::name(container) == name)
    }
}

fn trainer<'a>(kind: Kind, role: &Fields, template: &'a Value) -> Result<&'a Value, Refusal> {
    let (usual, path) = (kind.container(), containers_path(&role.path));
    let containers = pod::items(template, "/spec/containers");
    if let Some(named) = containers.iter().find(|container| pod::name(container) == usual) {
        return Ok(named);
    }
    let first = containers.first().ok_or_else(|| Refusal::new(&path, "has no container"))?;
    let text = format!("none is named {usual}, so the first, {:?}, trains", pod::name(first));
    role.notes.add(path, text);
    Ok(first)
}

/// Training Operator's variables win over the user's, and Muster's don't.
fn note_overrides(kind: Kind, role: &Fields, trainer: &Value) {
    let is_the_operators = |name: &&str| match kind {
        Kind::TFJob => *name == "TF_CONFIG",
        Kind::PyTorchJob => {
            ["MASTER_ADDR", "MASTER_PORT", "RANK", "WORLD_SIZE"].contains(name)
                || name.starts_with("PET_")
        }
        Kind::JAXJob => ["COORDINATOR_ADDRESS", "COORDINATOR_PORT", "NUM_PROCESSES", "PROCESS_ID"]
            .contains(name),
        Kind::XGBoostJob => {
            ["MASTER_ADDR", "MASTER_PORT", "RANK", "WORLD_SIZE", "WORKER_ADDRS", "WORKER_PORT"]
                .contains(name)
        }
    };
    for name in pod::items(trainer, "/env").iter().map(pod::name).filter(is_the_operators) {
        let text = format!("env sets {name:?}, which now wins over the operator's value");
        role.notes.add(containers_path(&role.path), text);
    }
}

fn containers_path(role: &str) -> String {
    format!("{role}.template.spec.containers")
}
