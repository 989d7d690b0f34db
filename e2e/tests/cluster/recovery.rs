//! A fault costs little: the pods are kept, no name waits on DNS, and a bad node is left.

use serde_json::json;

use crate::harness::{Journal, Namespace, Part, Restarts, Scarce, cluster, job};

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn with_no_dns_a_crash_makes_no_pod_and_an_eviction_makes_one() {
    let namespace = Namespace::claiming(&[Scarce::Cpus]);
    let journal = Journal::new(&namespace);
    let command =
        json!(["sh", "-c", "echo run $(MUSTER_ATTEMPT); python /programs/data_parallel.py"]);
    let spec = journal.job("data_parallel.py", &[]).framework("PyTorch").workers(2);
    let job =
        namespace.submit(spec.all(|all| all.without_dns().trainer(json!({"command": command}))));
    let uids = || ["worker-0", "worker-1"].map(|replica| job.pod(replica).uid());
    job.wait_until("a checkpoint's worth of steps", |it| it["progress"]["step"].as_u64() > Some(5));
    let first = uids();

    job.pod("worker-1").exec("kill -SEGV -1").unwrap();
    journal.wait_for_steps(2, "worker-1", 1);
    assert_eq!((uids(), job.failures()), (first.clone(), vec!["worker-1 Error".to_owned()]));
    assert_eq!(job.pod("worker-0").object()["metadata"]["labels"]["muster.dev/attempt"], "2");
    assert!(journal.steps_lost(1) <= 5);

    job.wait_until("a step of attempt 2", |it| it["progress"]["attempt"] == 2);
    job.pod("worker-0").evict();
    journal.wait_for_steps(3, "worker-0", 1);
    assert!(uids()[0] != first[0] && uids()[1] == first[1]);

    journal.cue("finish");
    let log = job.wait_for("Succeeded").pod("worker-1").log();
    let marks = ["run 1", "attempt 2 begins", "run 2", "attempt 3 begins", "run 3", "slope 1.50"];
    marks.iter().fold(log.as_str(), |rest, mark| rest.split_once(mark).expect(&log).1);
    assert_eq!(job.restarts(), Restarts { counted: 1, uncounted: 1 });
    // PyTorch's words for a reverse look-up that went to DNS, and would wait on a silent server.
    assert!(!log.contains("hostname of the client socket cannot be retrieved"), "{log}");
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn what_a_run_leaves_gives_no_false_success_no_hang_and_no_second_counted_failure() {
    let namespace = Namespace::new();
    let cases =
        [("daemon", 2), ("memory", 2), ("checkpoint", 2), ("lock", 3), ("marker", 3), ("port", 3)];
    let jobs = cases.map(|(kind, _)| {
        let spec = job(kind).program("leftovers.py", &[kind]).shared_directory(&namespace.name);
        let fields = json!({"sharedMemory": {"size": "8Mi"}, "failure": {"backoffLimit": 1}});
        namespace.submit(spec.chief().set(fields))
    });
    for (job, (kind, attempts)) in jobs.iter().zip(cases) {
        let (status, log) = (job.wait_for("Succeeded").status(), job.pod("chief-0").log());
        assert_eq!(job.restarts(), Restarts { counted: 1, uncounted: attempts - 2 }, "{kind}");
        assert_eq!(status["reusedPods"] == 1, matches!(kind, "daemon" | "memory"), "{kind}");
        // No other rank would have had that checkpoint.
        assert!(log.ends_with("begins at step 0\ntraining finished\n"), "{kind}: {log}");
    }
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn after_an_ecc_error_on_the_node_that_the_scheduler_favours_the_job_moves_and_succeeds() {
    let (namespace, bad) = (Namespace::new(), &cluster().nodes()[0]);
    let error = "RuntimeError: CUDA error: uncorrectable ECC error encountered";
    let script = format!("[ $NODE != {bad} ] || {{ echo '{error}'; exit 1; }}");
    let node = json!([{"name": "NODE", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}]);
    let chief = |it: Part| it.preferring(bad).shell(&script).trainer(json!({"env": node}));
    let job = namespace.submit(job("train").role("chief", chief).without_restarts());
    assert_eq!(job.wait_for("Succeeded").restarts(), Restarts { counted: 0, uncounted: 1 });
    assert_eq!(job.status()["avoidedNodes"][0]["name"], bad.as_str());
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn when_a_monitor_marks_its_node_the_job_saves_and_moves() {
    let namespace = Namespace::alone();
    let (journal, bad) = (Journal::new(&namespace), &cluster().nodes()[0]);
    let spec = journal.job("data_parallel.py", &["--on-request"]).framework("PyTorch");
    let job = namespace.submit(spec.role("chief", |it| it.preferring(bad)));
    journal.wait_for_steps(1, "chief-0", 3);

    let _mark = Mark::put_on(&namespace, bad);
    journal.wait_for_steps(2, "chief-0", 1);
    assert_ne!(&job.pod("chief-0").node(), bad);
    assert_eq!((journal.steps_lost(1), job.failures()), (0, vec!["chief-0 NodeUnhealthy".into()]));
    assert_eq!(job.restarts(), Restarts { counted: 0, uncounted: 1 });
}

/// The label that the test cluster's operator is installed to heed, until this is dropped.
struct Mark<'a>(&'a Namespace, &'a str);

impl<'a> Mark<'a> {
    fn put_on(namespace: &'a Namespace, node: &'a str) -> Self {
        namespace.kubectl(&["label", "node", node, "muster.test/unhealthy=true"]);
        Self(namespace, node)
    }
}

impl Drop for Mark<'_> {
    fn drop(&mut self) {
        let _ = self.0.command().args(["label", "node", self.1, "muster.test/unhealthy-"]).output();
    }
}
