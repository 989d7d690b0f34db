//! A restart of 1,000 replicas, from the chief's crash until every agent is told to start again.

use std::time::Instant;

use anyhow::{Context, Result};
use http::Method;
use muster_protocol::ExitReport;
use serde_json::json;

use crate::{
    api::for_each,
    arena::{Arena, QUIET},
    contender::Contender,
    figures::Readings,
    nodes,
    observer::{Pod, View},
    work::Work,
};

const WORK: Work = Work::generic(1000);

pub async fn measure(arena: &Arena, in_place: bool) -> Result<Readings> {
    let Arena { api, observer, agents, .. } = arena;
    agents.make_steps();
    arena.launch(WORK, "job").await?;
    let job = format!("{}/job0", Contender::Muster.jobs().unwrap_or_default());
    api.write(Method::PATCH, &job, &json!({"spec": {"failure": {"inPlace": in_place}}})).await?;
    arena.start(WORK).await?;
    tokio::time::sleep(QUIET).await;
    let (before, writes) = (observer.pods(), api.writes_of_others().await?);
    let chief = before.iter().find(|it| it.is_chief()).context("no chief")?;

    let began = Instant::now();
    let report = ExitReport { step: Some(1), ..ExitReport::default() };
    agents.end(&chief.uid, 1, report.clone());
    if in_place {
        observer.until("every halt", |view| view.halted == WORK.size).await?;
        let halted = ExitReport { told_to_go: true, halted: true, ..report };
        before
            .iter()
            .filter(|it| !it.is_chief())
            .for_each(|it| agents.end(&it.uid, 143, halted.clone()));
        observer
            .until("every start", |view| view.halted == 0 && view.ordered_to_start == WORK.size)
            .await?;
    } else {
        observer.until("every deletion", |view| view.being_deleted == WORK.size).await?;
        for_each(1, &before, async |pod| nodes::remove(api, pod).await).await?;
        let is_renewed = |view: &View| view.being_deleted == 0 && view.pods.len() == WORK.size;
        observer.until("every new pod", is_renewed).await?;
        arena.start_pods(WORK).await?;
    }
    let seconds = began.elapsed().as_secs_f64();
    let is_new = |(now, then): &(Pod, &Pod)| now.uid != then.uid;
    Ok(vec![
        ("Restart (s)", seconds),
        ("New pods", observer.pods().into_iter().zip(&before).filter(is_new).count() as f64),
        ("Writes", api.writes_of_others().await? - writes),
        ("Peak memory (MiB)", arena.controller().context("no operator")?.peak_mebibytes()?),
    ])
}
