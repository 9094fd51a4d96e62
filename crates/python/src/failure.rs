//! The library's errors and warnings in Python's terms.

use std::io;
use std::path::{Path, PathBuf};

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use ruleout::api::files::Unwritten;
use ruleout::api::{self, ErrorKind, Notice, Setting};

pub enum Failure {
    Refused(api::Error),
    File(PathBuf, io::Error),
    Python(PyErr),
}

pub type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub fn of_file(path: &Path, error: io::Error) -> Self {
        match error.raw_os_error() {
            Some(_) => Self::File(path.to_owned(), error),
            None => api::Error::unreadable(&path.to_string_lossy(), &error).into(),
        }
    }

    pub fn of_output(unwritten: Unwritten) -> Self {
        match unwritten {
            Unwritten::Failed(path, error) => Self::File(path, error),
            Unwritten::Refused(error) => Self::Refused(error),
        }
    }

    pub fn bad_value(message: String) -> Self {
        Self::Python(PyValueError::new_err(message))
    }
}

impl<E: Into<api::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Python(error) => error,
            // From the number, Python picks a subclass such as `FileNotFoundError`.
            Failure::File(path, error) => {
                PyOSError::new_err((error.raw_os_error(), error.kind().to_string(), path.into_os_string()))
            }
            Failure::Refused(error) => match error.kind() {
                ErrorKind::Exhausted => PyRuntimeError::new_err(worded(&error)),
                ErrorKind::OutOfMemory | ErrorKind::Busy => PyMemoryError::new_err(worded(&error)),
                _ => PyValueError::new_err(worded(&error)),
            },
        }
    }
}

/// With each setting as a keyword argument.
pub fn worded<K: Copy>(notice: &Notice<K>) -> String {
    notice.worded(|Setting { name, value, .. }| match value {
        Some(value) => format!("{}={value:?}", name.replace('-', "_")),
        None => name.replace('-', "_"),
    })
}
