//! How a page's pixels are stored: in *chunks*, which are strips or tiles, of all samples or of one each.

use image::metadata::Orientation;
use tiff::tags::{ByteOrder, IfdPointer, Tag};

use super::codec::Codec;
use super::description::Dialect;
use super::tags::Tags;
use crate::glyphs::decode::error::{Decoded, Error};
use crate::glyphs::decode::raster::{Alpha, Colours, Pixels};
use crate::glyphs::grid::Format;
use crate::glyphs::sample::Kind;

const IMAGE_DEPTH: Tag = Tag::Unknown(32_997);
/// More than any spectral camera has.
const MOST_SAMPLES: u32 = 1024;
/// A strip may claim any number of rows below the picture. More than these are not read through.
const MOST_PADDING_ROWS: u32 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Predictor {
    None,
    /// Each sample is stored less the one to its left.
    Horizontal,
    /// A row's bytes are sorted by significance, and then each is stored less the one to its left.
    Float,
}

/// What the program that wrote a file means by its tags.
#[derive(Clone, Copy, Default)]
pub(super) struct Writer {
    dialect: Dialect,
    /// Only `tifffile` does.
    predicts_pack_bits: bool,
}

impl Writer {
    /// From the first directory, which stands at `start`.
    pub fn read(tags: &mut Tags, dialect: Dialect, start: IfdPointer) -> Self {
        // A copy keeps the name, but libtiff puts the pixels before the directory.
        let offsets = [Tag::StripOffsets, Tag::TileOffsets].map(|tag| tags.numbers(tag).unwrap_or_default());
        let is_original = offsets.iter().flatten().any(|&offset| offset > start.0);
        let is_tifffile = tags.bytes(Tag::Software).is_ok_and(|name| name.starts_with(b"tifffile"));
        Self { dialect, predicts_pack_bits: is_tifffile && is_original }
    }
}

pub(super) struct Layout {
    /// What the page is read into.
    pub pixels: Pixels,
    /// Whether a palette or the like shows higher values darker.
    pub is_shown_inverted: bool,
    pub kind: Kind,
    /// Which of a pixel's stored samples those are.
    pub kept: Vec<usize>,
    pub samples: usize,
    pub bits: u32,
    pub number: Number,
    pub is_big_endian: bool,
    pub is_lowest_bit_first: bool,
    pub predictor: Predictor,
    pub codec: Codec,
    is_planar: bool,
    pub chunk_size: (u32, u32),
    /// The rows that a chunk may hold, with those below the picture.
    pub most_chunk_rows: u32,
    pub offsets: Vec<u64>,
    lengths: Vec<u64>,
}

pub(super) struct Chunk {
    pub offset: u64,
    pub length: u64,
    pub left: usize,
    pub top: usize,
    /// Those that lie in the picture.
    pub rows: usize,
    /// The first of a pixel's samples that it holds.
    pub first_sample: usize,
}

impl Chunk {
    /// A writer may leave out a chunk that is all 0.
    pub fn is_left_out(&self) -> bool {
        self.offset == 0 && self.length == 0
    }
}

