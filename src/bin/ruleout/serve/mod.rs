//! `ruleout serve`: the page and its routes, on this machine only.

mod assets;
mod refusal;
mod routes;
mod upload;
mod workers;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use refusal::Refusal;
use routes::Resources;
use ruleout::Memory;
use ruleout::api::machine;
use workers::Workers;

use crate::console::Console;
use crate::failure::{Failure, Outcome};

/// How long a connection may take over the head of its next request.
const LONGEST_HEAD: Duration = Duration::from_secs(10);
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
    // The other half is for uploads, replies and the many threads.
    let memory = Memory::limited(machine::allowance() / 2);
    let not_post = async || Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "a route takes only POST");
    let routes = Router::new()
        .route("/api/{puzzle}/{verb}", post(routes::answer).fallback(not_post))
        .with_state(Arc::new(Resources { workers: Workers::new(rayon::current_num_threads()), memory }))
        .fallback(assets::file)
        .layer(DefaultBodyLimit::max(upload::MOST_BODY_BYTES))
        .layer(middleware::from_fn_with_state(port, guard));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(accept_for_ever(listener, routes))
}

/// `axum::serve` would do, but it has no time-out for the head of a request.
async fn accept_for_ever(listener: TcpListener, routes: Router) -> io::Result<()> {
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(LONGEST_HEAD);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone())));
    }
}

/// Refuses other sites' pages, also those that point a name of their own at this machine.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let is = |name: String| value.as_bytes().eq_ignore_ascii_case(name.as_bytes());
        let matches = |host| is(format!("{scheme}{host}:{port}")) || port == 80 && is(format!("{scheme}{host}"));
        ["127.0.0.1", "localhost"].into_iter().any(matches)
    };
    let is_allowed = request.headers().get(header::HOST).is_some_and(|host| is_ours(host, ""))
        && request.headers().get_all(header::ORIGIN).iter().all(|origin| is_ours(origin, "http://"));
    let mut response = if is_allowed {
        next.run(request).await
    } else {
        let message = format!("the Host and any Origin must be 127.0.0.1:{port} or localhost:{port}");
        Refusal::new(StatusCode::FORBIDDEN, message).into_response()
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
