//! The page's files, embedded in the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "src/page"]
struct Page;

pub(super) async fn serve(uri: Uri) -> Response {
    let path = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    // Type declarations are only for checking the scripts.
    let Some(file) = Page::get(path).filter(|_| !path.ends_with(".d.ts")) else {
        return (StatusCode::NOT_FOUND, "There is no such file. The page is at /\n")
            .into_response();
    };
    let media_type = file.metadata.mimetype();
    let charset = if media_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    ([(header::CONTENT_TYPE, [media_type, charset].concat())], file.data).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn each_kind_of_file_has_its_type_and_declarations_are_not_served() {
        for (path, media_type) in [
            ("/", "text/html; charset=utf-8"),
            ("/screens/table.js", "text/javascript; charset=utf-8"),
            ("/style/base.css", "text/css; charset=utf-8"),
            ("/icon.svg", "image/svg+xml"),
        ] {
            let response = serve(Uri::from_static(path)).await;
            assert_eq!(response.headers()[header::CONTENT_TYPE], media_type);
        }
        assert_eq!(serve(Uri::from_static("/types.d.ts")).await.status(), StatusCode::NOT_FOUND);
    }
}
