//! TIFF pages, with what scanners write and the `image` crate does not read: several pages, Group 3 fax, palettes,
//! and fewer than eight bits a pixel.

use image::{DynamicImage, ImageBuffer, metadata::Orientation};
use tiff::ColorType;
use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;

use super::error::{Decoded, Error, OrUnreadable};
use super::fax;
use super::tags::{BLACK_IS_ZERO, Decoder, open, tag};

const PALETTE: u32 = 3;
/// Room for eight samples of 64 bits.
const MOST_PIXEL_BYTES: usize = 64;

/// Calls `visit` with each page, and its number if there are several.
pub(super) fn for_each_page<E: From<Error>>(
    bytes: &[u8],
    limits: &super::Limits,
    mut visit: impl FnMut(DynamicImage, Orientation, Option<usize>) -> Result<(), E>,
) -> Result<(), E> {
    let mut decoder = open(bytes)?;
    for page in 0.. {
        let _claim = limits.admit(decoder.dimensions().or_unreadable()?, pixel_bytes(&mut decoder))?;
        let compression = tag(&mut decoder, Tag::Compression, 1)?;
        let image = match tag(&mut decoder, Tag::PhotometricInterpretation, 0)? {
            photometric if fax::COMPRESSIONS.contains(&compression) => {
                fax::decode(&mut decoder, bytes, compression, photometric)?
            }
            PALETTE => paletted(&mut decoder, bytes, page)?,
            _ => direct(&mut decoder)?,
        };
        let orientation = Orientation::from_exif(tag(&mut decoder, Tag::Orientation, 1)? as u8);
        let number = (page > 0 || decoder.more_images()).then_some(page + 1);
        visit(image, orientation.unwrap_or(Orientation::NoTransforms), number)?;
        if !decoder.more_images() {
            break;
        }
        decoder.next_image().or_unreadable()?;
    }
    Ok(())
}

/// The most that a pixel takes on its way to a grey level: its samples as stored, as bytes, and the level.
fn pixel_bytes(decoder: &mut Decoder) -> u64 {
    const PALETTE_BYTES: u64 = 5;
    match decoder.colortype() {
        Ok(colour) => u64::from(colour.num_samples()) * (u64::from(colour.bit_depth() / 8) + 1) + 1,
        Err(_) => PALETTE_BYTES,
    }
}

/// Eight bits a sample, with each pixel's samples together.
fn samples(decoder: &mut Decoder) -> Decoded<Vec<u8>> {
    let ((width, height), colour, layout) = (
        decoder.dimensions().or_unreadable()?,
        decoder.colortype().or_unreadable()?,
        decoder.image_buffer_layout().or_unreadable()?,
    );
    let (width, mut result, mut limits) = (width as usize, DecodingResult::U8(Vec::new()), Limits::default());
    limits.decoding_buffer_size = (width * height as usize).saturating_mul(MOST_PIXEL_BYTES);
    result.resize_to(&layout, &limits).or_unreadable()?;
    decoder.read_image_bytes(result.as_buffer(0).as_bytes_mut()).or_unreadable()?;
    let scaled = |level: f64| (level * 255.0).round() as u8;
    let samples: Vec<u8> = match (result, usize::from(colour.bit_depth())) {
        (DecodingResult::U8(packed), bits @ (1 | 2 | 4)) if colour.num_samples() == 1 => {
            let level = |row: &[u8], x: usize| {
                (row[x * bits / 8] << (x * bits % 8) >> (8 - bits)) * (u8::MAX / ((1 << bits) - 1))
            };
            packed
                .chunks_exact((width * bits).div_ceil(8))
                .flat_map(|row| (0..width).map(move |x| level(row, x)))
                .collect()
        }
        (DecodingResult::U8(samples), 8) => samples,
        (DecodingResult::U16(samples), 16) => {
            samples.into_iter().map(|level| scaled(f64::from(level) / f64::from(u16::MAX))).collect()
        }
        (DecodingResult::U32(samples), 32) => {
            samples.into_iter().map(|level| scaled(f64::from(level) / f64::from(u32::MAX))).collect()
        }
        (DecodingResult::F32(samples), _) => samples.into_iter().map(|level| scaled(level.into())).collect(),
        (DecodingResult::F64(samples), _) => samples.into_iter().map(scaled).collect(),
        _ => {
            return Err(Error::unreadable(format!(
                "found TIFF samples of kind {colour:?}, expected unsigned or floating-point ones"
            )));
        }
    };
    let (planes, plane) = (layout.planes, samples.len() / layout.planes.max(1));
    Ok(if planes > 1 {
        (0..planes * plane).map(|at| samples[at % planes * plane + at / planes]).collect()
    } else {
        samples
    })
}

