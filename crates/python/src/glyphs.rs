use std::fs::File;
use std::io::{BufReader, Cursor};

use numpy::{PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ruleout::api::glyphs::{Page, Scan};
use ruleout::glyphs::decode::Array;

use crate::failure::{Failure, Outcome};
use crate::job::{Job, json};
use crate::source::Source;
use crate::table;

/// The JSON less its shapes, the table, and the labels if they were asked for.
type Scanned<'py> = (String, Bound<'py, PyDict>, Option<Bound<'py, PyAny>>);

fn request(job: &Job, with_labels: bool) -> Outcome<Scan> {
    let mut request: Scan = job.request()?;
    request.paintable = with_labels;
    Ok(request)
}

/// `bytes` are those of a C-contiguous, aligned array of this `dtype`, whose `shape` is its rows, columns and channels.
#[pyfunction]
pub fn scan_array<'py>(
    bytes: PyReadonlyArray1<'py, u8>,
    dtype: &str,
    shape: [usize; 3],
    with_labels: bool,
    job: Job,
) -> PyResult<Scanned<'py>> {
    let (py, bytes) = (bytes.py(), bytes.as_slice()?);
    macro_rules! of {
        ($type:ty) => {
            bytemuck::try_cast_slice::<u8, $type>(bytes).ok().map(|samples| Array::new(samples, shape))
        };
    }
    let array = match dtype {
        "bool" => Some(Array::of_truths(bytes, shape)),
        "uint8" => of!(u8),
        "int8" => of!(i8),
        "uint16" => of!(u16),
        "int16" => of!(i16),
        "uint32" => of!(u32),
        "int32" => of!(i32),
        "uint64" => of!(u64),
        "int64" => of!(i64),
        "float32" => of!(f32),
        "float64" => of!(f64),
        _ => None,
    };
    let array =
        array.ok_or_else(|| PyValueError::new_err(format!("image: found an array of {dtype}, expected numbers")))?;
    let request = request(&job, with_labels)?;
    let page = job.run(py, |warnings| Ok(warnings.take(request.run_on_array("image", &array)?)))?;
    scanned(py, page, &request)
}

/// With `is_single`, a second page is an error.
#[pyfunction]
pub fn scan_file(
    py: Python<'_>,
    file: Source,
    is_single: bool,
    with_labels: bool,
    job: Job,
) -> PyResult<Vec<Scanned<'_>>> {
    let request = request(&job, with_labels)?;
    let pages = job.run(py, |warnings| {
        let mut pages = Vec::new();
        let visit = |reply: ruleout::api::Reply<Page>| {
            if is_single && request.page.is_none() && reply.answer.page.is_some() {
                let advice = "choose one with page, or use scan_pages";
                return Err(Failure::bad_value(format!(
                    "{}: found several pages, expected one; {advice}",
                    reply.answer.file
                )));
            }
            pages.push(warnings.take(reply));
            job.go_on()
        };
        match &file {
            Source::Path(path) => {
                let opened = File::open(path).map_err(|error| Failure::of_file(path, error))?;
                request.run_on_file(&path.to_string_lossy(), BufReader::new(opened), visit)
            }
            Source::Bytes(bytes) => request.run_on_file("image", Cursor::new(&bytes[..]), visit),
            Source::Text(text) => request.run_on_file("image", Cursor::new(text.as_bytes()), visit),
        }?;
        Ok(pages)
    })?;
    pages.into_iter().map(|page| py.check_signals().and_then(|()| scanned(py, page, &request))).collect()
}

fn scanned<'py>(py: Python<'py>, mut page: Page, request: &Scan) -> PyResult<Scanned<'py>> {
    let labels = request.paintable.then(|| labels(py, &page)).transpose()?;
    let columns = table::columns(py, &request.table(), &page)?;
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
