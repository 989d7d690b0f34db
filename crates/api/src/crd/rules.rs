//! The CEL rules by which the API server refuses a bad job or a bad edit. There is no webhook.
//!
//! It runs them on every status write too, and each time that a rule reads a field, it copies the
//! schema of that field's parent. So a rule sits as far down as it can, and its cheap half is first.

use kube::core::{Message, Rule};
use serde_json::json;

use crate::{Framework, MAX_REPLICAS, Role};

/// Fields that pods were built from.
const FIXED: [&str; 10] = [
    "framework",
    "container",
    "code",
    "port",
    "perReplicaServices",
    "tensorflow",
    "pytorch",
    "completion",
    "agent",
    "tensorboard",
];

const CURE_FOR_FIXED: &str =
    "can't be changed: replace the job, with kubectl muster run --replace -f FILE";

pub(super) fn for_spec() -> Vec<Rule> {
    let fixed =
        |field| rule(&format!(".{field}"), unchanged("self", "oldSelf", field), CURE_FOR_FIXED);
    let rules = containers().into_iter().chain(frameworks()).chain([agent_port(), code()]);
    rules.chain(FIXED.map(fixed)).collect()
}

pub(super) fn for_roles() -> Vec<Rule> {
    let count = |role: Role| format!("('{role}' in self ? self.{role}.replicas : 0)");
    let sum = |roles: &[Role]| roles.iter().copied().map(count).collect::<Vec<_>>().join(" + ");
    let known = Role::ALL.map(|role| format!("'{role}'")).join(", ");
    let cure = "use chief, master, ps, worker or evaluator, in lower case";
    let first_unknown = format!("self.filter(r, !(r in [{known}]))[0]");
    let unknown =
        Message::Expression(format!("'unknown role %s: {cure}'.format([{first_unknown}])"));
    let may_be_resized = "self[r].replicas == oldSelf[r].replicas || \
                          r == 'worker' && self[r].replicas > 0 && oldSelf[r].replicas > 0";
    let rule = |test: &str, message: &str| Rule::new(test).message(message);
    vec![
        Rule::new(format!("self.all(r, r in [{known}])")).message(unknown),
        rule(
            &format!("{} > 0", sum(&[Role::Chief, Role::Master, Role::Worker])),
            "nothing trains: add a chief, a master or a worker",
        ),
        rule(
            &format!("{} <= 1", sum(&[Role::Chief, Role::Master])),
            "a job has one chief or master at most: make the others workers",
        ),
        rule(
            &format!("{} <= {MAX_REPLICAS}", sum(&Role::ALL)),
            &format!("a job has {MAX_REPLICAS} replicas at most"),
        ),
        rule(
            "self.all(r, !has(self[r].minReplicas) || self[r].minReplicas <= self[r].replicas)",
            "a role's minReplicas can't be more than its replicas",
        ),
        rule(
            "self.size() == oldSelf.size() && self.all(r, r in oldSelf)",
            &format!("the set of roles {CURE_FOR_FIXED}"),
        ),
        rule(
            &each_role("self", "oldSelf", may_be_resized),
            &format!(
                "only the workers' replicas may change, and not to or from 0; the others \
                 {CURE_FOR_FIXED}"
            ),
        ),
        rule(
            &each_role_keeps("self", "oldSelf", "minReplicas"),
            &format!("minReplicas {CURE_FOR_FIXED}"),
        ),
    ]
}

fn containers() -> [Rule; 2] {
    let in_every_role = |test: &str| {
        let passes = |owner| {
            format!(
                "(has({owner}.template) && has({owner}.template.spec) && \
                 has({owner}.template.spec.containers) && {owner}.template.spec.containers.{test})"
            )
        };
        let (shared, own) = (passes("self"), passes("self.roles[r]"));
        format!("{shared} || self.roles.all(r, self.roles[r].replicas == 0 || {own})")
    };
    let named = in_every_role("exists(c, c.name == self.container)");
    [
        rule(
            ".template",
            in_every_role("size() > 0"),
            "a role has no container: add one to spec.template, or to each role's template",
        ),
        rule(
            ".container",
            format!("!has(self.container) || {named}"),
            "names no container: use a name from spec.template, or one that every role has",
        ),
    ]
}

