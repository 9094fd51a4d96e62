//! One request from HTTP to the library and back, within the server's limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use ruleout::Memory;
use ruleout::api::{Call, Route};

use super::refusal::Refusal;
use super::upload;
use super::workers::Workers;

const MOST_EFFORT: f64 = 10.0;
const MOST_PIXELS: u64 = 25_000_000;
const MOST_REPLY_BYTES: usize = 64 << 20;
const LONGEST: Duration = Duration::from_secs(20);

/// What all requests share.
pub struct Resources {
    pub workers: Workers,
    pub memory: Memory,
}

/// Stops the work when its request ends, however that happens.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub async fn answer(
    State(resources): State<Arc<Resources>>,
    Path((puzzle, verb)): Path<(String, String)>,
    request: Request,
) -> Result<Response, Refusal> {
    let late =
        |_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the request took over 20 s; the command has no such limit");
    tokio::time::timeout(LONGEST, work(&resources, &format!("{puzzle}/{verb}"), request)).await.map_err(late)?
}

async fn work(resources: &Resources, name: &str, request: Request) -> Result<Response, Refusal> {
    let query = Query::try_from_uri(request.uri());
    let mut call = Call::default();
    call.parts = upload::parts(request).await?;
    let route = Route::named(name).ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))?;
    Query(call.settings) = query.map_err(Refusal::bad)?;
    call.most_effort = MOST_EFFORT;
    call.most_pixels = MOST_PIXELS;
    call.most_bytes = MOST_REPLY_BYTES;
    call.memory = resources.memory.clone();

    let _stop = StopOnDrop(Arc::clone(&call.stop));
    let reply = resources.workers.run(move || route.run(call)).await??;
    let warnings = reply.warnings_header().map(|warnings| [("ruleout-warnings", warnings)]);
    Ok(([(header::CONTENT_TYPE, reply.answer.media_type)], warnings, reply.answer.bytes).into_response())
}
