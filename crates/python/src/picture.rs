//! The forms in which a picture or a volume arrives.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use ruleout::api::glyphs::Input;
use ruleout::glyphs::decode::Array;

use crate::array::Block;
use crate::failure::{Failure, Outcome};
use crate::source::Source;

/// Slices that stand each below the last, whether three or four channels are colours, and the number of slices.
#[derive(FromPyObject)]
pub struct Stack<'py>(Block<'py>, bool, usize);

impl Stack<'_> {
    pub fn slices(&self) -> PyResult<Vec<Array<'_>>> {
        let Self(block, has_colours, depth) = self;
        let all = block.picture()?;
        Ok(if *has_colours { all } else { all.without_colours() }.slices(*depth))
    }
}

pub enum Picture<'py> {
    Array(Stack<'py>),
    File(Source),
}

impl<'py> FromPyObject<'_, 'py> for Picture<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<PyTuple>() {
            given.extract().map(Self::Array)
        } else {
            given.extract().map(Self::File)
        }
    }
}

/// A picture that can be read without the GIL.
pub enum Opened<'a> {
    Arrays(Vec<Array<'a>>),
    Bytes(Cursor<&'a [u8]>),
    /// It is opened with the work, since a pipe makes that wait.
    Path(&'a Path, Cow<'a, str>, Option<BufReader<File>>),
}

impl Picture<'_> {
    /// `None` for a file.
    pub fn pixels(&self) -> Option<usize> {
        let Self::Array(Stack(block, ..)) = self else { return None };
        Some(block.pixels())
    }

    pub fn opened(&self) -> PyResult<Opened<'_>> {
        Ok(match self {
            Self::Array(stack) => Opened::Arrays(stack.slices()?),
            Self::File(Source::Bytes(bytes)) => Opened::Bytes(Cursor::new(&bytes[..])),
            Self::File(Source::Text(text)) => Opened::Bytes(Cursor::new(text.as_bytes())),
            Self::File(Source::Path(path)) => Opened::Path(path, path.to_string_lossy(), None),
        })
    }
}

impl Opened<'_> {
    /// It is called `name`, unless it has a path.
    pub fn input(&mut self, name: &'static str) -> Outcome<Input<'_>> {
        Ok(match self {
            Self::Arrays(arrays) => Input::arrays(name, arrays.clone()),
            Self::Bytes(bytes) => Input::file(name, bytes),
            Self::Path(path, name, reader) => {
                let file = File::open(*path).map_err(|error| Failure::of_file(path, error))?;
                Input::file(name, reader.insert(BufReader::new(file)))
            }
        })
    }
}
