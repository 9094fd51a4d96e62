use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyString;
use ruleout::text::{self, Encoding, Text};

use crate::failure::{Failure, Outcome};

/// A text, the bytes of a file, or a file's path.
pub enum Source {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(given: Borrowed<PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<PyString>() {
            return given.extract().map(Self::Text);
        }
        given.extract().map(Self::Bytes).or_else(|_| given.extract().map(Self::Path))
    }
}

impl Source {
    /// Errors call it `name`, unless it has a path.
    pub fn read(&self, name: &str, encoding: Encoding) -> Outcome<Text> {
        match self {
            Self::Text(text) => Ok(Text::new(name, text.as_bytes())),
            Self::Bytes(bytes) => Ok(Text::decode(name, &bytes[..], encoding)),
            Self::Path(path) => Ok(Text::decode(&path.to_string_lossy(), read_file(path)?, encoding)),
        }
    }
}

/// The bytes as they were saved.
pub fn read_file(path: &Path) -> Outcome<Vec<u8>> {
    let bytes = std::fs::File::open(path).and_then(|file| text::read_bytes(&file, file.metadata()?.len()));
    bytes.map_err(|error| Failure::of_file(path, error))
}

/// A copy of a text that was read, for a pickle, since its file may change.
pub fn kept(text: &Text) -> Outcome<String> {
    Ok(text.to_str()?.to_owned())
}
