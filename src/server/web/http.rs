//! One HTTP/1.1 connection.

use std::convert::Infallible;
use std::time::Duration;

use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time;

use super::response::Response;

/// The most bytes in the head of a request.
const MAX_HEAD: usize = 64 * 1024;

/// Answers requests until the connection ends, becomes a WebSocket, or has lasted `lifetime`.
pub(super) async fn serve<F: Future<Output = Response>>(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    lifetime: Duration,
    answer: impl Fn(Request<Incoming>) -> F,
) {
    let service = service_fn(|request| {
        let response = answer(request);
        async { Ok::<_, Infallible>(response.await) }
    });
    let connection = http1::Builder::new()
        .max_buf_size(MAX_HEAD)
        .serve_connection(TokioIo::new(stream), service);
    let mut connection = std::pin::pin!(connection.with_upgrades());
    if time::timeout(lifetime, connection.as_mut()).await.is_err() {
        // A response that is on its way gets a moment more.
        connection.as_mut().graceful_shutdown();
        _ = time::timeout(lifetime / 4, connection).await;
    }
}
