use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use ruleout::api::{self, ErrorKind};

/// A status, and what to tell the client.
pub struct Refusal(StatusCode, String);

impl Refusal {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self(status, message.to_string())
    }

    pub fn bad(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }
}

impl From<api::Error> for Refusal {
    fn from(error: api::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Exhausted | ErrorKind::OutOfMemory => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::Busy => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::BAD_REQUEST,
        };
        Self::new(status, error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(serde_json::json!({"error": self.1}))).into_response()
    }
}
