//! What `run` would create, and what it refuses, with no cluster.

use muster_e2e::process::Run;
use serde_json::json;

use crate::{fixture, json, muster, outcome_of};

const JOB: &str =
    "{apiVersion: muster.dev/v1, kind: TrainingJob, metadata: {name: a, namespace: b},
                    spec: {roles: {worker: {}}}}\n";

#[test]
fn flags_make_a_job_whose_words_stay_words() {
    let flags = "run mnist --dry-run -n vision --image mnist:1 --workers 4 --ps 2 --gpus 1 --cpu 4 \
                 --memory 16Gi --queue research -e DEBUG=on -e EMPTY= --framework TensorFlow --";
    let mut run = muster();
    run.args(flags.split(' ')).args(["python", "--workers", "010", "a b; \"c\"", ""]);
    insta::assert_snapshot!(run.read().unwrap());
}

#[test]
fn a_job_without_a_name_is_named_after_its_image() {
    let job = json(muster().args(["run", "--dry-run", "--image=host:5000/team/My_Model:v2"]));
    assert_eq!(job["metadata"], json!({"generateName": "my-model-"}));
    assert_eq!(job["spec"]["roles"], json!({"worker": {"replicas": 1}}));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let cases = [
        ("-f -", JOB.replace("worker: {}", "chief: "), "write `chief: {}`"),
        ("-f -", format!("{JOB}---\n{JOB}"), "<stdin>: holds 2 TrainingJobs"),
        ("-f -", fixture("parameter-server.yaml"), "kubectl muster convert"),
        ("-f -", "a: [".into(), "<stdin>: line 1"),
        ("-f - -n c", JOB.into(), "is in namespace b, but -n says c"),
        ("-f - --workers 2", JOB.into(), "cannot be used with"),
        ("-f -", JOB.replace("muster.dev", "example.com"), "TrainingJob of example.com/v1"),
        ("--image x --replace", String::new(), "needs the job's name"),
        ("--image x --working-dir .", String::new(), "say what to run"),
        ("--image x --working-dir absent -- true", String::new(), "can't send absent"),
        ("--image x --volume data", String::new(), "CLAIM:/PATH"),
        ("--image x --env-from token", String::new(), "secret/NAME"),
        ("--workers 2", String::new(), "--image"),
        ("--image x --workers 0", String::new(), "--workers"),
        ("--image x --env DEBUG", String::new(), "NAME=VALUE"),
        ("--image x --framework jax --ps 1", String::new(), "leave out --ps"),
        ("--image x My_Job", String::new(), "lowercase"),
    ];
    for (flags, input, cause) in cases {
        let error = muster().args(["run", "--dry-run"]).args(flags.split(' ')).feed(&input);
        let error = error.unwrap_err().to_string();
        let (_command, stderr) = error.split_once("failed").unwrap();
        assert!(stderr.contains(cause), "{error}");
    }
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = muster().args(["run", "--dry-run", "--image=x"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn each_framework_has_its_word() {
    for name in ["PyTorch", "JAX", "XGBoost", "Generic"] {
        let flag = format!("--framework={}", name.to_lowercase());
        let job = json(muster().args(["run", "--dry-run", "--image=x", &flag]));
        assert_eq!(job["spec"]["framework"], name);
    }
}

#[test]
fn a_launcher_in_the_command_gives_the_framework() {
    for (command, is_pytorch) in [
        (&["torchrun", "train.py"][..], true),
        (&["/opt/bin/accelerate", "launch", "train.py"], true),
        (&["python", "-m", "torch.distributed.run", "train.py"], true),
        (&["sh", "-c", "pip install -e .&&torchrun train.py"], true),
        (&["sh", "-c", "pip install accelerate deepspeed; python train.py"], false),
    ] {
        let mut run = muster();
        run.args(["run", "--dry-run", "--image=x", "--"]).args(command);
        assert_eq!(run.read().unwrap().contains("framework: PyTorch"), is_pytorch, "{command:?}");
    }
}

#[test]
fn claims_and_sources_of_variables_go_to_every_replica() {
    let flags =
        "run --dry-run --image=x --volume=data:/in:ro --volume=data:/out --env-from=secret/token";
    let pod = json(muster().args(flags.split(' ')))["spec"]["template"]["spec"].take();
    assert_eq!(
        pod["volumes"],
        json!([{"name": "claim-0", "persistentVolumeClaim": {"claimName": "data"}}])
    );
    let mounts = json!([{"name": "claim-0", "mountPath": "/in", "readOnly": true}, {"name": "claim-0", "mountPath": "/out"}]);
    assert_eq!(pod["containers"][0]["volumeMounts"], mounts);
    assert_eq!(pod["containers"][0]["envFrom"], json!([{"secretRef": {"name": "token"}}]));
}

#[test]
fn checkpoints_that_would_die_with_the_pod_are_told_of_before_the_job_starts() {
    for (words, is_told) in [
        ("-- train --output_dir out", true),
        ("-- train --checkpoint-dir=/database/run", true),
        ("-e CKPT_PATH=/tmp/a -- train", true),
        ("-- train --output_dir /data/run", false),
        ("-- train --output_dir s3://bucket/run", false),
        ("-- train --resume_checkpoint_path base --save_steps 5", false),
    ] {
        let mut run = muster();
        run.args(["run", "--dry-run", "--image=x", "--volume=data:/data"]).args(words.split(' '));
        assert_eq!(outcome_of(&mut run, b"").2.contains("dies with the pod"), is_told, "{words}");
    }
}
