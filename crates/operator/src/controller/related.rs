//! Makes a plan's requests about related objects: Workloads, PodGroups and TensorBoards.

use kube::{
    Api, ResourceExt,
    api::{
        ApiResource, DeleteParams, DynamicObject, GroupVersionKind, ListParams, Patch,
        Preconditions,
    },
    core::GroupVersion,
};
use muster_api::labels;
use muster_plan::{RefusalKind, RelatedKind, Request, Verb, Workload};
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
        let (objects, api) = (self.objects(request.kind), self.api);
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
        match self.ensure_in(&self.objects(kind), kind.names().1, &object).await {
            Err(NotCreated::Refused(RefusalKind::NotInstalled, _)) => Err(not_installed(kind)),
            outcome => outcome.map(Some),
        }
    }

    fn objects(&self, kind: RelatedKind) -> Api<DynamicObject> {
        let (api_version, name, plural) = kind.names();
        let group = api_version.parse().unwrap_or_else(|_| GroupVersion::gv("", api_version));
        let GroupVersion { group, version } = &group;
        let resource =
            ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, name), plural);
        self.api.untyped(&resource, self.namespace().filter(|_| kind.is_namespaced()))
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
