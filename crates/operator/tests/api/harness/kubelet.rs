//! The test plays a job's nodes and its endpoint controller, with the writes that they would make.

use k8s_openapi::api::{
    core::v1::{Pod, Service},
    discovery::v1::EndpointSlice,
};
use kube::{Resource, ResourceExt, api::DeleteParams};
use muster_api::{Phase, labels};
use muster_protocol::ExitReport;
use serde_json::{Value, json};

use super::{
    Job, block_on,
    pod_status::{self, TOLD_TO_GO, UNASKED},
};

impl Job<'_> {
    /// Takes the job from submitted to Running.
    pub fn start_all(&self) {
        self.wait_for_launch();
        let replicas = self.replicas();
        replicas.iter().for_each(|replica| self.start(replica));
        self.publish(&replicas.iter().map(String::as_str).collect::<Vec<_>>());
        self.wait_for_phase(Phase::Running);
    }

    /// Gives the pod a node. From here on, its deletion waits for [`Self::finish_deletion`].
    pub fn bind(&self, replica: &str) -> Pod {
        let pod = self.wait_for_pod(replica);
        let (pods, name) = (self.namespace.pods().0, pod.name_any());
        let binding = json!({
            "apiVersion": "v1",
            "kind": "Binding",
            "metadata": {"name": name},
            "target": {"name": "node-1"},
        });
        let params = Default::default();
        block_on(pods.create_subresource::<_, Value>("binding", &name, &params, &binding)).unwrap();
        // With the condition that binding has added, which a kubelet keeps.
        self.pod(replica).unwrap_or(pod)
    }

    pub fn start(&self, replica: &str) {
        let pod = self.bind(replica);
        self.namespace.pods().patch_status(&pod.name_any(), pod_status::running(&pod));
    }

    /// The program exits unasked, under the agent.
    pub fn exit(&self, replica: &str, code: i32) {
        self.exit_with(replica, code, Some(UNASKED));
    }

    pub fn exit_with(&self, replica: &str, code: i32, report: Option<ExitReport>) {
        let pod = self.wait_for_pod(replica);
        self.namespace.pods().patch_status(&pod.name_any(), pod_status::exited(&pod, code, report));
    }

    /// Waits for the pod's deadline to be set, and enforces it.
    #[track_caller]
    pub fn finish_stop(&self, replica: &str) {
        self.wait_for_pod_to(replica, "be stopped", |pod| {
            pod.spec.as_ref().is_some_and(|spec| spec.active_deadline_seconds.is_some())
        });
        self.terminate(replica);
    }

    /// Waits for the pod to be deleted, ends its program, and confirms that to the API server.
    #[track_caller]
    pub fn finish_deletion(&self, replica: &str) {
        let deleted = |pod: &Pod| pod.metadata.deletion_timestamp.is_some();
        let pod = self.wait_for_pod_to(replica, "be deleted", deleted);
        self.terminate(replica);
        self.namespace.pods().delete(&pod.name_any(), &DeleteParams::default().grace_period(0));
    }

    fn terminate(&self, replica: &str) {
        self.exit_with(replica, 143, Some(TOLD_TO_GO));
    }

    /// Makes the Service's EndpointSlice list exactly these replicas.
    pub fn publish(&self, replicas: &[&str]) {
        let endpoint = |(replica, host): (&&str, u8)| {
            let pod = self.wait_for_pod(replica);
            json!({"addresses": [format!("192.0.2.{host}")], "targetRef": pod.object_ref(&())})
        };
        let endpoints: Vec<_> = replicas.iter().zip(1..).map(endpoint).collect();
        let services = self.namespace.objects::<Service>();
        let service = services.matching(&labels::selector(&self.uid)).remove(0);
        let (slices, name) = (self.namespace.objects::<EndpointSlice>(), service.uid().unwrap());
        if slices.get(&name).is_some() {
            slices.patch(&name, json!({ "endpoints": endpoints })).unwrap();
            return;
        }
        let owner = service.controller_owner_ref(&());
        slices.create(json!({
            "metadata": {"name": name, "labels": service.labels(), "ownerReferences": [owner]},
            "addressType": "IPv4",
            "endpoints": endpoints,
        }));
    }
}
