//! Creates a job's children, or finds that it has them already.

use std::{collections::BTreeMap, fmt::Debug};

use futures::{StreamExt, stream};
use k8s_openapi::{NamespaceResourceScope, api::core::v1::Pod};
use kube::{Api, Resource, ResourceExt};
use muster_api::labels;
use muster_plan::{DiscoveryObject, NewPod, RefusalKind, Subject, TrimmedPod};
use parking_lot::Mutex;
use serde::{Serialize, de::DeserializeOwned};

use super::execute::Execution;
use crate::{api::Turn, cache::Staleness, clock::now, error::Error};

pub enum NotCreated {
    /// The planner decides what follows.
    Refused(RefusalKind, String),
    Failed(Error),
}

impl NotCreated {
    fn is_throttle(&self) -> bool {
        matches!(self, Self::Failed(error) if error.is_throttle())
    }
}

impl Execution<'_> {
    pub async fn create(
        &self,
        discovery: Vec<DiscoveryObject>,
        pods: Vec<NewPod>,
    ) -> Result<(), Error> {
        let discovery = discovery.into_iter().map(|object| (Subject::Discovery, object));
        let made = self.create_all(discovery.collect(), |turn, object| async move {
            let uid = match &object {
                DiscoveryObject::Service(service) => self.ensure(&turn, &**service).await?.uid(),
                DiscoveryObject::ConfigMap(map) => self.ensure(&turn, &**map).await?.uid(),
                DiscoveryObject::NetworkPolicy(policy) => {
                    self.ensure(&turn, &**policy).await?.uid()
                }
            };
            let observed = &mut self.entry.state.lock().observed;
            observed.apply_discovery_object(object.kind(), object.name(), &uid.unwrap_or_default());
            Ok(())
        });
        if made.await? {
            let pods = pods.into_iter().map(|pod| (Subject::Pods(pod.replica.role), pod));
            let create = |turn, pod: NewPod| async move {
                let pod = TrimmedPod::from(pod.build());
                self.ensure(&turn, &pod).await.map(|pod| self.record_creation(&pod))
            };
            self.create_all(pods.collect(), create).await?;
        }
        Ok(())
    }

    /// Whether all were made. Once one is not, the rest of its kind are not tried, and after a
    /// 429 none is.
    async fn create_all<'a, T, F: Future<Output = Result<(), NotCreated>>>(
        &'a self,
        objects: Vec<(Subject, T)>,
        create: impl Fn(Turn<'a>, T) -> F,
    ) -> Result<bool, Error> {
        let outcomes = Mutex::new(BTreeMap::<Subject, Option<NotCreated>>::new());
        let create_one = |(subject, object)| {
            let (outcomes, create) = (&outcomes, &create);
            async move {
                let turn = self.api.turn_to_create().await;
                let is_throttled = outcomes.lock().values().flatten().any(NotCreated::is_throttle);
                let promising =
                    !is_throttled && outcomes.lock().entry(subject).or_default().is_none();
                if promising && let Err(why) = Box::pin(create(turn, object)).await {
                    outcomes.lock().insert(subject, Some(why));
                }
            }
        };
        stream::iter(objects).for_each_concurrent(self.concurrency(), create_one).await;

        let observed = &mut self.entry.state.lock().observed;
        let mut all_made = Ok(true);
        for (subject, outcome) in outcomes.into_inner() {
            match outcome {
                None => observed.clear_refusal(subject),
                Some(NotCreated::Refused(kind, message)) => {
                    observed.record_refusal(subject, kind, &message, now());
                    all_made = all_made.and(Ok(false));
                }
                Some(NotCreated::Failed(error)) => all_made = Err(error),
            }
        }
        all_made
    }

    /// What was found in place of a new pod may be an old one whose removal was never finished.
    fn record_creation(&self, pod: &Pod) {
        self.record(pod);
        if pod.metadata.deletion_timestamp.is_some() {
            self.entry.state.lock().mark_stale(Staleness::Now);
        }
    }

    async fn ensure<K>(&self, turn: &Turn<'_>, object: &K) -> Result<K, NotCreated>
    where
        K: Resource<Scope = NamespaceResourceScope, DynamicType = ()>,
        K: Clone + Debug + Serialize + DeserializeOwned,
    {
        self.ensure_in(turn, &self.api.typed(self.namespace()), &K::kind(&()), object).await
    }

    /// Creates an object, or finds that this job already has it.
    pub async fn ensure_in<K>(
        &self,
        turn: &Turn<'_>,
        objects: &Api<K>,
        kind: &str,
        object: &K,
    ) -> Result<K, NotCreated>
    where
        K: Resource + Clone + Debug + Serialize + DeserializeOwned,
    {
        let name = object.name_any();
        // A creation that fails on its name is still charged to the quota, for minutes.
        let looks_first = self.entry.state.lock().observed.has_name_taken();
        if looks_first && let Ok(found) = turn.send(objects.get(&name)).await {
            return self.adopt(found, kind, object);
        }
        let refusal = match turn.send(objects.create(&Default::default(), object)).await {
            Ok(created) => return Ok(created),
            Err(Error::Answer(status)) if status.code != 429 => status,
            Err(error) => return Err(NotCreated::Failed(error)),
        };
        // Quota and policy are checked before the name, so any answer may hide an object of ours.
        let found = match turn.send(objects.get(&name)).await {
            Ok(found) => Some(found),
            Err(error) if error.code() == Some(404) => None,
            // Whatever refused the creation may refuse a read too, as missing rights do.
            Err(Error::Answer(answer)) if answer.code == refusal.code => None,
            Err(error) => return Err(NotCreated::Failed(error)),
        };
        match found {
            Some(found) => self.adopt(found, kind, object),
            None if refusal.code == 409 => Err(NotCreated::Failed(Error::Answer(refusal))),
            None => {
                let kind = RefusalKind::of(refusal.code, &refusal.message);
                Err(NotCreated::Refused(kind, refusal.message))
            }
        }
    }

    fn adopt<K: Resource>(&self, found: K, kind: &str, wanted: &K) -> Result<K, NotCreated> {
        if self.owns(&found) && is_labelled_as(&found, wanted) {
            return Ok(found);
        }
        let message = format!("a {kind} named {} exists already", wanted.name_any());
        Err(NotCreated::Refused(RefusalKind::NameTaken, message))
    }

    fn owns(&self, object: &impl Resource) -> bool {
        let uid = &self.entry.key.uid;
        object.owner_references().iter().any(|owner| owner.uid == *uid)
            || object.labels().get(labels::JOB_UID) == Some(uid)
    }
}

/// A pod whose labels have been edited is no longer the replica that it was made as.
fn is_labelled_as<K: Resource>(found: &K, wanted: &K) -> bool {
    let is_same = |key| found.labels().get(key) == wanted.labels().get(key);
    let attempt = |it: &K| it.labels().get(labels::ATTEMPT)?.parse::<u32>().ok();
    [labels::JOB_UID, labels::JOB, labels::ROLE, labels::INDEX].into_iter().all(is_same)
        && attempt(found).is_some() == attempt(wanted).is_some()
}
