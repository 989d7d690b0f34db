//! Finished jobs are kept without a task, and are taken up again when they need something.

use serde_json::json;

use super::{finish, mnist};
use crate::harness::{Namespace, Operator, admin};

fn operator(namespace: &Namespace) -> Operator {
    let operator = Operator::with_flags(admin(&namespace.name), &[]);
    operator.answer("/readyz", 200);
    operator
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn they_are_counted_and_cost_no_task_and_still_heed_an_edit_and_their_ttl() {
    let namespace = Namespace::without_operator();
    let first = operator(&namespace);
    // Its watches and connections.
    let idle = first.metric("tasks");
    let names = (0..20).map(|index| format!("job{index}"));
    let jobs =
        Vec::from_iter(names.map(|name| namespace.run(&crate::harness::job(&name).chief().ps(1))));
    jobs.iter().for_each(finish);
    let is_lean = |operator: &Operator| {
        operator.wait_for_metric("tracked_jobs", 20);
        namespace.wait_until("the tasks to end", || operator.metric("tasks") < idle + 10);
        // A job has no phase in the metrics while it is being read again.
        let all = r#"phase="Succeeded"} 20"#;
        namespace.wait_until(all, || operator.answer("/metrics", 200).contains(all));
    };
    drop(first);
    let second = operator(&namespace);
    is_lean(&second);

    jobs[0].edit(json!({"cleanup": "Delete"})).unwrap();
    jobs[0].wait_until_no_pod_is_left();
    is_lean(&second);

    let age = jobs[1].status().completion_time.unwrap().duration_until(jiff::Timestamp::now());
    jobs[1].edit(json!({"ttlSecondsAfterFinished": age.as_secs() + 8})).unwrap();
    namespace.wait_until("the TTL", || namespace.jobs().get("job1").is_none());
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn one_whose_pod_still_has_its_finalizer_is_not_set_aside() {
    let namespace = Namespace::without_operator();
    let first = operator(&namespace);
    let job = namespace.run(&mnist());
    finish(&job);
    drop(first);
    let held = json!({"metadata": {"finalizers": [muster_api::labels::FINALIZER]}});
    namespace.pods().patch("mnist-chief-0", held).unwrap();

    let _second = operator(&namespace);
    job.wait_for_pod_to("chief-0", "be let go", |pod| pod.metadata.finalizers.is_none());
}
