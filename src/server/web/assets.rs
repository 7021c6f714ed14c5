//! The page's files, embedded in the program.

use hyper::StatusCode;
use hyper::header::{self, HeaderValue};
use include_dir::{Dir, include_dir};

use super::response::{self, Response};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/page");

pub(super) fn serve(path: &str) -> Response {
    let path = path.strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    // Type declarations are only for checking the scripts.
    let Some(file) =
        PAGE.get_file(path).filter(|file| file.path().extension() != Some("ts".as_ref()))
    else {
        return response::text(StatusCode::NOT_FOUND, "There is no such file. The page is at /\n");
    };
    let media_type = mime_guess::from_path(file.path()).first_raw().unwrap_or("text/plain");
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    let content_type = HeaderValue::try_from([media_type, charset].concat()).ok();
    let mut response = Response::new(file.contents().into());
    response.headers_mut().extend(content_type.map(|value| (header::CONTENT_TYPE, value)));
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_file_has_its_type_and_declarations_are_not_served() {
        for (path, media_type) in [
            ("/", "text/html; charset=utf-8"),
            ("/screens/table/table.js", "text/javascript; charset=utf-8"),
            ("/style/base.css", "text/css; charset=utf-8"),
            ("/icon.svg", "image/svg+xml"),
        ] {
            let response = serve(path);
            assert_eq!(response.headers()[header::CONTENT_TYPE], media_type);
        }
        assert_eq!(serve("/types.d.ts").status(), StatusCode::NOT_FOUND);
    }
}
