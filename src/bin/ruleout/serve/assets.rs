//! The page's files, built into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use super::refusal::Refusal;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

pub async fn file(uri: Uri) -> Response {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let Some((file, kind)) = FILES.get_file(name).zip(mime_guess::from_path(name).first_raw()) else {
        return Refusal::new(StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let charset = if kind.starts_with("text/") { "; charset=utf-8" } else { "" };
    ([(header::CONTENT_TYPE, format!("{kind}{charset}"))], file.contents()).into_response()
}
