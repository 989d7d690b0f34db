//! Each role's `restartPolicy`, as rules under `failure`.

use muster_api::{FailureAction, FailureRule, Role};
use serde_json::{Value, json};

use crate::{Draft, Kind, Refusal, fields::Fields, roles::Roles};

const FIELD: &str = "restartPolicy";
const IN_POD: &str = "template.spec.restartPolicy";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RestartPolicy {
    Never,
    OnFailure,
    Always,
    /// Restart after a signal, that is, an exit code from 128 up.
    ExitCode,
}

impl RestartPolicy {
    const NAMES: [(&str, Self); 4] = [
        ("Never", Self::Never),
        ("OnFailure", Self::OnFailure),
        ("Always", Self::Always),
        ("ExitCode", Self::ExitCode),
    ];

    /// Takes it from the role, and from the pod, where older manifests have it.
    pub(crate) fn take(kind: Kind, role: &mut Fields, pod: &mut Value) -> Result<Self, Refusal> {
        let usual = match kind {
            Kind::TFJob | Kind::JAXJob | Kind::XGBoostJob => Self::Never,
            Kind::PyTorchJob => Self::OnFailure,
        };
        let own = role.choice(FIELD, &Self::NAMES)?;
        let written = pod.get_mut("spec").and_then(|spec| spec.as_object_mut()?.remove(FIELD));
        let mut pod = Fields::root(json!({ FIELD: written }), role.notes)?;
        pod.path = role.path_of("template.spec");
        let in_pod = pod.choice(FIELD, &Self::NAMES)?;

        let policy = own.or(in_pod).unwrap_or(usual);
        if in_pod.is_some_and(|in_pod| in_pod != policy) {
            role.note(IN_POD, "left out: the role's restartPolicy wins");
        } else if own.is_none() && policy != usual {
            role.note(IN_POD, "taken as the role's, though Training Operator 1.9 ignores it");
        }
        if policy == Self::Always {
            let field = if own.is_some() { FIELD } else { IN_POD };
            role.note(field, "Always is taken as OnFailure: a replica that succeeds is done");
        }
        Ok(policy)
    }
}

pub(crate) fn failure(roles: &Roles, backoff_limit: Option<u32>) -> Draft {
    // A rule for the roles with a policy. One that is for every role names none.
    let rule = |policy, exit_codes, action| {
        let with_policy = roles.specs.iter().filter(|(_, spec)| spec.restart_policy == policy);
        let named: Vec<Role> = with_policy.map(|(&role, _)| role).collect();
        let is_for_all = named.len() == roles.specs.len();
        (!named.is_empty()).then(|| FailureRule {
            roles: if is_for_all { Vec::new() } else { named },
            exit_codes,
            reasons: Vec::new(),
            action,
        })
    };
    let never = rule(RestartPolicy::Never, Vec::new(), FailureAction::Fail);
    let permanent = rule(RestartPolicy::ExitCode, (1..128).collect(), FailureAction::Fail);
    let mut rules: Vec<_> = never.into_iter().chain(permanent).map(|rule| json!(rule)).collect();
    let any_restarts = roles.specs.values().any(|spec| spec.restart_policy != RestartPolicy::Never);
    if any_restarts && backoff_limit.is_none() {
        rules.push(json!({ "action": FailureAction::RestartUncounted }));
    }

    let mut failure = Draft::default();
    failure.set("backoffLimit", backoff_limit);
    failure.set("rules", Some(rules).filter(|rules| !rules.is_empty()));
    failure
}
