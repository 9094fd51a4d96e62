use std::fmt::Display;
use std::io;

use super::{Location, Notice};
use crate::memory::Claim;
use crate::text::{InputError, InputErrorKind, Text};
use crate::{Memory, OutOfMemory, ships};

pub(super) const NAME_THE_ENCODING: &str = "save it as UTF-8, or say how it is saved with {encoding}";

/// Why a request has no answer.
pub type Error = Notice<ErrorKind>;

/// What sort of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input cannot be read, breaks its format or passes a limit.
    Input,
    /// The input is not text in the encoding that it was read as.
    Encoding,
    /// The input is well formed, but no game could have given it.
    Contradiction,
    /// A setting is unknown or out of range, or does not go with another.
    Setting,
    /// The budget ended, or was interrupted, before there was any answer.
    Exhausted,
    /// The work would not fit in its [`Memory`](crate::Memory).
    OutOfMemory,
    /// Other work is using the memory, so the same request may succeed later.
    Busy,
}

impl std::error::Error for Error {}

impl Error {
    pub(super) fn setting(name: &str, cause: impl Display) -> Self {
        Self::new(ErrorKind::Setting, cause).at(Location::Setting(name.to_owned()))
    }

    /// The error for an input of this name that could not be read.
    pub fn unreadable(name: &str, error: &io::Error) -> Self {
        if let Some(located) = error.get_ref().and_then(|inner| inner.downcast_ref::<InputError>()) {
            return located.clone().into();
        }
        let kind = if error.kind() == io::ErrorKind::OutOfMemory { ErrorKind::OutOfMemory } else { ErrorKind::Input };
        Self::new(kind, format_args!("cannot read it: {error}")).at(Location::input(name))
    }
}

/// Claims memory for the work on `input`, which a refusal names.
pub(super) fn claim_for(input: &Text, memory: &Memory, bytes: u64) -> Result<Claim, Error> {
    memory.claim(bytes).map_err(|refusal| Error::from(refusal).at(Location::input(input.name())))
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        let unplaced = match error.kind() {
            InputErrorKind::Format => Self::new(ErrorKind::Input, error.message()),
            InputErrorKind::Encoding => Self::new(ErrorKind::Encoding, error.message()).advising(NAME_THE_ENCODING),
            InputErrorKind::Contradiction => Self::new(ErrorKind::Contradiction, error.message()),
        };
        unplaced.at(error.place().clone())
    }
}

impl From<OutOfMemory> for Error {
    fn from(refusal: OutOfMemory) -> Self {
        Self::new(if refusal == OutOfMemory::Busy { ErrorKind::Busy } else { ErrorKind::OutOfMemory }, refusal)
    }
}

impl From<ships::Error> for Error {
    fn from(error: ships::Error) -> Self {
        match error {
            ships::Error::Input(error) => error.into(),
            ships::Error::Invalid(cause) => Self::new(ErrorKind::Input, cause),
            ships::Error::Exhausted(_) => {
                let cause = "the search found no arrangement within its limit, and there may be none";
                Self::new(ErrorKind::Exhausted, cause).advising("try more {effort}")
            }
        }
    }
}
