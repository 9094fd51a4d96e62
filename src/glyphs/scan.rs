//! Every shape of a picture, with its holes and its nesting.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use serde::Serialize;

use super::error::check_size;
use super::label::{Census, Labeller, Tracer, row_words};
use super::{Bitmap, Connectivity, Error, Shape, solver};
use crate::memory::{Claim, Memory, OutOfMemory};

/// Fewer pixels are not worth a thread.
const STRIP_PIXELS: usize = if cfg!(test) { 64 } else { 1 << 20 };

/// What a labeller needs for each pixel of one row, at worst.
#[cfg(all(feature = "api", feature = "decode"))]
const ROW_BYTES: u64 = 16;
const UNLIMITED: &str = "no limit was set";

/// What to find in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Which neighbours join.
    pub connectivity: Connectivity,
    /// Shapes of fewer pixels are erased first.
    pub min_area: u64,
    /// Holes of fewer pixels are then filled.
    pub min_hole: u64,
    /// Counts only, with no [`Scan::shapes`]. Unless something is erased or filled, memory then grows with the width
    /// alone.
    pub summary: bool,
}

/// What a picture holds. Serialises as `glyphs scan --json`, less the file's name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scan {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// The number of shapes.
    pub shape_count: u64,
    /// The number of holes in them all.
    pub hole_count: u64,
    /// The number of shapes for each number of holes.
    pub histogram: BTreeMap<usize, u64>,
    /// In reading order of their first pixels. `None` for a summary.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shapes: Option<Vec<Shape>>,
    /// The share of the picture's border that is ink. Much ink there suggests that ink and paper are swapped.
    #[serde(skip)]
    pub border_ink: f64,
}

impl Scan {
    /// The contest's codes for the shapes, sorted. `None` if one has more than five holes.
    pub fn codes(&self) -> Option<String> {
        solver::codes(&self.histogram)
    }
}

/// Scans a whole picture, on all threads if it is large.
pub fn scan(bitmap: &Bitmap, options: Options) -> Scan {
    let mut scanner = Scanner::new(bitmap.size().0, options);
    scanner.feed(bitmap);
    scanner.finish()
}

/// Like [`scan`], with each pixel's shape in reading order: 0 for paper, or else 1 more than its index.
pub fn scan_with_labels(bitmap: &Bitmap, options: Options) -> (Scan, Vec<u32>) {
    let scanner = Scanner::new(bitmap.size().0, options);
    scanner.label(bitmap, &mut Memory::default().open_claim()).expect(UNLIMITED)
}

/// Scans a picture that arrives a few rows at a time, from the top.
///
/// ```
/// use ruleout::glyphs::{Bitmap, Options, Scanner};
///
/// let mut scanner = Scanner::new(3, Options::default());
/// for row in [[0, 0, 0], [0, 255, 0], [0, 0, 0]] {
///     scanner.push(&Bitmap::grey(&row, 3, 1, 3)?)?;
/// }
/// assert_eq!(scanner.finish().hole_count, 1);
/// # Ok::<(), ruleout::glyphs::Error>(())
/// ```
pub struct Scanner {
    pub(super) level: Level,
    width: usize,
    height: usize,
    options: Options,
    /// Made for the first rows, since a declared width proves nothing.
    labeller: Option<Either>,
    border: Border,
    rows: Claim,
}

enum Either {
    Census(Census),
    Tracer(Tracer),
}

/// The ink pixels on each part of the border.
#[derive(Clone, Copy, Default)]
struct Border {
    top: Option<u64>,
    sides: u64,
    bottom: u64,
}

impl fmt::Debug for Scanner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scanner")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

impl Scanner {
    /// For rows of this width.
    pub fn new(width: usize, options: Options) -> Self {
        Self {
            level: Level::new(),
            width,
            height: 0,
            options,
            labeller: None,
            border: Border::default(),
            rows: Memory::default().open_claim(),
        }
    }

    /// A scanner that keeps within `memory`.
    #[cfg(all(feature = "api", feature = "decode"))]
    pub(crate) fn within(width: usize, height: usize, options: Options, memory: &Memory) -> Result<Self, OutOfMemory> {
        let rows = memory.claim(ROW_BYTES * width as u64 * strip_count(width, height) as u64)?;
        Ok(Self { rows, ..Self::new(width, options) })
    }

    fn tracer(&self) -> Tracer {
        Tracer::new(self.level, self.width, self.options.connectivity).within(self.rows.memory())
    }

    /// Scans a whole picture, and keeps each pixel's shape. The memory of the result is added to `result`.
    pub(crate) fn label(mut self, bitmap: &Bitmap, result: &mut Claim) -> Result<(Scan, Vec<u32>), OutOfMemory> {
        let mut tracer = self.tracer().keeping_labels();
        self.height = bitmap.size().1;
        feed(&mut tracer, self.level, bitmap, 0..self.height, &mut self.border);
        let (shapes, labels) = tracer.try_finish(self.options.min_area, self.options.min_hole, result)?;
        Ok((self.report(histogram(&shapes), Some(shapes)), labels))
    }

