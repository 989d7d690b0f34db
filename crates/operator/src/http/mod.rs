//! `/healthz`, `/readyz` and `/metrics`.

mod metrics;

use std::sync::Arc;

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
    routing::get,
};
use tokio::net::TcpListener;

pub use self::metrics::meter_gpus;
use crate::cache::Cache;

type Shared = State<Arc<Cache>>;

pub async fn serve(listener: TcpListener, cache: Arc<Cache>) -> std::io::Result<()> {
    let routes = Router::new()
        .route("/healthz", get(async |it: Shared| verdict(it.health.grounds_for_restart())))
        .route("/readyz", get(async |it: Shared| verdict(it.health.troubles())))
        .route("/metrics", get(measure));
    axum::serve(listener, routes.with_state(cache)).await
}

fn verdict(troubles: String) -> (StatusCode, String) {
    if troubles.is_empty() {
        (StatusCode::OK, "ok\n".into())
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, troubles)
    }
}

async fn measure(cache: Shared) -> impl IntoResponse {
    let page = metrics::render(&cache).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    ([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], page)
}
