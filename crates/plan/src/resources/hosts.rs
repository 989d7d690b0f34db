//! Mounts a file of the agent's over `/etc/hosts`, so that names don't depend on cluster DNS.

use std::path::Path;

use k8s_openapi::api::core::v1::{
    Container, EnvVar, EnvVarSource, ObjectFieldSelector, VolumeMount,
};
use muster_api::Replica;
use muster_protocol::{Addresses, layout};

use super::{Blueprint, agent::AGENT, environment::variable};

const PATH: &str = "/etc/hosts";

impl Blueprint {
    /// Returns the job's Service, unless the pod is left to DNS.
    pub(super) fn add_hosts(
        &self,
        trainer: &mut Container,
        installer: &mut Container,
        replica: Replica,
    ) -> Option<String> {
        let mut mounts = trainer.volume_mounts.iter().flatten();
        if self.has_older_agent || mounts.any(|it| Path::new(PATH).starts_with(&it.mount_path)) {
            return None;
        }
        trainer.volume_mounts.get_or_insert_default().push(VolumeMount {
            name: AGENT.to_owned(),
            mount_path: PATH.to_owned(),
            sub_path: Some(layout::HOSTS_FILE.to_owned()),
            ..VolumeMount::default()
        });
        let field_ref =
            Some(ObjectFieldSelector { api_version: None, field_path: "status.podIP".into() });
        let value_from = Some(EnvVarSource { field_ref, ..EnvVarSource::default() });
        installer.env.get_or_insert_default().extend([
            EnvVar { name: Addresses::IP_VARIABLE.to_owned(), value: None, value_from },
            variable(Addresses::HOST_VARIABLE, self.job.names.host(replica)),
        ]);
        Some(self.job.names.prefix().to_owned())
    }
}
