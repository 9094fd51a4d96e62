//! Where requests are worked on. Each has threads of its own, so that a slow one holds up no other.

use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use super::refusal::Refusal;

const MOST_AT_ONCE: usize = 8;

pub struct Workers {
    places: Arc<Semaphore>,
    /// Pools are made when they are first needed, and then kept.
    idle: Arc<Mutex<Vec<Arc<ThreadPool>>>>,
    threads: usize,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(MOST_AT_ONCE)), idle: Arc::default(), threads }
    }

    /// The place stays taken until the work has really stopped, even if nobody waits for it any more.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Refusal> {
        let place = Arc::clone(&self.places).try_acquire_owned().map_err(|_| {
            let message = format!("the server is busy with {MOST_AT_ONCE} requests; try again");
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
        })?;
        let pool = self.pool()?;
        let idle = Arc::clone(&self.idle);
        let (sender, receiver) = oneshot::channel();
        Arc::clone(&pool).spawn(move || {
            let result = work();
            idle.lock().unwrap_or_else(PoisonError::into_inner).push(pool);
            drop(place);
            let _ = sender.send(result);
        });
        receiver.await.map_err(|_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the work failed"))
    }

    fn pool(&self) -> Result<Arc<ThreadPool>, Refusal> {
        if let Some(pool) = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop() {
            return Ok(pool);
        }
        // Without a handler, a panic would end the server.
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).panic_handler(drop).build();
        pool.map(Arc::new).map_err(|error| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, error))
    }
}
