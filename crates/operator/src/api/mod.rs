//! The API server as the jobs of one namespace see it.
//!
//! Nothing is shared between namespaces, and creations queue apart from everything else, so a
//! webhook that hangs on new pods delays no other job's verdict or clean-up.

use std::sync::Arc;

use k8s_openapi::NamespaceResourceScope;
use kube::{
    Api, Resource,
    api::{ApiResource, DynamicObject},
};
use tokio::sync::Semaphore;

use crate::{client::Client, error::Error, leadership::Leadership};

/// Of each of the two sorts. It is more than one job can use.
const MOST_REQUESTS: usize = 64;

pub struct Server {
    client: Client,
    leadership: Arc<Leadership>,
    creations: Semaphore,
    others: Semaphore,
}

impl Server {
    pub fn new(client: Client, leadership: Arc<Leadership>) -> Self {
        let (creations, others) = (Semaphore::new(MOST_REQUESTS), Semaphore::new(MOST_REQUESTS));
        Self { client, leadership, creations, others }
    }

    pub fn api<K>(&self, namespace: Option<&str>) -> Api<K>
    where
        K: Resource<Scope = NamespaceResourceScope, DynamicType = ()>,
    {
        self.client.api(namespace)
    }

    pub fn jobs(&self, namespace: Option<&str>) -> Api<DynamicObject> {
        self.client.jobs(namespace)
    }

    pub fn untyped(&self, kind: &ApiResource, namespace: Option<&str>) -> Api<DynamicObject> {
        self.client.untyped(kind, namespace)
    }

    /// A standby may read too.
    pub async fn read<T>(&self, request: impl Request<T>) -> Result<T, Error> {
        let _turn = self.others.acquire().await;
        self.client.ask(request).await
    }

    /// A request of the leader's, other than the creation of a job's child.
    pub async fn ask<T>(&self, request: impl Request<T>) -> Result<T, Error> {
        self.write(&self.others, request).await
    }

    pub async fn create<T>(&self, request: impl Request<T>) -> Result<T, Error> {
        self.write(&self.creations, request).await
    }

    async fn write<T>(&self, queue: &Semaphore, request: impl Request<T>) -> Result<T, Error> {
        let _turn = queue.acquire().await;
        let _under_way = self.leadership.begin_write()?;
        self.client.ask(request).await
    }
}

pub trait Request<T>: Future<Output = kube::Result<T>> {}

impl<T, F: Future<Output = kube::Result<T>>> Request<T> for F {}
