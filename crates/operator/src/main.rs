//! Watches TrainingJobs and carries their plans out. It decides nothing: `muster-plan` does.
//!
//! ```text
//! watch ─▶ cache ─▶ controller (one task a job) ─▶ muster_plan::plan ─▶ api ─▶ API server
//!            ▲                                                           │
//!            ├────────────────── replies to writes ──────────────────────┘
//!            └── heartbeats ◀── agents
//! ```
//!
//! `kubeflow` does the same for Kubeflow's jobs, on the decisions of `muster-kubeflow`.
//! Each module imports only from the rows below it:
//!
//! ```text
//! kubeflow
//! controller, watch, http, clear
//! cache
//! api
//! leader
//! retry
//! telemetry
//! clock, error, options
//! ```

#![forbid(unsafe_code)]

mod api;
mod cache;
mod clear;
mod clock;
mod controller;
mod error;
mod http;
mod kubeflow;
mod leader;
mod options;
mod retry;
mod telemetry;
mod watch;

use std::{future::pending, process::ExitCode, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use clap::Parser;
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
};

use crate::{
    api::Client,
    cache::Cache,
    leader::{Election, Leadership, Term},
    options::{Command, Options},
};

/// How long writes that are under way at SIGTERM are given to end.
const DRAIN: Duration = Duration::from_secs(5);

// The API server sets the pace, and one thread keeps up with it.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    telemetry::log::install(options.log_format);
    let Err(error) = run(&options).await else { return ExitCode::SUCCESS };
    tracing::error!("{error:#}");
    ExitCode::FAILURE
}

async fn run(options: &Options) -> Result<()> {
    let client = Client::connect(Duration::from_secs(options.request_seconds.into())).await;
    let client = client.context("can't configure a Kubernetes client")?;
    match &options.command {
        None => operate(client, options).await,
        Some(Command::ClearFinalizers { after_pods }) => {
            if let Some(selector) = after_pods {
                clear::wait_for_operators(&client, selector).await?;
            }
            clear::finalizers(&client, &options.scopes()).await
        }
    }
}

async fn operate(client: Client, options: &Options) -> Result<()> {
    let kubeflow_scopes = options.kubeflow_scopes()?;
    let mut terminate = signal(SignalKind::terminate())?;
    let listener = (TcpListener::bind(options.listen.as_slice()).await)
        .with_context(|| format!("can't listen on {:?}", options.listen))?;
    tracing::info!(version = env!("CARGO_PKG_VERSION"), listen = %listener.local_addr()?, "started");

    let term = if options.lease.is_some() { Term::None } else { Term::Endless };
    let leadership = Arc::new(Leadership::new(term));
    let mut election = options.lease.as_ref().map(|name| {
        let leases = client.typed(options.lease_namespace.as_deref().or(Some(client.home())));
        Election::new(leases, name, options.lease_seconds, Arc::clone(&leadership))
    });
    let cache = Arc::new(Cache::new(
        client,
        Arc::clone(&leadership),
        options.settings(),
        controller::spawn,
    ));
    let scopes = options.scopes();
    let stand = async {
        match &mut election {
            Some(election) => election.run(&cache.health).await,
            None => pending().await,
        }
    };
    tokio::select! {
        // In this order, every health check exists before the first probe is answered.
        biased;
        _ = terminate.recv() => {}
        _ = tokio::signal::ctrl_c() => {}
        () = stand => {}
        () = watch::everything(&cache, &scopes, &options.node_marks, options.watch_seconds) => {}
        () = kubeflow::serve(&cache, &options.kubeflow_kinds, &kubeflow_scopes, options.watch_seconds) => {}
        () = cache.wake_expiring() => {}
        () = http::meter_gpus(&cache) => {}
        served = http::serve(listener, Arc::clone(&cache)) => served?,
    }
    hand_over(&leadership, election).await;
    Ok(())
}

async fn hand_over(leadership: &Leadership, election: Option<Election>) {
    if !leadership.retire(DRAIN).await {
        tracing::warn!("stopping with writes unanswered, so any lease is left to run out");
    } else if let Some(election) = election
        && let Err(error) = election.release().await
    {
        tracing::warn!(%error, "can't release the lease, so it is left to run out");
    }
}
