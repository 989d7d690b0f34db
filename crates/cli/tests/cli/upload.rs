//! What an upload leaves in a real API server that has a garbage collector, and no operator.

use std::time::Duration;

use muster_e2e::{ControlPlane, process::Run, wait};
use serde_json::{Value, json};

use crate::{CRD, folder::Folder, muster, outcome_of};

const TIMEOUT: Duration = Duration::from_secs(120);

struct Cluster(ControlPlane);

impl Cluster {
    fn start() -> Self {
        let mut plane = ControlPlane::start().unwrap();
        plane.kubectl().args(["create", "-f", CRD]).read().unwrap();
        wait::until_ok("the CRD", TIMEOUT, || plane.kubectl().args(["get", "tj"]).read()).unwrap();
        plane.start_controllers().unwrap();
        Self(plane)
    }

    fn kubectl(&self, line: &str) -> String {
        self.0.kubectl().args(line.split(' ')).read().unwrap()
    }

    fn get(&self, object: &str) -> Value {
        serde_json::from_str(&self.kubectl(&format!("get {object} -o json"))).unwrap()
    }

    /// What it printed, by whether it succeeded.
    fn muster(&self, folder: &Folder, line: &str) -> Result<String, String> {
        let mut plugin = muster();
        plugin.env("KUBECONFIG", self.0.kubeconfig()).current_dir(folder.path());
        let (code, stdout, stderr) = outcome_of(plugin.args(line.split(' ')), b"");
        if code == 0 { Ok(stdout) } else { Err(stderr) }
    }

    fn run(&self, folder: &Folder, flags: &str) -> Result<String, String> {
        self.muster(folder, &format!("run -d --image=x --working-dir=. {flags} -- true"))
    }

    #[track_caller]
    fn until_it_holds(&self, jobs: &[&str], secrets: usize) {
        wait::until_ok("the rest to be collected", TIMEOUT, || {
            let names = self.kubectl("get tj -o jsonpath={.items[*].metadata.name}");
            let found = (
                Vec::from_iter(names.split_whitespace()),
                self.kubectl("get secrets -o name").lines().count(),
            );
            anyhow::ensure!(found == (jobs.to_vec(), secrets), "{found:?}");
            Ok(())
        })
        .unwrap();
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn code_is_stored_once_and_goes_with_its_last_job_and_a_refusal_changes_nothing() {
    let (cluster, folder) = (Cluster::start(), Folder::with(&["train.py"]));
    folder.write_noise("data", 1500);
    cluster.run(&folder, "a").unwrap();
    let digest = cluster.get("tj/a")["spec"]["code"]["digest"].take();
    let part = format!("secret/muster-code-{}-0", digest.as_str().unwrap());
    let written = cluster.get(&part);
    assert_eq!(
        (&written["immutable"], &written["metadata"]["ownerReferences"][0]["kind"]),
        (&json!(true), &json!("Secret"))
    );

    cluster.run(&folder, "b").unwrap();
    cluster.muster(&folder, "delete a").unwrap();
    cluster.run(&folder, "b --replace").unwrap();
    cluster.until_it_holds(&["b"], 3);
    assert_eq!(cluster.get(&part), written);

    let old = cluster.get("tj/b");
    assert!(old["metadata"]["annotations"].is_null(), "{old}");
    folder.write("train.py", "edited");
    cluster.kubectl("create quota few --hard=count/secrets=5");
    let is_counted = || Ok(cluster.get("quota/few")["status"]["used"].is_object().then_some(()));
    wait::until("the quota", TIMEOUT, is_counted).unwrap();
    for (flags, cause) in [
        ("b", "add --replace"),
        ("b --replace --memory=16GB", "memory"),
        ("b --replace --volume=typo:/a", "no PersistentVolumeClaim named typo"),
        ("b --replace --env-from=secret/typo", "no Secret named typo"),
        ("b --replace --cpu=-1", "must be greater than or equal to 0"),
        ("b --replace", "exceeded quota"),
        ("c", "exceeded quota"),
    ] {
        let refusal = cluster.run(&folder, flags).unwrap_err();
        assert!(refusal.contains(cause), "{flags}: {refusal}");
        cluster.until_it_holds(&["b"], 3);
        assert_eq!(cluster.get("tj/b"), old);
    }

    cluster.kubectl(
        r#"patch tj/b --subresource=status --type=merge -p {"status":{"phase":"Failed"}}"#,
    );
    let copy = cluster.muster(&folder, "restart b").unwrap();
    let copy =
        copy.trim_start_matches("trainingjob.muster.dev/").trim_end_matches(" created from b\n");
    cluster.muster(&folder, "delete b absent --ignore-not-found").unwrap();
    cluster.until_it_holds(&[copy], 3);
    assert_eq!(
        (cluster.get(&format!("tj/{copy}"))["spec"].take(), cluster.get(&part)),
        (old["spec"].clone(), written)
    );
    cluster.muster(&folder, &format!("delete {copy}")).unwrap();
    cluster.until_it_holds(&[], 0);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn a_full_namespace_names_the_jobs_to_delete() {
    let (cluster, folder) = (Cluster::start(), Folder::with(&[]));
    for (job, mebibytes) in [("large", 40), ("over", 24)] {
        folder.write("train.py", job);
        cluster.run(&folder, job).unwrap();
        let digest = cluster.get(&format!("tj/{job}"))["spec"]["code"]["digest"].take();
        let (digest, bytes) = (digest.as_str().unwrap(), mebibytes << 20);
        cluster.kubectl(&format!(
            "label --overwrite secret/muster-code-{digest} muster.dev/code-bytes={bytes}"
        ));
    }
    cluster.kubectl(
        r#"patch tj/over --subresource=status --type=merge -p {"status":{"phase":"Failed"}}"#,
    );
    folder.write("train.py", "new");
    let refusal = cluster.run(&folder, "new").unwrap_err();
    assert!(
        refusal.ends_with("finished jobs: kubectl muster delete -n default over\n"),
        "{refusal}"
    );
    cluster.until_it_holds(&["large", "over"], 4);
    // However slow the old code is to go, it doesn't count.
    let digest = cluster.get("tj/large")["spec"]["code"]["digest"].take();
    let held = r#"{"metadata":{"finalizers":["muster.test/slow"]}}"#;
    cluster.kubectl(&format!("patch secret/muster-code-{} -p {held}", digest.as_str().unwrap()));
    cluster.run(&folder, "large --replace").unwrap();

    folder.write("copy.yaml", cluster.kubectl("get tj/large -o yaml"));
    cluster.muster(&folder, "run -d --replace -f copy.yaml").unwrap();
}
