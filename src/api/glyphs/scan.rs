//! The request to scan an image file or an array: its settings, and the ways to run it.

use std::io::{BufRead, Seek};
use std::num::NonZeroU32;

use clap::Args;

use super::table::Table;
use super::values;
use super::{Crop, Ink, Page};
use crate::api::request::declared_default;
use crate::api::{Call, Request};
use crate::api::{Error, ErrorKind, Location, Reply};
use crate::glyphs::decode::{self, Array, Limits, Source};
use crate::glyphs::{self, Options, Scale, Threshold};

/// Counts and measures the shapes in images, with their holes and nesting.
#[derive(Clone, Debug, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Scan {
    /// Which pixels are ink.
    #[arg(long, value_enum, default_value_t)]
    pub ink: Ink,
    /// `auto` suits drawings, masks and photos. A plain cut is the first light level from 0 to 255, `otsu` or `adaptive`.
    #[arg(long, value_name = "CUT", default_value = "auto", value_parser = values::threshold)]
    pub threshold: Threshold,
    /// A threshold in the file's own units: the first value above the cut.
    #[arg(long, value_name = "X", value_parser = values::level, allow_negative_numbers = true)]
    pub level: Option<f64>,
    /// How the ink is cleaned, and what is told of its shapes.
    #[command(flatten)]
    pub options: Options,
    /// Measure with pixels of this side, such as 0.5um [default: an ImageJ or OME file's own]
    #[arg(long, value_name = "SIDE")]
    pub scale: Option<Scale>,
    /// Scan only this page of a stack, from 1.
    #[arg(long, value_name = "N")]
    pub page: Option<NonZeroU32>,
    /// Scan only this part of the upright picture; positions then count from its corner.
    #[arg(long, value_name = "X,Y,W,H")]
    pub crop: Option<Crop>,
    /// Add the contest's codes, for a picture of its six signs.
    #[arg(long)]
    pub codes: bool,
    /// Each page gets its [`labels`](Page::labels).
    #[arg(skip)]
    pub labels: bool,
    /// Each page can [`paint`](Page::paint) its labels.
    #[arg(skip)]
    pub paintable: bool,
    /// The first page that is scanned gets its [`picture`](Page::picture), its labels, and its shapes even in a summary.
    #[arg(skip)]
    pub picture: bool,
    /// How large a page may be, and the memory that the work may use.
    #[arg(skip)]
    pub limits: Limits,
}

declared_default!(Scan);

impl Request for Scan {
    fn equip(&mut self, call: &Call) -> Result<(), Error> {
        self.limits = Limits { most_pixels: call.most_pixels, memory: call.memory.clone() };
        Ok(())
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
        let has_threshold = self.threshold != Threshold::Auto;
        let needs_none = matches!(self.ink, Ink::NonZero | Ink::Labels);
        let (setting, advice) = match self.level {
            Some(_) if has_threshold => ("level", "leave out either it or {threshold}"),
            Some(_) if needs_none => ("level", "use it with {ink=light} or {ink=dark}"),
            None if has_threshold && needs_none => ("threshold", "use it with {ink=light} or {ink=dark}"),
            _ => return Ok(()),
        };
        Err(Error::setting(setting, "found two ways to tell ink from paper, expected one").advising(advice))
    }

    /// The columns that its pages have as a table.
    pub fn table(&self) -> Table {
        Table::new(&self.options(), self.codes)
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
        Options { measure: (self.options.measure || self.scale.is_some()) && !self.options.summary, ..self.options }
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
