//! From an image file or an array to the shapes of its pages.

use std::io::{BufRead, Seek};
use std::num::NonZeroU32;

use super::{Crop, Ink, Page, doubts, table};
use crate::api::settings::{Configure, Settings};
use crate::api::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::glyphs::decode::{self, Array, Channel, Limits, Reading, Source, netpbm};
use crate::glyphs::{self, Bitmap, Connectivity, Options, Scale, Scanner, Threshold};

/// Finds every shape in an image file, with its holes and nesting. It is cleaned as [`Options`] says.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scan {
    /// Which pixels are ink.
    pub ink: Ink,
    /// Where the levels are cut: at 128 of 255 by default.
    pub threshold: Threshold,
    /// In place of `threshold`, the first value above the cut, in the file's own units.
    pub level: Option<f64>,
    /// Which neighbours join.
    pub connectivity: Connectivity,
    /// Every hole is filled.
    pub fill_holes: bool,
    /// Shapes of fewer pixels are erased.
    pub min_area: u64,
    /// Holes of fewer pixels are filled.
    pub min_hole: u64,
    /// Round objects that touch are parted.
    pub split: bool,
    /// Shapes of more pixels are erased.
    pub max_area: Option<u64>,
    /// Shapes that reach the picture's edge are erased.
    pub exclude_edge: bool,
    /// Only this page is scanned, from 1.
    pub page: Option<NonZeroU32>,
    /// Only this part of the upright picture is scanned, and positions count from its corner.
    pub crop: Option<Crop>,
    /// Each shape gets its measures.
    pub measure: bool,
    /// Measures are for pixels of this size, and not the file's own. It implies `measure`.
    pub scale: Option<Scale>,
    /// Counts only, with no list of shapes.
    pub summary: bool,
    /// Add the contest's codes.
    pub codes: bool,
    /// Each page gets its [`labels`](Page::labels).
    pub labels: bool,
    /// Each page can [`paint`](Page::paint) its labels.
    pub paintable: bool,
    /// The first page that is scanned gets its [`picture`](Page::picture), its labels, and its shapes even in a summary.
    pub picture: bool,
    /// How large a page may be, and the memory that the work may use.
    pub limits: Limits,
}

impl Configure for Scan {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        self.limits = Limits { most_pixels: settings.most_pixels, memory: settings.memory.clone() };
        settings.take("ink", &mut self.ink)?;
        settings.take("threshold", &mut self.threshold)?;
        settings.take("level", &mut self.level)?;
        settings.take("connectivity", &mut self.connectivity)?;
        settings.take("fill-holes", &mut self.fill_holes)?;
        settings.take("min-area", &mut self.min_area)?;
        settings.take("min-hole", &mut self.min_hole)?;
        settings.take("split", &mut self.split)?;
        settings.take("max-area", &mut self.max_area)?;
        settings.take("exclude-edge", &mut self.exclude_edge)?;
        settings.take("page", &mut self.page)?;
        settings.take("crop", &mut self.crop)?;
        settings.take("measure", &mut self.measure)?;
        settings.take("scale", &mut self.scale)?;
        settings.take("summary", &mut self.summary)?;
        settings.take("codes", &mut self.codes)
    }
}

type Visit<'a> = &'a mut dyn FnMut(Reply<Page>) -> Result<(), Error>;

