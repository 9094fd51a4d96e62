//! The properties of one region of a plane.

use std::cell::OnceCell;
use std::f64::consts::FRAC_PI_4;

use super::border::Border;
use super::property::{Geometric, Weighted};
use crate::glyphs::measure::contacts::{Contacts, Crofton};
use crate::glyphs::measure::ellipse::Ellipse;
use crate::glyphs::measure::equivalent_diameter;
use crate::glyphs::measure::hull::Hull;
use crate::glyphs::measure::intensity::{median, standard_deviation};
use crate::glyphs::runs::Run;
use crate::memory::{Memory, OutOfMemory};

/// Buffers that are kept from region to region.
pub(super) struct Workspace {
    hull: Hull,
    /// The pixels of the region's hull, or none until they are needed.
    convex: Vec<Run>,
    border: Border,
}

impl Workspace {
    pub fn new(memory: &Memory) -> Self {
        Self { hull: Hull::default(), convex: Vec::new(), border: Border::new(memory) }
    }
}

pub(super) struct Region<'a> {
    runs: &'a [Run],
    /// A pixel's width and height.
    sides: [f64; 2],
    pixels: f64,
    /// The other pixels that it encloses, if they were counted.
    enclosed: u32,
    ellipse: OnceCell<Ellipse>,
    workspace: &'a mut Workspace,
}

fn pixel_count(runs: &[Run]) -> f64 {
    runs.iter().map(Run::len).sum::<u32>().into()
}

impl<'a> Region<'a> {
    pub fn new(runs: &'a [Run], sides: [f64; 2], enclosed: u32, workspace: &'a mut Workspace) -> Self {
        workspace.convex.clear();
        Self { runs, sides, pixels: pixel_count(runs), enclosed, ellipse: OnceCell::new(), workspace }
    }

    /// One number of a property. `part` says which, if it has several.
    pub fn geometric(&mut self, property: Geometric, part: usize) -> Result<f64, OutOfMemory> {
        let [width, height] = self.sides;
        let pixel_area = width * height;
        Ok(match property {
            Geometric::Area => self.pixels * pixel_area,
            Geometric::AreaBbox => self.box_pixels() * pixel_area,
            Geometric::AreaConvex => pixel_count(self.convex()) * pixel_area,
            Geometric::AreaFilled => (self.pixels + f64::from(self.enclosed)) * pixel_area,
            Geometric::AxisMajorLength => self.ellipse().major_axis(),
            Geometric::AxisMinorLength => self.ellipse().minor_axis(),
            Geometric::Bbox => self.bounds()[part].into(),
            Geometric::Centroid => self.centroid(part),
            Geometric::Eccentricity => self.ellipse().eccentricity(),
            Geometric::EquivalentDiameterArea => equivalent_diameter(self.pixels * pixel_area),
            Geometric::EulerNumber => Contacts::of(self.runs).euler_number() as f64,
            Geometric::Extent => self.pixels / self.box_pixels(),
            Geometric::FeretDiameterMax => self.feret_diameter(),
            Geometric::NumPixels => self.pixels,
            Geometric::Orientation => self.orientation(),
            Geometric::Perimeter => {
                let bounds = self.bounds();
                self.workspace.border.length(self.runs, bounds)? * width
            }
            Geometric::PerimeterCrofton => Contacts::of(self.runs).perimeter(self.pixels, &Crofton::new(self.sides)),
            Geometric::Solidity => self.pixels / pixel_count(self.convex()),
        })
    }

    /// `values` are those under its runs, in their order. As in NumPy, one that is not a number spoils the result.
    pub fn weighted(&self, property: Weighted, part: usize, values: &[f64]) -> f64 {
        let mean = || values.iter().sum::<f64>() / self.pixels;
        match property {
            Weighted::Centroid => self.weighted_centroid(part, values),
            Weighted::Mean => mean(),
            Weighted::Std => standard_deviation(values, mean()),
            _ if values.iter().any(|value| value.is_nan()) => f64::NAN,
            Weighted::Max => values.iter().fold(values[0], |most, &value| if value > most { value } else { most }),
            Weighted::Min => values.iter().fold(values[0], |least, &value| if value < least { value } else { least }),
            Weighted::Median => median(&mut values.to_vec()),
        }
    }

    /// Top, left, bottom and right.
    fn bounds(&self) -> [u32; 4] {
        let (left, right) =
            self.runs.iter().fold((u32::MAX, 0), |(left, right), run| (left.min(run.start), right.max(run.end)));
        [self.runs[0].y, left, self.runs[self.runs.len() - 1].y + 1, right]
    }

    fn box_pixels(&self) -> f64 {
        let [top, left, bottom, right] = self.bounds();
        f64::from(bottom - top) * f64::from(right - left)
    }

    fn spacing(&self, axis: usize) -> f64 {
        self.sides[1 - axis]
    }

    fn centroid(&self, axis: usize) -> f64 {
        let twice_middle = |run: &Run| if axis == 0 { 2 * run.y } else { run.start + (run.end - 1) };
        let twice_sum: u64 = self.runs.iter().map(|run| u64::from(run.len()) * u64::from(twice_middle(run))).sum();
        twice_sum as f64 / 2.0 / self.pixels * self.spacing(axis)
    }

    fn weighted_centroid(&self, axis: usize, mut values: &[f64]) -> f64 {
        let (mut moment, mut weight) = (0.0, 0.0);
        for run in self.runs {
            let (own, rest) = values.split_at(run.len() as usize);
            let sum: f64 = own.iter().sum();
            weight += sum;
            moment += match axis {
                0 => sum * f64::from(run.y),
                _ => (run.start..).zip(own).map(|(x, value)| f64::from(x) * value).sum(),
            };
            values = rest;
        }
        moment / weight * self.spacing(axis)
    }

    fn ellipse(&self) -> &Ellipse {
        self.ellipse.get_or_init(|| Ellipse::of(self.runs, self.sides))
    }

    /// In radians from the rows' axis. A region with no longer axis is given -π/4.
    fn orientation(&self) -> f64 {
        let &Ellipse { half_difference, rising, .. } = self.ellipse();
        // Unlike a negation, this leaves 0 positive, so a level region is at π/2.
        let falling = 0.0 - rising;
        if half_difference == 0.0 && rising == 0.0 { -FRAC_PI_4 } else { falling.atan2(-half_difference) / 2.0 }
    }

    fn convex(&mut self) -> &[Run] {
        let Workspace { hull, convex, .. } = self.workspace;
        if convex.is_empty() {
            hull.wrap_diamonds(self.runs);
            hull.fill(convex);
        }
        convex
    }

    /// Across the contour of the hull's pixels, which passes through the middles of their sides.
    fn feret_diameter(&mut self) -> f64 {
        self.convex();
        let Workspace { hull, convex, .. } = self.workspace;
        hull.wrap_diamonds(convex);
        hull.widths(self.sides)[1] / 2.0
    }
}
