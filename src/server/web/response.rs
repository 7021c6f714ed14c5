//! HTTP responses, each with its whole body in memory.

use http_body_util::Full;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CONNECTION, CONTENT_TYPE, HeaderValue};

use crate::game::Error;

pub(super) type Response = hyper::Response<Full<Bytes>>;

/// An answer in plain text.
pub(super) fn text(status: StatusCode, text: impl Into<Full<Bytes>>) -> Response {
    let mut response = Response::new(text.into());
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response
}

/// A refusal at one of the server's limits, after which the connection is closed.
pub(super) fn busy(refusal: &Error) -> Response {
    let mut response = text(
        StatusCode::SERVICE_UNAVAILABLE,
        format!("The server is busy: {}.\n", refusal.message()),
    );
    response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
    response
}
