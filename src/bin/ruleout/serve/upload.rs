//! A request's body. One that is still arriving holds no place among the workers, only the bytes that have come.

use std::collections::BTreeMap;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use http_body_util::BodyExt;
use tokio::sync::Semaphore;

use super::refusal::Refusal;

pub const MOST_BODY_BYTES: usize = 8 << 20;
/// Over all the bodies that are arriving.
const MOST_ARRIVING_BYTES: usize = 256 << 20;
/// A body up to this size is always taken, so that stalled large ones cannot shut it out.
const SMALL_BODY_BYTES: usize = 64 << 10;

static ROOM: Semaphore = Semaphore::const_new(MOST_ARRIVING_BYTES);

/// The body as the part `input`, or else the parts of a multipart body.
pub async fn parts(request: Request) -> Result<BTreeMap<String, Vec<u8>>, Refusal> {
    let (head, body) = request.into_parts();
    let body = received(body).await?;
    if !head.headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        return Ok(BTreeMap::from([("input".to_owned(), body)]));
    }
    let request = Request::from_parts(head, Bytes::from(body).into());
    let mut fields = Multipart::from_request(request, &()).await.map_err(Refusal::bad)?;
    let mut parts = BTreeMap::new();
    while let Some(field) = fields.next_field().await.map_err(Refusal::bad)? {
        let name = field.name().unwrap_or("").to_owned();
        parts.insert(name, field.bytes().await.map_err(Refusal::bad)?.to_vec());
    }
    Ok(parts)
}

/// Even a refused body is read to its end: a client that is still sending would see a reset, and not our refusal.
async fn received(mut body: Body) -> Result<Vec<u8>, Refusal> {
    let mut kept = Some((Vec::new(), Vec::new()));
    let mut length = 0;
    while let Some(frame) = body.frame().await {
        let data = frame.map_err(Refusal::bad)?.into_data().unwrap_or_default();
        length += data.len();
        let needed = if length <= SMALL_BODY_BYTES { 0 } else { data.len() as u32 };
        match (&mut kept, ROOM.try_acquire_many(needed)) {
            (Some((bytes, permits)), Ok(permit)) if length <= MOST_BODY_BYTES => {
                bytes.extend_from_slice(&data);
                permits.push(permit);
            }
            _ => kept = None,
        }
    }
    match kept {
        Some((bytes, _)) => Ok(bytes),
        None if length > MOST_BODY_BYTES => {
            Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "the body is over 8 MiB; the command has no such limit"))
        }
        None => Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, "the server is busy with other uploads; try again")),
    }
}
