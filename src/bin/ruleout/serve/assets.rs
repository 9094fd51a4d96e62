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
    "boards.css",
    "icon.svg",
    "main.js",
    "screens.js",
    "engine.js",
    "battleship/answer.js",
    "battleship/board.js",
    "battleship/game.js",
    "battleship/one-miss.js",
    "battleship/rivals.js",
    "battleship/screen.js",
    "battleship/settings.js",
    "chat/answer.js",
    "chat/game.js",
    "chat/screen.js",
    "codenames/colours.js",
    "codenames/party-answer.js",
    "codenames/party-game.js",
    "codenames/party-screen.js",
    "codenames/spelling-game.js",
    "codenames/spelling-screen.js",
    "common/asker.js",
    "common/controls.js",
    "common/dom.js",
    "common/game.js",
    "common/numbers.js",
    "common/release.js",
    "common/remarks.js",
    "common/store.js",
    "contest/screen.js",
    "glyphs/drawing-screen.js",
    "glyphs/outline.js",
    "glyphs/picture-game.js",
    "glyphs/picture-screen.js",
    "glyphs/scan.js",
    "glyphs/table.js",
    "hangman/answer.js",
    "hangman/game.js",
    "hangman/screen.js",
    "hangman/tiles.js"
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
