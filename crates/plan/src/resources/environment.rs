//! The variables that tell a program where it stands.

use k8s_openapi::api::core::v1::{ConfigMapKeySelector, Container, EnvVar, EnvVarSource};
use muster_api::Replica;

use super::Blueprint;
use crate::frameworks::{self, Value};

impl Blueprint {
    /// Muster's variables come first, so that the user's can refer to them, and the user's win.
    pub(super) fn set_environment(&self, trainer: &mut Container, replica: Replica) {
        let users = trainer.env.take().unwrap_or_default();
        let common = self.common(replica).map(|(name, text)| (name, Value::Text(text)));
        let ours =
            (common.into_iter().chain(frameworks::variables(&self.job, replica, &self.claims)))
                .filter(|(name, _)| !users.iter().any(|variable| replaces(variable, name)))
                .map(|(name, value)| match value {
                    Value::Text(text) => variable(name, text),
                    Value::Shared => self.shared_variable(name),
                });
        trainer.env = Some(ours.chain(users.iter().cloned()).collect());
    }

    fn common(&self, replica: Replica) -> [(&'static str, String); 8] {
        let job = &self.job;
        [
            ("MUSTER_JOB", job.name.clone()),
            ("MUSTER_ROLE", replica.role.to_string()),
            ("MUSTER_INDEX", replica.index.to_string()),
            ("MUSTER_RANK", job.rank(replica).to_string()),
            ("MUSTER_WORLD_SIZE", job.world_size().to_string()),
            ("MUSTER_ATTEMPT", self.attempt.to_string()),
            ("MUSTER_ADDRESS", job.address(replica)),
            ("MUSTER_COORDINATOR", job.address(job.chief)),
        ]
    }

    fn shared_variable(&self, name: &str) -> EnvVar {
        if !self.needs_cluster_map() {
            let values = self.shared_values.get_or_init(|| frameworks::shared_values(&self.job));
            return variable(name, values.get(name).cloned().unwrap_or_default());
        }
        let key = ConfigMapKeySelector {
            name: self.cluster_map.clone(),
            key: name.into(),
            optional: None,
        };
        let source = EnvVarSource { config_map_key_ref: Some(key), ..EnvVarSource::default() };
        EnvVar { name: name.to_owned(), value: None, value_from: Some(source) }
    }
}

pub(super) fn variable(name: &str, value: String) -> EnvVar {
    EnvVar { name: name.to_owned(), value: Some(value), value_from: None }
}

/// A value that builds on Muster's needs Muster's to stay ahead of it.
fn replaces(users: &EnvVar, name: &str) -> bool {
    users.name == name && !users.value.as_ref().is_some_and(|it| it.contains(&format!("$({name})")))
}
