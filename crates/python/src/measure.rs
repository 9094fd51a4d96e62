//! The functions that stand in for scikit-image's.

use numpy::{IntoPyArray, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyDict;
use ruleout::api::glyphs::Regions;
use ruleout::glyphs::regions::{self, IntensityImage, Table, Values};

use crate::array::Block;
use crate::failure::Failure;
use crate::job::Job;

/// Paints the labels over `zeros`, which has the array's own shape, and gives their number.
#[pyfunction]
pub fn measure_label(
    image: Block,
    background: i64,
    connectivity: Option<i64>,
    zeros: Bound<'_, PyAny>,
    job: Job,
) -> PyResult<usize> {
    let py = zeros.py();
    let (Regions { memory, .. }, picture, is_mask) = (job.request()?, image.plane()?, image.is_of_truths());
    let axes = zeros.getattr("ndim")?.extract()?;
    let depth = (axes == 3).then(|| zeros.len()).transpose()?;
    let labelled = job.run(py, |_| {
        Ok(match depth {
            Some(depth) => regions::label_volume(&picture, depth, is_mask, background, connectivity, &memory),
            None => regions::label(&picture, axes, is_mask, background, connectivity, &memory),
        }?)
    })?;
    if let Ok(narrow) = zeros.cast::<PyArrayDyn<i32>>() {
        let mut writable = narrow.try_readwrite()?;
        let labels: &mut [u32] = bytemuck::cast_slice_mut(writable.as_slice_mut()?);
        py.detach(|| labelled.paint_blank(labels));
    } else {
        let mut writable = zeros.cast::<PyArrayDyn<i64>>()?.try_readwrite()?;
        let labels = writable.as_slice_mut()?;
        py.detach(|| labelled.paint(labels));
    }
    Ok(labelled.count())
}

/// `labels` come with their depth, if they are a volume. `intensity` comes with whether it has an axis of channels, which are then its planes.
#[pyfunction]
pub fn measure_regions<'py>(
    py: Python<'py>,
    labels: (Block, Option<usize>),
    intensity: Option<(Block, bool)>,
    properties: Vec<PyBackedStr>,
    separator: &str,
    spacing: Vec<f64>,
    job: Job,
) -> PyResult<Bound<'py, PyDict>> {
    let (Regions { memory, .. }, depth, labels) = (job.request()?, labels.1, labels.0.plane()?);
    let planes = intensity.as_ref().map(|(block, _)| block.planes()).transpose()?.unwrap_or_default();
    let names: Vec<&str> = properties.iter().map(|name| &**name).collect();
    let mut table = Table::new(&names);
    (table.separator, table.spacing, table.depth) = (separator, &spacing, depth);
    table.intensity = intensity.as_ref().map(|(_, has_channels)| match &planes[..] {
        [only] if !has_channels => IntensityImage::Single(only),
        channels => IntensityImage::Channels(channels),
    });
    let measure = || table.of(&labels, &memory).map_err(Failure::from);
    // Handing a small picture to another thread would take longer than measuring it.
    let columns = if table.uses_threads(&labels) { job.run(py, |_| measure())? } else { py.detach(measure)? };

    let arrays = PyDict::new(py);
    for column in columns {
        match column.values {
            Values::Whole(values) => arrays.set_item(column.name, values.into_pyarray(py)),
            Values::Real(values) => arrays.set_item(column.name, values.into_pyarray(py)),
        }?;
    }
    Ok(arrays)
}
