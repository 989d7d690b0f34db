use std::time::Duration;

use kube::{ResourceExt, api::DynamicObject};
use muster_api::{Phase, TrainingJob, labels};
use muster_e2e::{process::Run, wait};
use muster_plan::RelatedKind;
use muster_protocol::{Exit, ExitReport};
use serde_json::{Value, json};

use super::{install_crd, objects, serve, wait_for_one};
use crate::{
    harness::{
        Agent, Namespace, Objects, Operator, Plane, admin_of, assert_mentions, job, may_start,
        plane,
    },
    service::{
        finish,
        kubeflow::{Team, tfjob},
        mnist,
    },
};

/// Kueue, as one namespace's job sees it.
struct Kueue<'a>(&'a Namespace);

impl Kueue<'_> {
    fn workloads(&self) -> Objects<DynamicObject> {
        objects(plane(), RelatedKind::Workload, &self.0.name)
    }

    fn workload(&self) -> DynamicObject {
        wait_for_one(self.0, RelatedKind::Workload)
    }

    fn admit(&self, assignments: Value) {
        let status = json!({
            "admission": {"clusterQueue": "all", "podSetAssignments": assignments},
            "conditions": [{"type": "Admitted", "status": "True"}],
        });
        self.workloads().patch_status(&self.workload().name_any(), status);
    }

    fn preempt(&self) {
        let mut workload = self.workload();
        let mut conditions = workload.data["status"]["conditions"].take();
        let evicted = json!({"type": "Evicted", "status": "True", "reason": "Preempted"});
        conditions.as_array_mut().unwrap().push(evicted);
        self.workloads().patch_status(&workload.name_any(), json!({"conditions": conditions}));
    }

    /// Returns the Workload's status.
    #[track_caller]
    fn wait_for(&self, condition: &str) -> Value {
        self.0.wait_for(condition, || {
            let status = self.workload().data["status"].take();
            let mut conditions = status["conditions"].as_array()?.iter();
            conditions
                .any(|it| it["type"] == condition && it["status"] == "True")
                .then(|| status.clone())
        })
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_job_is_admitted_preempted_admitted_again_and_finished() {
    let namespace = Namespace::without_operator();
    let (operator, kueue) = (serve(&namespace, "rbac.scheduling=true"), Kueue(&namespace));
    for (kind, field, value) in [
        (RelatedKind::ResourceFlavor, "spec", json!({"nodeLabels": {"pool": "a100"}})),
        (RelatedKind::WorkloadPriorityClass, "value", json!(900)),
    ] {
        let (api_version, name, _) = kind.names();
        objects(plane(), kind, "").create(
            json!({"apiVersion": api_version, "kind": name, "metadata": {"name": "best"}, field: value}),
        );
    }
    let job = namespace
        .submit(&mnist().label(labels::QUEUE, "gpus").label(labels::QUEUE_PRIORITY, "best"));
    let workload = kueue.workload();
    assert_eq!(workload.owner_references()[0].uid, job.uid);
    assert_eq!(workload.data["spec"]["priority"], 900);
    job.wait_for_phase(Phase::Queued);
    assert_eq!(job.replicas(), [""; 0]);

    kueue.admit(json!([{"name": "chief", "flavors": {"cpu": "best"}}]));
    job.start_all();
    assert_eq!(json!(job.wait_for_pod("chief-0").spec)["nodeSelector"], json!({"pool": "a100"}));
    kueue.wait_for("PodsReady");

    kueue.preempt();
    job.finish_deletion("chief-0");
    job.wait_for_pod_to("ps-0", "be deleted", |pod| pod.metadata.deletion_timestamp.is_some());
    assert!(kueue.workload().data["status"]["admission"].is_object());
    job.finish_deletion("ps-0");
    assert!(kueue.wait_for("Requeued")["admission"].is_null());
    job.wait_for_phase(Phase::Queued);

    kueue.admit(json!([]));
    job.wait_for_attempt(2);
    job.start_all();
    finish(&job);
    kueue.wait_for("Finished");
    assert_eq!(kueue.workload().uid(), workload.uid());
    assert!(!operator.log().contains("forbidden"));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_restart_in_place_keeps_the_pod_its_admission_and_its_gang() {
    let (namespace, agent) = (Namespace::without_operator(), Agent::listen());
    let (_operator, kueue) = (serve(&namespace, "scheduling.gang=Volcano"), Kueue(&namespace));
    let job = namespace.submit(&agent.serving(job("mnist").chief().label(labels::QUEUE, "gpus")));
    kueue.admit(json!([]));
    job.start_all();
    job.give_address("chief-0");
    let held = || {
        let group = wait_for_one(&namespace, RelatedKind::VolcanoGroup);
        let admission = kueue.workload().data["status"]["admission"].take();
        (job.wait_for_pod("chief-0").uid(), group.uid(), kueue.workload().uid(), admission)
    };
    let before = held();

    let report = ExitReport { attempt: Some(1), step: Some(7), ..ExitReport::default() };
    let exit = Exit { code: 1, message: report.encode(), ..Exit::default() };
    agent.says(&job, "chief-0", json!({"attempt": 1, "exit": exit}));
    job.wait_for_pod_to("chief-0", "be told to start again", |pod| {
        pod.labels()[labels::ATTEMPT] == "2" && may_start(pod)
    });
    agent.says(&job, "chief-0", json!({"attempt": 2, "progress": {"step": 8}}));
    let status = job.wait_for_status("a step of attempt 2", |status| {
        status.phase == Phase::Running && status.progress.as_ref().is_some_and(|it| it.step == 8)
    });
    assert_eq!((held(), status.restarts.counted), (before, 1));
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_required_queue_holds_a_job_until_it_is_labelled_and_a_deleted_workload_stops_it() {
    let namespace = Namespace::without_operator();
    let (_operator, kueue) = (serve(&namespace, "scheduling.requireQueue=true"), Kueue(&namespace));
    let job = namespace.submit(&mnist());
    assert_mentions(&job.wait_for_reason("QueueRequired").message, &["kubectl label tj mnist"]);
    namespace.kubectl(&["label", "tj", "mnist", &format!("{}=gpus", labels::QUEUE)]);
    kueue.admit(json!([]));
    job.start_all();

    kueue.workloads().delete(&kueue.workload().name_any(), &Default::default());
    ["chief-0", "ps-0"].into_iter().for_each(|replica| job.finish_deletion(replica));
    assert!(kueue.workload().data["status"].is_null());
    assert_mentions(&job.wait_for_phase(Phase::Queued).message, &["Workload was deleted"]);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_tfjob_and_its_training_job_have_one_workload_whoever_makes_it() {
    for kueue_serves_tfjobs in [false, true] {
        let team = Team::new();
        let (namespace, kueue) = (&team.namespace, Kueue(&team.namespace));
        let _operator = serve(namespace, "kubeflow.enabled=true,scheduling.requireQueue=true");
        let mut manifest = tfjob("mnist");
        manifest["metadata"]["labels"] = json!({labels::QUEUE: "gpus"});
        manifest["spec"]["runPolicy"] = json!({"suspend": kueue_serves_tfjobs});
        let uid = team.tfjobs.create(manifest).uid();
        if kueue_serves_tfjobs {
            let metadata = json!({"name": "theirs", "labels": {"kueue.x-k8s.io/job-uid": uid}});
            let (api_version, kind, _) = RelatedKind::Workload.names();
            kueue
                .workloads()
                .create(json!({"apiVersion": api_version, "kind": kind, "metadata": metadata}));
            team.edit("mnist", json!({"runPolicy": {"suspend": false}}));
        } else {
            kueue.admit(json!([]));
        }
        team.wait_for("mnist", "Served");
        namespace.job("mnist").start_all();
        assert_eq!(kueue.workloads().all().len(), 1);
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_missing_crd_is_a_named_wait_that_ends_when_it_is_installed() {
    let plane = Plane::start();
    plane.servers.kubectl().args(["create", "namespace", "team"]).read().unwrap();
    let operator =
        Operator::with_flags(admin_of(plane.servers.kubeconfig(), "team"), &["--gang=Volcano"]);
    let jobs = plane.objects::<TrainingJob>("team");
    let wait_to_say = |words: &str| {
        let says = || Ok(jobs.get("mnist").unwrap().status.filter(|it| it.message.contains(words)));
        wait::until(words, Duration::from_secs(60), says).unwrap();
    };
    jobs.create(mnist().label(labels::QUEUE, "gpus").json());
    wait_to_say("Install Kueue");
    operator.answer("/readyz", 200);

    install_crd(&plane, RelatedKind::Workload);
    wait_to_say("Waiting in queue gpus");
    let workloads = objects(&plane, RelatedKind::Workload, "team");
    let admitted = json!({"admission": {}, "conditions": [{"type": "Admitted", "status": "True"}]});
    workloads.patch_status(&workloads.all()[0].name_any(), admitted);
    wait_to_say("no podgroups of scheduling.volcano.sh/v1beta1");

    install_crd(&plane, RelatedKind::VolcanoGroup);
    wait_to_say("Waiting for Volcano to place");
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn without_rights_to_workloads_a_labelled_job_waits_and_the_operator_stays_ready() {
    let namespace = Namespace::without_operator();
    let operator = serve(&namespace, "rbac.scheduling=false");
    let job = namespace.submit(&mnist().label(labels::QUEUE, "gpus"));
    assert_mentions(&job.wait_for_reason("Refused").message, &["forbidden"]);
    namespace.wait_until("the watch to be refused", || operator.log().contains("may watch them"));
    operator.answer("/readyz", 200);
}
