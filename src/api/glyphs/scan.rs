//! From an image file to the shapes of its pages.

use std::io::{BufRead, Read};

use super::{Crop, Ink, Page};
use crate::api::settings::{Configure, Settings};
use crate::api::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::glyphs::decode::{self, Channel, Limits, pbm};
use crate::glyphs::{self, Connectivity, Options, Scanner, Threshold};

/// Enough of a file's start to tell its format.
const SIGNATURE_BYTES: u64 = 64;
/// With more of the border in ink than this, ink and paper are probably swapped.
const SUSPECT_BORDER: f64 = 0.5;

/// Finds every shape in an image file, with its holes and nesting.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scan {
    /// Which pixels are ink.
    pub ink: Ink,
    /// Where the levels are cut: at 128 by default.
    pub threshold: Threshold,
    /// Which neighbours join.
    pub connectivity: Connectivity,
    /// Shapes of fewer pixels are erased.
    pub min_area: u64,
    /// Holes of fewer pixels are then filled.
    pub min_hole: u64,
    /// Only this part of the upright picture is scanned, and positions count from its corner.
    pub crop: Option<Crop>,
    /// Counts only, with no list of shapes.
    pub summary: bool,
    /// Add the contest's codes.
    pub codes: bool,
    /// The first page gets its [`labels`](Page::labels), and its shapes even in a summary.
    pub labels: bool,
    /// How large a page may be, and the memory that the work may use.
    pub limits: Limits,
}

impl Configure for Scan {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error> {
        self.limits = Limits { most_pixels: settings.most_pixels, memory: settings.memory.clone() };
        settings.take("ink", &mut self.ink)?;
        settings.take("threshold", &mut self.threshold)?;
        settings.take("connectivity", &mut self.connectivity)?;
        settings.take("min-area", &mut self.min_area)?;
        settings.take("min-hole", &mut self.min_hole)?;
        settings.take("crop", &mut self.crop)?;
        settings.take("summary", &mut self.summary)?;
        settings.take("codes", &mut self.codes)
    }
}

impl Scan {
    /// Calls `visit` with each page of the file that `source` holds. `name` is what the pages and errors call it.
    ///
    /// # Errors
    /// At the first page that cannot be read, or does not fit the limits.
    pub fn run(&self, name: &str, mut source: impl BufRead, mut visit: impl FnMut(Reply<Page>)) -> Result<(), Error> {
        let mut job = self.clone();
        job.limits.memory = self.limits.memory.for_one_job();
        let mut finish = |page| self.finish(page).map(&mut visit);
        let start = source.fill_buf().map_err(|error| Error::unreadable(name, &error))?;
        let is_streamed = pbm::is_pbm(start) && self.crop.is_none() && !self.labels && self.ink != Ink::Alpha;
        let scanned = if is_streamed {
            job.stream(name, &mut source).and_then(finish)
        } else {
            job.decode(name, &mut source, &mut finish)
        };
        scanned.map_err(|error| error.at(Location::input(name)))
    }

    /// The names of the columns of [`Page::write_csv`], as a line without its end.
    pub fn csv_header(&self) -> String {
        Page::csv_header(self.summary, self.codes)
    }

    fn stream(&self, name: &str, source: &mut impl BufRead) -> Result<Page, Error> {
        let (width, height) = pbm::header(source, &self.limits)?;
        let mut scanner = Scanner::within(width, height, self.options(false), &self.limits.memory)?;
        let (ink, threshold) = self.cut();
        pbm::for_each_band(source, (width, height), |band| {
            scanner.push(&band.with_ink(ink, threshold)).expect("the header's size was checked");
        })?;
        let mut claim = self.limits.memory.open_claim();
        let scan = scanner.try_finish(&mut claim)?;
        Ok(Page { file: name.to_owned(), page: None, codes: None, scan, labels: None, claim })
    }

    fn decode(
        &self,
        name: &str,
        source: &mut dyn Read,
        visit: &mut dyn FnMut(Page) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let unreadable = |error| Error::unreadable(name, &error);
        let mut bytes = Vec::new();
        // A file that is no image is refused by its start, however long it is.
        source.take(SIGNATURE_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        if decode::is_image(&bytes) {
            source.read_to_end(&mut bytes).map_err(unreadable)?;
        }
        let _file = self.limits.memory.claim(bytes.len() as u64)?;
        let channel = if self.ink == Ink::Alpha { Channel::Alpha } else { Channel::Grey };
        decode::for_each_page(&bytes, channel, &self.limits, |page| visit(self.scan(name, page)?))
    }

    fn scan(&self, name: &str, page: &decode::Page) -> Result<Page, Error> {
        let mut bitmap = page.bitmap();
        if let Some(Crop(part)) = self.crop {
            bitmap = bitmap.cropped(part)?;
        }
        let (ink, threshold) = self.cut();
        let bitmap = bitmap.with_ink(ink, threshold);
        let (width, height) = bitmap.size();
        let with_labels = self.labels && page.number().unwrap_or(1) == 1;
        let mut scanner = Scanner::within(width, height, self.options(with_labels), &self.limits.memory)?;
        let mut claim = self.limits.memory.open_claim();
        let (scan, labels) = if with_labels {
            let (scan, labels) = scanner.label(&bitmap, &mut claim)?;
            (scan, Some(labels))
        } else {
            scanner.push(&bitmap)?;
            (scanner.try_finish(&mut claim)?, None)
        };
        Ok(Page { file: name.to_owned(), page: page.number(), codes: None, scan, labels, claim })
    }

    fn options(&self, with_labels: bool) -> Options {
        let Self { connectivity, min_area, min_hole, .. } = *self;
        Options { connectivity, min_area, min_hole, summary: self.summary && !with_labels }
    }

    /// Which side of which threshold is ink, in the channel that was decoded.
    fn cut(&self) -> (glyphs::Ink, Threshold) {
        match (self.ink, self.threshold) {
            // An opacity of at least N is a transparency below 256 - N.
            (Ink::Alpha, Threshold::Fixed(level)) => (glyphs::Ink::Dark, Threshold::Fixed(level.max(1).wrapping_neg())),
            (Ink::Light, threshold) => (glyphs::Ink::Light, threshold),
            (_, threshold) => (glyphs::Ink::Dark, threshold),
        }
    }

    /// Adds the codes and the warnings.
    fn finish(&self, mut page: Page) -> Result<Reply<Page>, Error> {
        if self.codes {
            page.codes = Some(page.scan.codes().ok_or_else(|| no_sign(&page.scan))?);
        }
        let advice = match self.ink {
            _ if page.scan.border_ink <= SUSPECT_BORDER => return Ok(Reply::new(page)),
            Ink::Alpha => return Ok(Reply::new(page)),
            Ink::Dark => "if the shapes are the light part, use {ink=light}",
            Ink::Light => "if the shapes are the dark part, use {ink=dark}",
        };
        let place = Location::Input { name: page.file.clone(), page: page.page };
        let warning = Warning::new(WarningKind::BorderIsInk, "most of the border is ink").at(place).advising(advice);
        Ok(Reply { answer: page, warnings: vec![warning] })
    }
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
