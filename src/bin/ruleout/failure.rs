//! Why a command stops early, in the command's words, and the exit status for each reason.

use std::fmt::Display;
use std::io::{self, Write};

use ruleout::api::files::Unwritten;
use ruleout::api::{self, ErrorKind, Setting};
use ruleout::ships;
use ruleout::text::InputError;

pub type Outcome<T = ()> = Result<T, Failure>;

/// The exit statuses that every verb shares.
pub struct Status;

impl Status {
    pub const DONE: u8 = 0;
    /// The thing being judged is wrong.
    pub const WRONG: u8 = 1;
    /// Bad usage or bad input.
    pub const BAD: u8 = 2;
    /// A limit ended the work with no usable answer.
    pub const LIMIT: u8 = 3;
}

#[derive(Debug)]
pub struct Failure {
    pub status: u8,
    message: Option<String>,
}

impl Failure {
    pub fn wrong(message: impl Display) -> Self {
        Self { status: Status::WRONG, message: Some(message.to_string()) }
    }

    pub fn bad(message: impl Display) -> Self {
        Self { status: Status::BAD, message: Some(message.to_string()) }
    }

    /// All that needs saying has been said.
    pub fn silent(status: u8) -> Self {
        Self { status, message: None }
    }

    /// For a judge's protocol, which has statuses of its own.
    pub fn with_status(self, status: u8) -> Self {
        Self { status, ..self }
    }

    pub fn message(&self) -> &str {
        self.message.as_deref().unwrap_or_default()
    }

    pub fn report(&self) {
        if let Some(message) = &self.message {
            let _ = io::stderr().write_all(format!("error: {message}\n").as_bytes());
        }
    }
}

pub fn as_flag(setting: Setting) -> String {
    match setting.value {
        Some(value) => format!("--{} {value}", setting.name),
        None => format!("--{}", setting.name),
    }
}

impl From<api::Error> for Failure {
    fn from(error: api::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Exhausted | ErrorKind::OutOfMemory | ErrorKind::Busy => Status::LIMIT,
            _ => Status::BAD,
        };
        Self { status, message: Some(error.worded(as_flag)) }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        api::Error::from(error).into()
    }
}

impl From<Unwritten> for Failure {
    fn from(unwritten: Unwritten) -> Self {
        api::Error::from(unwritten).into()
    }
}

impl From<ships::Error> for Failure {
    fn from(error: ships::Error) -> Self {
        api::Error::from(error).into()
    }
}

/// A bare I/O error comes from writing results. Every other one is given its file's name where it happens.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::silent(Status::DONE),
            _ => Self::bad(format_args!("cannot write the output: {error}")),
        }
    }
}
