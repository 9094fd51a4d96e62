use super::{Channel, PageChannel};
use crate::glyphs::grid::Grid;
use crate::glyphs::{Bitmap, Scale};

/// What a file says of its pixels' size.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Calibration {
    #[default]
    Unstated,
    Known(Scale),
    /// A side is missing, or the sides' units do not go together, or the unit is no word.
    Unusable,
}

/// Where a page stands in a stack, as an ImageJ, OME or `tifffile` description says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// Which of the file's stacks it is, from 1. An OME file may have several.
    pub series: usize,
    /// From 1 to `depth`.
    pub slice: usize,
    /// The stack's number of slices.
    pub depth: usize,
    /// From 1 to `time_points`.
    pub time_point: usize,
    /// How many the stack has.
    pub time_points: usize,
}

/// One upright picture of a file, with all its channels.
#[derive(Clone, Debug)]
pub struct Page<'a> {
    pub(super) grid: Grid<'a>,
    pub(super) channels: Vec<Grid<'a>>,
    pub(super) channel: Option<PageChannel>,
    pub(super) values: Channel,
    pub(super) has_black_ink: bool,
    pub(super) is_from_colours: bool,
    pub(super) number: Option<usize>,
    pub(super) position: Option<Position>,
    pub(super) calibration: Calibration,
    /// Red, green and blue bytes, if they were asked for.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub(crate) preview: Option<Vec<u8>>,
}

impl Page<'_> {
    /// Its pixels, at the file's own depth.
    pub fn bitmap(&self) -> Bitmap<'_> {
        Bitmap::of(self.grid.borrowed())
    }

    /// Every channel's values in order, if there are several and they were asked for. Red, green and blue are three.
    pub fn channels(&self) -> Vec<Bitmap<'_>> {
        self.channels.iter().map(|grid| Bitmap::of(grid.borrowed())).collect()
    }

    /// Which channel the bitmap is, if there are several.
    pub fn channel(&self) -> Option<&PageChannel> {
        self.channel.as_ref()
    }

    /// What the bitmap holds: what was asked for, or what [`Channel::Auto`] took.
    pub fn values(&self) -> Channel {
        self.values
    }

    /// Whether the format says that the ink is black, as a PBM and a fax do.
    pub fn has_black_ink(&self) -> bool {
        self.has_black_ink
    }

    /// Whether the bitmap's values were worked out from colours, rather than stored as they are.
    pub fn is_from_colours(&self) -> bool {
        self.is_from_colours
    }

    /// From 1, in a file that has several pages.
    pub fn number(&self) -> Option<usize> {
        self.number
    }

    /// The same as one of several pages.
    #[cfg(feature = "api")]
    pub(crate) fn numbered(self, number: usize) -> Self {
        Self { number: Some(number), ..self }
    }

    /// Its slice and time point, if the file says.
    pub fn position(&self) -> Option<Position> {
        self.position
    }

    /// The size of a pixel, if a TIFF gives one.
    pub fn scale(&self) -> Option<&Scale> {
        match &self.calibration {
            Calibration::Known(scale) => Some(scale),
            _ => None,
        }
    }

    #[cfg(feature = "api")]
    pub(crate) fn has_unusable_scale(&self) -> bool {
        self.calibration == Calibration::Unusable
    }
}
