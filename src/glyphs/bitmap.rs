//! Borrowed pixels, and which of them are ink.

use fearless_simd::Level;

use super::genre::Genre;
use super::grid::{Format, Grid};
use super::ink::MIDDLE_GREY;
use super::pack::{self, Test};
use super::sample::Kind;
use super::{Error, Ink, Sample, Threshold, adaptive, otsu, photo};

#[derive(Clone, Debug)]
enum Rule {
    Each(Test),
    Labels,
    /// A bit for each pixel, which is 1 for ink.
    Mask(Grid<'static>),
    /// Its objects are found when it is scanned.
    Photo,
}

/// A view of rows of pixels, each ink or paper. The pixels are not copied.
#[derive(Clone, Debug)]
pub struct Bitmap<'a> {
    pub(super) grid: Grid<'a>,
    rule: Rule,
    /// `Auto` only for a photo, until it is scanned.
    ink: Ink,
}

/// How a bitmap's pixels are stored, and which values are its black and its white.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg(all(feature = "api", feature = "decode"))]
pub(crate) struct PixelType(Format, [f64; 2]);

impl<'a> Bitmap<'a> {
    /// Packed bits as in a PBM file: eight pixels a byte, leftmost in the highest bit, and 1 is dark. Each row starts
    /// `stride` bytes after the last.
    ///
    /// # Errors
    /// If `data` or `stride` is too short, or there are more than [`MAX_PIXELS`](super::MAX_PIXELS).
    pub fn bits(data: &'a [u8], width: usize, height: usize, stride: usize) -> Result<Self, Error> {
        Grid::new(data.into(), (width, height), stride, Format::BITS).map(Self::of)
    }

    /// One byte a pixel, dark below 128. Each row starts `stride` bytes after the last.
    ///
    /// # Errors
    /// If `data` or `stride` is too short, or there are more than [`MAX_PIXELS`](super::MAX_PIXELS).
    pub fn grey(data: &'a [u8], width: usize, height: usize, stride: usize) -> Result<Self, Error> {
        Self::samples(data, width, height, stride)
    }

    /// One number a pixel. Each row starts `stride` numbers after the last. Black and white are an integer's least and
    /// greatest values, or 0 and 1 for a float, and what is nearer to black is dark.
    ///
    /// ```
    /// use ruleout::glyphs::{self, Bitmap, Ink, Options, Threshold};
    ///
    /// let cells: [u16; 5] = [900, 101, 98, 870, 99];
    /// let bitmap = Bitmap::samples(&cells, 5, 1, 5)?.with_ink(Ink::Light, Threshold::Otsu);
    /// let scan = glyphs::scan(&bitmap, Options::default());
    /// assert_eq!((scan.shape_count, scan.level), (2, Some(486.0)));
    /// # Ok::<(), glyphs::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `data` or `stride` is too short, or there are more than [`MAX_PIXELS`](super::MAX_PIXELS).
    pub fn samples<T: Sample>(data: &'a [T], width: usize, height: usize, stride: usize) -> Result<Self, Error> {
        let bytes: &[u8] = bytemuck::cast_slice(data);
        let stride = stride.saturating_mul(size_of::<T>());
        Grid::new(bytes.into(), (width, height), stride, Format::Samples(T::KIND)).map(Self::of)
    }

