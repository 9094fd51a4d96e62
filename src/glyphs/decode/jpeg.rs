//! JPEG files. The `image` crate would compile its decoder twice more, beside the one that TIFF needs.

use image::ColorType;
use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Limits;
use super::error::{Decoded, Error};
use super::raster::{Pixels, Raster};

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Decoded<Raster> {
    if !is_whole(bytes) {
        return Err(Error::unreadable("the JPEG is cut short: it has no end marker"));
    }
    let damaged = |error: DecodeErrors| Error::unreadable(format_args!("the JPEG is damaged: {error}"));
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().expect("the headers are decoded");
    let (space, colour) = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => (ColorSpace::Luma, ColorType::L8),
        _ => (ColorSpace::RGB, ColorType::Rgb8),
    };
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let pixels =
        Pixels::of_image((width as u32, height as u32), colour, orientation.unwrap_or(Orientation::NoTransforms));
    let claim = limits.admit(pixels.size, pixels.peak_bytes())?;
    // The colours to decode to must be known before the headers are read.
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(space));
    let mut data = vec![0; width * height * space.num_components()];
    decoder.decode_into(&mut data).map_err(damaged)?;
    Ok(Raster { pixels, data, claim })
}

/// The decoder would fill a missing end with grey, and say nothing.
fn is_whole(bytes: &[u8]) -> bool {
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
