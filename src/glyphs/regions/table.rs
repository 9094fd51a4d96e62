//! The properties of every region, as `skimage.measure.regionprops_table` gives them.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Error;
use super::property::{Geometric, Property, Weighted};
use super::region::{Region, Workspace};
use super::solids::Solids;
use crate::glyphs::grid::Format;
use crate::glyphs::measure::intensity::Sampler;
use crate::glyphs::runs::Run;
use crate::glyphs::sample::Kind;
use crate::glyphs::{Bitmap, Connectivity, touching};
use crate::memory::{Memory, OutOfMemory};

/// Second moments with these stay finite and above 0.
const SPACINGS: RangeInclusive<f64> = 1e-50..=1e50;
const PIXELS_FOR_THREADS: usize = 1 << 20;
const REGIONS_A_TASK: usize = 64;

/// The values under the labels.
#[derive(Clone, Copy, Debug)]
pub enum IntensityImage<'a> {
    /// It has no axis of channels.
    Single(&'a Bitmap<'a>),
    /// A property of it has a column for each of these.
    Channels(&'a [Bitmap<'a>]),
}

/// What to measure of each region.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Table<'a> {
    /// By scikit-image's names.
    pub properties: &'a [&'a str],
    /// What stands before each index in a column's name.
    pub separator: &'a str,
    /// A pixel's length along each axis, with the slowest first, or one length for all.
    pub spacing: &'a [f64],
    /// For the properties that need one.
    pub intensity: Option<IntensityImage<'a>>,
    /// For a volume: its number of slices, which stand each below the last in the labels and in the intensity image.
    pub depth: Option<usize>,
}

/// One number of each region, in the order of their labels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Such as `bbox-0`.
    pub name: String,
    /// The numbers.
    pub values: Values,
}

/// The numbers of a [`Column`], by their type.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Labels, counts and indexes.
    Whole(Vec<i64>),
    /// All others.
    Real(Vec<f64>),
}

/// What a column holds.
struct Heading {
    name: String,
    property: Property,
    part: usize,
    channel: usize,
}

