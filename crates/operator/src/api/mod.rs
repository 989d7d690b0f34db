//! The API server as the jobs of one namespace see it.
//!
//! Nothing is shared between namespaces, and creations queue apart from everything else, so a
//! webhook that hangs on new pods delays no other job's verdict or clean-up.

mod client;
pub mod events;
pub mod load;
pub mod pages;
mod rush;

use std::sync::Arc;

use k8s_openapi::NamespaceResourceScope;
use kube::{
    Resource,
    api::{ApiResource, DynamicObject},
};
use tokio::sync::{Semaphore, SemaphorePermit};

pub use self::client::Client;
use self::rush::Rush;
use crate::{error::Error, leader::Leadership};

/// Of each of the two sorts. It is more than one job can use, and each takes a TLS connection.
const MAX_REQUESTS: usize = 32;
/// Events queue apart too, and nothing waits for them.
const MAX_EVENTS: usize = 8;
const MAX_EVENT_BACKLOG: usize = 1024;

pub struct Api {
    pub rush: Rush,
    client: Client,
    leadership: Arc<Leadership>,
    creations: Semaphore,
    others: Semaphore,
    events: Semaphore,
    event_backlog: Arc<Semaphore>,
}

impl Api {
    pub fn new(client: Client, leadership: Arc<Leadership>) -> Self {
        let (creations, others) = (Semaphore::new(MAX_REQUESTS), Semaphore::new(MAX_REQUESTS));
        let (events, event_backlog) =
            (Semaphore::new(MAX_EVENTS), Semaphore::new(MAX_EVENT_BACKLOG));
        let (rush, event_backlog) = (Rush::default(), event_backlog.into());
        Self { rush, client, leadership, creations, others, events, event_backlog }
    }

    pub fn typed<K>(&self, namespace: Option<&str>) -> kube::Api<K>
    where
        K: Resource<Scope = NamespaceResourceScope, DynamicType = ()>,
    {
        self.client.typed(namespace)
    }

    pub fn jobs(&self, namespace: Option<&str>) -> kube::Api<DynamicObject> {
        self.client.jobs(namespace)
    }

    pub fn untyped(&self, kind: &ApiResource, namespace: Option<&str>) -> kube::Api<DynamicObject> {
        self.client.untyped(kind, namespace)
    }

    /// A standby may read too.
    pub async fn read<T>(&self, request: impl Call<T>) -> Result<T, Error> {
        let _turn = self.others.acquire().await;
        self.client.send(request).await
    }

    /// A request of the leader's, other than the creation of a job's child.
    pub async fn write<T>(&self, request: impl Call<T>) -> Result<T, Error> {
        self.turn_to_write().await.send(request).await
    }

    pub async fn turn_to_write(&self) -> Turn<'_> {
        Turn { api: self, _place: self.others.acquire().await.ok() }
    }

    pub async fn turn_to_create(&self) -> Turn<'_> {
        Turn { api: self, _place: self.creations.acquire().await.ok() }
    }
}

/// Leave to send. A request that is built only once it has this takes no memory while it queues.
pub struct Turn<'a> {
    api: &'a Api,
    _place: Option<SemaphorePermit<'a>>,
}

impl Turn<'_> {
    pub async fn send<T>(&self, request: impl Call<T>) -> Result<T, Error> {
        let _under_way = self.api.leadership.begin_write()?;
        self.api.client.send(request).await
    }
}

pub trait Call<T>: Future<Output = kube::Result<T>> {}

impl<T, F: Future<Output = kube::Result<T>>> Call<T> for F {}
