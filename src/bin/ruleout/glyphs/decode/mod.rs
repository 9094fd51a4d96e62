//! From an image file to upright pages of grey levels.

mod fax;
pub mod pbm;
mod tiff;

use std::error::Error;
use std::io::Cursor;

use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Limits, metadata::Orientation};

pub type Decoded<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub const FORMATS: &str = "a PNG, JPEG, TIFF, BMP, GIF, WebP, PBM, PGM or PPM image";

/// Which of a picture's values the ink is told by.
#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    /// Brightness, with the picture laid over white.
    Grey,
    /// Transparency, so that the opaque is dark.
    Alpha,
}

/// The format that a file's first bytes say it has, if we read that.
pub fn format(start: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::*;
    let is_big_tiff = matches!(start, [b'I', b'I', 43, 0, ..] | [b'M', b'M', 0, 43, ..]);
    if is_big_tiff {
        Some(Tiff)
    } else {
        image::guess_format(start).ok().filter(|format| matches!(format, Png | Jpeg | Tiff | Bmp | Gif | WebP | Pnm))
    }
}

/// Calls `visit` with each page, and whether there are several. Of an animation, only the first frame is a page.
pub fn for_each_page(
    bytes: &[u8],
    channel: Channel,
    most_pixels: u64,
    mut visit: impl FnMut(GrayImage, bool) -> Decoded<()>,
) -> Decoded<()> {
    let mut finish = |mut image: DynamicImage, orientation, is_one_of_many| {
        image = flattened(image, channel)?.into();
        image.apply_orientation(orientation);
        visit(image.into_luma8(), is_one_of_many)
    };
    match format(bytes).ok_or_else(|| format!("found something else, expected {FORMATS}"))? {
        ImageFormat::Tiff => tiff::for_each_page(bytes, most_pixels, finish),
        ImageFormat::Jpeg if !jpeg_is_whole(bytes) => Err("the JPEG is cut short: it has no end marker".into()),
        format => {
            let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
            check_size(decoder.dimensions(), most_pixels)?;
            // A part of the file, such as a GIF's frame, may claim to be far larger than the picture.
            let mut limits = Limits::default();
            limits.max_alloc = Some(4 * decoder.total_bytes() + (64 << 20));
            decoder.set_limits(limits)?;
            let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
            finish(DynamicImage::from_decoder(decoder)?, orientation, false)
        }
    }
}

fn check_size((width, height): (u32, u32), most: u64) -> Decoded<()> {
    if (1..=most).contains(&(u64::from(width) * u64::from(height))) {
        return Ok(());
    }
    Err(format!("found a size of {width}x{height}, expected 1 pixel to {} million", most / 1_000_000).into())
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
        (Channel::Alpha, _, false) => return Err("found no transparency, expected some for --ink alpha".into()),
        (Channel::Alpha, _, true) => map(&image.into_rgba8(), |[_, _, _, alpha]| 255 - alpha),
        (_, false, false) => return Ok(image.into_luma8()),
        (_, false, true) => map(&image.into_luma_alpha8(), |[level, alpha]| over_white(level, alpha)),
        (_, true, false) => map(&image.into_rgb8(), |[r, g, b]| grey(r, g, b)),
        (_, true, true) => map(&image.into_rgba8(), |[r, g, b, alpha]| over_white(grey(r, g, b), alpha)),
    };
    Ok(GrayImage::from_raw(width, height, levels).expect("there is a level for every pixel"))
}
