//! Takes connections, and answers their requests.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{interval, sleep, timeout};
use tower_http::services::ServeDir;
use tracing::{debug, warn};

use super::callers::{Caller, Pass};
use super::house::House;
use super::limits::{GREETING_TIMEOUT, HTTP_LIFETIME, MAX_CONNECTIONS};
use super::member;
use crate::protocol::{MAX_MESSAGE_BYTES, PATH};

/// The least that hyper takes is 8 KiB, and a browser's cookies may need more.
const MAX_HEADER_BYTES: usize = 32 * 1024;

/// It counts against the limits for as long as the request, or its WebSocket, holds it.
struct Connection {
    caller: Caller,
    _counts: (Pass, OwnedSemaphorePermit),
}

pub(super) async fn accept(listener: TcpListener, house: &Arc<House>) {
    let (router, places) = (router(house), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
    let mut sweeps = interval(Duration::from_secs(1));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = sweeps.tick() => {
                house.callers().forget_idle(Instant::now());
                continue;
            }
        };
        match accepted {
            Ok((stream, address)) => {
                let caller = Caller::new(address.ip());
                match house.callers().admit(caller).zip(places.clone().try_acquire_owned().ok()) {
                    Some(counts) => {
                        let connection = Connection { caller, _counts: counts };
                        tokio::spawn(answer(stream, connection.into(), router.clone()));
                    }
                    None => debug!(caller = %caller.0, "too many connections"),
                }
            }
            // Usually the system's limit on open files, which passes when someone leaves.
            Err(error) => {
                warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

async fn answer(stream: TcpStream, connection: Arc<Connection>, router: Router) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(connection.clone());
        router.call(request)
    });
    let requests = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(GREETING_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    let _ = timeout(HTTP_LIFETIME, requests.with_upgrades()).await;
}

fn router(house: &Arc<House>) -> Router {
    let router = Router::new().route("/health", get(health)).route(PATH, get(upgrade));
    let router = match &house.options.web {
        Some(folder) => router.fallback_service(ServeDir::new(folder).precompressed_gzip()),
        None => router.route("/", get("This is a Foothold room server. It has no page.\n")),
    };
    // A cached script would not fit a newer module.
    let headers = [(CACHE_CONTROL, "no-cache"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    let add_headers = move |response: Response| std::future::ready((headers.clone(), response));
    router.layer(map_response(add_headers)).with_state(house.clone())
}

async fn health(State(house): State<Arc<House>>) -> impl IntoResponse {
    let rooms = house.rooms();
    let counts = serde_json::json!({ "rooms": rooms.len(), "members": rooms.members() });
    ([(CONTENT_TYPE, "application/json")], format!("{counts}\n"))
}

async fn upgrade(
    State(house): State<Arc<House>>,
    Extension(connection): Extension<Arc<Connection>>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let forwarded = connection.caller.behind_proxy(&headers);
    let pass = match forwarded.map(|caller| house.callers().admit(caller)) {
        Some(None) => return StatusCode::TOO_MANY_REQUESTS.into_response(),
        pass => pass,
    };
    request
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(MAX_MESSAGE_BYTES)
        .write_buffer_size(MAX_MESSAGE_BYTES)
        .max_write_buffer_size(8 * MAX_MESSAGE_BYTES)
        .on_upgrade(move |socket| async move {
            member::attend(socket, forwarded.unwrap_or(connection.caller), &house).await;
            drop((connection, pass));
        })
}
