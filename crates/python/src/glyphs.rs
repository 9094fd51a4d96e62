use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;

use numpy::PyArrayMethods;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use ruleout::api::Reply;
use ruleout::api::glyphs::{Input, Page, Scan};
use ruleout::glyphs::decode::Array;

use crate::array::Block;
use crate::failure::{Failure, Outcome};
use crate::job::{Job, json};
use crate::source::Source;
use crate::table;

/// The JSON less its shapes, the table, and the labels if they were asked for.
type Scanned<'py> = (String, Bound<'py, PyDict>, Option<Bound<'py, PyAny>>);

pub enum Picture<'py> {
    /// With whether three or four channels are colours.
    Array(Block<'py>, bool),
    File(Source),
}

impl<'py> FromPyObject<'_, 'py> for Picture<'py> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if !given.is_instance_of::<PyTuple>() {
            return given.extract().map(Self::File);
        }
        given.extract().map(|(block, has_colours)| Self::Array(block, has_colours))
    }
}

/// A picture that can be read without the GIL.
enum Opened<'a> {
    Array(Array<'a>),
    Bytes(Cursor<&'a [u8]>),
    /// It is opened with the work, since a pipe makes that wait.
    Path(&'a Path, Cow<'a, str>, Option<BufReader<File>>),
}

impl Picture<'_> {
    fn opened(&self) -> PyResult<Opened<'_>> {
        Ok(match self {
            Self::Array(block, true) => Opened::Array(block.picture()?),
            Self::Array(block, false) => Opened::Array(block.picture()?.without_colours()),
            Self::File(Source::Bytes(bytes)) => Opened::Bytes(Cursor::new(&bytes[..])),
            Self::File(Source::Text(text)) => Opened::Bytes(Cursor::new(text.as_bytes())),
            Self::File(Source::Path(path)) => Opened::Path(path, path.to_string_lossy(), None),
        })
    }
}

impl Opened<'_> {
    /// It is called `name`, unless it has a path.
    fn input(&mut self, name: &'static str) -> Outcome<Input<'_>> {
        Ok(match self {
            Self::Array(array) => Input::array(name, *array),
            Self::Bytes(bytes) => Input::file(name, bytes),
            Self::Path(path, name, reader) => {
                let file = File::open(*path).map_err(|error| Failure::of_file(path, error))?;
                Input::file(name, reader.insert(BufReader::new(file)))
            }
        })
    }
}

/// With `is_single`, a second page is an error.
#[pyfunction]
pub fn scan<'py>(
    py: Python<'py>,
    image: Picture,
    intensity: Option<Picture>,
    is_single: bool,
    with_labels: bool,
    job: Job,
) -> PyResult<Vec<Scanned<'py>>> {
    let mut request: Scan = job.request()?;
    request.paintable = with_labels;
    request.options.measure |= intensity.is_some();
    let (mut image, mut intensity) = (image.opened()?, intensity.as_ref().map(Picture::opened).transpose()?);
    let pages = job.run(py, |warnings| {
        let mut pages = Vec::new();
        let intensity = intensity.as_mut().map(|picture| picture.input("intensity")).transpose()?;
        request.run_on(image.input("image")?, intensity, |reply: Reply<Page>| {
            if is_single && request.page.is_none() && reply.answer.page.is_some() {
                let advice = "choose one with page, or use scan_pages";
                return Err(Failure::bad_value(format!(
                    "{}: found several pages, expected one; {advice}",
                    reply.answer.file
                )));
            }
            pages.push(warnings.take(reply));
            job.go_on()
        })?;
        Ok(pages)
    })?;
    pages.into_iter().map(|page| py.check_signals().and_then(|()| scanned(py, page, &request))).collect()
}

fn scanned<'py>(py: Python<'py>, mut page: Page, request: &Scan) -> PyResult<Scanned<'py>> {
    let labels = request.paintable.then(|| labels(py, &page)).transpose()?;
    let columns = table::columns(py, &request.table(&page), &page)?;
    page.scan.shapes = None;
    Ok((json(&page), columns, labels))
}

/// NumPy makes the array, since it asks for huge pages, which are several times quicker to fill for the first time.
fn labels<'py>(py: Python<'py>, page: &Page) -> PyResult<Bound<'py, PyAny>> {
    let array = py.import("numpy")?.call_method1("empty", ((page.scan.height, page.scan.width), "int32"))?;
    let mut writable = array.cast::<numpy::PyArray2<i32>>()?.try_readwrite()?;
    let pixels = bytemuck::cast_slice_mut(writable.as_slice_mut()?);
    py.detach(|| page.paint(pixels));
    Ok(array)
}
