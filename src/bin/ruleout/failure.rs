//! Why a command stops early, and the exit status for each reason.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use ruleout::text::InputError;

/// What messages call standard input.
pub const STDIN: &str = "<stdin>";

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    status: u8,
    message: Option<String>,
}

impl Failure {
    /// The thing being judged is wrong.
    pub fn wrong(message: impl Display) -> Self {
        Self { status: 1, message: Some(message.to_string()) }
    }

    /// Bad usage or bad input.
    pub fn bad(message: impl Display) -> Self {
        Self { status: 2, message: Some(message.to_string()) }
    }

    /// A limit ended the search with no usable answer.
    pub fn limit(message: impl Display) -> Self {
        Self { status: 3, message: Some(message.to_string()) }
    }

    /// All that needs saying has been said.
    pub fn silent(status: u8) -> Self {
        Self { status, message: None }
    }

    /// For a judge's protocol, which has statuses of its own.
    pub fn with_status(self, status: u8) -> Self {
        Self { status, ..self }
    }

    pub fn into_parts(self) -> (u8, String) {
        (self.status, self.message.unwrap_or_default())
    }

    pub fn report(self) -> ExitCode {
        if let Some(message) = self.message {
            let _ = writeln!(io::stderr(), "error: {message}");
        }
        self.status.into()
    }
}

pub fn unreadable(name: impl Display, error: &io::Error) -> Failure {
    Failure::bad(format_args!("{name}: cannot read it: {error}"))
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::bad(error)
    }
}

/// A bare I/O error comes from writing results. Every other one is given its file's name where it happens.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::silent(0),
            _ => Self::bad(format_args!("cannot write the output: {error}")),
        }
    }
}
