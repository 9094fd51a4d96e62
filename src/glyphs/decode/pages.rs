//! From an image file to upright pages of grey levels.

use std::io::Cursor;

use image::{ColorType, DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};

use super::error::{Decoded, Error, OrUnreadable};
use super::{Limits, tiff};
use crate::glyphs::Bitmap;

/// What turning a pixel into a grey level may take beside the pixel itself: a copy in RGBA, and the level.
const FLATTENING_BYTES: u64 = 5;

/// Which of a picture's values the ink is told by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Channel {
    /// Brightness, with the picture laid over white.
    #[default]
    Grey,
    /// Transparency, so that the opaque is dark.
    Alpha,
}

/// One upright picture of a file.
#[derive(Clone, Debug)]
pub struct Page {
    levels: GrayImage,
    number: Option<usize>,
}

impl Page {
    /// Its pixels.
    pub fn bitmap(&self) -> Bitmap<'_> {
        let width = self.levels.width() as usize;
        Bitmap::grey(&self.levels, width, self.levels.height() as usize, width).expect("its size was checked")
    }

    /// From 1, in a file that has several pages.
    pub fn number(&self) -> Option<usize> {
        self.number
    }
}

/// Whether a file's first bytes, of which 64 are enough, are those of a format that can be read.
pub fn is_image(start: &[u8]) -> bool {
    format(start).is_some()
}

fn format(start: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::*;
    let is_big_tiff = matches!(start, [b'I', b'I', 43, 0, ..] | [b'M', b'M', 0, 43, ..]);
    if is_big_tiff {
        Some(Tiff)
    } else {
        image::guess_format(start).ok().filter(|format| matches!(format, Png | Jpeg | Tiff | Bmp | Gif | WebP | Pnm))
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
    let mut finish = |image: DynamicImage, orientation, number| {
        let mut image = DynamicImage::from(flattened(image, channel)?);
        image.apply_orientation(orientation);
        visit(&Page { levels: image.into_luma8(), number })
    };
    match format(bytes).ok_or(Error::NotAnImage)? {
        ImageFormat::Tiff => tiff::for_each_page(bytes, limits, finish),
        ImageFormat::Jpeg if !jpeg_is_whole(bytes) => {
            Err(Error::unreadable("the JPEG is cut short: it has no end marker").into())
        }
        format => {
            let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().or_unreadable()?;
            let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
            let pixel_bytes = match decoder.color_type() {
                ColorType::L8 if orientation == Orientation::NoTransforms => 1,
                colour => u64::from(colour.bytes_per_pixel()) + FLATTENING_BYTES,
            };
            let _claim = limits.admit(decoder.dimensions(), pixel_bytes)?;
            // A part of the file, such as a GIF's frame, may claim to be far larger than the picture.
            let mut part_limits = image::Limits::default();
            part_limits.max_alloc = Some(4 * decoder.total_bytes() + (64 << 20));
            decoder.set_limits(part_limits).or_unreadable()?;
            finish(DynamicImage::from_decoder(decoder).or_unreadable()?, orientation, None)
        }
    }
}

/// The decoder would fill a missing end with grey, and say nothing.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // The segments before the scan are stepped over, since a thumbnail in one has an end marker of its own.
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or(&[]);
    }
    memchr::memmem::rfind(rest, &[0xff, 0xd9]).is_some()
}

fn flattened(image: DynamicImage, channel: Channel) -> Decoded<GrayImage> {
    fn map<const N: usize>(samples: &[u8], level: impl Fn([u32; N]) -> u32) -> Vec<u8> {
        samples.as_chunks::<N>().0.iter().map(|pixel| level(pixel.map(u32::from)) as u8).collect()
    }
    // The weights of Rec. 601, as in OpenCV and Pillow.
    let grey = |r: u32, g: u32, b: u32| (19_595 * r + 38_470 * g + 7471 * b + 32_768) >> 16;
    let over_white = |level: u32, alpha: u32| (level * alpha + 255 * (255 - alpha) + 127) / 255;
    let (width, height, colour) = (image.width(), image.height(), image.color());
    let levels = match (channel, colour.has_color(), colour.has_alpha()) {
        (Channel::Alpha, _, false) => return Err(Error::Opaque),
        (Channel::Alpha, _, true) => map(&image.into_rgba8(), |[_, _, _, alpha]| 255 - alpha),
        (_, false, false) => return Ok(image.into_luma8()),
        (_, false, true) => map(&image.into_luma_alpha8(), |[level, alpha]| over_white(level, alpha)),
        (_, true, false) => map(&image.into_rgb8(), |[r, g, b]| grey(r, g, b)),
        (_, true, true) => map(&image.into_rgba8(), |[r, g, b, alpha]| over_white(grey(r, g, b), alpha)),
    };
    Ok(GrayImage::from_raw(width, height, levels).expect("there is a level for every pixel"))
}
