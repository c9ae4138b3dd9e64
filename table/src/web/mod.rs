//! HTTP: the routes, and taking connections.

mod files;
mod guard;
mod socket;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
pub use guard::Names;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use crate::doors::Doors;
use crate::limits;
use crate::shelf::Pictures;
use crate::wire::Role;

#[derive(Clone)]
pub struct Site {
    pub doors: Arc<Doors>,
    pub pictures: Arc<Pictures>,
}

pub async fn serve(listener: std::net::TcpListener, site: Site, names: Names) -> io::Result<()> {
    let router = Router::new()
        .route("/", get(async || files::page("no-link.html")))
        .route("/t/{key}", get(page))
        .route("/t/{key}/socket", get(connect))
        .route("/page/{*name}", get(async |Path(name): Path<String>| files::page(&name)))
        .route("/art/{name}", get(art))
        .with_state(site)
        .layer(axum::middleware::from_fn_with_state(Arc::new(names), guard::guard));
    listener.set_nonblocking(true)?;
    let (listener, permits) =
        (TcpListener::from_std(listener)?, Arc::new(Semaphore::new(limits::CONNECTIONS)));
    loop {
        let permit = Arc::clone(&permits).acquire_owned().await;
        let Ok((stream, _)) = listener.accept().await else {
            // The process has run out of files for now.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        stream.set_nodelay(true).ok();
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(limits::PATIENCE).max_buf_size(64 << 10);
        let connection =
            http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
        tokio::spawn(async move {
            connection.with_upgrades().await.ok();
            drop(permit);
        });
    }
}

async fn page(State(site): State<Site>, Path(key): Path<String>) -> Response {
    match site.doors.find(&key) {
        Some(_) => files::page("index.html"),
        None => (StatusCode::NOT_FOUND, files::page("no-link.html")).into_response(),
    }
}

async fn connect(
    State(site): State<Site>,
    Path(key): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some(door) = site.doors.find(&key) else { return StatusCode::NOT_FOUND.into_response() };
    let Ok(permit) = Arc::clone(&door.permits).try_acquire_owned() else {
        return (StatusCode::TOO_MANY_REQUESTS, "This link is open in too many browsers.\n")
            .into_response();
    };
    let most = if door.role == Role::Host {
        limits::HOST_MESSAGE_BYTES
    } else {
        limits::GUEST_MESSAGE_BYTES
    };
    upgrade.read_buffer_size(4 << 10).max_message_size(most).max_frame_size(most).on_upgrade(
        async move |socket| {
            socket::serve(socket, &door).await;
            drop(permit);
        },
    )
}

async fn art(State(site): State<Site>, Path(name): Path<String>) -> Response {
    let Some(file) = site.pictures.find(&name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    tokio::task::spawn_blocking(move || files::picture(&file)).await.unwrap_or_default()
}