    /// Takes the next rows.
    ///
    /// # Errors
    /// If they are of another width, or take the picture past [`MAX_PIXELS`](super::MAX_PIXELS).
    pub fn push(&mut self, rows: &Bitmap) -> Result<(), Error> {
        if rows.size().0 != self.width {
            return Err(Error::Width);
        }
        check_size(self.width, self.height + rows.size().1)?;
        self.feed(rows);
        Ok(())
    }

    fn feed(&mut self, rows: &Bitmap) {
        let Self { level, width, options, .. } = *self;
        let mut labeller = match self.labeller.take() {
            Some(labeller) => labeller,
            None if options.summary && options.min_area <= 1 && options.min_hole <= 1 => {
                Either::Census(Census::new(level, width, options.connectivity))
            }
            None => Either::Tracer(self.tracer()),
        };
        match &mut labeller {
            Either::Census(census) => feed_in_strips(census, level, rows, self.height, &mut self.border),
            Either::Tracer(tracer) => feed_in_strips(tracer, level, rows, self.height, &mut self.border),
        }
        self.labeller = Some(labeller);
        self.height += rows.size().1;
    }

    /// Ends the picture.
    pub fn finish(self) -> Scan {
        self.try_finish(&mut Memory::default().open_claim()).expect(UNLIMITED)
    }

    /// The memory of the result is added to `result`.
    pub(crate) fn try_finish(mut self, result: &mut Claim) -> Result<Scan, OutOfMemory> {
        let Options { min_area, min_hole, summary, .. } = self.options;
        let mut passing = result.memory().open_claim();
        let shapes = match self.labeller.take() {
            Some(Either::Census(census)) => return Ok(self.report(census.finish(), None)),
            Some(Either::Tracer(tracer)) => {
                tracer.try_finish(min_area, min_hole, if summary { &mut passing } else { result })?.0
            }
            None => Vec::new(),
        };
        Ok(self.report(histogram(&shapes), Some(shapes)))
    }

    fn report(&self, histogram: BTreeMap<usize, u64>, shapes: Option<Vec<Shape>>) -> Scan {
        let Border { top, sides, bottom } = self.border;
        Scan {
            width: self.width,
            height: self.height,
            shape_count: histogram.values().sum(),
            hole_count: histogram.iter().map(|(&holes, shapes)| holes as u64 * shapes).sum(),
            histogram,
            shapes: shapes.filter(|_| !self.options.summary),
            border_ink: (top.unwrap_or(0) + sides + bottom) as f64
                / (2.0 * (self.width as f64 + self.height as f64)).max(1.0),
        }
    }
}

pub(super) fn histogram(shapes: &[Shape]) -> BTreeMap<usize, u64> {
    let mut histogram = BTreeMap::new();
    for shape in shapes {
        *histogram.entry(shape.holes).or_default() += 1;
    }
    histogram
}

fn strip_count(width: usize, height: usize) -> usize {
    let count = (width * height / STRIP_PIXELS).min(height);
    // A small picture does not even start the thread pool.
    if count < 2 { 1 } else { count.min(rayon::current_num_threads()) }
}

/// Labels strips of rows apart, each starting from the last row of the one above, and joins them along those rows.
fn feed_in_strips<L: Labeller>(labeller: &mut L, level: Level, rows: &Bitmap, top: usize, border: &mut Border) {
    let (width, height) = rows.size();
    let count = strip_count(width, height);
    if count == 1 {
        return feed(labeller, level, rows, 0..height, border);
    }
    let start = |strip: usize| strip * height / count;
    let below = |strip: usize| {
        let mut shared = vec![0; row_words(width)];
        dispatch!(level, simd => rows.pack(simd, start(strip) - 1, &mut shared));
        (labeller.strip_below(&shared, top + start(strip)), Border::default())
    };
    let mut strips: Vec<(L, Border)> = (1..count).map(below).collect();
    let fill = |(index, (strip, border)): (usize, &mut (L, Border))| {
        feed(strip, level, rows, start(index + 1)..start(index + 2), border)
    };
    rayon::join(
        || feed(labeller, level, rows, 0..start(1), border),
        || strips.par_iter_mut().enumerate().for_each(fill),
    );
    for (strip, more) in strips {
        labeller.append(strip);
        *border = Border { top: border.top, sides: border.sides + more.sides, bottom: more.bottom };
    }
}

fn feed(labeller: &mut impl Labeller, level: Level, bitmap: &Bitmap, rows: Range<usize>, border: &mut Border) {
    let (width, last) = (bitmap.size().0, rows.end.wrapping_sub(1));
    let mut words = vec![0; row_words(width)];
    let ink = |words: &[u64]| words.iter().map(|word| u64::from(word.count_ones())).sum();
    for y in rows {
        dispatch!(level, simd => bitmap.pack(simd, y, &mut words));
        labeller.push(&words);
        border.top.get_or_insert_with(|| ink(&words));
        border.sides += (words[0] & 1) + (words[(width - 1) / 64] >> ((width - 1) % 64) & 1);
        if y == last {
            border.bottom = ink(&words);
        }
    }
}