impl Layout {
    pub fn read(tags: &mut Tags, writer: Writer) -> Decoded<Self> {
        if tags.number(IMAGE_DEPTH, 1)? > 1 {
            return Err(Error::unsupported("a TIFF volume in one page (ImageDepth)", "a page for each plane"));
        }
        let size = (tags.number(Tag::ImageWidth, 0)?, tags.number(Tag::ImageLength, 0)?);
        let codec = Codec::read(tags)?;
        let (bits, number, kind) = depth(tags)?;
        let samples = tags.number(Tag::SamplesPerPixel, 1)?;
        let shown = colours(tags, bits, &codec)?;
        let colour_samples = shown.sample_count() as u32;
        let is_shown_inverted = match &shown {
            Colours::Palette(palette) => palette.is_sorted_by(|a, b| a >= b),
            other => *other == Colours::WhiteIsZero,
        };
        // In a microscope's file, a lookup table only displays the values.
        let colours = match (writer.dialect, shown) {
            (Dialect::ImageJ | Dialect::Ome, Colours::Palette(_)) | (Dialect::ImageJ, Colours::WhiteIsZero) => {
                Colours::BlackIsZero
            }
            (_, shown) => shown,
        };
        if !(colour_samples..=MOST_SAMPLES).contains(&samples) {
            let expected = format!("{colour_samples} to {MOST_SAMPLES}");
            return Err(Error::unsupported(format_args!("{samples} samples in a TIFF pixel"), &expected));
        }
        let (alpha, alpha_sample) = alpha(tags, colour_samples, samples)?.unzip();
        let mut kept: Vec<usize> = (0..samples as usize).filter(|&sample| Some(sample) != alpha_sample).collect();
        let extras = kept.len() - colours.sample_count();
        kept.extend(alpha_sample);
        let range = match number {
            Number::Unsigned => [0.0, 2f64.powi(bits as i32) - 1.0],
            Number::Signed => [-(2f64.powi(bits as i32 - 1)), 2f64.powi(bits as i32 - 1) - 1.0],
            Number::Float => kind.full_range(),
        };
        let orientation = u8::try_from(tags.number(Tag::Orientation, 1)?).ok().and_then(Orientation::from_exif);
        let pixels = Pixels {
            size,
            format: Format::Samples(kind),
            range,
            colours,
            extras,
            alpha: alpha.unwrap_or(Alpha::Opaque),
            has_black_ink: matches!(codec, Codec::Fax(_)),
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
        };
        // As in libtiff, a tile's size makes a page tiled, whichever tags hold the offsets.
        let chunk_size = match tags.number(Tag::TileWidth, 0)? {
            0 => (size.0, tags.number(Tag::RowsPerStrip, size.1)?.clamp(1, size.1.max(1))),
            width => (width, tags.number(Tag::TileLength, 0)?),
        };
        let [offsets, lengths] = [(Tag::TileOffsets, Tag::StripOffsets), (Tag::TileByteCounts, Tag::StripByteCounts)]
            .map(|(of_tiles, of_strips)| if tags.count(of_tiles) > 0 { of_tiles } else { of_strips });
        // With any other compression, the tag is left over from the file that this one was made from.
        let is_predicted = match codec {
            Codec::Lzw | Codec::Deflate | Codec::Zstandard => true,
            Codec::PackBits => writer.predicts_pack_bits,
            Codec::None | Codec::Jpeg { .. } | Codec::WebP | Codec::Fax(_) => false,
        };
        let most_chunk_rows =
            tags.number(Tag::RowsPerStrip, 0)?.clamp(chunk_size.1, chunk_size.1.saturating_add(MOST_PADDING_ROWS));
        Ok(Self {
            pixels,
            is_shown_inverted,
            kind,
            kept,
            samples: samples as usize,
            bits,
            number,
            is_big_endian: tags.decoder.byte_order() == ByteOrder::BigEndian,
            is_lowest_bit_first: tags.number(Tag::FillOrder, 1)? == 2 && !matches!(codec, Codec::Jpeg { .. }),
            predictor: if is_predicted { predictor(tags, bits, number)? } else { Predictor::None },
            codec,
            is_planar: tags.number(Tag::PlanarConfiguration, 1)? == 2,
            chunk_size,
            most_chunk_rows,
            offsets: tags.numbers(offsets)?,
            lengths: tags.numbers(lengths)?,
        })
    }

    pub fn leave_out_extras(&mut self) {
        let first = self.pixels.colours.sample_count();
        self.kept.drain(first..first + std::mem::take(&mut self.pixels.extras));
    }

    /// Of a pixel that has been read.
    pub fn pixel_bytes(&self) -> usize {
        self.kept.len() * self.kind.bytes()
    }

    /// How many of a pixel's samples a chunk holds.
    pub fn chunk_samples(&self) -> usize {
        if self.is_planar { 1 } else { self.samples }
    }

    pub fn chunk_pixel_bytes(&self) -> u64 {
        (self.chunk_samples() * self.kind.bytes()) as u64
    }

    pub fn chunk_row_bytes(&self) -> usize {
        (u64::from(self.chunk_size.0) * self.chunk_samples() as u64 * u64::from(self.bits)).div_ceil(8) as usize
    }

    /// The bytes of the whole page in the file.
    pub fn plane_bytes(&self) -> u64 {
        self.lengths.iter().fold(0, |sum, &length| sum.saturating_add(length))
    }

    /// Those that hold a kept sample. Neither the page nor a chunk is empty.
    pub fn chunks(&self) -> Decoded<impl Iterator<Item = Chunk>> {
        let (width, height) = (self.pixels.size.0 as usize, self.pixels.size.1 as usize);
        let (chunk_width, chunk_height) = (self.chunk_size.0 as usize, self.chunk_size.1 as usize);
        let across = width.div_ceil(chunk_width);
        let in_plane = across * height.div_ceil(chunk_height);
        let count = in_plane.saturating_mul(self.samples / self.chunk_samples());
        let listed = self.offsets.len().min(self.lengths.len());
        if listed < count {
            return Err(Error::unsupported(
                format_args!("{listed} strips or tiles in a TIFF page"),
                &count.to_string(),
            ));
        }
        let chunk = move |index: usize| {
            let top = index % in_plane / across * chunk_height;
            Chunk {
                offset: self.offsets[index],
                length: self.lengths[index],
                left: index % across * chunk_width,
                top,
                rows: chunk_height.min(height - top),
                first_sample: index / in_plane,
            }
        };
        Ok((0..count).map(chunk).filter(|chunk| !self.is_planar || self.kept.contains(&chunk.first_sample)))
    }
}

