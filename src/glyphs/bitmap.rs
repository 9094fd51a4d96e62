//! Borrowed pixels, and which of them are ink.

use fearless_simd::Level;

use super::grid::{Format, Grid};
use super::ink::MIDDLE_GREY;
use super::pack::{self, Test};
use super::sample::Kind;
use super::{Error, Ink, Sample, Threshold, adaptive, otsu};

#[derive(Clone, Debug)]
enum Rule {
    Each(Test),
    Labels,
    /// A bit for each pixel, which is 1 for ink.
    Mask(Grid<'static>),
}

/// A view of rows of pixels, each ink or paper. The pixels are not copied.
#[derive(Clone, Debug)]
pub struct Bitmap<'a> {
    pub(super) grid: Grid<'a>,
    rule: Rule,
}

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
        Self { grid, rule: Rule::Labels }.with_ink(Ink::Dark, Threshold::default())
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.grid.width, self.grid.height)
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
        Ok(Self { grid: self.grid.cropped(part)?, rule })
    }

    /// Says which pixels are ink; by default the dark ones. Crop first, since a threshold looks at the pixels in view.
    /// Bits, [`Ink::NonZero`] and [`Ink::Labels`] need no threshold. [`Threshold::Adaptive`] makes a copy of one bit a
    /// pixel.
    #[must_use]
    pub fn with_ink(self, ink: Ink, threshold: Threshold) -> Self {
        let needs_threshold = matches!((ink, self.grid.format), (Ink::Dark | Ink::Light, Format::Samples(_)));
        let level = match threshold {
            _ if !needs_threshold => self.level_of(MIDDLE_GREY),
            Threshold::Fixed(grey) => self.level_of(grey),
            Threshold::Otsu => otsu::level(&self.grid).unwrap_or(self.level_of(MIDDLE_GREY)),
            Threshold::Adaptive => return Self { rule: Rule::Mask(self.adaptive_mask(ink)), ..self },
        };
        self.with_level(ink, level)
    }

    /// Like [`with_ink`](Self::with_ink), with the values below `level` on one side and the rest on the other.
    #[must_use]
    pub fn with_level(self, ink: Ink, level: f64) -> Self {
        let rule = match ink {
            Ink::NonZero => Rule::Each(Test::NonZero),
            Ink::Labels => Rule::Labels,
            _ if self.is_high(ink) => Rule::Each(Test::AtLeast(level)),
            _ => Rule::Each(Test::Below(level)),
        };
        Self { rule, ..self }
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
            Rule::Labels => pack::row(level, &self.grid, y, Test::NonZero, words),
            Rule::Mask(mask) => pack::row(level, mask, y, Test::NonZero, words),
        }
    }
}