    pub(super) fn of(grid: Grid<'a>) -> Self {
        Self { grid, rule: Rule::Labels, ink: Ink::Labels }.with_ink(Ink::Dark, Threshold::default())
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.grid.width, self.grid.height)
    }

    #[cfg(all(feature = "api", feature = "decode"))]
    pub(crate) fn pixel_type(&self) -> PixelType {
        PixelType(self.grid.format, self.grid.shades)
    }

    /// The slices of a volume that is stored as this one picture, each below the last.
    pub(super) fn slices(&self, depth: usize) -> impl Iterator<Item = Bitmap<'_>> {
        let (width, height) = (self.grid.width, self.grid.height / depth.max(1));
        let slice = move |z| self.grid.borrowed().cropped([0, z * height, width, height]).ok().map(Bitmap::of);
        (0..depth).filter_map(slice)
    }

    /// The part at x, y, width, height.
    ///
    /// # Errors
    /// If that is empty or not wholly inside.
    pub fn cropped(self, part: [usize; 4]) -> Result<Self, Error> {
        let rule = match self.rule {
            Rule::Mask(mask) => Rule::Mask(mask.cropped(part)?),
            rule => rule,
        };
        Ok(Self { grid: self.grid.cropped(part)?, rule, ink: self.ink })
    }

    /// Says which pixels are ink; by default the dark ones. Crop first, since a threshold looks at the pixels in view.
    /// Bits, [`Ink::NonZero`] and [`Ink::Labels`] need no threshold. [`Threshold::Adaptive`] makes a copy of one bit a
    /// pixel.
    #[must_use]
    pub fn with_ink(self, ink: Ink, threshold: Threshold) -> Self {
        self.with_ink_of(ink, threshold, true)
    }

    /// Like [`with_ink`](Self::with_ink). Only stored values `may_be_labels`, and not those that came from colours.
    pub(crate) fn with_ink_of(self, ink: Ink, threshold: Threshold, may_be_labels: bool) -> Self {
        let ink = match (ink, threshold) {
            (Ink::Dark | Ink::Light, _) if matches!(self.grid.format, Format::Bits { .. }) => ink,
            (Ink::Auto | Ink::Dark | Ink::Light, Threshold::Auto) => {
                return self.with_automatic_cut(ink, may_be_labels);
            }
            (Ink::Auto, _) => self.side_of_ink(),
            _ => ink,
        };
        let needs_threshold = matches!((ink, self.grid.format), (Ink::Dark | Ink::Light, Format::Samples(_)));
        let level = match threshold {
            Threshold::Fixed(grey) if needs_threshold => self.level_of(grey),
            Threshold::Otsu if needs_threshold => otsu::level(&self.grid).unwrap_or(self.level_of(MIDDLE_GREY)),
            Threshold::Adaptive if needs_threshold => {
                return Self { rule: Rule::Mask(self.adaptive_mask(ink)), ink, ..self };
            }
            _ => self.level_of(MIDDLE_GREY),
        };
        self.with_level(ink, level)
    }

    /// Like [`with_ink`](Self::with_ink), with the values below `level` on one side and the rest on the other.
    #[must_use]
    pub fn with_level(self, ink: Ink, level: f64) -> Self {
        let ink = if ink == Ink::Auto { self.side_of_ink() } else { ink };
        let rule = match ink {
            Ink::NonZero => Rule::Each(Test::NonZero),
            Ink::Labels => Rule::Labels,
            _ if self.is_high(ink) => Rule::Each(Test::AtLeast(level)),
            _ => Rule::Each(Test::Below(level)),
        };
        Self { rule, ink, ..self }
    }

    fn with_automatic_cut(self, wanted: Ink, may_be_labels: bool) -> Self {
        let middle = self.level_of(MIDDLE_GREY);
        match (Genre::of(&self.grid, may_be_labels && wanted == Ink::Auto), wanted) {
            (Genre::Photo, _) => Self { rule: Rule::Photo, ink: wanted, ..self },
            (Genre::Labels, _) => self.with_level(Ink::Labels, middle),
            (Genre::Mask | Genre::Blank(1.0), Ink::Auto) if self.grid.shades[0].max(self.grid.shades[1]) > 1.0 => {
                self.with_level(Ink::NonZero, middle)
            }
            (Genre::Mask, _) => self.with_level(wanted, 1.0),
            // It is all paper.
            (Genre::Blank(value), Ink::Auto) => {
                let ink = self.ink_on_side(value < middle);
                self.with_level(ink, middle)
            }
            (Genre::Blank(_), _) => self.with_level(wanted, middle),
            (Genre::Drawing { paper, ink }, _) => {
                let halfway = paper / 2.0 + ink / 2.0;
                // Thin strokes never reach their full shade, so black on white keeps the cut that it was drawn for.
                let level = match (middle - paper) / (ink - paper) {
                    0.3..=0.7 => middle,
                    _ if self.grid.has_fractions() => halfway,
                    _ => halfway.floor() + 1.0,
                };
                let wanted = if wanted == Ink::Auto { self.ink_on_side(ink > paper) } else { wanted };
                self.with_level(wanted, level)
            }
        }
    }

    /// Dark or light, for a cut that is given.
    fn side_of_ink(&self) -> Ink {
        self.ink_on_side(match Genre::of(&self.grid, false) {
            Genre::Photo => photo::are_objects_high(&self.grid),
            Genre::Drawing { paper, ink } => ink > paper,
            Genre::Blank(value) => value < self.level_of(MIDDLE_GREY),
            Genre::Mask | Genre::Labels => true,
        })
    }

    /// The ink that has the higher values, or the lower.
    pub(super) fn ink_on_side(&self, is_high: bool) -> Ink {
        if self.is_high(Ink::Light) == is_high { Ink::Light } else { Ink::Dark }
    }

    pub(crate) fn ink(&self) -> Ink {
        self.ink
    }

    /// For a photo: whether its objects have the higher values, if that was said.
    pub(super) fn as_photo(&self) -> Option<Option<bool>> {
        matches!(self.rule, Rule::Photo).then(|| (self.ink != Ink::Auto).then(|| self.is_high(self.ink)))
    }

    /// Whether this ink has the higher values.
    fn is_high(&self, ink: Ink) -> bool {
        let [black, white] = self.grid.shades;
        (ink == Ink::Light) == (black < white)
    }

    /// The cut between the values that round to less than `grey` of 255, and the rest.
    fn level_of(&self, grey: u8) -> f64 {
        let [black, white] = self.grid.shades;
        let cut = black + (f64::from(grey) - 0.5) * (white - black) / 255.0;
        match self.grid.has_fractions() {
            true => cut,
            // The sum turns -0 into 0.
            false if black < white => cut.ceil() + 0.0,
            false => cut.floor() + 1.0,
        }
    }

    fn adaptive_mask(&self, ink: Ink) -> Grid<'static> {
        let (width, height) = self.size();
        let [black, white] = self.grid.shades;
        let is_bytes = self.grid.format == Format::Samples(Kind::U8);
        let stretched;
        let rows: Vec<&[u8]> = if is_bytes && black.max(white) == 255.0 {
            self.grid.rows().collect()
        } else {
            // A deep picture seldom uses the whole range of its type. Ink is a share of the paper's brightness, for
            // which 8 bits of the range in use are enough.
            let spread = self.grid.whole_spread();
            let range = if is_bytes { [0.0, black.max(white)] } else { [spread.least.min(0.0), spread.most] };
            stretched = self.grid.stretched(range);
            stretched.chunks(width).collect()
        };
        let bits = adaptive::mask(&rows, self.is_high(ink));
        Grid::new(bits.into(), (width, height), width.div_ceil(8), Format::BITS).expect("it is of the same size")
    }

    /// The one value at which ink and paper part, if there is one.
    pub(super) fn level(&self) -> Option<f64> {
        match self.rule {
            Rule::Each(Test::Below(level) | Test::AtLeast(level)) => Some(level),
            _ => None,
        }
    }

    /// Whether it has at most two values, and a pixel's value alone makes it ink.
    pub(super) fn is_mask(&self) -> bool {
        let Format::Samples(kind) = self.grid.format else { return true };
        let is_cut_by_value = matches!(self.rule, Rule::Each(_) | Rule::Labels);
        !kind.is_float() && is_cut_by_value && self.grid.first_values(kind).len() <= 2
    }

    /// The type of the values, if they tell shapes apart. Bits have only one value of ink.
    pub(super) fn label_kind(&self) -> Option<Kind> {
        match (&self.rule, self.grid.format) {
            (Rule::Labels, Format::Samples(kind)) => Some(kind),
            _ => None,
        }
    }

    /// The least and the greatest finite value in view.
    pub fn range(&self) -> Option<[f64; 2]> {
        let spread = self.grid.whole_spread();
        (spread.count > 0).then_some([spread.least, spread.most])
    }

    /// Writes a row in the labeller's form.
    pub(super) fn pack(&self, level: Level, y: usize, words: &mut [u64]) {
        match &self.rule {
            Rule::Each(test) => pack::row(level, &self.grid, y, *test, words),
            Rule::Photo => unreachable!("a photo is only ever scanned whole"),
            Rule::Labels => pack::row(level, &self.grid, y, Test::NonZero, words),
            Rule::Mask(mask) => pack::row(level, mask, y, Test::NonZero, words),
        }
    }
}
