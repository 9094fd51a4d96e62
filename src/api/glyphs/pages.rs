//! From pixels to the shapes of each page, as a [`Scan`] asks.

use std::io::BufRead;

use super::input::{Pixels, placed};
use super::partner::Partner;
use super::{Crop, Ink, Input, Page, Scan, doubts};
use crate::api::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::glyphs::decode::{self, Limits, Reading, netpbm};
use crate::glyphs::{self, Bitmap, Measuring, Options, Scanner};

type Visit<'a> = &'a mut dyn FnMut(Reply<Page>) -> Result<(), Error>;

impl Scan {
    pub(super) fn job_limits(&self) -> Limits {
        Limits { memory: self.limits.memory.for_one_job(), ..self.limits }
    }

    fn check_page_count(&self, count: usize) -> Result<(), Error> {
        let Some(page) = self.page.filter(|page| page.get() as usize > count) else { return Ok(()) };
        Err(Error::new(ErrorKind::Input, format_args!("found no page {page}, since the file ends at page {count}")))
    }

    pub(super) fn pages(&self, mut picture: Input, intensity: Option<Input>, visit: Visit) -> Result<(), Error> {
        let (name, limits) = (picture.name, self.job_limits());
        let mut partner = intensity.map(Partner::new);
        let mut reading = Reading {
            choice: self.channel.as_ref(),
            with_channels: self.measures_channels() && partner.is_none(),
            only: self.page.map(|page| page.get() as usize),
            with_preview: self.picture,
            ..Reading::new(self.values(), &limits)
        };
        self.read(&mut picture, partner.as_mut(), &mut reading, visit)
            .map_err(|error| placed(error, name, reading.next_number(false)))?;
        self.check_page_count(reading.passed).map_err(|error| error.at(Location::input(name)))?;
        let partner = partner.as_mut().filter(|_| self.page.is_none());
        partner.map_or(Ok(()), |partner| partner.check_end(name, reading.passed, &limits))
    }

    fn read(
        &self,
        picture: &mut Input,
        mut partner: Option<&mut Partner>,
        reading: &mut Reading,
        visit: Visit,
    ) -> Result<(), Error> {
        let (name, limits) = (picture.name, reading.limits);
        let needs_whole = self.options().needs_whole_picture()
            || self.crop.is_some()
            || self.channel.is_some()
            || partner.is_some()
            || self.labels
            || self.paintable
            || self.picture;
        let can_stream = !needs_whole && self.page.is_none() && self.ink != Ink::Alpha;
        while can_stream
            && let Pixels::Encoded(source) = &mut picture.pixels
            && let Some(size) = netpbm::start_streaming(source.reader(), limits)?
        {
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
        picture.read(reading, &mut |page| {
            let scan = |intensity: Option<&decode::Page>| self.scan(name, &page, intensity, limits);
            visit(match &mut partner {
                Some(partner) => partner.beside(name, &page, self.measures_channels(), limits, |own| scan(Some(own))),
                None => scan(None),
            }?)
        })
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
            channel: None,
            codes: None,
            inking: self.inking(None, glyphs::Ink::Dark, &scan),
            scan,
            labels: None,
            picture: None,
            range: None,
            measured_channels: 0,
            pixel_size: None,
            runs: None,
            claim,
        })
    }

    fn scan(
        &self,
        name: &str,
        page: &decode::Page,
        intensity: Option<&decode::Page>,
        limits: &Limits,
    ) -> Result<Reply<Page>, Error> {
        let (number, bitmap) = (page.number(), page.bitmap());
        let (width, height) = bitmap.size();
        let part = self.crop.map_or([0, 0, width, height], |Crop(part)| part);
        let bitmap = self.inked(bitmap.cropped(part)?, Some(page));
        let values = intensity.map(|own| own.bitmap().cropped(part)).transpose()?;
        let channels = intensity.unwrap_or(page).channels().into_iter().map(|channel| channel.cropped(part));
        let channels: Vec<Bitmap> = channels.collect::<Result<_, _>>()?;
        // A segmenter seldom copies the calibration to its labels.
        let scale = self.scale.as_ref().or(page.scale()).or(intensity.and_then(decode::Page::scale));
        let measuring = Measuring { scale, intensity: values.as_ref(), channels: &channels };

        let picture = page.preview.as_deref().map(|whole| cropped(whole, width, part));
        let options = Options { summary: self.options.summary && picture.is_none(), ..self.options() };
        let mut claim = limits.memory.claim(picture.as_ref().map_or(0, |picture| picture.len() as u64))?;
        let with_labels = self.labels || picture.is_some();
        let (scan, runs) = glyphs::survey(&bitmap, options, measuring, with_labels || self.paintable, &mut claim)?;
        let mut labels = None;
        if let Some(runs) = runs.as_ref().filter(|_| with_labels) {
            claim.add(runs.pixel_count() as u64 * size_of::<u32>() as u64)?;
            labels = Some(runs.paint());
        }
        let runs = runs.filter(|_| self.paintable);
        let has_unusable_scale = page.has_unusable_scale() || intensity.is_some_and(decode::Page::has_unusable_scale);
        let lacks_scale = options.measure && scale.is_none() && has_unusable_scale;
        let range = picture.as_ref().and_then(|_| bitmap.range());
        let scanned = Page {
            file: name.to_owned(),
            page: number,
            channel: page.channel().cloned(),
            codes: None,
            inking: self.inking(Some(page), bitmap.ink(), &scan),
            scan,
            labels,
            picture,
            range,
            measured_channels: channels.len(),
            pixel_size: scale.cloned(),
            runs,
            claim,
        };
        let is_first = self.page.is_some() || number.unwrap_or(1) == 1;
        let has_depth = number == Some(1) && self.page.is_none() && page.position().is_some_and(|at| at.depth > 1);
        let reply = self.finish(scanned, || bitmap.range())?.warning_if(has_depth, || {
            let warning = Warning::new(WarningKind::HasDepth, "the file has depth, but each slice is counted apart");
            warning.at(Location::input(name)).advising("to count them as one, use {volume}")
        });
        Ok(reply.warning_if(lacks_scale && is_first, || {
            let cause = "the size of a pixel is stated only in part, or in no usable unit, so measures are in pixels";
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
