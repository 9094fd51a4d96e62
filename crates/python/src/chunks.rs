//! The steps of a scan of a chunked volume. What passes between them is bytes, which Dask can send and spill.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use ruleout::api::glyphs::{self, Found, Scan};
use ruleout::glyphs::volume::{Numbering, Sampler, Slab, Slice};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::failure::{Failure, Outcome};
use crate::glyphs::{Scanned, painted, scanned};
use crate::job::Job;
use crate::picture::Stack;

/// The runs of one chunk, slice by slice.
type Tile = Vec<PyBackedBytes>;
/// The tiles at one depth, in rows.
type Band = Vec<Vec<Tile>>;
type NewTile = Vec<Vec<u8>>;
type NewBand = Vec<Vec<NewTile>>;
/// Each tile's x, y, width and height, in rows.
type Layout = Vec<Vec<[u32; 4]>>;

fn packed(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("memory takes any value")
}

fn unpacked<T: DeserializeOwned>(bytes: &[u8]) -> Outcome<T> {
    let mismatch = |_| Failure::bad_value("a worker has another version of ruleout".to_owned());
    postcard::from_bytes(bytes).map_err(mismatch)
}

fn slices_of(tile: &Tile) -> Outcome<Vec<Slice>> {
    tile.iter().map(|bytes| unpacked(bytes)).collect()
}

fn whole_slices(band: &Band) -> Outcome<Vec<Slice>> {
    if let [row] = &band[..]
        && let [only] = &row[..]
    {
        return slices_of(only);
    }
    let depth = band.iter().flatten().map(Vec::len).min().unwrap_or(0);
    let whole = |z: usize| {
        let rows = band.iter().map(|row| row.iter().map(|tile| unpacked(&tile[z])).collect());
        Ok(Slice::tiled(&rows.collect::<Outcome<Vec<_>>>()?))
    };
    (0..depth).map(whole).collect()
}

fn last_slice(band: Option<&Band>) -> Outcome<Option<Slice>> {
    Ok(band.map(whole_slices).transpose()?.and_then(|mut slices| slices.pop()))
}

fn retiled(slices: &[Slice], layout: &Layout) -> NewBand {
    let tile = |part: &[u32; 4]| slices.iter().map(|slice| packed(&slice.tile(*part))).collect();
    layout.iter().map(|row| row.iter().map(tile).collect()).collect()
}

/// `ruleout::api::glyphs::Chunks`, for one step.
#[pyclass(frozen, module = "ruleout._native")]
pub struct Chunks {
    steps: glyphs::Chunks,
    job: Job,
}

#[pymethods]
impl Chunks {
    #[new]
    fn new(recipe: &[u8], job: Job) -> PyResult<Self> {
        Ok(Self { steps: glyphs::Chunks::new(job.request()?, unpacked(recipe)?), job })
    }

    /// The recipe, as far as the volume's first slice settles it.
    #[staticmethod]
    fn start(first: Stack, job: Job) -> PyResult<Vec<u8>> {
        let slices = first.slices()?;
        let first = slices.first().ok_or_else(|| PyValueError::new_err("image: found no slice"))?;
        Ok(packed(&glyphs::Chunks::start(job.request()?, first).map_err(Failure::from)?.recipe))
    }

    #[staticmethod]
    fn chosen(interests: Vec<[f64; 3]>) -> Vec<usize> {
        Sampler::chosen(&interests)
    }

    #[staticmethod]
    fn paint<'py>(py: Python<'py>, tile: Tile, shape: [usize; 3]) -> PyResult<Bound<'py, PyAny>> {
        let slices = slices_of(&tile)?;
        painted(py, &shape, |voxels| {
            slices.iter().zip(voxels.chunks_mut(shape[1] * shape[2])).for_each(|(slice, out)| slice.paint_values(out));
        })
    }

    #[getter]
    fn is_settled(&self) -> bool {
        self.steps.recipe.is_settled()
    }

    #[getter]
    fn needs_whole_slices(&self) -> bool {
        self.steps.recipe.needs_whole_slices()
    }

    #[getter]
    fn reshapes(&self) -> bool {
        self.steps.reshapes()
    }

    #[getter]
    fn samples(&self) -> bool {
        self.steps.samples()
    }

    fn interests(&self, py: Python, slices: Stack) -> PyResult<Vec<[f64; 3]>> {
        let slices = slices.slices()?;
        self.job.run(py, |_| Ok(self.steps.interests(&slices)?))
    }

    fn settled(&self, py: Python, chosen: Stack) -> PyResult<Vec<u8>> {
        let chosen = chosen.slices()?;
        self.job.run(py, |_| Ok(packed(&self.steps.settled(&chosen)?)))
    }

    fn cut(&self, py: Python, chunk: Stack) -> PyResult<NewTile> {
        let chunk = chunk.slices()?;
        self.job.run(py, |_| Ok(self.steps.cut(&chunk)?.iter().map(packed).collect()))
    }

    fn reshaped(&self, py: Python, bands: Vec<Band>, layout: Layout) -> PyResult<Vec<NewBand>> {
        self.job.run(py, |_| {
            let mut slices = bands.iter().map(whole_slices).collect::<Outcome<Vec<_>>>()?.concat();
            self.steps.reshape(&mut slices)?;
            let mut rest = &slices[..];
            let band = |band: &Band| retiled(rest.split_off(..band[0][0].len()).unwrap_or_default(), &layout);
            Ok(bands.iter().map(band).collect())
        })
    }

    fn sampled(&self, py: Python, tile: Tile, chunk: Stack, is_own: bool) -> PyResult<NewTile> {
        let chunk = chunk.slices()?;
        self.job.run(py, |_| {
            let mut slices = slices_of(&tile)?;
            self.steps.sample(&mut slices, &chunk, is_own)?;
            Ok(slices.iter().map(packed).collect())
        })
    }

    /// `before` has at least the last slice of the band before.
    fn slab(&self, py: Python, z: usize, before: Option<Band>, band: Band) -> PyResult<Vec<u8>> {
        self.job
            .run(py, |_| Ok(packed(&self.steps.slab(z, last_slice(before.as_ref())?.as_ref(), &whole_slices(&band)?))))
    }

    /// The result, and a numbering for each slab.
    fn joined<'py>(&self, py: Python<'py>, slabs: Vec<PyBackedBytes>) -> PyResult<(Scanned<'py>, Vec<Vec<u8>>)> {
        let (scan, numberings) = self.job.run(py, |warnings| {
            let slabs: Vec<Slab> = slabs.iter().map(|bytes| unpacked(bytes)).collect::<Outcome<_>>()?;
            let (reply, numberings) = self.steps.joined("image", slabs)?;
            Ok((warnings.take(reply), numberings.iter().map(packed).collect()))
        })?;
        Ok((scanned(py, Found::Volume(scan.into()), &self.job.request::<Scan>()?)?, numberings))
    }

    fn numbered(
        &self,
        py: Python,
        numbering: &[u8],
        before: Option<Band>,
        band: Band,
        layout: Layout,
    ) -> PyResult<NewBand> {
        self.job.run(py, |_| {
            let (numbering, before): (Numbering, _) = (unpacked(numbering)?, last_slice(before.as_ref())?);
            Ok(retiled(&self.steps.numbered(&numbering, before.as_ref(), &whole_slices(&band)?), &layout))
        })
    }
}
