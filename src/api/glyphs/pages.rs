//! From pixels to the shapes of each page, as a [`Scan`] asks.

use std::io::BufRead;

use super::{Crop, Ink, Page, Scan, doubts};
use crate::api::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::glyphs::decode::{self, Array, Limits, Reading, Source, netpbm};
use crate::glyphs::{self, Bitmap, Options, Scanner};

type Visit<'a> = &'a mut dyn FnMut(Reply<Page>) -> Result<(), Error>;

impl Scan {
    fn job_limits(&self) -> Limits {
        Limits { memory: self.limits.memory.for_one_job(), ..self.limits }
    }

    fn check_page_count(&self, count: usize) -> Result<(), Error> {
        let Some(page) = self.page.filter(|page| page.get() as usize > count) else { return Ok(()) };
        Err(Error::new(ErrorKind::Input, format_args!("found no page {page}, since the file ends at page {count}")))
    }

    pub(super) fn only_page(&self, name: &str, array: &Array) -> Result<Reply<Page>, Error> {
        self.check_page_count(1)?;
        let limits = self.job_limits();
        let (page, _claims) = array.page(self.values(), None, false, &limits)?;
        self.scan(name, page.bitmap(), Some(&page), &limits)
    }

    pub(super) fn pages(&self, name: &str, source: Source, visit: Visit) -> Result<(), Error> {
        let (channel, limits) = (self.values(), self.job_limits());
        let only = self.page.map(|page| page.get() as usize);
        let mut reading = Reading { only, with_preview: self.picture, ..Reading::new(channel, &limits) };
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
            scanner.push(&self.inked(band, None)).expect("the size and the options were checked");
        })?;
        let mut claim = limits.memory.open_claim();
        let scan = scanner.try_finish(&mut claim)?;
        Ok(Page {
            file: name.to_owned(),
            page: None,
            codes: None,
            inking: self.inking(None, glyphs::Ink::Dark, &scan),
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
        bitmap = self.inked(bitmap.cropped(part)?, page);
        let picture = page.and_then(|page| page.preview.as_deref()).map(|whole| cropped(whole, width, part));
        let options = Options { summary: self.options.summary && picture.is_none(), ..self.options() };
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
        let scanned = Page {
            file: name.to_owned(),
            page: number,
            codes: None,
            inking: self.inking(page, bitmap.ink(), &scan),
            scan,
            labels,
            picture,
            range,
            runs,
            claim,
        };
        let is_first = self.page.is_some() || number.unwrap_or(1) == 1;
        Ok(self.finish(scanned, || bitmap.range())?.warning_if(lacks_scale && is_first, || {
            let cause = "the file gives no one size for both sides of a pixel, so measures are in pixels";
            Warning::new(WarningKind::UnusableScale, cause).at(Location::input(name)).advising("set it with {scale}")
        }))
    }

    /// Adds the codes and the warnings.
    fn finish(&self, mut page: Page, range: impl FnOnce() -> Option<[f64; 2]>) -> Result<Reply<Page>, Error> {
        if self.codes {
            page.codes = Some(page.scan.codes().ok_or_else(|| no_sign(&page.scan))?);
        }
        let place = |warning: Warning| warning.at(Location::Input { name: page.file.clone(), page: page.page });
        let warnings = doubts::about(&page.scan, page.inking.ink, range).map(place).into_iter().collect();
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
