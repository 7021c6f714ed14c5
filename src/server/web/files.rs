//! The page's files, embedded in the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($($path:literal,)+) => { &[$(($path, include_str!(concat!("../../page/", $path))),)+] };
}

/// Each path, and what is in the file.
static FILES: &[(&str, &str)] = embedded![
    "dom.js",
    "games.js",
    "grid.js",
    "icon.svg",
    "index.html",
    "main.js",
    "record.js",
    "screens/invitation.js",
    "screens/lobby.js",
    "screens/new-game.js",
    "screens/players.js",
    "screens/plot.js",
    "screens/replay.js",
    "screens/report.js",
    "screens/seats.js",
    "screens/sharing.js",
    "screens/table.js",
    "seabattle/art.js",
    "seabattle/board.js",
    "seabattle/drawing.js",
    "seabattle/layout.js",
    "seabattle/waters.js",
    "store.js",
    "stratego/art.js",
    "stratego/board.js",
    "stratego/drawing.js",
    "stratego/panels.js",
    "style/base.css",
    "style/boards.css",
    "style/screens.css",
    "traffic.js",
    "visit.js",
    "wire.js",
    "words.js",
];

pub(super) async fn serve(uri: Uri) -> Response {
    let asked =
        uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    match FILES.iter().find(|(path, _)| *path == asked) {
        Some(&(path, text)) => ([(header::CONTENT_TYPE, media_type(path))], text).into_response(),
        None => {
            (StatusCode::NOT_FOUND, "There is no such file. The page is at /\n").into_response()
        }
    }
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use super::*;

    fn files_under(path: PathBuf) -> Vec<PathBuf> {
        match fs::read_dir(&path) {
            Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
            Err(_) => vec![path],
        }
    }

    #[test]
    fn every_script_and_style_is_embedded() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/page");
        let mut left = files_under(root.clone());
        left.retain(|file| file.extension().is_some_and(|kind| kind == "js" || kind == "css"));
        assert!(left.contains(&root.join("main.js")));
        left.retain(|file| FILES.iter().all(|(path, _)| root.join(path) != *file));
        assert_eq!(left, [] as [PathBuf; 0]);
    }
}
