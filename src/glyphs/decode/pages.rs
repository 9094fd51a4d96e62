//! From an image file to its pages.

use std::io::{BufRead, Cursor, Read, Seek};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::assemble::{Claimed, Wanted};
use super::error::{Decoded, Error, OrUnreadable};
use super::raster::{Pixels, Raster};
use super::tiff::Tiff;
use super::{Channel, ChannelChoice, Limits, Page, jpeg, netpbm, png, webp};

/// Enough of a file's start to tell its format.
const SIGNATURE_BYTES: u64 = 64;

pub(crate) trait Seekable: BufRead + Seek {}

impl<S: BufRead + Seek> Seekable for S {}

/// A file, of which nothing is read yet.
pub(crate) enum Source<'a> {
    /// It is read into memory.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    Stream(&'a mut dyn BufRead),
    /// If it is a TIFF, only one page at a time is.
    File(&'a mut dyn Seekable),
}

impl Source<'_> {
    pub fn reader(&mut self) -> &mut dyn BufRead {
        match self {
            Self::Stream(stream) => stream,
            Self::File(file) => file,
        }
    }
}

/// Whether a file's first bytes, of which 64 are enough, are those of a format that can be read.
pub fn is_image(start: &[u8]) -> bool {
    format(start).is_some()
}

fn format(start: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::*;
    /// The sizes of the headers that follow a BMP's first.
    const BMP_HEADERS: [u8; 8] = [12, 16, 40, 52, 56, 64, 108, 124];
    match image::guess_format(start) {
        _ if matches!(start, [b'I', b'I', 43, 0, ..] | [b'M', b'M', 0, 43, ..]) => Some(Tiff),
        // Texts can start with the two letters of these formats.
        Ok(Bmp) => matches!(start.get(14..16), Some([size, 0]) if BMP_HEADERS.contains(size)).then_some(Bmp),
        Ok(Pnm) => netpbm::is_netpbm(start).then_some(Pnm),
        guess => guess.ok().filter(|format| matches!(format, Png | Jpeg | Tiff | Gif | WebP)),
    }
}

/// Calls `visit` with each page in turn. Of an animation, only the first frame is a page.
///
/// # Errors
/// At the first page that cannot be read, or that `visit` fails on.
pub fn for_each_page<E: From<Error>>(
    bytes: &[u8],
    channel: Channel,
    limits: &Limits,
    mut visit: impl FnMut(&Page) -> Result<(), E>,
) -> Result<(), E> {
    let mut reading = Reading::new(channel, limits);
    reading.for_each_page(Source::File(&mut Cursor::new(bytes)), &mut |page| visit(&page))
}

/// How many pages can be reached, and whether the last is damaged. None is decoded, unless only that finds the next.
#[cfg(feature = "api")]
pub(crate) fn page_count(bytes: &[u8], limits: &Limits) -> (usize, bool) {
    if !matches!(format(bytes), Some(ImageFormat::Tiff | ImageFormat::Pnm)) {
        return (1, false);
    }
    let mut reading = Reading { only: Some(usize::MAX), ..Reading::new(Channel::Grey, limits) };
    // A damaged page ends the count, and is reported when it is asked for.
    let is_damaged = reading.for_each_page::<Error>(Source::File(&mut Cursor::new(bytes)), &mut |_| Ok(())).is_err();
    (reading.passed + usize::from(is_damaged), is_damaged)
}

/// Whether a file is a stack. One that cannot be read is none.
pub fn has_several_pages(mut file: impl BufRead + Seek) -> bool {
    if !matches!(file.fill_buf().ok().and_then(format), Some(ImageFormat::Tiff | ImageFormat::Pnm)) {
        return false;
    }
    let limits = Limits::default();
    let mut reading = Reading { only: Some(usize::MAX), ..Reading::new(Channel::Grey, &limits) };
    let outcome = reading.for_each_page::<Error>(Source::File(&mut file), &mut |_| Ok(()));
    reading.passed > 1 || (reading.passed == 1 && outcome.is_err())
}

/// What is wanted of a file, and how far it has been read.
pub(crate) struct Reading<'a> {
    pub channel: Channel,
    /// Without one: grey for a colour picture, and otherwise the first channel.
    pub choice: Option<&'a ChannelChoice>,
    /// Whether a page gets the values of all its channels.
    pub with_channels: bool,
    pub limits: &'a Limits,
    /// The number of the one page to visit.
    pub only: Option<usize>,
    /// Whether the next page that is visited gets its preview.
    pub with_preview: bool,
    /// The pages that are done with.
    pub passed: usize,
}

