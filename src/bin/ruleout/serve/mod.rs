//! `ruleout serve`: the page and its routes, on this machine only.

mod api;
mod assets;
mod verbs;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use tokio::sync::Semaphore;

use crate::console::Console;
use crate::failure::{Failure, Outcome};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(clap::Args)]
pub struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7853)]
    port: u16,
    /// Also open the page in your browser
    #[arg(long)]
    open: bool,
}

impl Serve {
    pub fn run(self, console: &mut Console) -> Outcome {
        let failed =
            |error| Failure::bad(format_args!("cannot serve on port {}: {error}; pick another with --port", self.port));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        writeln!(console.out, "http://{address}/")?;
        console.flush()?;
        if self.open
            && let Err(error) = open::that_detached(format!("http://{address}/"))
        {
            console.warn(format_args!("cannot open a browser: {error}"))?;
        }
        serve(listener, address.port()).map_err(failed)
    }
}

fn serve(listener: TcpListener, port: u16) -> io::Result<()> {
    let routes = Router::new()
        .route(
            "/api/{puzzle}/{verb}",
            post(api::answer).fallback(async || refusal(StatusCode::METHOD_NOT_ALLOWED, "a route takes only POST")),
        )
        .with_state(Arc::new(Semaphore::new(api::MOST_AT_ONCE)))
        .fallback(assets::file)
        .layer(DefaultBodyLimit::max(api::MOST_BODY_BYTES))
        .layer(middleware::from_fn_with_state(port, guard));
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(api::MOST_AT_ONCE).enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

/// Refuses other sites' pages, also those that point a name of their own at this machine.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let matches =
            |host| *value == format!("{scheme}{host}:{port}") || port == 80 && *value == format!("{scheme}{host}");
        ["127.0.0.1", "localhost"].into_iter().any(matches)
    };
    let is_allowed = request.headers().get(header::HOST).is_some_and(|host| is_ours(host, ""))
        && request.headers().get_all(header::ORIGIN).iter().all(|origin| is_ours(origin, "http://"));
    let mut response = match is_allowed {
        true => next.run(request).await,
        false => refusal(
            StatusCode::FORBIDDEN,
            format!("the Host and any Origin must be 127.0.0.1:{port} or localhost:{port}"),
        ),
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn refusal(status: StatusCode, message: impl ToString) -> Response {
    (status, Json(serde_json::json!({"error": message.to_string()}))).into_response()
}
