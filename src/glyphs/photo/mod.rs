//! Finds the objects in a photo, which has noise and uneven light, and so no one level that parts ink from paper.
//!
//! | step | file |
//! | --- | --- |
//! | hot pixels go, and the rest are blurred a little | `smooth` |
//! | the objects' side is chosen, and the background subtracted | `background` |
//! | each object is cut at half of its own height | `objects` |
//! | if they are to be split, the parts are trimmed and sifted | `parts` |
//!
//! The shares and multiples in these files were tuned on half of the Data Science Bowl's nuclei. The benchmarks score
//! both halves.

mod background;
mod objects;
mod parts;
mod slices;
mod smooth;

pub(super) use slices::SliceCut;
use smooth::{BLURRED_NOISE, smoothed};

use super::Connectivity;
use super::grid::Grid;
use super::plane::{Plane, quantile};
use super::runs::Runs;
use crate::memory::{Claim, Memory, OutOfMemory};

/// Blurring goes on until the highest objects stand this many standard deviations above the noise.
const CLEAR: f32 = 16.0;
const MOST_BLURS: u8 = 4;
/// Tissue and crowded objects make a background look noisier than it is. Noise that is well above the pixels' own grain
/// is therefore taken for no more than this share of the highest objects.
const MOST_TEXTURE: f32 = 0.04;

pub(super) struct Photo {
    /// How far each pixel stands out from the background, towards the objects.
    contrast: Plane,
    /// The standard deviation of the background's contrast.
    noise: f32,
    /// Whether the objects have the higher values.
    pub is_high: bool,
    /// Whether they take light away, as stained cells do.
    is_dark: bool,
    blurs: u8,
    /// The contrast of a step of 1 in the picture's values.
    unit: f64,
    _claim: Claim,
}

impl Photo {
    /// `is_high` is found from the picture, unless it is given.
    pub fn new(grid: &Grid, is_high: Option<bool>, memory: &Memory) -> Result<Self, OutOfMemory> {
        let claim = memory.claim((grid.width * grid.height * size_of::<f32>()) as u64)?;
        let (mut contrast, grain, scaling) = smoothed(grid);
        memory.unless_interrupted()?;
        let is_high = background::subtract(&mut contrast, is_high, grain * BLURRED_NOISE);
        let mut blurs = 1;
        let noise = loop {
            let mut samples: Vec<f32> = contrast.samples().map(|(x, y)| contrast.at(x, y)).collect();
            let (level, spread) = background::level_and_spread(&mut samples);
            let top = quantile(&mut samples, 0.999) - level;
            let of_grain = grain * BLURRED_NOISE / f32::from(blurs).sqrt();
            let noise = spread.min((1.5 * grain).max(MOST_TEXTURE * top)).max(of_grain);
            if top > CLEAR * noise || blurs == MOST_BLURS {
                contrast.values.iter_mut().for_each(|value| *value -= level);
                break noise;
            }
            memory.unless_interrupted()?;
            contrast.blur();
            blurs += 1;
        };
        Ok(Self {
            contrast,
            noise,
            is_high,
            is_dark: is_high != (grid.shades[0] < grid.shades[1]),
            blurs,
            unit: scaling.unit,
            _claim: claim,
        })
    }

    /// Objects that touch are one shape.
    pub fn shapes(&self, connectivity: Connectivity, memory: &Memory) -> Result<Runs, OutOfMemory> {
        objects::find(&self.contrast, self.noise, self.is_dark, connectivity, memory)
    }

    /// Parts its `shapes` where objects touch.
    pub fn parted(&self, shapes: Runs, connectivity: Connectivity) -> Result<Runs, OutOfMemory> {
        parts::find(shapes, &self.contrast, self.is_dark, connectivity)
    }
}

/// Whether a photo's objects have the higher values.
pub(super) fn are_objects_high(grid: &Grid) -> bool {
    background::are_objects_high(&smoothed(grid).0)
}

/// One cut for all the slices of a volume, by some of them. `is_high` is found from those, unless it is given.
pub(super) fn slice_cut(slices: &[&Grid], is_high: Option<bool>, memory: &Memory) -> Result<SliceCut, OutOfMemory> {
    let skew = |grid: &&Grid| {
        let (plane, _, scaling) = smoothed(grid);
        background::skew(&plane).cbrt() / scaling.unit
    };
    let is_high = is_high.unwrap_or_else(|| slices.iter().map(skew).sum::<f64>() >= 0.0);
    let (mut samples, mut claims) = (Vec::new(), Vec::new());
    for grid in slices {
        let photo = Photo::new(grid, Some(is_high), memory)?;
        let shapes = photo.shapes(Connectivity::Eight, memory)?;
        let Photo { contrast, noise, unit, blurs, _claim: claim, .. } = photo;
        samples.push(slices::Sample { grid, contrast, shapes, noise, unit, blurs });
        claims.push(claim);
    }
    Ok(SliceCut::new(&samples, is_high))
}