fn direct(decoder: &mut Decoder) -> Decoded<DynamicImage> {
    let ((width, height), colour, samples) =
        (decoder.dimensions().or_unreadable()?, decoder.colortype().or_unreadable()?, samples(decoder)?);
    let from_cmyk = |&[c, m, y, k]: &[u8; 4]| [c, m, y].map(|ink| (u32::from(!ink) * u32::from(!k) / 255) as u8);
    let image = match colour {
        ColorType::Gray(_) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8),
        ColorType::GrayA(_) | ColorType::Multiband { num_samples: 2, .. } => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8)
        }
        ColorType::RGB(_) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8),
        ColorType::RGBA(_) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8),
        ColorType::YCbCr(_) => {
            ImageBuffer::from_raw(width, height, samples.into_iter().step_by(3).collect()).map(DynamicImage::ImageLuma8)
        }
        ColorType::CMYK(_) => {
            ImageBuffer::from_raw(width, height, samples.as_chunks().0.iter().flat_map(from_cmyk).collect())
                .map(DynamicImage::ImageRgb8)
        }
        _ => None,
    };
    image.ok_or_else(|| {
        Error::unreadable(format!("found TIFF colours of kind {colour:?}, expected grey, RGB, CMYK or a palette"))
    })
}

/// The decoder refuses palettes, so it gets a copy that calls the indexes grey levels.
fn paletted(decoder: &mut Decoder, bytes: &[u8], page: usize) -> Decoded<DynamicImage> {
    let palette = decoder.get_tag_u16_vec(Tag::ColorMap).or_unreadable()?;
    let ordered = |value: u16| if bytes[0] == b'I' { value.to_le_bytes() } else { value.to_be_bytes() };
    let (count_size, entry_size, value_at) = if bytes[2..4].contains(&43) { (8, 20, 12) } else { (2, 12, 8) };
    let mut copy = bytes.to_vec();
    let start = decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize) + count_size;
    let mut entries = copy.get_mut(start..).unwrap_or_default().chunks_exact_mut(entry_size);
    let entry = entries
        .find(|entry| entry[..2] == ordered(Tag::PhotometricInterpretation.to_u16()))
        .ok_or_else(|| Error::unreadable("the TIFF directory is damaged"))?;
    entry[value_at..value_at + 2].copy_from_slice(&ordered(BLACK_IS_ZERO as u16));

    let mut decoder = open(&copy)?;
    decoder.seek_to_image(page).or_unreadable()?;
    let ((width, height), colours) = (decoder.dimensions().or_unreadable()?, palette.len() / 3);
    if !(2..=256).contains(&colours) {
        return Err(Error::unreadable(format!("found a TIFF palette of {colours} colours, expected 2 to 256")));
    }
    let colour = |level: u8| {
        [0, 1, 2].map(|channel| (palette[channel * colours + usize::from(level) * (colours - 1) / 255] >> 8) as u8)
    };
    let image = ImageBuffer::from_raw(width, height, samples(&mut decoder)?.into_iter().flat_map(colour).collect());
    Ok(DynamicImage::ImageRgb8(image.ok_or_else(|| Error::unreadable("the TIFF is cut short"))?))
}
