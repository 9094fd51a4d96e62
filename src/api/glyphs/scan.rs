//! The request to scan an image file or an array: its settings, and the ways to run it.

use std::io::{BufRead, Seek};
use std::num::NonZeroU32;

use clap::Args;

use super::values;
use super::{Crop, Found, Ink, Input, Neighbours, Page};
use crate::api::request::declared_default;
use crate::api::{Call, Request};
use crate::api::{Error, ErrorKind, Reply};
use crate::glyphs::decode::{self, Array, ChannelChoice, Limits};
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
    /// Find the shapes in this channel: from 1, or by its name or colour [default: grey, or else the first]
    #[arg(long, value_name = "N|NAME")]
    pub channel: Option<ChannelChoice>,
    /// Take a stack's pages, or a folder's pictures, as the slices of a volume; areas then count voxels.
    #[arg(long)]
    pub volume: bool,
    /// Ink joins through corners (8, or in a volume 26) or through sides only (4, or 6) [default: through corners]
    #[arg(long, value_enum, value_name = "8|4|26|6", hide_possible_values = true)]
    pub connectivity: Option<Neighbours>,
    /// How the ink is cleaned, and what is told of its shapes.
    #[command(flatten)]
    pub options: Options,
    /// Measure with pixels of this size, such as 0.5um, 0.5x1um, 0.5x0.5x2um, 600dpi or 10mm/50px [default: the file's own]
    #[arg(long, value_name = "SIZE")]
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
    /// Intensities are measured of one channel only.
    #[arg(skip)]
    pub(in crate::api) skips_channels: bool,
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
        self.run_on_pages(Input::stream(name, &mut source), visit)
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
        self.run_on_pages(Input::file(name, &mut file), visit)
    }

    /// Like [`run`](Self::run), for pixels in memory, which need no [`picture`](Self::picture).
    ///
    /// # Errors
    /// If the settings conflict, or the array is of no picture's shape or does not fit the limits.
    pub fn run_on_array(&self, name: &str, array: &Array) -> Result<Reply<Page>, Error> {
        let mut scanned = None;
        self.run_on_pages(Input::array(name, *array), |page| {
            scanned = Some(page);
            Ok::<(), Error>(())
        })?;
        Ok(scanned.expect("an array has one page"))
    }

    fn run_on_pages<E: From<Error>>(
        &self,
        picture: Input,
        mut visit: impl FnMut(Reply<Page>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.run_on(picture, None, |Reply { answer, warnings }| match answer {
            Found::Page(page) => visit(Reply { answer: *page, warnings }),
            Found::Volume(_) => Err(Error::setting("volume", "a volume is no page; scan it with `run_on`").into()),
        })
    }

    /// # Errors
    /// If settings do not go together.
    pub fn check(&self) -> Result<(), Error> {
        self.check_by_label()?;
        self.check_dimensions()?;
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

    fn check_by_label(&self) -> Result<(), Error> {
        let is_cut = self.level.is_some() || self.threshold != Threshold::Auto;
        let (cause, advice) = match self.ink {
            _ if !self.options.by_label => return Ok(()),
            _ if self.options.split => ("labels cannot be both joined and split", "leave out either it or {split}"),
            Ink::Auto | Ink::Labels if !is_cut => return Ok(()),
            _ => ("only a picture of labels has any", "leave out {ink}, {threshold} and {level}"),
        };
        Err(Error::setting("by-label", cause).advising(advice))
    }

    fn check_dimensions(&self) -> Result<(), Error> {
        let (setting, cause, advice) = match (self.volume, self.connectivity) {
            (false, Some(Neighbours::TwentySix | Neighbours::Six)) => {
                ("connectivity", "a pixel has 8 or 4 neighbours", "use one of those, or add {volume}")
            }
            (true, Some(Neighbours::Eight | Neighbours::Four)) => {
                ("connectivity", "a voxel has 26 or 6 neighbours", "use one of those, or leave out {volume}")
            }
            (true, _) if self.page.is_some() => {
                ("page", "a volume takes every page", "leave out either it or {volume}")
            }
            (true, _) if self.codes => ("codes", "the contest's signs are flat", "leave out either it or {volume}"),
            _ => return Ok(()),
        };
        Err(Error::setting(setting, cause).advising(advice))
    }

    /// Like [`run`](Self::run), for any input, and for volumes too. If shapes are measured, their intensities are those of `intensity`, whose
    /// pages go with the picture's.
    ///
    /// # Errors
    /// As for `run`, and if the two differ in their size or their number of pages.
    pub fn run_on<E: From<Error>>(
        &self,
        picture: Input,
        intensity: Option<Input>,
        mut visit: impl FnMut(Reply<Found>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        // The caller's type of error is kept out of the rest, which is then compiled once.
        let mut failure = None;
        let mut visit = |found| {
            visit(found).map_err(|error| {
                failure = Some(error);
                Error::new(ErrorKind::Exhausted, "the caller stopped")
            })
        };
        let outcome = match self.volume {
            true => self.volumes(picture, intensity, &mut |reply| visit(reply.map(|scan| Found::Volume(scan.into())))),
            false => self.pages(picture, intensity, &mut |reply| visit(reply.map(|page| Found::Page(page.into())))),
        };
        failure.map_or(outcome.map_err(E::from), Err)
    }

    /// Whether an array of so many pixels is scanned in a moment, and with none of rayon's threads.
    pub fn is_brief_for(&self, pixels: usize) -> bool {
        let has_own_threads = self.volume || self.options.split || self.threshold == Threshold::Adaptive;
        pixels <= crate::glyphs::RUNS_FOR_THREADS && !has_own_threads
    }

    pub(super) fn options(&self) -> Options {
        let connectivity = self.connectivity.map_or(self.options.connectivity, Into::into);
        Options { connectivity, measure: self.options.measure || self.scale.is_some(), ..self.options }
    }

    pub(super) fn measures_channels(&self) -> bool {
        self.options().measure && !self.options.summary && !self.skips_channels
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
