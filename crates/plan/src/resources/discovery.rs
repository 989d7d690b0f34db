//! The Services that give replicas their addresses, the ConfigMap that lists them, and the policy
//! that guards them. All are in place before any pod.

use std::collections::BTreeMap;

use k8s_openapi::{
    api::{
        core::v1::{ConfigMap, Service, ServicePort, ServiceSpec},
        networking::v1::NetworkPolicy,
    },
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use muster_api::{Replica, labels};

use super::{Blueprint, metadata, strings};
use crate::{frameworks, observed::RelatedKind};

/// What replicas need in order to find each other.
#[derive(Clone, Debug, PartialEq)]
pub enum DiscoveryObject {
    Service(Box<Service>),
    ConfigMap(Box<ConfigMap>),
    NetworkPolicy(Box<NetworkPolicy>),
}

impl DiscoveryObject {
    pub fn kind(&self) -> RelatedKind {
        match self {
            Self::Service(_) => RelatedKind::Service,
            Self::ConfigMap(_) => RelatedKind::ConfigMap,
            Self::NetworkPolicy(_) => RelatedKind::NetworkPolicy,
        }
    }

    pub fn name(&self) -> &str {
        let metadata = match self {
            Self::Service(service) => &service.metadata,
            Self::ConfigMap(map) => &map.metadata,
            Self::NetworkPolicy(policy) => &policy.metadata,
        };
        metadata.name.as_deref().unwrap_or_default()
    }
}

impl Blueprint {
    /// Those whose names are `wanted`.
    pub fn discovery(
        &self,
        wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = DiscoveryObject> {
        let names = &self.job.names;
        let service = wanted(names.prefix()).then(|| {
            let selector = strings([(labels::JOB_UID, &self.job.uid)]);
            self.service(metadata(&self.job, names.prefix().to_owned()), selector)
        });
        let map =
            (self.needs_cluster_map() && wanted(&self.cluster_map)).then(|| self.config_map());
        let policy =
            self.policy.iter().filter(|it| it.metadata.name.iter().any(|name| wanted(name)));
        let policy = policy.map(|it| DiscoveryObject::NetworkPolicy(it.clone().into())).next();
        let own_services = (self.job.replicas())
            .take_while(|_| self.job.per_replica_services)
            .filter(move |&replica| wanted(&names.pod(replica)))
            .map(|replica| self.own_service(replica));
        service.into_iter().chain(map).chain(policy).chain(own_services)
    }

    /// The names of all that may be in use. Pods of 0.1.0 have a ConfigMap however small their job.
    pub fn discovery_names(&self) -> impl Iterator<Item = String> {
        let (job, names) = (&self.job, &self.job.names);
        let map = frameworks::shares_values(job).then(|| self.cluster_map.clone());
        let own = job.replicas().take_while(|_| job.per_replica_services).map(|it| names.pod(it));
        let policy = self.policy.as_ref().and_then(|it| it.metadata.name.clone());
        [names.prefix().to_owned()].into_iter().chain(map).chain(policy).chain(own)
    }

    fn config_map(&self) -> DiscoveryObject {
        DiscoveryObject::ConfigMap(Box::new(ConfigMap {
            metadata: metadata(&self.job, self.cluster_map.clone()),
            data: Some(frameworks::shared_values(&self.job)),
            immutable: Some(true),
            ..ConfigMap::default()
        }))
    }

    fn own_service(&self, replica: Replica) -> DiscoveryObject {
        let mut metadata = metadata(&self.job, self.job.names.pod(replica));
        // EndpointSlices inherit this label, and only those of the job's Service are watched.
        metadata.labels.get_or_insert_default().remove(labels::JOB_UID);
        let selector = strings([
            (labels::JOB_UID, &self.job.uid),
            (labels::ROLE, replica.role.name()),
            (labels::INDEX, &replica.index.to_string()),
        ]);
        self.service(metadata, selector)
    }

    fn service(&self, metadata: ObjectMeta, selector: BTreeMap<String, String>) -> DiscoveryObject {
        let port = |(name, port): (&str, _)| ServicePort {
            name: Some(name.into()),
            port,
            ..ServicePort::default()
        };
        let spec = ServiceSpec {
            cluster_ip: Some("None".to_owned()),
            // A readiness probe may pass only once the replicas have found each other.
            publish_not_ready_addresses: Some(true),
            selector: Some(selector),
            ports: Some(self.ports().map(port).collect()),
            ..ServiceSpec::default()
        };
        DiscoveryObject::Service(Box::new(Service { metadata, spec: Some(spec), status: None }))
    }
}