/// A sample's bits, their meaning, and the type that holds them.
fn depth(tags: &mut Tags) -> Decoded<(u32, Number, Kind)> {
    for (tag, what) in [(Tag::BitsPerSample, "depths"), (Tag::SampleFormat, "formats")] {
        let values = tags.numbers(tag)?;
        if values.iter().any(|&value| value != values[0]) {
            return Err(Error::unsupported(format_args!("TIFF samples of several {what}"), "all alike"));
        }
    }
    let bits = tags.number(Tag::BitsPerSample, 1)?;
    let number = match tags.number(Tag::SampleFormat, 1)? {
        1 | 4 => Number::Unsigned,
        2 => Number::Signed,
        3 => Number::Float,
        _ => return Err(Error::unsupported("complex TIFF samples", "integers or floating-point ones")),
    };
    let kind = match (number, bits) {
        (Number::Unsigned, 1..=8) => Kind::U8,
        (Number::Unsigned, 9..=16) => Kind::U16,
        (Number::Unsigned, 17..=32) => Kind::U32,
        (Number::Unsigned, 64) => Kind::U64,
        (Number::Signed, 1..=8) => Kind::I8,
        (Number::Signed, 9..=16) => Kind::I16,
        (Number::Signed, 17..=32) => Kind::I32,
        (Number::Signed, 64) => Kind::I64,
        (Number::Float, 16 | 32) => Kind::F32,
        (Number::Float, 64) => Kind::F64,
        (Number::Float, _) => {
            return Err(Error::unsupported(format_args!("TIFF floats of {bits} bits"), "16, 32 or 64"));
        }
        _ => return Err(Error::unsupported(format_args!("TIFF integers of {bits} bits"), "1 to 32, or 64")),
    };
    Ok((bits, number, kind))
}

fn colours(tags: &mut Tags, bits: u32, codec: &Codec) -> Decoded<Colours> {
    let refused = |found| Err(Error::unsupported(found, "grey, RGB, CMYK, YCbCr or a palette"));
    match tags.number(Tag::PhotometricInterpretation, 1)? {
        0 => Ok(Colours::WhiteIsZero),
        1 | 4 => Ok(Colours::BlackIsZero),
        2 => Ok(Colours::Rgb),
        3 => palette(tags, bits),
        5 => Ok(Colours::Cmyk),
        6 if matches!(codec, Codec::Jpeg { .. }) || tags.numbers(Tag::ChromaSubsampling)? == [1, 1] => {
            Ok(Colours::YCbCr)
        }
        6 => refused("subsampled YCbCr in a TIFF that is not JPEG"),
        8..=10 => refused("Lab colours in a TIFF"),
        32_803 | 34_892 => refused("a camera's raw sensor data"),
        32_844 | 32_845 => refused("LogLuv colours in a TIFF"),
        _ => refused("an unknown kind of TIFF colours"),
    }
}

fn palette(tags: &mut Tags, bits: u32) -> Decoded<Colours> {
    let entries = tags.numbers(Tag::ColorMap)?;
    let count = entries.len() / 3;
    if bits > 16 || count < 1 << bits {
        let found = format_args!("a TIFF palette of {count} colours for {bits} bits");
        return Err(Error::unsupported(found, "a colour for each value, and at most 16 bits"));
    }
    // Entries should have 16 bits, but many writers give them 8.
    let shift = if entries.iter().all(|&entry| entry < 256) { 0 } else { 8 };
    let colour = |index: usize| [0, 1, 2].map(|channel| (entries[channel * count + index] >> shift) as u8);
    Ok(Colours::Palette((0..count).map(colour).collect()))
}

/// The kind of the first extra sample that is an opacity, and its place in the pixel.
fn alpha(tags: &mut Tags, colour_samples: u32, samples: u32) -> Decoded<Option<(Alpha, usize)>> {
    let extras = tags.numbers(Tag::ExtraSamples)?;
    // Old writers of RGBA did not say what the fourth sample is.
    if extras.is_empty() && samples == colour_samples + 1 {
        return Ok(Some((Alpha::Straight, colour_samples as usize)));
    }
    Ok((colour_samples as usize..samples as usize).zip(extras).find_map(|(sample, meaning)| match meaning {
        1 => Some((Alpha::Premultiplied, sample)),
        2 => Some((Alpha::Straight, sample)),
        _ => None,
    }))
}

fn predictor(tags: &mut Tags, bits: u32, number: Number) -> Decoded<Predictor> {
    match tags.number(Tag::Predictor, 1)? {
        1 => Ok(Predictor::None),
        2 if matches!(bits, 8 | 16 | 32 | 64) => Ok(Predictor::Horizontal),
        3 if number == Number::Float => Ok(Predictor::Float),
        other => Err(Error::unsupported(
            format_args!("TIFF predictor {other} on samples of {bits} bits"),
            "none, 2 on 8, 16, 32 or 64 bits, or 3 on floats",
        )),
    }
}
