//! `/healthz`, `/readyz` and `/metrics`.

use std::sync::Arc;

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
    routing::get,
};
use tokio::net::TcpListener;

use crate::{metrics, registry::Registry};

type Shared = State<Arc<Registry>>;

pub async fn serve(listener: TcpListener, registry: Arc<Registry>) -> std::io::Result<()> {
    let routes = Router::new()
        .route("/healthz", get(async |it: Shared| verdict(it.health.grounds_for_restart())))
        .route("/readyz", get(async |it: Shared| verdict(it.health.troubles())))
        .route("/metrics", get(measure));
    axum::serve(listener, routes.with_state(registry)).await
}

fn verdict(troubles: String) -> (StatusCode, String) {
    if troubles.is_empty() {
        (StatusCode::OK, "ok\n".into())
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, troubles)
    }
}

async fn measure(registry: Shared) -> impl IntoResponse {
    let page = metrics::render(&registry).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    ([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], page)
}
