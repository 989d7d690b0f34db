//! Makes a plan's requests about related objects: Workloads, PodGroups, claims and TensorBoards.

use kube::{
    Api, ResourceExt,
    api::{
        ApiResource, DeleteParams, DynamicObject, GroupVersionKind, ListParams, Patch,
        Preconditions,
    },
    core::{GroupVersion, Status},
};
use muster_api::labels;
use muster_plan::{RefusalKind, RelatedKind, Request, Subject, Verb, Workload};
use serde_json::{Value, json};

use super::{create::NotCreated, execute::Execution};
use crate::{cache::Entry, clock::now, error::Error};

impl Execution<'_> {
    pub async fn send_request(&self, request: Request) -> Result<(), Error> {
        let outcome = self.request(&request).await;
        let observed = &mut self.entry.state.lock().observed;
        match outcome {
            Ok(reply) => observed.record_reply(&request, reply.map(|it| json!(it)).as_ref()),
            Err(NotCreated::Refused(kind, message)) => {
                observed.record_refusal(request.kind.subject(), kind, &message, now());
            }
            Err(NotCreated::Failed(error)) => return Err(error),
        }
        Ok(())
    }

    async fn request(&self, request: &Request) -> Result<Option<DynamicObject>, NotCreated> {
        let (objects, api) = (objects(self.entry, request.kind), self.api);
        let reply = match &request.verb {
            Verb::Get(name) => api.write(objects.get(name)).await.map(Some),
            Verb::Find(selector) => {
                let params = ListParams::default().labels(selector);
                api.write(objects.list(&params)).await.map(|list| list.into_iter().next())
            }
            Verb::Create(object) => return self.create_foreign(request.kind, object).await,
            Verb::PatchStatus { name, patch } => {
                let (params, patch) = (Default::default(), Patch::Merge(patch));
                api.write(objects.patch_status(name, &params, &patch)).await.map(Some)
            }
            Verb::Delete { name, uid } => {
                let this_one = Preconditions { uid: uid.clone(), resource_version: None };
                let params = DeleteParams::default().preconditions(this_one);
                let reply = api.write(objects.delete(name, &params)).await;
                reply.map(|it| it.left().filter(|held| !held.finalizers().is_empty()))
            }
        };
        let Err(Error::Answer(answer)) = reply else { return reply.map_err(NotCreated::Failed) };
        match (answer.code, &request.verb) {
            (404, Verb::PatchStatus { .. } | Verb::Delete { .. }) => Ok(None),
            (404, Verb::Find(_)) => Err(not_installed(request.kind)),
            // Its name is then all that is known of it.
            (403, _) if request.kind == RelatedKind::DeviceClass => Ok(None),
            (404, _) if request.kind.subject() == Subject::Claims => match names_an_object(&answer)
            {
                true => Err(NotCreated::Refused(RefusalKind::NotInstalled, answer.message)),
                // Before Kubernetes 1.34, claims have other versions.
                false => Ok(None),
            },
            (409 | 429, _) => Err(NotCreated::Failed(Error::Answer(answer))),
            _ => Err(NotCreated::Refused(RefusalKind::Other, answer.message)),
        }
    }

    async fn create_foreign(
        &self,
        kind: RelatedKind,
        object: &Value,
    ) -> Result<Option<DynamicObject>, NotCreated> {
        let object: DynamicObject = serde_json::from_value(object.clone())
            .map_err(|cause| NotCreated::Refused(RefusalKind::Invalid, cause.to_string()))?;
        let turn = self.api.turn_to_create().await;
        match self.ensure_in(&turn, &objects(self.entry, kind), kind.names().1, &object).await {
            Err(NotCreated::Refused(RefusalKind::NotInstalled, _)) => Err(not_installed(kind)),
            outcome => outcome.map(Some),
        }
    }
}

fn objects(entry: &Entry, kind: RelatedKind) -> Api<DynamicObject> {
    let (api_version, name, plural) = kind.names();
    let group = api_version.parse().unwrap_or_else(|_| GroupVersion::gv("", api_version));
    let GroupVersion { group, version } = &group;
    let resource =
        ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, name), plural);
    entry.api.untyped(&resource, kind.is_namespaced().then_some(&entry.key.namespace))
}

/// Whether a 404 is about an object, and not about its kind.
fn names_an_object(answer: &Status) -> bool {
    answer.details.as_ref().is_some_and(|it| !it.name.is_empty())
}

/// One question shows both that the cluster serves them and that the operator has the right.
pub async fn has_native_gangs(entry: &Entry) -> Result<bool, Error> {
    match entry.api.read(objects(entry, RelatedKind::NativeGroup).get("muster")).await {
        Err(Error::Answer(answer)) if matches!(answer.code, 403 | 404) => {
            Ok(answer.code == 404 && names_an_object(&answer))
        }
        reply => reply.map(|_| true),
    }
}

fn not_installed(kind: RelatedKind) -> NotCreated {
    let (api_version, _, plural) = kind.names();
    NotCreated::Refused(
        RefusalKind::NotInstalled,
        format!("it serves no {plural} of {api_version}"),
    )
}

/// Kueue's absence or outage must not keep the job from its verdict, so this can't fail.
pub async fn resync_workload(entry: &Entry) {
    let (api, key) = (&entry.api, &entry.key);
    let known = entry.state.lock().observed.workload().map(|it| it.uid().to_owned());
    let params = ListParams::default().labels(&labels::selector(&key.uid));
    let listed = api.read(api.typed::<Workload>(Some(&key.namespace)).list(&params)).await;
    let observed = &mut entry.state.lock().observed;
    match listed.map(|list| list.into_iter().next()) {
        Ok(Some(workload)) => observed.apply_workload(workload),
        Ok(None) => known.iter().for_each(|uid| observed.delete_workload(uid)),
        Err(error) => tracing::debug!(%error, "going by the watch for a Workload"),
    }
}
