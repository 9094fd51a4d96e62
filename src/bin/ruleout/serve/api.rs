//! One request from its body to its reply, within the server's limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Multipart, Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use http_body_util::BodyExt;
use tokio::sync::Semaphore;

use super::refusal;
use super::verbs::{self, Inputs};
use crate::console::Console;

pub const MOST_AT_ONCE: usize = 8;
pub const MOST_BODY_BYTES: usize = 8 << 20;
const MOST_REPLY_BYTES: usize = 64 << 20;
const LONGEST: Duration = Duration::from_secs(20);

/// A status, and what to tell the client.
type Refusal = (StatusCode, String);

/// Stops the work when its request ends, however that happens.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub async fn answer(
    State(slots): State<Arc<Semaphore>>,
    Path((puzzle, verb)): Path<(String, String)>,
    request: Request,
) -> Response {
    let reply = tokio::time::timeout(LONGEST, work(slots, puzzle, verb, request)).await;
    let late = |_| {
        Err((StatusCode::SERVICE_UNAVAILABLE, "the request took over 20 s; the command has no such limit".to_owned()))
    };
    reply.unwrap_or_else(late).unwrap_or_else(|(status, message)| refusal(status, message))
}

async fn work(slots: Arc<Semaphore>, puzzle: String, verb: String, request: Request) -> Result<Response, Refusal> {
    let options = Query::<Vec<(String, String)>>::try_from_uri(request.uri());
    let (slot, (head, body)) = (slots.try_acquire_owned(), request.into_parts());
    let body = drained(body, if slot.is_ok() { MOST_BODY_BYTES } else { 0 }).await?;
    let slot = slot.map_err(|_| {
        (StatusCode::TOO_MANY_REQUESTS, format!("the server is busy with {MOST_AT_ONCE} requests; try again"))
    })?;
    let body = body
        .ok_or((StatusCode::PAYLOAD_TOO_LARGE, "the body is over 8 MiB; the command has no such limit".to_owned()))?;
    if !verbs::exists(&puzzle, &verb) {
        return Err((StatusCode::NOT_FOUND, "there is no such route".to_owned()));
    }
    let (Query(options), inputs) = (options.map_err(bad)?, inputs(head, body).await?);

    let stop = StopOnDrop(Arc::default());
    let stopped = Arc::clone(&stop.0);
    let solve = move || {
        // The slot stays taken until the work has really stopped.
        let (_slot, mut console) = (slot, Console::in_memory(MOST_REPLY_BYTES, stopped));
        let kind = verbs::run(&puzzle, &verb, options, inputs, &mut console).map_err(|failure| {
            match failure.into_parts() {
                (3, message) => (StatusCode::UNPROCESSABLE_ENTITY, message),
                (_, message) => (StatusCode::BAD_REQUEST, message),
            }
        })?;
        Ok(([(header::CONTENT_TYPE, kind)], console.into_bytes()).into_response())
    };
    tokio::task::spawn_blocking(solve).await.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
}

fn bad(error: impl ToString) -> Refusal {
    (StatusCode::BAD_REQUEST, error.to_string())
}

/// The body, unless it is longer than `most`. It is read to its end either way: a client that is still sending would
/// see a reset and not our refusal.
async fn drained(mut body: Body, most: usize) -> Result<Option<Vec<u8>>, Refusal> {
    let mut kept = Some(Vec::new());
    while let Some(frame) = body.frame().await {
        let data = frame.map_err(bad)?.into_data().unwrap_or_default();
        kept = kept.filter(|kept| kept.len() + data.len() <= most);
        kept.iter_mut().for_each(|kept| kept.extend_from_slice(&data));
    }
    Ok(kept)
}

async fn inputs(head: axum::http::request::Parts, body: Vec<u8>) -> Result<Inputs, Refusal> {
    if !head.headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        return Ok(Inputs { input: body, ..Inputs::default() });
    }
    let mut parts =
        Multipart::from_request(Request::from_parts(head, Bytes::from(body).into()), &()).await.map_err(bad)?;
    let mut inputs = Inputs::default();
    while let Some(part) = parts.next_field().await.map_err(bad)? {
        let name = part.name().unwrap_or("").to_owned();
        let bytes = part.bytes().await.map_err(bad)?.to_vec();
        match &name[..] {
            "input" => inputs.input = bytes,
            "words" => inputs.words = Some(bytes),
            "fleet" => inputs.fleet = Some(bytes),
            _ => return Err(bad(format_args!("found a part named {name:?}, expected `input`, `words` or `fleet`"))),
        }
    }
    Ok(inputs)
}