impl<'a> Reading<'a> {
    /// Of every page's bitmap alone.
    pub fn new(channel: Channel, limits: &'a Limits) -> Self {
        Self { channel, choice: None, with_channels: false, limits, only: None, with_preview: false, passed: 0 }
    }

    pub fn for_each_page<E: From<Error>>(
        &mut self,
        mut source: Source,
        visit: &mut dyn FnMut(Page<'static>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut bytes = Vec::new();
        // A file that is no image is refused by its start, however long it is.
        source.reader().take(SIGNATURE_BYTES).read_to_end(&mut bytes).map_err(Error::unread)?;
        let format = format(&bytes).ok_or(Error::NotAnImage)?;
        // A pipe is a file that cannot seek.
        if let (ImageFormat::Tiff, Source::File(file)) = (format, &mut source)
            && file.rewind().is_ok()
        {
            return self.tiff(Tiff::open(&mut **file)?, visit);
        }
        source.reader().read_to_end(&mut bytes).map_err(Error::unread)?;
        let _file = self.limits.memory.claim(bytes.len() as u64).map_err(Error::from)?;
        let raster = match format {
            ImageFormat::Tiff => return self.tiff(Tiff::open(Cursor::new(&bytes[..]))?, visit),
            ImageFormat::Pnm => return self.netpbm(&bytes, visit),
            ImageFormat::Png => png::read(&bytes, self.channel, self.limits)?,
            ImageFormat::Jpeg => jpeg::read(&bytes, self.limits)?,
            ImageFormat::WebP if webp::is_cut_short(&bytes) => {
                return Err(Error::unreadable("the WebP is cut short").into());
            }
            _ => single(&bytes, format, self.limits)?,
        };
        let page = self.wanted().map(|wanted| wanted.of_raster(raster)).transpose()?;
        self.pass(page, false, visit)
    }

    fn tiff<E: From<Error>>(
        &mut self,
        mut tiff: Tiff,
        visit: &mut dyn FnMut(Page<'static>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut next = Some(tiff.first_page()?);
        while let Some(page) = next.filter(|_| !self.is_done()) {
            let read = self.wanted().map(|wanted| tiff.read(&page, wanted, self.limits)).transpose()?;
            // If the next page is damaged, this one is still given.
            let following = tiff.page_after(&page);
            self.pass(read, !matches!(following, Ok(None)), visit)?;
            next = if self.is_done() { None } else { following? };
        }
        Ok(())
    }

    fn netpbm<E: From<Error>>(
        &mut self,
        mut rest: &[u8],
        visit: &mut dyn FnMut(Page<'static>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut has_more = true;
        while has_more && !self.is_done() {
            let raster = netpbm::read(&mut rest, self.limits)?;
            has_more = netpbm::has_more(&mut rest)?;
            let page = self.wanted().map(|wanted| wanted.of_raster(raster)).transpose()?;
            self.pass(page, has_more, visit)?;
        }
        Ok(())
    }

    /// What is wanted of the next page, if anything.
    fn wanted(&self) -> Option<Wanted<'a>> {
        let Self { channel, choice, with_channels, with_preview, .. } = *self;
        let is_wanted = self.only.is_none_or(|only| only == self.passed + 1);
        is_wanted.then_some(Wanted { channel, choice, with_channels, with_preview })
    }

    fn is_done(&self) -> bool {
        self.only.is_some_and(|only| only <= self.passed)
    }

    /// The number of the next page, in a file of several.
    pub fn next_number(&self, has_more: bool) -> Option<usize> {
        (self.passed > 0 || has_more).then_some(self.passed + 1)
    }

    /// Visits the next page, if it was read.
    fn pass<E: From<Error>>(
        &mut self,
        page: Option<Claimed<'static>>,
        has_more: bool,
        visit: &mut dyn FnMut(Page<'static>) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some((page, _claims)) = page {
            self.with_preview = false;
            visit(Page { number: self.next_number(has_more), ..page })?;
        }
        self.passed += 1;
        Ok(())
    }
}

/// The formats that the `image` crate reads as we need them.
fn single(bytes: &[u8], format: ImageFormat, limits: &Limits) -> Decoded<Raster<'static>> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().or_unreadable()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let pixels = Pixels::of_image(decoder.dimensions(), decoder.color_type(), orientation);
    let claim = limits.admit(pixels.size, pixels.peak_bytes())?;
    // A part of the file, such as a GIF's frame, may claim to be far larger than the picture.
    let mut part_limits = image::Limits::default();
    part_limits.max_alloc = Some(4 * decoder.total_bytes() + (64 << 20));
    decoder.set_limits(part_limits).or_unreadable()?;
    Ok(Raster { pixels, data: DynamicImage::from_decoder(decoder).or_unreadable()?.into_bytes().into(), claim })
}
