use crate::glyphs::grid::Grid;
use crate::glyphs::{Bitmap, Scale};

/// What a file says of its pixels' size.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Calibration {
    #[default]
    Unstated,
    Square(Scale),
    /// They are oblong, or of several sizes, or the unit is no word.
    Unusable,
}

/// One upright picture of a file.
#[derive(Clone, Debug)]
pub struct Page {
    pub(super) grid: Grid<'static>,
    pub(super) number: Option<usize>,
    pub(super) calibration: Calibration,
    /// Red, green and blue bytes, if they were asked for.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub(crate) preview: Option<Vec<u8>>,
}

impl Page {
    /// Its pixels, at the file's own depth.
    pub fn bitmap(&self) -> Bitmap<'_> {
        Bitmap::of(self.grid.borrowed())
    }

    /// From 1, in a file that has several pages.
    pub fn number(&self) -> Option<usize> {
        self.number
    }

    /// The side of a pixel, if an ImageJ or OME file gives one.
    pub fn scale(&self) -> Option<&Scale> {
        match &self.calibration {
            Calibration::Square(scale) => Some(scale),
            _ => None,
        }
    }

    #[cfg(feature = "api")]
    pub(crate) fn has_unusable_scale(&self) -> bool {
        self.calibration == Calibration::Unusable
    }
}
