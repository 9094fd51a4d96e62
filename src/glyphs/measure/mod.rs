//! Measures shapes from the ends of their runs. Only intensities look at the pixels again.

mod batches;
pub(super) mod contacts;
pub(super) mod ellipse;
pub(super) mod hull;
pub(super) mod intensity;

use std::f64::consts::PI;

use batches::{Batch, Sorter};
use contacts::{Contacts, Crofton};
use ellipse::Ellipse;
use hull::Hull;
use intensity::Sampler;
use rayon::prelude::*;

use super::grid::Grid;
use super::labelling::Labelling;
use super::runs::Run;
use super::{Bitmap, Intensity, Measures, Scale, Shape, Sizes};
use crate::memory::{Claim, OutOfMemory};

/// So few runs are not worth starting the threads for.
pub(crate) const RUNS_FOR_THREADS: usize = 1 << 16;

/// What measures rest on, beside the picture in which the shapes are found. Every bitmap is of that picture's size.
#[derive(Clone, Copy, Default)]
pub(crate) struct Measuring<'a> {
    pub scale: Option<&'a Scale>,
    /// Intensities are of this instead.
    pub intensity: Option<&'a Bitmap<'a>>,
    pub channels: &'a [Bitmap<'a>],
}

impl Measuring<'_> {
    fn sides(&self) -> [f64; 2] {
        self.scale.map_or([1.0; 2], Scale::sides)
    }
}

/// Gives each shape its measures, and adds their memory to `result`. With `has_one_ink`, every pixel of a shape is known
/// to have the same value in `picture`.
pub(super) fn all(
    shapes: &mut [Shape],
    labelling: &Labelling,
    picture: &Grid,
    has_one_ink: bool,
    measuring: Measuring,
    result: &mut Claim,
) -> Result<(), OutOfMemory> {
    let bytes = size_of::<Measures>() + measuring.channels.len() * size_of::<Intensity>();
    result.add(shapes.len() as u64 * bytes as u64)?;
    let sorter = Sorter::new(labelling, shapes.len());
    let pixel = Pixel::new(measuring.sides());
    let grid = measuring.intensity.map_or(picture, |bitmap| &bitmap.grid);
    let first_pixel = shapes.first().map(|shape| (shape.first_x as usize, shape.bounds[1] as usize));
    let only_value = first_pixel
        .filter(|_| has_one_ink && measuring.intensity.is_none())
        .map(|(x, y)| grid.spread(y, x..x + 1).least);
    let measure_some = |batch: Batch| {
        let mut hull = Hull::default();
        let mut sampler = Sampler::new(result.memory());
        let mut claim = result.memory().open_claim();
        let runs = sorter.sort(&batch, &mut claim)?;
        for (shape, own) in batch.shapes.iter_mut().zip(runs.iter()) {
            hull.wrap_squares(own);
            let intensity = match only_value {
                Some(value) => Intensity::even(value, shape.area as f64),
                None => sampler.intensity(grid, own)?,
            };
            let mut measures = Box::new(measures(own, shape.area as f64, &hull, &pixel, intensity));
            measures.channels.reserve_exact(measuring.channels.len());
            for channel in measuring.channels {
                measures.channels.push(sampler.intensity(&channel.grid, own)?);
            }
            shape.measures = Some(measures);
        }
        Ok(())
    };
    let batches = sorter.batches(shapes);
    if sorter.run_count() <= RUNS_FOR_THREADS {
        batches.into_iter().try_for_each(measure_some)
    } else {
        batches.into_par_iter().try_for_each(measure_some)
    }
}

/// Shapes are measured with a pixel's longer side as 1, so that no scale overflows their moments.
struct Pixel {
    area: f64,
    longer_side: f64,
    /// The width and the height, over the longer side.
    form: [f64; 2],
    crofton: Crofton,
}

impl Pixel {
    fn new([width, height]: [f64; 2]) -> Self {
        let longer_side = width.max(height);
        let form = [width / longer_side, height / longer_side];
        Self { area: width * height, longer_side, form, crofton: Crofton::new(form) }
    }
}

fn measures(runs: &[Run], pixels: f64, hull: &Hull, pixel: &Pixel, intensity: Intensity) -> Measures {
    let area = pixels * pixel.area;
    let perimeter = Contacts::of(runs).perimeter(pixels, &pixel.crofton) * pixel.longer_side;
    let ellipse = Ellipse::of(runs, pixel.form);
    let convex_pixels = hull.area();
    let [feret_min, feret_max] = hull.widths(pixel.form).map(|width| width * pixel.longer_side);
    Measures {
        scaled_area: area,
        perimeter,
        circularity: 4.0 * PI * area / (perimeter * perimeter),
        major_axis: ellipse.major_axis() * pixel.longer_side,
        minor_axis: ellipse.minor_axis() * pixel.longer_side,
        orientation: ellipse.degrees(),
        convex_area: convex_pixels * pixel.area,
        solidity: pixels / convex_pixels,
        feret_max,
        feret_min,
        intensity_mean: intensity.mean,
        intensity_min: intensity.min,
        intensity_max: intensity.max,
        intensity_sum: intensity.sum,
        intensity_std: intensity.std,
        intensity_median: intensity.median,
        equivalent_diameter: equivalent_diameter(area),
        eccentricity: ellipse.eccentricity(),
        channels: Vec::new(),
    }
}

/// That of a circle of this area.
pub(super) fn equivalent_diameter(area: f64) -> f64 {
    (4.0 / PI * area).sqrt()
}

pub(super) fn sizes(shapes: &[Shape], measuring: Measuring) -> Sizes {
    let pixel_area: f64 = measuring.sides().iter().product();
    let mut diameters: Vec<f64> =
        shapes.iter().map(|shape| equivalent_diameter(shape.area as f64 * pixel_area)).collect();
    Sizes {
        total_area: shapes.iter().map(|shape| shape.area).sum::<u64>() as f64 * pixel_area,
        equivalent_diameter_p10: intensity::quantile(&mut diameters, 0.1),
        equivalent_diameter_p50: intensity::quantile(&mut diameters, 0.5),
        equivalent_diameter_p90: intensity::quantile(&mut diameters, 0.9),
    }
}
