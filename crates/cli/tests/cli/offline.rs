//! `validate` and `render`, which need no cluster.

mod agreement;
mod cases;

use serde_json::Value;

use crate::{FIXTURES, fixture, outcome_of};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

fn muster(args: &[&str], input: &str) -> (i32, String, String) {
    outcome_of(crate::muster().current_dir(FIXTURES).args(args), input.as_bytes())
}

fn validate(input: &str) -> (i32, String, String) {
    muster(&["validate", "-f", "-"], input)
}

#[test]
fn every_example_and_every_kubeflow_job_is_valid() {
    let examples = std::fs::read_dir(EXAMPLES).unwrap().map(|entry| entry.unwrap().path());
    let kubeflow = ["parameter-server.yaml", "elastic.yaml", "exported.json"].map(Into::into);
    for path in examples.filter(|path| path.is_file()).chain(kubeflow) {
        let (code, stdout, stderr) = muster(&["validate", "-f", path.to_str().unwrap()], "");
        assert!(code == 0 && stdout.ends_with(" is valid\n"), "{stdout}{stderr}");
    }
}

#[test]
fn every_fault_is_named_with_its_file_line_and_field() {
    let (code, stdout, stderr) = muster(&["validate", "-f", "faulty.yaml"], "");
    assert_eq!((code, stdout.as_str()), (1, "faulty.yaml: sound is valid\n"));
    insta::assert_snapshot!(stderr);
    assert_eq!(muster(&["render", "-f", "faulty.yaml"], ""), (1, String::new(), stderr));
}

#[test]
fn other_kinds_are_skipped_aloud_and_a_file_of_nothing_else_is_not_valid() {
    let (code, _, stderr) = validate("{apiVersion: example.com/v1, kind: TrainingJob}");
    assert_eq!(code, 1);
    assert!(stderr.contains("line 1: \"TrainingJob\" of example.com/v1 is skipped"), "{stderr}");
    assert!(
        stderr.ends_with("error: found no TrainingJob, and no job that converts to one\n"),
        "{stderr}"
    );
}

#[test]
fn a_role_that_kubectl_apply_would_drop_gets_a_note() {
    let (code, _, stderr) = validate(&cases::job("spec: {roles: {chief: null}}"));
    assert!(code == 0 && stderr.contains("write `chief: {}`"), "{stderr}");
}

#[test]
fn what_only_the_operator_refuses_is_refused() {
    let long = format!("{{metadata: {{name: {}}}, ", "long".repeat(10));
    for (change, cause) in [
        (long + "spec: {roles: {worker: {replicas: 2000}}}}", "TF_CONFIG would take"),
        (cases::trainer("resources: {limits: {cpu: {cores: 1}}}"), "resources.limits.cpu"),
        (cases::trainer("ports: [{containerPort: 4294967296}]"), "ports[0].containerPort"),
    ] {
        let (code, _, stderr) = validate(&cases::job(&change));
        assert!(code == 1 && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_container_that_no_pod_could_have_is_refused_once_for_its_role() {
    for (container, cause) in [
        ("{name: traner}", r#"spec.roles.worker: container "traner" has no image"#),
        ("{name: My_Proxy, image: a}", r#"the name of container "My_Proxy" must be"#),
    ] {
        let worker = format!("{{replicas: 3, template: {{spec: {{containers: [{container}]}}}}}}");
        let change = format!("spec: {{roles: {{worker: {worker}}}}}");
        let (code, _, stderr) = validate(&cases::job(&change));
        assert!(code == 1 && stderr.matches(cause).count() == 1, "{stderr}");
    }
}

#[test]
fn a_kubeflow_job_renders_as_its_conversion_does() {
    let job = fixture("parameter-server.yaml");
    let render = ["render", "-f", "-", "-n", "team", "--agent-image", "muster:7", "-o", "json"];
    let job =
        job.lines().filter(|line| !line.contains("namespace:")).collect::<Vec<_>>().join("\n");
    let (code, stdout, stderr) = muster(&render, &job);
    assert_eq!(code, 0, "{stderr}");
    assert_eq!(stdout, muster(&render, &muster(&["convert", "-f", "-"], &job).1).1);

    let list: Value = serde_json::from_str(&stdout).unwrap();
    let objects = list["items"].as_array().unwrap();
    assert!(objects.iter().all(|object| object["metadata"]["namespace"] == "team"));
    let is_worker = |it: &&Value| it["metadata"]["labels"]["muster.dev/role"] == "worker";
    let workers = objects.iter().filter(|it| it["kind"] == "Pod").filter(is_worker);
    let agents: Vec<_> = workers.map(|pod| &pod["spec"]["initContainers"][0]["image"]).collect();
    assert_eq!(agents, ["muster:7"; 4]);
}

#[test]
fn render_refuses_a_job_of_another_namespace_than_the_one_asked_for() {
    let job = cases::job("metadata: {namespace: theirs}");
    let (code, _, stderr) = muster(&["render", "-f", "-", "-n", "ours"], &job);
    assert!(code == 1 && stderr.contains("metadata.namespace"), "{stderr}");
}

#[test]
fn a_job_of_another_namespace_is_refused_as_run_would_refuse_it() {
    let job = cases::job("metadata: {namespace: theirs}");
    let (code, _, stderr) = muster(&["validate", "-n", "ours", "-f", "-"], &job);
    assert!(code == 1 && stderr.contains("but --namespace is \"ours\""), "{stderr}");
}
