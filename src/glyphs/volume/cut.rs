//! Chooses one ink and one threshold for a whole volume, so that an empty slice stays empty.

use serde::{Deserialize, Serialize};

use super::slice::Slice;
use crate::Memory;
use crate::glyphs::grid::{Format, Grid};
use crate::glyphs::photo::{self, SliceCut};
use crate::glyphs::sample::Kind;
use crate::glyphs::{Bitmap, Ink, Threshold};
use crate::memory::OutOfMemory;

/// So many slices are judged by, beside those that have the least and the greatest value.
const MOST_VARIED: usize = 6;

/// Keeps the slices that say most of a volume: the most varied ones.
#[derive(Debug, Default)]
pub struct Sampler {
    kept: Vec<(Interest, Grid<'static>)>,
}

/// The variance of a slice's values, its least value negated, and its greatest. More of each is more telling.
type Interest = [f64; 3];

impl Sampler {
    /// How telling a slice is.
    pub fn interest(slice: &Bitmap) -> [f64; 3] {
        let spread = slice.grid.whole_spread();
        let mean = spread.sum / spread.count.max(1) as f64;
        let (mut row, mut squares) = (Vec::new(), 0.0);
        for y in (0..slice.grid.height).step_by(slice.grid.height.div_ceil(64)) {
            slice.grid.read(y, &mut row);
            squares += row.iter().filter(|value| value.is_finite()).map(|value| (value - mean).powi(2)).sum::<f64>();
        }
        [squares, -spread.least, spread.most]
    }

    /// The indexes of the slices that a sampler keeps, of slices with these interests. The first wins a tie.
    pub fn chosen(interests: &[[f64; 3]]) -> Vec<usize> {
        let best = |aspect: usize, count: usize| {
            let mut indexes: Vec<usize> = (0..interests.len()).collect();
            indexes.sort_by(|&a, &b| interests[b][aspect].total_cmp(&interests[a][aspect]));
            indexes.into_iter().take(count)
        };
        let mut chosen: Vec<usize> = best(0, MOST_VARIED).chain(best(1, 1)).chain(best(2, 1)).collect();
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }

    /// Looks at the next slice.
    pub fn push(&mut self, slice: &Bitmap) {
        let interest = Self::interest(slice);
        let interests: Vec<Interest> = self.kept.iter().map(|kept| kept.0).chain([interest]).collect();
        let chosen = Self::chosen(&interests);
        if chosen.contains(&self.kept.len()) {
            self.kept.push((interest, Grid::stacked(&[&slice.grid])));
        }
        let mut indexes = 0..;
        self.kept.retain(|_| indexes.next().is_some_and(|index| chosen.contains(&index)));
    }

    /// The cut for the whole volume. Only stored values `may_be_labels`, and not those that came from colours.
    ///
    /// # Errors
    /// If the work does not fit in memory.
    ///
    /// # Panics
    /// If no slice was pushed, or they differ in width or in type.
    pub fn cut(
        &self,
        ink: Ink,
        threshold: Threshold,
        level: Option<f64>,
        may_be_labels: bool,
        memory: &Memory,
    ) -> Result<Cut, OutOfMemory> {
        let slices: Vec<&Grid> = self.kept.iter().map(|kept| &kept.1).collect();
        let sample = Bitmap::of(Grid::stacked(&slices));
        let sample = match level {
            Some(level) => sample.with_level(ink, level),
            None => sample.with_ink_of(ink, threshold, may_be_labels),
        };
        let Some(is_high) = sample.as_photo() else {
            return Ok(Cut { ink: sample.ink(), level: sample.level(), photo: None });
        };
        let photo = photo::slice_cut(&slices, is_high, memory)?;
        Ok(Cut { ink: sample.ink_on_side(photo.is_high), level: None, photo: Some(photo) })
    }
}

/// How every slice of a volume is told into ink and paper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cut {
    /// Never [`Ink::Auto`].
    pub ink: Ink,
    /// The first value above the cut, if there is a single one. With none, dark or light ink is cut adaptively.
    pub level: Option<f64>,
    photo: Option<SliceCut>,
}

impl Cut {
    /// The cut that these settings make by themselves, unless it takes a [`Sampler`] to choose one.
    pub fn given(slice: &Bitmap, ink: Ink, threshold: Threshold, level: Option<f64>) -> Option<Self> {
        let is_bits = matches!(slice.grid.format, Format::Bits { .. });
        let level = match (ink, threshold) {
            (Ink::Auto, _) => return None,
            (Ink::NonZero | Ink::Labels, _) => None,
            _ if level.is_some() => level,
            (_, Threshold::Auto | Threshold::Otsu) if !is_bits => return None,
            (_, Threshold::Adaptive) if !is_bits => None,
            _ => Bitmap::of(slice.grid.borrowed()).with_ink(ink, threshold).level(),
        };
        Some(Self { ink, level, photo: None })
    }

    /// Whether a voxel's being ink depends on its neighbours in the slice, so that a slice cannot be cut in tiles.
    pub fn needs_whole_slices(&self) -> bool {
        self.level.is_none() && matches!(self.ink, Ink::Dark | Ink::Light)
    }

    /// Whether the runs that it makes of such a slice have the slice's own values, so that these need no sampling.
    pub fn keeps_values(&self, slice: &Bitmap) -> bool {
        match (self.ink, slice.grid.format) {
            (Ink::Labels | Ink::NonZero, Format::Bits { .. }) => true,
            (Ink::Labels, Format::Samples(kind)) => !kind.is_float() && kind != Kind::U64,
            (Ink::NonZero, Format::Samples(Kind::U8)) => slice.grid.shades == [0.0, 1.0],
            _ => false,
        }
    }

    /// Whether the slices are cut as photos.
    pub fn is_photo(&self) -> bool {
        self.photo.is_some()
    }

    /// A slice's ink.
    pub fn slice(&self, slice: &Bitmap) -> Slice {
        let slice = Bitmap::of(slice.grid.borrowed());
        Slice::of(&match (self.photo, self.level) {
            (Some(photo), _) => Bitmap::of(photo.mask(&slice.grid)).with_level(Ink::NonZero, 0.0),
            (None, Some(level)) => slice.with_level(self.ink, level),
            (None, None) => slice.with_ink(self.ink, Threshold::Adaptive),
        })
    }
}
