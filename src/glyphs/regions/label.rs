//! Connected components, as `skimage.measure.label` numbers them.

use super::Error;
use crate::glyphs::grid::Format;
use crate::glyphs::runs::Runs;
use crate::glyphs::{Bitmap, Connectivity, Ink, Options, Scanner, touching};
use crate::memory::Memory;

/// The connected pieces of an array, numbered from 1 in reading order.
#[derive(Debug)]
pub struct Labelled(Runs);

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
    let connectivity = match connectivity {
        Some(found) if !(1..=axes as i64).contains(&found) => return Err(Error::Connectivity { found, axes }),
        Some(1) => Connectivity::Four,
        _ => Connectivity::Eight,
    };
    let runs = match picture.grid.format {
        _ if is_mask => {
            let ink = picture.clone().with_level(if background == 1 { Ink::Dark } else { Ink::NonZero }, 1.0);
            let (width, height) = ink.size();
            let scanner = Scanner::within(width, height, Options { connectivity, ..Options::default() }, memory)?;
            scanner.trace(&ink, &mut memory.open_claim())?.1
        }
        Format::Samples(kind) if !kind.is_float() => {
            touching::connect(&picture.grid, kind, background, connectivity, memory)?
        }
        _ => return Err(Error::NotLabels),
    };
    Ok(Labelled(runs))
}

impl Labelled {
    /// The number of pieces.
    pub fn count(&self) -> usize {
        self.0.shape_count()
    }

    /// Writes each piece's number over its pixels, and leaves the background as it is.
    ///
    /// # Panics
    /// If `labels` has no place for one of them.
    pub fn paint<T: From<u32> + Copy>(&self, labels: &mut [T]) {
        for run in &self.0.all {
            labels[self.0.pixels(run)].fill((run.shape + 1).into());
        }
    }
}
