//! JPEG files. The `image` crate would compile its decoder twice more, beside the one that TIFF needs.

mod scans;

use image::ColorType;
use image::metadata::Orientation;
pub(super) use scans::with_sentinels;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Limits;
use super::error::{Decoded, Error};
use super::raster::{Pixels, Raster};

pub(super) fn read(bytes: &[u8], limits: &Limits) -> Decoded<Raster<'static>> {
    let damaged = |error: DecodeErrors| Error::unreadable(format_args!("the JPEG is damaged: {}", cause(&error)));
    let _copy = limits.memory.claim(bytes.len() as u64)?;
    let bytes =
        with_sentinels(bytes).map_err(|cause| Error::unreadable(format_args!("the JPEG is damaged: {cause}")))?;
    let bytes = &bytes[..];
    let options = DecoderOptions::default().set_strict_mode(true).set_max_width(usize::MAX).set_max_height(usize::MAX);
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
    Ok(Raster { pixels, data: data.into(), claim })
}

/// The decoder takes a sentinel for a bad code, or for the end of the data.
pub(super) fn cause(error: &DecodeErrors) -> String {
    let words = error.to_string();
    if matches!(error, DecodeErrors::ExhaustedData) || words.to_lowercase().contains("huffman code") {
        "a scan stops early, or has a bad code".to_owned()
    } else {
        words
    }
}
