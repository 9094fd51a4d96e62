//! The page's files, built into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &embedded!(
    "index.html",
    "style.css",
    "icon.svg",
    "main.js",
    "api.js",
    "engine.js",
    "dom.js",
    "state.js",
    "battleship.js",
    "hangman.js",
    "codenames.js",
    "glyphs.js",
    "chat.js"
);

pub async fn file(uri: Uri) -> Response {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let Some(&(_, contents)) = FILES.iter().find(|file| file.0 == name) else {
        return Refusal::new(StatusCode::NOT_FOUND, "there is no such page").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], contents).into_response()
}
