//! HTTP responses, each with its whole body in memory.

use http_body_util::Full;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};

pub(super) type Response = hyper::Response<Full<Bytes>>;

/// An error, explained in plain text.
pub(super) fn error(status: StatusCode, text: impl Into<Full<Bytes>>) -> Response {
    let mut response = Response::new(text.into());
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response
}
