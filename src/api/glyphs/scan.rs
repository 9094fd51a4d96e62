//! The request to scan an image file or an array: its settings, and the ways to run it.

use std::io::{BufRead, Seek};
use std::num::NonZeroU32;

use super::{Crop, Ink, Page, table};
use crate::api::settings::{Configure, Settings};
use crate::api::{Error, ErrorKind, Location, Reply};
use crate::glyphs::decode::{self, Array, Limits, Source};
use crate::glyphs::{self, Connectivity, Options, Scale, Threshold};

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
        self.only_page(name, array).map_err(|error| error.at(Location::input(name)))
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

    pub(super) fn options(&self) -> Options {
        let Self { connectivity, fill_holes, min_area, min_hole, split, max_area, exclude_edge, summary, .. } = *self;
        let measure = (self.measure || self.scale.is_some()) && !summary;
        Options { connectivity, fill_holes, min_area, min_hole, split, max_area, exclude_edge, measure, summary }
    }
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
