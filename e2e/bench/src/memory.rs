//! The operator's memory under what is stored, and not under what is happening.

use anyhow::{Context, Result};
use http::Method;
use serde_json::{Value, json};

use crate::{
    api::{Api, PODS, for_each},
    arena::Arena,
    figures::Readings,
    work::Work,
};

const JOBS: &str = "/apis/muster.dev/v1/namespaces/default/trainingjobs";
const FINISHED_JOBS: usize = 2000;

/// A template of 1 MiB, and 500 workers.
pub async fn large_template(arena: &mut Arena) -> Result<Readings> {
    let work = Work { variables: 1000, ..Work::generic(502) };
    arena.launch(work, "job").await?;
    let launch = peak(arena)?;
    arena.restart_controller()?;
    // With a ps, a worker restarts alone. Before it writes, a new operator reads every pod again.
    let (worker, at_once) = ("job0-worker-0", json!({"gracePeriodSeconds": 0}));
    arena.api.write(Method::DELETE, &format!("{PODS}/{worker}"), &at_once).await?;
    arena.observer.until("the worker to go", |view| !view.pods.contains_key(worker)).await?;
    arena.observer.until("its next pod", |view| view.pods.contains_key(worker)).await?;
    Ok(vec![
        ("Peak memory at launch (MiB)", launch),
        ("Peak memory at restart (MiB)", peak(arena)?),
    ])
}

/// Copies of a job that has really run, each with the chief's pod that it keeps.
pub async fn finished_jobs(arena: &mut Arena) -> Result<Readings> {
    let work = Work::tensorflow(1, 5);
    arena.launch(work, "job").await?;
    arena.start(work).await?;
    arena.release(work).await?;
    arena.finish(work).await?;
    arena.stop_controller();
    let api = &arena.api;
    let job = api.get(&format!("{JOBS}/job0")).await?;
    let pod = api.get(&format!("{PODS}/job0-chief-0")).await?;
    for_each(FINISHED_JOBS, 1..FINISHED_JOBS, |index| copy(api, &job, &pod, index)).await?;

    arena.restart_controller()?;
    // A launch shows that it has read everything.
    arena.launch(Work::tensorflow(1, 3), "probe").await?;
    Ok(vec![("Peak memory at restart (MiB)", peak(arena)?)])
}

async fn copy(api: &Api, job: &str, pod: &str, index: usize) -> Result<()> {
    let name = format!("job{index}");
    let (old, new) = store(api, JOBS, &job.replace("job0", &name)).await?;
    let pod = pod.replace("job0", &name).replace(&old, &new);
    store(api, PODS, &pod).await.map(drop)
}

/// Creates the object with its status. Returns the UID that it had, and the one that it has.
async fn store(api: &Api, collection: &str, text: &str) -> Result<(String, String)> {
    let mut object: Value = serde_json::from_str(text)?;
    let metadata =
        object.get_mut("metadata").and_then(Value::as_object_mut).context("no metadata")?;
    let [name, old] =
        ["name", "uid"].map(|it| metadata.get(it).and_then(Value::as_str).map(String::from));
    metadata
        .retain(|field, _| !matches!(field.as_str(), "uid" | "resourceVersion" | "managedFields"));
    api.write(Method::POST, collection, &object).await?;
    let path = format!("{collection}/{}", name.context("no name")?);
    api.write(Method::PATCH, &format!("{path}/status"), &json!({"status": object.get("status")}))
        .await?;
    let stored: Value = serde_json::from_str(&api.get(&path).await?)?;
    let new = stored.pointer("/metadata/uid").and_then(Value::as_str).map(String::from);
    old.zip(new).context("no UID")
}

fn peak(arena: &Arena) -> Result<f64> {
    arena.controller().context("Muster is not running")?.peak_mebibytes()
}
