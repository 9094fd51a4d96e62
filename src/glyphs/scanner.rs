//! Feeds a picture's rows to a labeller, on several threads if there are many.

use std::fmt;
use std::ops::Range;

use fearless_simd::Level;
use rayon::prelude::*;

use super::error::check_size;
use super::label::{Census, Labeller, Tracer, row_words};
use super::labelling::Labelling;
use super::scan::{Coverage, histogram};
use super::{Bitmap, Error, Options, Scan, Shape};
use crate::memory::{Claim, Memory, OutOfMemory, UNLIMITED};

/// Fewer pixels are not worth a thread.
const STRIP_PIXELS: usize = if cfg!(test) { 64 } else { 1 << 20 };

/// What a labeller needs for each pixel of one row, at worst.
const ROW_BYTES: u64 = 20;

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
    /// The threshold of all rows so far.
    cut: Option<f64>,
    coverage: Coverage,
    rows: Claim,
}

enum Either {
    Census(Box<Census>),
    Tracer(Box<Tracer>),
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
            cut: None,
            coverage: Coverage::default(),
            rows: Memory::default().open_claim(),
        }
    }

    /// A scanner that keeps within `memory`.
    pub(crate) fn within(width: usize, height: usize, options: Options, memory: &Memory) -> Result<Self, OutOfMemory> {
        let rows = memory.claim(ROW_BYTES * width as u64 * strip_count(width, height) as u64)?;
        Ok(Self { rows, ..Self::new(width, options) })
    }

    fn tracer(&self) -> Tracer {
        Tracer::new(self.level, self.width, self.options).within(self.rows.memory())
    }

    /// Scans a whole picture, and keeps its runs. The memory of the shapes is added to `result`.
    pub(super) fn trace(
        mut self,
        bitmap: &Bitmap,
        result: &mut Claim,
    ) -> Result<(Vec<Shape>, Labelling, Coverage), OutOfMemory> {
        let mut tracer = self.tracer().keeping_runs();
        feed_in_strips(&mut tracer, self.level, bitmap, 0, &mut self.coverage);
        let (shapes, runs) = tracer.try_finish(result)?;
        Ok((shapes, runs, self.coverage))
    }

    /// Takes the next rows.
    ///
    /// # Errors
    /// If they are of another width, or take the picture past [`MAX_PIXELS`](super::MAX_PIXELS). Also if shapes are to
    /// be measured, split, found in a photo or told apart by their labels, which only [`scan`](super::scan) can do.
    pub fn push(&mut self, rows: &Bitmap) -> Result<(), Error> {
        if rows.size().0 != self.width {
            return Err(Error::Width);
        }
        if self.options.needs_whole_picture() || rows.label_kind().is_some() || rows.as_photo().is_some() {
            return Err(Error::NeedsWhole);
        }
        check_size(self.width, self.height + rows.size().1)?;
        self.feed(rows);
        Ok(())
    }

    pub(super) fn feed(&mut self, rows: &Bitmap) {
        let Self { level, width, options, .. } = *self;
        self.cut = rows.level().filter(|&cut| self.labeller.is_none() || self.cut == Some(cut));
        let mut labeller = match self.labeller.take() {
            Some(labeller) => labeller,
            None if options.summary && !options.cleans() => {
                Either::Census(Box::new(Census::new(level, width, options.connectivity)))
            }
            None => Either::Tracer(Box::new(self.tracer())),
        };
        match &mut labeller {
            Either::Census(census) => feed_in_strips(&mut **census, level, rows, self.height, &mut self.coverage),
            Either::Tracer(tracer) => feed_in_strips(&mut **tracer, level, rows, self.height, &mut self.coverage),
        }
        self.labeller = Some(labeller);
        self.height += rows.size().1;
    }

    /// Ends the picture.
    pub fn finish(self) -> Scan {
        self.try_finish(&mut Memory::default().open_claim()).expect(UNLIMITED)
    }

    /// The memory of the result is added to `result`.
    pub(crate) fn try_finish(self, result: &mut Claim) -> Result<Scan, OutOfMemory> {
        let size = (self.width, self.height);
        let mut passing = result.memory().open_claim();
        let shapes = match self.labeller {
            Some(Either::Census(census)) => return Ok(Scan::new(size, self.cut, self.coverage, census.finish())),
            Some(Either::Tracer(tracer)) => {
                tracer.try_finish(if self.options.summary { &mut passing } else { result })?.0
            }
            None => Vec::new(),
        };
        let counts = Scan::new(size, self.cut, self.coverage, histogram(&shapes));
        Ok(Scan { shapes: Some(shapes).filter(|_| !self.options.summary), ..counts })
    }
}

fn strip_count(width: usize, height: usize) -> usize {
    let count = (width * height / STRIP_PIXELS).min(height);
    // A small picture does not even start the thread pool.
    if count < 2 { 1 } else { count.min(rayon::current_num_threads()) }
}

/// Labels strips of rows apart, each starting from the last row of the one above, and joins them along those rows.
fn feed_in_strips<L: Labeller>(labeller: &mut L, level: Level, rows: &Bitmap, top: usize, coverage: &mut Coverage) {
    let (width, height) = rows.size();
    let count = strip_count(width, height);
    if count == 1 {
        return feed(labeller, level, rows, 0..height, coverage);
    }
    let start = |strip: usize| strip * height / count;
    let below = |strip: usize| {
        let mut shared = vec![0; row_words(width)];
        rows.pack(level, start(strip) - 1, &mut shared);
        (labeller.strip_below(&shared, top + start(strip)), Coverage::default())
    };
    let mut strips: Vec<(L, Coverage)> = (1..count).map(below).collect();
    let fill = |(index, (strip, coverage)): (usize, &mut (L, Coverage))| {
        feed(strip, level, rows, start(index + 1)..start(index + 2), coverage)
    };
    rayon::join(
        || feed(labeller, level, rows, 0..start(1), coverage),
        || strips.par_iter_mut().enumerate().for_each(fill),
    );
    for (strip, more) in strips {
        labeller.append(strip);
        coverage.append(more);
    }
}

fn feed(labeller: &mut impl Labeller, level: Level, bitmap: &Bitmap, rows: Range<usize>, coverage: &mut Coverage) {
    let width = bitmap.size().0;
    let mut words = vec![0; row_words(width)];
    labeller.expect(rows.len());
    for y in rows.clone() {
        bitmap.pack(level, y, &mut words);
        labeller.push(&words);
        coverage.add_row(&words, width, y + 1 == rows.end);
    }
}