impl Scan {
    /// Calls `visit` with each page of the file that `source` holds. `name` is what the pages and errors call it.
    ///
    /// # Errors
    /// If the settings conflict, and at the first page that cannot be read, does not fit the limits, or fails in `visit`.
    pub fn run<E: From<Error>>(
        &self,
        name: &str,
        mut source: impl BufRead,
        visit: impl FnMut(Reply<Page>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_with(name, Source::Stream(&mut source), visit)
    }

    /// Like [`run`](Self::run), but a TIFF takes the memory of one page, and not of the file.
    ///
    /// # Errors
    /// As for `run`.
    pub fn run_on_file<E: From<Error>>(
        &self,
        name: &str,
        mut file: impl BufRead + Seek,
        visit: impl FnMut(Reply<Page>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_with(name, Source::File(&mut file), visit)
    }

    /// Like [`run`](Self::run), for pixels in memory, which need no [`picture`](Self::picture).
    ///
    /// # Errors
    /// If the settings conflict, or the array is of no picture's shape or does not fit the limits.
    pub fn run_on_array(&self, name: &str, array: &Array) -> Result<Reply<Page>, Error> {
        self.check()?;
        let limits = self.job_limits();
        let scan = || {
            self.check_page_count(1)?;
            let (bitmap, _claim) = array.bitmap(self.channel(), &limits)?;
            self.scan(name, bitmap, None, &limits)
        };
        scan().map_err(|error| error.at(Location::input(name)))
    }

    /// # Errors
    /// If settings do not go together.
    pub fn check(&self) -> Result<(), Error> {
        let has_threshold = self.threshold != Threshold::default();
        let needs_none = matches!(self.ink, Ink::NonZero | Ink::Labels);
        let (setting, advice) = match self.level {
            Some(_) if has_threshold => ("level", "leave out either it or {threshold}"),
            Some(_) if needs_none => ("level", "use it with {ink=light} or {ink=dark}"),
            None if has_threshold && needs_none => ("threshold", "use it with {ink=light} or {ink=dark}"),
            _ => return Ok(()),
        };
        Err(Error::setting(setting, "found two ways to tell ink from paper, expected one").advising(advice))
    }

    /// The names of the columns of [`Page::write_csv`], as a line without its end.
    pub fn csv_header(&self) -> String {
        table::header(self.summary, self.options().measure, self.codes)
    }

    /// Keeps the caller's type of error out of the rest, which is then compiled once.
    fn run_with<E: From<Error>>(
        &self,
        name: &str,
        source: Source,
        mut visit: impl FnMut(Reply<Page>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        let mut failure = None;
        let outcome = self.pages(name, source, &mut |page| {
            visit(page).map_err(|error| {
                failure = Some(error);
                Error::new(ErrorKind::Exhausted, "the caller stopped")
            })
        });
        failure.map_or(outcome.map_err(E::from), Err)
    }

    fn job_limits(&self) -> Limits {
        Limits { memory: self.limits.memory.for_one_job(), ..self.limits }
    }

    fn channel(&self) -> Channel {
        match self.ink {
            Ink::Dark | Ink::Light => Channel::Grey,
            Ink::Alpha => Channel::Alpha,
            Ink::NonZero | Ink::Labels => Channel::Stored,
        }
    }

    fn check_page_count(&self, count: usize) -> Result<(), Error> {
        let Some(page) = self.page.filter(|page| page.get() as usize > count) else { return Ok(()) };
        Err(Error::new(ErrorKind::Input, format_args!("found no page {page}, since the file ends at page {count}")))
    }

    fn pages(&self, name: &str, source: Source, visit: Visit) -> Result<(), Error> {
        let (channel, limits) = (self.channel(), self.job_limits());
        let only = self.page.map(|page| page.get() as usize);
        let mut reading = Reading { channel, limits: &limits, only, with_preview: self.picture, passed: 0 };
        self.read(name, source, &mut reading, visit)
            .map_err(|error| error.at(Location::Input { name: name.to_owned(), page: reading.next_number(false) }))?;
        self.check_page_count(reading.passed).map_err(|error| error.at(Location::input(name)))
    }

    fn read(&self, name: &str, mut source: Source, reading: &mut Reading, visit: Visit) -> Result<(), Error> {
        let limits = reading.limits;
        let needs_whole = self.options().needs_whole_picture()
            || self.crop.is_some()
            || self.labels
            || self.paintable
            || self.picture;
        let can_stream = !needs_whole && self.page.is_none() && self.ink != Ink::Alpha;
        while can_stream && let Some(size) = netpbm::start_streaming(source.reader(), limits)? {
            let mut page = self.stream(name, source.reader(), size, limits)?;
            let has_more = netpbm::has_more(source.reader())?;
            page.page = reading.next_number(has_more);
            // The range matters only where all pixels are alike.
            let value = f64::from(page.scan.has_ink != (self.ink == Ink::Light));
            visit(self.finish(page, || Some([value; 2]))?)?;
            reading.passed += 1;
            if !has_more {
                return Ok(());
            }
        }
        reading.for_each_page(source, &mut |page| visit(self.scan(name, page.bitmap(), Some(&page), limits)?))
    }

    fn stream(&self, name: &str, rows: &mut dyn BufRead, size: (usize, usize), limits: &Limits) -> Result<Page, Error> {
        let mut scanner = Scanner::within(size.0, size.1, self.options(), &limits.memory)?;
        netpbm::for_each_band(rows, size, |band| {
            scanner.push(&self.inked(band)).expect("the size and the options were checked");
        })?;
        let mut claim = limits.memory.open_claim();
        let scan = scanner.try_finish(&mut claim)?;
        Ok(Page {
            file: name.to_owned(),
            page: None,
            codes: None,
            scan,
            labels: None,
            picture: None,
            range: None,
            runs: None,
            claim,
        })
    }

    /// `page` is what a file says of the picture.
    fn scan(
        &self,
        name: &str,
        mut bitmap: Bitmap,
        page: Option<&decode::Page>,
        limits: &Limits,
    ) -> Result<Reply<Page>, Error> {
        let number = page.and_then(decode::Page::number);
        let (width, height) = bitmap.size();
        let part = self.crop.map_or([0, 0, width, height], |Crop(part)| part);
        bitmap = self.inked(bitmap.cropped(part)?);
        let picture = page.and_then(|page| page.preview.as_deref()).map(|whole| cropped(whole, width, part));
        let options = Options { summary: self.summary && picture.is_none(), ..self.options() };
        let mut claim = limits.memory.claim(picture.as_ref().map_or(0, |picture| picture.len() as u64))?;
        let with_labels = self.labels || picture.is_some();
        let (mut scan, runs) = glyphs::survey(&bitmap, options, with_labels || self.paintable, &mut claim)?;
        let mut labels = None;
        if let Some(runs) = runs.as_ref().filter(|_| with_labels) {
            claim.add(runs.pixel_count() as u64 * size_of::<u32>() as u64)?;
            labels = Some(runs.paint());
        }
        let runs = runs.filter(|_| self.paintable);
        if let Some(scale) = self.scale.as_ref().or(page.and_then(decode::Page::scale)) {
            scan.set_scale(scale);
        }
        let lacks_scale =
            scan.scale.is_some() && self.scale.is_none() && page.is_some_and(decode::Page::has_unusable_scale);
        let range = picture.as_ref().and_then(|_| bitmap.range());
        let scanned =
            Page { file: name.to_owned(), page: number, codes: None, scan, labels, picture, range, runs, claim };
        let is_first = self.page.is_some() || number.unwrap_or(1) == 1;
        Ok(self.finish(scanned, || bitmap.range())?.warning_if(lacks_scale && is_first, || {
            let cause = "the file gives no one size for both sides of a pixel, so measures are in pixels";
            Warning::new(WarningKind::UnusableScale, cause).at(Location::input(name)).advising("set it with {scale}")
        }))
    }

    fn options(&self) -> Options {
        let Self { connectivity, fill_holes, min_area, min_hole, split, max_area, exclude_edge, summary, .. } = *self;
        let measure = (self.measure || self.scale.is_some()) && !summary;
        Options { connectivity, fill_holes, min_area, min_hole, split, max_area, exclude_edge, measure, summary }
    }

    fn inked<'a>(&self, bitmap: Bitmap<'a>) -> Bitmap<'a> {
        let ink = match self.ink {
            Ink::Dark | Ink::Alpha => glyphs::Ink::Dark,
            Ink::Light => glyphs::Ink::Light,
            Ink::NonZero => glyphs::Ink::NonZero,
            Ink::Labels => glyphs::Ink::Labels,
        };
        match (self.level, self.ink, self.threshold) {
            (Some(level), _, _) => bitmap.with_level(ink, level),
            // An opacity of at least N is a transparency below 256 - N.
            (None, Ink::Alpha, Threshold::Fixed(least)) => {
                bitmap.with_ink(ink, Threshold::Fixed(least.max(1).wrapping_neg()))
            }
            (None, _, threshold) => bitmap.with_ink(ink, threshold),
        }
    }

    /// Adds the codes and the warnings.
    fn finish(&self, mut page: Page, range: impl FnOnce() -> Option<[f64; 2]>) -> Result<Reply<Page>, Error> {
        if self.codes {
            page.codes = Some(page.scan.codes().ok_or_else(|| no_sign(&page.scan))?);
        }
        let place = |warning: Warning| warning.at(Location::Input { name: page.file.clone(), page: page.page });
        let warnings = doubts::about(&page.scan, self.ink, range).map(place).into_iter().collect();
        Ok(Reply { answer: page, warnings })
    }
}

/// A part of a picture of red, green and blue bytes.
fn cropped(picture: &[u8], whole_width: usize, [x, y, width, height]: [usize; 4]) -> Vec<u8> {
    picture.chunks(3 * whole_width).skip(y).take(height).flat_map(|row| &row[3 * x..][..3 * width]).copied().collect()
}

fn no_sign(scan: &glyphs::Scan) -> Error {
    let shape = scan.shapes.iter().flatten().find(|shape| shape.code().is_none());
    let place = shape.map_or(String::new(), |shape| format!(" at x={}, y={}", shape.bounds[0], shape.bounds[1]));
    let cause = format_args!("found a shape with more than 5 holes{place}, expected only the contest's signs");
    Error::new(ErrorKind::Input, cause).advising("try {min-hole}, or leave out {codes}")
}

impl From<glyphs::Error> for Error {
    fn from(error: glyphs::Error) -> Self {
        Self::new(ErrorKind::Input, error)
    }
}

impl From<decode::Error> for Error {
    fn from(error: decode::Error) -> Self {
        match error {
            decode::Error::OutOfMemory(refusal) => refusal.into(),
            decode::Error::Opaque => Self::new(ErrorKind::Input, error).advising("leave out {ink=alpha}"),
            _ => Self::new(ErrorKind::Input, error),
        }
    }
}