impl<'a> Table<'a> {
    /// With no intensity image, and pixels of side 1.
    pub fn new(properties: &'a [&'a str]) -> Self {
        Self { properties, separator: "-", spacing: &[1.0], intensity: None, depth: None }
    }

    /// Whether these labels are measured on rayon's threads. Otherwise none is touched.
    pub fn uses_threads(&self, labels: &Bitmap) -> bool {
        self.depth.is_some() || labels.grid.width * labels.grid.height >= PIXELS_FOR_THREADS
    }

    /// Measures the region of each label above 0.
    ///
    /// # Errors
    /// If a property is unknown or lacks what it needs, the pictures do not go together, or `memory` is too small.
    pub fn of(&self, labels: &Bitmap, memory: &Memory) -> Result<Vec<Column>, Error> {
        let headings = self.headings()?;
        let wants = |property| headings.iter().any(|heading| heading.property == Property::Geometric(property));
        let spacing @ [_, height, width] = self.spacing()?;
        let sides = [width, height];
        if wants(Geometric::Perimeter) && sides[0] != sides[1] {
            return Err(Error::OblongPerimeter);
        }
        if self.channels().iter().any(|channel| channel.size() != labels.size()) {
            return Err(Error::IntensitySize);
        }
        let kind = match labels.grid.format {
            Format::Samples(kind) if !kind.is_float() => kind,
            _ => return Err(Error::NotLabels),
        };

        let (runs, values) = touching::by_value(&labels.grid, kind, memory)?;
        if kind == Kind::U64 && values.iter().any(|&value| value < 0) {
            return Err(Error::NotLabels);
        }
        let mut order: Vec<usize> = (0..values.len()).filter(|&shape| values[shape] > 0).collect();
        order.sort_unstable_by_key(|&shape| values[shape]);
        let _copies = runs.claim_each(2 * size_of::<Run>())?;
        let _cells = memory.claim(2 * order.len() as u64 * (headings.len() * size_of::<f64>()) as u64)?;
        let groups = runs.grouped();
        // What is outside a region spreads through corners.
        let wants_enclosed = wants(Geometric::AreaFilled) && self.depth.is_none();
        let enclosed = wants_enclosed.then(|| touching::enclosed(&runs, &groups, Connectivity::Four)).transpose()?;
        let solids = self.depth.map(|depth| Solids::new(labels, depth, spacing, wants, memory)).transpose()?;

        let measure_some = |(shapes, rows): (&[usize], &mut [f64])| -> Result<(), OutOfMemory> {
            let (mut own, mut workspace, mut sampler) = (Vec::new(), Workspace::new(memory), Sampler::new(memory));
            for (&shape, row) in shapes.iter().zip(rows.chunks_mut(headings.len().max(1))) {
                memory.unless_interrupted()?;
                own.clear();
                own.extend(groups.of(shape).iter().map(|&run| runs.all[run as usize]));
                let enclosed = enclosed.as_ref().map_or(0, |areas| areas[shape]);
                let region = Region::new(&own, sides, enclosed, &mut workspace);
                let solid = solids.as_ref().map(|solids| (solids, values[shape]));
                self.fill_row(row, &headings, region, solid, &own, &mut sampler)?;
            }
            Ok(())
        };
        let mut cells = vec![0.0; order.len() * headings.len()];
        if self.uses_threads(labels) {
            let rows = cells.par_chunks_mut(REGIONS_A_TASK * headings.len().max(1));
            order.par_chunks(REGIONS_A_TASK).zip(rows).try_for_each(measure_some)?;
        } else {
            measure_some((&order, &mut cells))?;
        }

        let width = headings.len();
        let column = |(index, Heading { name, property, .. })| {
            let numbers = cells.iter().copied().skip(index).step_by(width);
            let values = match property {
                Property::Label => Values::Whole(order.iter().map(|&shape| values[shape]).collect()),
                _ if property.is_whole() => Values::Whole(numbers.map(|number| number as i64).collect()),
                _ => Values::Real(numbers.collect()),
            };
            Column { name, values }
        };
        Ok(headings.into_iter().enumerate().map(column).collect())
    }

    /// In a volume, the `solid` of its label knows whatever depends on where the voxels are.
    fn fill_row(
        &self,
        row: &mut [f64],
        headings: &[Heading],
        mut region: Region,
        solid: Option<(&Solids, i64)>,
        runs: &[Run],
        sampler: &mut Sampler,
    ) -> Result<(), OutOfMemory> {
        for (cell, heading) in row.iter_mut().zip(headings) {
            if let Property::Geometric(property) = heading.property {
                *cell = match solid {
                    Some((solids, label)) => solids.geometric(label, property, heading.part),
                    None => region.geometric(property, heading.part)?,
                };
            }
        }
        let is_weighted = headings.iter().any(|heading| matches!(heading.property, Property::Weighted(_)));
        for (channel, bitmap) in self.channels().iter().enumerate().filter(|_| is_weighted) {
            let values = sampler.gather(&bitmap.grid, runs)?;
            for (cell, heading) in row.iter_mut().zip(headings).filter(|(_, heading)| heading.channel == channel) {
                if let Property::Weighted(property) = heading.property {
                    *cell = match (property, solid) {
                        (Weighted::Centroid, Some((solids, _))) => solids.weighted_centroid(heading.part, runs, values),
                        _ => region.weighted(property, heading.part, values),
                    };
                }
            }
        }
        Ok(())
    }

    fn channels(&self) -> &[Bitmap<'a>] {
        match self.intensity {
            None => &[],
            Some(IntensityImage::Single(bitmap)) => std::slice::from_ref(bitmap),
            Some(IntensityImage::Channels(bitmaps)) => bitmaps,
        }
    }

    fn axes(&self) -> usize {
        if self.depth.is_some() { 3 } else { 2 }
    }

    /// A voxel's depth, height and width.
    fn spacing(&self) -> Result<[f64; 3], Error> {
        let is_usable = self.spacing.iter().all(|length| SPACINGS.contains(length));
        match *self.spacing {
            [side] if is_usable => Ok([side; 3]),
            [height, width] if is_usable && self.axes() == 2 => Ok([1.0, height, width]),
            [depth, height, width] if is_usable && self.axes() == 3 => Ok([depth, height, width]),
            _ => Err(Error::Spacing(self.spacing.to_vec())),
        }
    }

    fn headings(&self) -> Result<Vec<Heading>, Error> {
        // An index is in the name wherever there is an axis, even one of length 1.
        let indexes = |count: Option<usize>| {
            let suffix = move |index| count.map_or(String::new(), |_| format!("{}{index}", self.separator));
            (0..count.unwrap_or(1)).map(move |index| (index, suffix(index)))
        };
        let mut headings = Vec::new();
        for &name in self.properties {
            let property = Property::named(name)?;
            if self.depth.is_some() && property.is_only_flat() {
                return Err(Error::OnlyFlat(name.to_owned()));
            }
            let channels = match (property, self.intensity) {
                (Property::Weighted(_), None) => return Err(Error::NoIntensity(name.to_owned())),
                (Property::Weighted(_), Some(IntensityImage::Channels(bitmaps))) => Some(bitmaps.len()),
                _ => None,
            };
            for (part, of_part) in indexes(property.parts(self.axes())) {
                for (channel, of_channel) in indexes(channels) {
                    headings.push(Heading { name: [name, &of_part, &of_channel].concat(), property, part, channel });
                }
            }
        }
        Ok(headings)
    }
}
