//! The GPUs that pods ask for through Dynamic Resource Allocation. A claim may be for any device.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{Container, PodResourceClaim, PodSpec};
use serde::Deserialize;
use serde_json::Value;

use super::{RelatedKind, Request, Verb};
use crate::quantities::Gpus;

/// What has been read of the claims, templates and device classes that a job names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    requests: BTreeMap<(RelatedKind, String), Vec<DeviceRequest>>,
    /// The expressions of each class's selectors, which name its driver.
    classes: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claimed {
    pub gpus: Gpus,
    /// There are more, and only the node will know how many.
    pub is_open_ended: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DeviceRequest {
    name: String,
    exactly: Option<Choice>,
    first_available: Vec<Choice>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Choice {
    device_class_name: String,
    allocation_mode: String,
    count: Option<u32>,
}

impl DeviceRequest {
    fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.exactly.iter().chain(&self.first_available)
    }
}

impl Claims {
    /// The next thing to read, before the pod can be made.
    pub fn unread(&self, pod: &PodSpec) -> Option<Request> {
        let get = |kind, name: &String| Request::new(kind, Verb::Get(name.clone()));
        pod.resource_claims.iter().flatten().filter_map(source).find_map(|source| {
            let Some(requests) = self.requests.get(&source) else {
                return Some(get(source.0, &source.1));
            };
            let classes = requests.iter().flat_map(DeviceRequest::choices);
            let mut classes = classes.map(|it| &it.device_class_name);
            let unknown = classes.find(|&it| !self.classes.contains_key(it))?;
            Some(get(RelatedKind::DeviceClass, unknown))
        })
    }

    /// `object` is null for one that can't be read.
    pub(super) fn record(&mut self, kind: RelatedKind, name: &str, object: &Value) {
        let field = |pointer| object.pointer(pointer).unwrap_or(&Value::Null);
        let requests = match kind {
            RelatedKind::DeviceClass => {
                self.classes.insert(name.to_owned(), field("/spec/selectors").to_string());
                return;
            }
            RelatedKind::ResourceClaimTemplate => field("/spec/spec/devices/requests"),
            _ => field("/spec/devices/requests"),
        };
        let requests = Vec::deserialize(requests).unwrap_or_default();
        self.requests.insert((kind, name.to_owned()), requests);
    }

    /// The pod holds all of them, whichever containers use them.
    pub fn of_pod(&self, pod: &PodSpec) -> Claimed {
        self.sum(pod, |_, _| true)
    }

    pub fn of_container(&self, pod: &PodSpec, container: &Container) -> Claimed {
        let used = || container.resources.iter().flat_map(|it| it.claims.iter().flatten());
        self.sum(pod, |claim, request| {
            used().any(|it| it.name == claim && it.request.as_ref().is_none_or(|it| it == request))
        })
    }

    fn sum(&self, pod: &PodSpec, includes: impl Fn(&str, &str) -> bool) -> Claimed {
        let mut total = Claimed::default();
        for claim in pod.resource_claims.iter().flatten() {
            let requests = source(claim).and_then(|it| self.requests.get(&it));
            for request in requests.into_iter().flatten() {
                if includes(&claim.name, &request.name) {
                    let more = self.of_request(request);
                    total.gpus += more.gpus;
                    total.is_open_ended |= more.is_open_ended;
                }
            }
        }
        total
    }

    /// Of alternatives, the least is certain.
    fn of_request(&self, request: &DeviceRequest) -> Claimed {
        let choices = || request.choices().map(|it| self.of_choice(it));
        let least = choices().min_by_key(|it| (it.gpus.whole, it.gpus.slices)).unwrap_or_default();
        let is_open_ended =
            choices().any(|it| it.is_open_ended || it.gpus.whole > least.gpus.whole);
        Claimed { is_open_ended, ..least }
    }

    fn of_choice(&self, choice: &Choice) -> Claimed {
        let name = &choice.device_class_name;
        let selectors = self.classes.get(name).map(String::as_str).unwrap_or_default();
        let gpus = Gpus::of_class(name, selectors, choice.count.unwrap_or(1));
        Claimed { gpus, is_open_ended: gpus.whole > 0 && choice.allocation_mode == "All" }
    }
}

fn source(claim: &PodResourceClaim) -> Option<(RelatedKind, String)> {
    let template = claim.resource_claim_template_name.clone();
    let own = claim.resource_claim_name.clone().map(|name| (RelatedKind::ResourceClaim, name));
    own.or(template.map(|name| (RelatedKind::ResourceClaimTemplate, name)))
}
