//! Makes a plan's requests about Workloads, PodGroups and TensorBoards.

use kube::{
    Api, ResourceExt,
    api::{
        ApiResource, DeleteParams, DynamicObject, GroupVersionKind, ListParams, Patch,
        Preconditions,
    },
    core::GroupVersion,
};
use muster_api::labels;
use muster_plan::{Errand, Kind, RefusalKind, Request, Workload};
use serde_json::{Value, json};

use crate::{
    creations::NotCreated, driver::now, error::Error, execute::Execution, registry::Entry,
};

impl Execution<'_> {
    pub async fn run_errand(&self, errand: Errand) -> Result<(), Error> {
        let outcome = self.request(&errand).await;
        let seen = &mut self.entry.state.lock().seen;
        match outcome {
            Ok(reply) => seen.see_reply(&errand, reply.map(|it| json!(it)).as_ref()),
            Err(NotCreated::Refused(kind, message)) => {
                seen.see_refusal(errand.kind.subject(), kind, &message, now());
            }
            Err(NotCreated::Failed(error)) => return Err(error),
        }
        Ok(())
    }

    async fn request(&self, errand: &Errand) -> Result<Option<DynamicObject>, NotCreated> {
        let (api, server) = (self.api(errand.kind), self.server);
        let reply = match &errand.request {
            Request::Get(name) => server.ask(api.get(name)).await.map(Some),
            Request::Find(selector) => {
                let params = ListParams::default().labels(selector);
                server.ask(api.list(&params)).await.map(|list| list.into_iter().next())
            }
            Request::Create(object) => return self.create_foreign(errand.kind, object).await,
            Request::PatchStatus { name, patch } => {
                let (params, patch) = (Default::default(), Patch::Merge(patch));
                server.ask(api.patch_status(name, &params, &patch)).await.map(Some)
            }
            Request::Delete { name, uid } => {
                let this_one = Preconditions { uid: uid.clone(), resource_version: None };
                let params = DeleteParams::default().preconditions(this_one);
                let reply = server.ask(api.delete(name, &params)).await;
                reply.map(|it| it.left().filter(|held| !held.finalizers().is_empty()))
            }
        };
        let Err(Error::Answer(answer)) = reply else { return reply.map_err(NotCreated::Failed) };
        match (answer.code, &errand.request) {
            (404, Request::PatchStatus { .. } | Request::Delete { .. }) => Ok(None),
            (404, Request::Find(_)) => Err(not_installed(errand.kind)),
            (409 | 429, _) => Err(NotCreated::Failed(Error::Answer(answer))),
            _ => Err(NotCreated::Refused(RefusalKind::Other, answer.message)),
        }
    }

    async fn create_foreign(
        &self,
        kind: Kind,
        object: &Value,
    ) -> Result<Option<DynamicObject>, NotCreated> {
        let object: DynamicObject = serde_json::from_value(object.clone())
            .map_err(|cause| NotCreated::Refused(RefusalKind::Invalid, cause.to_string()))?;
        match self.ensure_in(&self.api(kind), kind.names().1, &object).await {
            Err(NotCreated::Refused(RefusalKind::NotInstalled, _)) => Err(not_installed(kind)),
            outcome => outcome.map(Some),
        }
    }

    fn api(&self, kind: Kind) -> Api<DynamicObject> {
        let (api_version, name, plural) = kind.names();
        let group = api_version.parse().unwrap_or_else(|_| GroupVersion::gv("", api_version));
        let GroupVersion { group, version } = &group;
        let resource =
            ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, name), plural);
        self.server.untyped(&resource, self.namespace().filter(|_| kind.is_namespaced()))
    }
}

fn not_installed(kind: Kind) -> NotCreated {
    let (api_version, _, plural) = kind.names();
    NotCreated::Refused(
        RefusalKind::NotInstalled,
        format!("it serves no {plural} of {api_version}"),
    )
}

/// Kueue's absence or outage must not keep the job from its verdict, so this can't fail.
pub async fn read_workload_afresh(entry: &Entry) {
    let (server, key) = (&entry.server, &entry.key);
    let known = entry.state.lock().seen.workload().map(|it| it.uid().to_owned());
    let params = ListParams::default().labels(&labels::selector(&key.uid));
    let listed = server.read(server.api::<Workload>(Some(&key.namespace)).list(&params)).await;
    let seen = &mut entry.state.lock().seen;
    match listed.map(|list| list.into_iter().next()) {
        Ok(Some(workload)) => seen.see_workload(workload),
        Ok(None) => known.iter().for_each(|uid| seen.see_workload_gone(uid)),
        Err(error) => tracing::debug!(%error, "going by the watch for a Workload"),
    }
}
