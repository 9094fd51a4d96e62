//! Connected components, as `skimage.measure.label` numbers them.

use super::Error;
use crate::glyphs::grid::Format;
use crate::glyphs::labelling::Labelling;
use crate::glyphs::volume::{Components, Slice};
use crate::glyphs::{Bitmap, Connectivity, Ink, Options, Scanner, touching};
use crate::memory::Memory;

/// The connected pieces of an array, numbered from 1 in reading order.
#[derive(Debug)]
pub struct Labelled(Pieces);

#[derive(Debug)]
enum Pieces {
    /// With their number.
    Flat(Labelling, usize),
    Solid(Components),
}

fn checked(connectivity: Option<i64>, axes: usize) -> Result<usize, Error> {
    match connectivity {
        Some(found) if !(1..=axes as i64).contains(&found) => Err(Error::Connectivity { found, axes }),
        _ => Ok(connectivity.map_or(axes, |found| found as usize)),
    }
}

fn ink_of_truths(picture: Bitmap, background: i64) -> Bitmap {
    picture.with_level(if background == 1 { Ink::Dark } else { Ink::NonZero }, 1.0)
}

/// Finds the pieces of each value but `background`.
///
/// `is_mask` says that the values are truths, of which 1 as the background is true. `connectivity` is the number of
/// axes along which two neighbours may differ, and by default all of the array's `axes`.
///
/// # Errors
/// If `connectivity` is out of range, the values are not integers, or the work does not fit `memory`.
pub fn label(
    picture: &Bitmap,
    axes: usize,
    is_mask: bool,
    background: i64,
    connectivity: Option<i64>,
    memory: &Memory,
) -> Result<Labelled, Error> {
    let connectivity = if checked(connectivity, axes)? == 1 { Connectivity::Four } else { Connectivity::Eight };
    let (count, labelling) = match picture.grid.format {
        _ if is_mask => {
            let ink = ink_of_truths(picture.clone(), background);
            let (width, height) = ink.size();
            let scanner = Scanner::within(width, height, Options { connectivity, ..Options::default() }, memory)?;
            let (shapes, labelling, _) = scanner.trace(&ink, &mut memory.open_claim())?;
            (shapes.len(), labelling)
        }
        Format::Samples(kind) if !kind.is_float() => {
            let runs = touching::connect(&picture.grid, kind, background, connectivity, memory)?;
            (runs.shape_count(), Labelling::Listed(runs))
        }
        _ => return Err(Error::NotLabels),
    };
    Ok(Labelled(Pieces::Flat(labelling, count)))
}

/// Like [`label`], for a volume whose `depth` slices stand each below the last in `slices`.
///
/// # Errors
/// As for `label`.
pub fn label_volume(
    slices: &Bitmap,
    depth: usize,
    is_mask: bool,
    background: i64,
    connectivity: Option<i64>,
    memory: &Memory,
) -> Result<Labelled, Error> {
    let axes = checked(connectivity, 3)?;
    if slices.grid.has_fractions() {
        return Err(Error::NotLabels);
    }
    let slices = slices.slices(depth).map(|slice| match is_mask {
        true => Slice::of(&ink_of_truths(slice, background)),
        false => Slice::on_paper(&slice.with_level(Ink::Labels, 0.0), background),
    });
    Ok(Labelled(Pieces::Solid(Components::new(slices, axes, memory)?)))
}

impl Labelled {
    /// The number of pieces.
    pub fn count(&self) -> usize {
        match &self.0 {
            Pieces::Flat(_, count) => *count,
            Pieces::Solid(components) => components.count,
        }
    }

    /// Writes each piece's number over its pixels, and leaves the background as it is.
    ///
    /// # Panics
    /// If `labels` has no place for one of them.
    pub fn paint<T: From<u32> + Copy>(&self, labels: &mut [T]) {
        match &self.0 {
            Pieces::Flat(labelling, _) => labelling.paint_runs(labels),
            Pieces::Solid(components) => components.paint(labels),
        }
    }

    /// Like [`paint`](Self::paint), and quicker, for `labels` that are all 0 and just as many as the pixels.
    pub fn paint_blank(&self, labels: &mut [u32]) {
        match &self.0 {
            Pieces::Flat(labelling @ Labelling::Packed(_), _) => labelling.paint_over(labels),
            _ => self.paint(labels),
        }
    }
}
