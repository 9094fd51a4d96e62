use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ruleout::api::Reply;
use ruleout::api::glyphs::{Found, Scan};

use crate::failure::Failure;
use crate::job::{Job, Warnings, json};
use crate::picture::Picture;
use crate::table;

/// The JSON less its shapes, the table, and the labels if they were asked for.
pub type Scanned<'py> = (String, Bound<'py, PyDict>, Option<Bound<'py, PyAny>>);

/// With `is_single`, a second page or volume is an error.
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
    let is_brief = |picture: &Picture| picture.pixels().is_some_and(|pixels| request.is_brief_for(pixels));
    let is_brief = is_brief(&image) && intensity.as_ref().is_none_or(is_brief);
    let (mut image, mut intensity) = (image.opened()?, intensity.as_ref().map(Picture::opened).transpose()?);
    let work = |warnings: &mut Warnings| {
        let mut all = Vec::new();
        let intensity = intensity.as_mut().map(|picture| picture.input("intensity")).transpose()?;
        request.run_on(image.input("image")?, intensity, |reply: Reply<Found>| {
            if is_single && request.page.is_none() && reply.answer.is_one_of_several() {
                return Err(Failure::bad_value(match &reply.answer {
                    Found::Page(page) => format!(
                        "{}: found several pages, expected one; choose one with page, set volume, or use scan_pages",
                        page.file
                    ),
                    Found::Volume(scan) => {
                        format!("{}: found several volumes, expected one; use scan_pages", scan.file)
                    }
                }));
            }
            all.push(warnings.take(reply));
            job.go_on()
        })?;
        Ok(all)
    };
    let all = if is_brief { job.run_here(py, work) } else { job.run(py, work) }?;
    all.into_iter().map(|found| py.check_signals().and_then(|()| scanned(py, found, &request))).collect()
}

pub fn scanned<'py>(py: Python<'py>, mut found: Found, request: &Scan) -> PyResult<Scanned<'py>> {
    let (columns, labels) = match &found {
        Found::Page(page) => {
            let labels = || painted(py, &[page.scan.height, page.scan.width], |pixels| page.paint(pixels));
            (table::columns(py, &request.table(page), page)?, request.paintable.then(labels))
        }
        Found::Volume(scan) => {
            let shape = [scan.volume.depth, scan.volume.height, scan.volume.width];
            let labels = scan.labels.as_ref().map(|labels| {
                painted(py, &shape, |voxels| {
                    voxels
                        .chunks_mut((shape[1] * shape[2]).max(1))
                        .enumerate()
                        .for_each(|(z, slice)| labels.paint(z, slice));
                })
            });
            (table::columns(py, &request.volume_table(scan), scan)?, labels)
        }
    };
    found.unlist_shapes();
    Ok((json(&found), columns, labels.transpose()?))
}

/// NumPy makes the array, since it asks for huge pages, which are several times quicker to fill for the first time.
pub fn painted<'py>(
    py: Python<'py>,
    shape: &[usize],
    paint: impl FnOnce(&mut [u32]) + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let array = py.import("numpy")?.call_method1("empty", (shape, "int32"))?;
    let mut writable = array.cast::<PyArrayDyn<i32>>()?.try_readwrite()?;
    let pixels = bytemuck::cast_slice_mut(writable.as_slice_mut()?);
    py.detach(|| paint(pixels));
    Ok(array)
}
