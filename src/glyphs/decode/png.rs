//! PNG, with what the `image` crate hides: the true depth, a palette's indexes, and EXIF that follows the pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use png::{BitDepth, ColorType, Transformations};

use super::error::{Decoded, Error, OrUnreadable};
use super::packed::unpack;
use super::raster::{Alpha, Colours, Pixels, Raster};
use super::{Channel, Limits};
use crate::glyphs::grid::Format;
use crate::glyphs::sample::Kind;

pub(super) fn read(bytes: &[u8], channel: Channel, limits: &Limits) -> Decoded<Raster<'static>> {
    // Transparency and orientation are in chunks that the decoder would drop if they were damaged.
    let mut options = png::DecodeOptions::default();
    options.set_skip_ancillary_crc_failures(false);
    let mut decoder = png::Decoder::new_with_options(Cursor::new(bytes), options);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().or_unreadable()?;
    let (size, stored_colours, bits) = (header.size(), header.color_type, header.bit_depth as u32);
    limits.admit(size, 0)?;
    let keeps_indexes = stored_colours == ColorType::Indexed && channel == Channel::Stored;
    decoder.set_transformations(if keeps_indexes { Transformations::IDENTITY } else { Transformations::EXPAND });
    // Room for a few rows of the deepest pixels, beside the usual.
    decoder.set_limits(png::Limits { bytes: (size.0 as usize).saturating_mul(32).saturating_add(64 << 20) });
    let mut reader = decoder.read_info().or_unreadable()?;

    let (colours, depth) = reader.output_color_type();
    let kind = if depth == BitDepth::Sixteen { Kind::U16 } else { Kind::U8 };
    let mut pixels = Pixels {
        size,
        format: Format::Samples(kind),
        range: kind.full_range(),
        colours: match colours {
            ColorType::Grayscale | ColorType::GrayscaleAlpha => Colours::BlackIsZero,
            ColorType::Rgb | ColorType::Rgba => Colours::Rgb,
            ColorType::Indexed => {
                Colours::Palette(reader.info().palette.as_deref().unwrap_or(&[]).as_chunks().0.to_vec())
            }
        },
        alpha: if matches!(colours, ColorType::GrayscaleAlpha | ColorType::Rgba) {
            Alpha::Straight
        } else {
            Alpha::Opaque
        },
        extras: 0,
        has_black_ink: false,
        orientation: Orientation::NoTransforms,
    };
    let mut claim = limits.admit(size, pixels.peak_bytes())?;
    let mut data = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut data).or_unreadable()?;
    reader.finish().map_err(|error| Error::unreadable(format_args!("the PNG is damaged after its pixels: {error}")))?;
    if let Some(orientation) = reader.info().exif_metadata.as_deref().and_then(Orientation::from_exif_chunk) {
        pixels.orientation = orientation;
        claim.add(u64::from(size.0) * u64::from(size.1) * kind.bytes() as u64)?;
    }

    if kind == Kind::U16 {
        for sample in data.as_chunks_mut().0 {
            *sample = u16::from_be_bytes(*sample).to_ne_bytes();
        }
    } else if bits < 8 && keeps_indexes {
        let rows = data.chunks(frame.line_size);
        data = rows.flat_map(|row| unpack(row, bits).take(size.0 as usize)).map(|index| index as u8).collect();
    } else if bits < 8 && stored_colours == ColorType::Grayscale {
        // The decoder repeated each sample's bits to fill a byte.
        data.iter_mut().for_each(|sample| *sample >>= 8 - bits);
        pixels.range = [0.0, f64::from((1 << bits) - 1)];
    }
    Ok(Raster { pixels, data: data.into(), claim })
}
