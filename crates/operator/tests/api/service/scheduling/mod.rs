//! The exchanges with Kueue and the gang schedulers. The test plays their side.

mod gangs;
mod kueue;

use std::{sync::Once, time::Duration};

use kube::{
    Api,
    api::{ApiResource, DynamicObject, GroupVersionKind},
};
use muster_e2e::{process::Run, wait};
use muster_plan::RelatedKind;
use serde_json::json;

use super::chart::{install_with, run};
use crate::harness::{Namespace, Objects, Operator, Plane, plane};

const THEIRS: [RelatedKind; 5] = [
    RelatedKind::Workload,
    RelatedKind::ResourceFlavor,
    RelatedKind::WorkloadPriorityClass,
    RelatedKind::VolcanoGroup,
    RelatedKind::CoschedulingGroup,
];

fn resource(kind: RelatedKind) -> ApiResource {
    let (api_version, name, plural) = kind.names();
    let (group, version) = api_version.split_once('/').unwrap();
    ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, name), plural)
}

/// A CRD that takes any fields.
fn install_crd(plane: &Plane, kind: RelatedKind) {
    let scope = if kind.is_namespaced() { "Namespaced" } else { "Cluster" };
    let ApiResource { group, version, kind, plural, .. } = resource(kind);
    let name = format!("{plural}.{group}");
    let version = json!({
        "name": version, "served": true, "storage": true, "subresources": {"status": {}},
        "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
    });
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": name, "annotations": {"api-approved.kubernetes.io": "unapproved"}},
        "spec": {"group": group, "scope": scope, "names": {"kind": kind, "plural": plural}, "versions": [version]},
    });
    plane.servers.kubectl().args(["create", "-f", "-"]).feed(&crd.to_string()).unwrap();
    let list = || plane.servers.kubectl().args(["get", &name]).read();
    wait::until_ok("the CRD to be served", Duration::from_secs(60), list).unwrap();
}

fn objects(plane: &Plane, kind: RelatedKind, namespace: &str) -> Objects<DynamicObject> {
    let (client, resource) = (plane.client.clone(), resource(kind));
    Objects(match kind.is_namespaced() {
        true => Api::namespaced_with(client, namespace, &resource),
        false => Api::all_with(client, &resource),
    })
}

/// Serves a namespace with the chart's flags and rights, on a cluster that has every CRD.
fn serve(namespace: &Namespace, values: &str) -> Operator {
    static CRDS: Once = Once::new();
    CRDS.call_once(|| THEIRS.into_iter().for_each(|kind| install_crd(plane(), kind)));
    let home = Namespace::without_operator();
    let values = format!("namespaces={{{}}},{values}", namespace.name);
    run(&install_with("muster", &home, &values), &home)
}

#[track_caller]
fn wait_for_one(namespace: &Namespace, kind: RelatedKind) -> DynamicObject {
    let objects = objects(plane(), kind, &namespace.name);
    namespace.wait_for(&format!("a {kind:?}"), || objects.all().pop())
}
