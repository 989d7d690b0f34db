//! From the last release, built from its commit, to this code.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use muster_e2e::example::Example;
use muster_e2e::process::Run;
use muster_e2e::{cache, tools};

use crate::harness::stranger::{CHECKOUT, HOME, Stranger};
use crate::harness::{Journal, Namespace, Restarts, cluster};

const RELEASE: &str = "c6130e4";
const OLD_IMAGE: &str = "localhost/muster:0.1.0";

/// Returns its source, with its image on the nodes. The first build takes minutes.
fn build_release() -> PathBuf {
    let source = cache::directory(&format!("releases/{RELEASE}")).unwrap();
    let (files, image) = (source.join("source.tar"), source.join("image.tar"));
    if !image.exists() {
        let mut git = Command::new("git");
        git.current_dir(CHECKOUT).args(["archive", RELEASE, "--output"]).arg(&files).run().unwrap();
        Command::new("tar").current_dir(&source).arg("-xf").arg(files).run().unwrap();
        let mut cargo = Command::new("cargo");
        cargo.current_dir(&source).env_remove("CARGO_TARGET_DIR");
        cargo.args(["xtask", "image", "--dev", "--output"]).arg(&image).run().unwrap();
    }
    cluster().load_archive(&image).unwrap();
    source
}

#[test]
#[ignore = "needs a cluster: cargo xtask test"]
fn on_demand_a_job_of_the_last_release_trains_through_the_upgrade_a_crash_and_an_eviction() {
    let namespace = Namespace::alone();
    let (release, stranger) = (build_release(), Stranger::arrives());
    let helm =
        |args: &[&str]| stranger.run(tools::HELM, &[args, &[HOME, "--wait"]].concat()).unwrap();
    let old_chart = release.join("charts/muster").display().to_string();
    helm(&["install", "muster", &old_chart, "--create-namespace"]);

    let journal = Journal::new(&namespace);
    let job =
        namespace.submit(journal.job("data_parallel.py", &[]).framework("PyTorch").workers(2));
    job.wait_until("steps", |it| it["progress"]["step"].as_u64() > Some(5) && it["ready"] == "2/2");
    let agent = || job.pod("worker-0").object()["spec"]["initContainers"][0]["image"].take();
    assert_eq!(agent(), OLD_IMAGE);
    let before = job.identities();

    let chart = format!("{CHECKOUT}/charts/muster");
    let old_values = format!("--values={old_chart}/values.yaml");
    helm(&["upgrade", "muster", &chart, "--reset-then-reuse-values", &old_values]);
    job.wait_until("a field that only the new operator writes", |it| {
        it["workerSelector"].is_string()
    });
    let step = job.status()["progress"]["step"].as_u64();
    job.wait_until("more steps", |it| it["progress"]["step"].as_u64() > step);
    assert_eq!((job.identities(), job.restarts()), (before, Restarts::NONE));

    job.pod("worker-1").exec("kill -SEGV -1").unwrap();
    journal.wait_for_steps(2, "worker-1", 3);
    assert_ne!(agent(), OLD_IMAGE);
    job.pod("worker-0").evict();
    journal.wait_for_steps(3, "worker-0", 1);
    journal.cue("finish");
    job.wait_for("Succeeded").wait_for("Released");
    assert_eq!(job.restarts(), Restarts { counted: 1, uncounted: 1 });
    assert!(job.pod("worker-1").log().contains("slope 1.50"));

    let examples = Vec::from_iter(fs::read_dir(release.join("examples")).unwrap().flatten());
    assert_eq!(examples.len(), 7);
    for file in examples {
        let job = namespace.submit_example(Example::read(&file.path()).unwrap());
        assert_eq!(job.wait_for("Succeeded").restarts(), Restarts::NONE, "{file:?}");
    }
}