const FRAMEWORK: &str = "(has(self.framework) ? self.framework : 'TensorFlow')";

fn frameworks() -> [Rule; 4] {
    let collective = json!(Vec::from_iter(Framework::ALL.iter().filter(|it| it.is_collective())));
    let only_for = |field: &str, framework: &str| {
        let cure = format!("needs framework: {framework}");
        rule(
            &format!(".{field}"),
            format!("!has(self.{field}) || {FRAMEWORK} == '{framework}'"),
            &cure,
        )
    };
    // Only a number differs from its own text. The plugin's CEL has no `type()` to ask with.
    let processes = "self.pytorch.processesPerReplica";
    [
        only_for("tensorflow", "TensorFlow"),
        only_for("pytorch", "PyTorch"),
        rule(
            ".roles",
            format!(
                "!({FRAMEWORK} in {collective} && 'ps' in self.roles && self.roles.ps.replicas > 0)"
            ),
            "this framework has no ps: make them workers, or use framework: Generic",
        ),
        rule(
            ".pytorch.processesPerReplica",
            format!(
                "!has(self.pytorch) || !has({processes}) || (string({processes}) != {processes} ? \
                 {processes} > 0 : {processes} in ['auto', 'cpu', 'gpu', 'xpu'])"
            ),
            "use a number above 0, without quotes, or auto, cpu, gpu or xpu",
        ),
    ]
}

fn agent_port() -> Rule {
    let usual = Framework::ALL.map(|it| format!("{}: {}", json!(it), it.default_port())).join(", ");
    rule(
        ".agent.port",
        format!(
            "!has(self.agent) || !has(self.agent.port) || \
             self.agent.port != (has(self.port) ? self.port : {{{usual}}}[{FRAMEWORK}])"
        ),
        "is the port that replicas train on: choose another",
    )
}

fn code() -> Rule {
    rule(
        ".code",
        "!has(self.code) || !has(self.agent) || !has(self.agent.enabled) || self.agent.enabled",
        "is unpacked by the agent: leave out agent.enabled",
    )
}

/// What may be edited only while nothing is lost by it. These rules need to see status.
pub(super) fn for_job() -> Vec<Rule> {
    let (new, old) = ("self.spec", "oldSelf.spec");
    let is_free = "has(oldSelf.spec.suspend) && oldSelf.spec.suspend || !has(oldSelf.status) || \
                   !has(oldSelf.status.progress) && (!has(oldSelf.status.phase) || \
                   oldSelf.status.phase in ['Queued', 'Suspended', 'Starting', 'Restarting'])";
    let cure = "can't be changed once the job has run: replace it, with kubectl muster run \
                --replace -f FILE. Or, unless it has finished, set spec.suspend to true first";
    let guard = |field: &str, test: String, message: &str| {
        rule(&format!(".spec.{field}"), format!("({test}) || {is_free}"), message)
    };
    let fields = ["template", "shutdown", "scheduling", "sharedMemory"];
    let fields = fields.map(|field| guard(field, unchanged(new, old, field), cure));
    let roles = each_role_keeps("self.spec.roles", "oldSelf.spec.roles", "template");
    let roles = guard("roles", roles, &format!("a role's template {cure}"));
    fields.into_iter().chain([roles]).collect()
}

fn each_role(new: &str, old: &str, test: &str) -> String {
    format!("{new}.all(r, !(r in {old}) || ({test}))")
}

fn each_role_keeps(new: &str, old: &str, field: &str) -> String {
    each_role(new, old, &unchanged(&format!("{new}[r]"), &format!("{old}[r]"), field))
}

/// A rule on the field itself would not run when the field is added or removed.
fn unchanged(new: &str, old: &str, field: &str) -> String {
    let (new, old) = (format!("{new}.{field}"), format!("{old}.{field}"));
    let mut same = format!("{new} == {old}");
    if field == "template" {
        // To older API servers, an object that holds a null differs from itself, and they would
        // refuse every write to its job. An edit that gets by there begins a new attempt.
        same = format!("({same} || {old} != {old})");
    }
    format!("has({new}) ? has({old}) && {same} : !has({old})")
}

fn rule(field: &str, test: impl Into<String>, message: &str) -> Rule {
    Rule::new(test).field_path(field).message(message)
}
