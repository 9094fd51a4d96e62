//! The compressions of a chunk.

use std::io::{self, Cursor, Read};

use hayro_ccitt::{DecodeSettings, EncodingMode};
use image::ImageDecoder;
use image::codecs::webp::WebPDecoder;
use tiff::tags::Tag;
use weezl::{BitOrder, LzwStatus};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::tags::Tags;
use crate::glyphs::decode::error::{Decoded, Error};
use crate::glyphs::decode::{jpeg, webp::is_cut_short};

const GROUP_3_OPTIONS: Tag = Tag::Unknown(292);
const SHORT: &str = "it ends too soon";
const LONG: &str = "it holds more than its rows";
const WRONG_SIZE: &str = "it is not of the size that the tags give";

pub(super) enum Codec {
    None,
    PackBits,
    Lzw,
    Deflate,
    Zstandard,
    /// The tables that all chunks share, as a JPEG of their own.
    Jpeg {
        tables: Vec<u8>,
    },
    WebP,
    Fax(Fax),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fax {
    ModifiedHuffman,
    Group3 { is_2d: bool },
    Group4,
}

impl Codec {
    pub fn read(tags: &mut Tags) -> Decoded<Self> {
        let name = match tags.number(Tag::Compression, 1)? {
            1 => return Ok(Self::None),
            2..=4 if tags.number(Tag::BitsPerSample, 1)? > 1 => "fax on more than one bit".to_owned(),
            2 => return Ok(Self::Fax(Fax::ModifiedHuffman)),
            3 => return Ok(Self::Fax(Fax::Group3 { is_2d: tags.number(GROUP_3_OPTIONS, 0)? & 1 == 1 })),
            4 => return Ok(Self::Fax(Fax::Group4)),
            5 => return Ok(Self::Lzw),
            7 if tags.number(Tag::BitsPerSample, 1)? != 8 => "JPEG of other than 8 bits".to_owned(),
            7 => return Ok(Self::Jpeg { tables: tags.bytes(Tag::JPEGTables)? }),
            8 | 32_946 => return Ok(Self::Deflate),
            32_773 => return Ok(Self::PackBits),
            50_000 | 34_926 => return Ok(Self::Zstandard),
            34_927 | 50_001 if tags.number(Tag::BitsPerSample, 1)? != 8 => "WebP of other than 8 bits".to_owned(),
            34_927 | 50_001 => return Ok(Self::WebP),
            6 => "old-style JPEG".to_owned(),
            33_003..=33_005 | 34_712 => "JPEG 2000".to_owned(),
            34_676 | 34_677 => "SGILog".to_owned(),
            34_887 => "LERC".to_owned(),
            34_925 => "LZMA".to_owned(),
            34_933 => "PNG".to_owned(),
            22_610 | 34_934 => "JPEG XR".to_owned(),
            50_002 | 52_546 => "JPEG XL".to_owned(),
            other => format!("number {other}"),
        };
        let expected = "none, PackBits, LZW, Deflate, Zstandard, JPEG, WebP or fax";
        Err(Error::unsupported(format_args!("the TIFF compression {name}"), expected))
    }

    /// A chunk's first rows: as many as `out` has room for, or `stored` itself if it is not compressed. It may hold
    /// more, up to `most_rows`.
    pub fn expand<'a>(
        &self,
        stored: &'a mut [u8],
        out: &'a mut [u8],
        chunk_size: (u32, u32),
        row_bytes: usize,
        most_rows: u32,
    ) -> Decoded<&'a mut [u8]> {
        let most_surplus = (row_bytes as u64).saturating_mul(most_rows.into()).saturating_sub(out.len() as u64);
        // Where there is no checksum, a wrong length is the only sign of damage.
        let whole_rows = |surplus: u64| match surplus <= most_surplus && surplus.is_multiple_of(row_bytes as u64) {
            true => Ok(()),
            false => Err(LONG.to_owned()),
        };
        let (name, outcome) = match self {
            Self::None => return Ok(stored),
            Self::PackBits => ("PackBits", pack_bits(stored, out).ok_or_else(|| SHORT.to_owned()).and_then(whole_rows)),
            Self::Lzw => ("LZW", lzw(stored, out, most_surplus).and_then(whole_rows)),
            Self::Deflate => {
                ("Deflate", fill(flate2::bufread::ZlibDecoder::new(&*stored), out, most_surplus).and_then(whole_rows))
            }
            Self::Zstandard => ("Zstandard", zstandard(stored, out, most_surplus).and_then(whole_rows)),
            Self::Jpeg { tables } => ("JPEG", jpeg(tables, stored, out, chunk_size, row_bytes)),
            Self::WebP => ("WebP", webp(stored, out, (chunk_size.0, most_rows), row_bytes)),
            Self::Fax(kind) => ("fax", fax(*kind, stored, out, chunk_size.0, row_bytes)),
        };
        outcome.map_err(|cause| Error::unreadable(format!("the TIFF's {name} data is damaged: {cause}")))?;
        Ok(out)
    }
}

/// Reads on to the end, where the checksum is, unless that is too far. Returns the bytes that `out` had no room for.
fn fill(mut reader: impl Read, out: &mut [u8], most_surplus: u64) -> Result<u64, String> {
    let cause = |error: io::Error| match error.kind() {
        io::ErrorKind::UnexpectedEof => SHORT.to_owned(),
        _ => error.to_string(),
    };
    reader.read_exact(out).map_err(cause)?;
    io::copy(&mut reader.take(most_surplus.saturating_add(1)), &mut io::sink()).map_err(cause)
}

fn zstandard(stored: &[u8], out: &mut [u8], most_surplus: u64) -> Result<u64, String> {
    let mut reader = ruzstd::decoding::StreamingDecoder::new(stored).map_err(|error| error.to_string())?;
    let surplus = fill(&mut reader, out, most_surplus)?;
    let frame = reader.into_frame_decoder();
    match frame.get_checksum_from_data() {
        _ if surplus > most_surplus => Err(LONG.to_owned()),
        Some(stated) if frame.get_calculated_checksum() != Some(stated) => Err("its checksum is wrong".to_owned()),
        _ => Ok(surplus),
    }
}

/// Returns the bytes that `out` had no room for.
fn pack_bits(mut stored: &[u8], mut out: &mut [u8]) -> Option<u64> {
    let padding = stored.iter().rev().take_while(|&&byte| byte == 0).count();
    let mut surplus = 0;
    while !out.is_empty() || stored.len() > padding {
        let count = stored.split_off_first()?.cast_signed();
        if count == i8::MIN {
            continue;
        }
        let length = usize::from(count.unsigned_abs()) + 1;
        let run = out.split_off_mut(..length.min(out.len()))?;
        if count < 0 {
            run.fill(*stored.split_off_first()?);
        } else {
            run.copy_from_slice(&stored.split_off(..length)?[..run.len()]);
        }
        surplus += (length - run.len()) as u64;
    }
    Some(surplus)
}

/// Returns the bytes that `out` had no room for.
fn lzw(mut stored: &[u8], mut out: &mut [u8], most_surplus: u64) -> Result<u64, String> {
    /// Some writers leave out the end code or give it the wrong width, so that the last bits mean nothing.
    const LOOSE_BYTES: u64 = 1;
    use weezl::decode::Configuration;
    // Before TIFF 6, codes ran from the lowest bit. The first code, which clears the table, tells which.
    let configuration = match stored {
        [0, second, ..] if second & 1 == 1 => Configuration::new(BitOrder::Lsb, 8),
        _ => Configuration::with_tiff_size_switch(BitOrder::Msb, 8),
    };
    let mut decoder = configuration.with_yield_on_full_buffer(true).build();
    let (mut idle_calls, mut surplus, mut spill) = (0, 0, [0; 1024]);
    while surplus <= most_surplus.saturating_add(LOOSE_BYTES) {
        let step = decoder.decode_bytes(stored, if out.is_empty() { &mut spill[..] } else { &mut *out });
        stored = &stored[step.consumed_in..];
        if out.is_empty() {
            surplus += step.consumed_out as u64;
        } else {
            out = &mut out[step.consumed_out..];
        }
        // The decoder may hold codes that it has read, and say that it made no progress when it turns to them.
        idle_calls = if step.consumed_in + step.consumed_out == 0 { idle_calls + 1 } else { 0 };
        let cause = match step.status {
            Ok(LzwStatus::Done) if out.is_empty() => break,
            Ok(status) if matches!(status, LzwStatus::Done) || idle_calls > 2 => SHORT.to_owned(),
            Ok(_) => continue,
            Err(error) => error.to_string(),
        };
        return if out.is_empty() { Ok(if surplus > LOOSE_BYTES { surplus } else { 0 }) } else { Err(cause) };
    }
    Ok(surplus)
}

fn jpeg(
    tables: &[u8],
    stored: &[u8],
    out: &mut [u8],
    (width, height): (u32, u32),
    row_bytes: usize,
) -> Result<(), String> {
    /// A start or an end marker.
    const MARKER: usize = 2;
    let whole = match (tables.len().checked_sub(MARKER), stored.get(MARKER..)) {
        (Some(end), Some(body)) => [&tables[..end], body].concat(),
        _ => stored.to_vec(),
    };
    let whole = jpeg::with_sentinels(&whole)?;
    // A last strip may be stored at its full height, which can pass the picture's.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(width as usize)
        .set_max_height(2 * height as usize + 16);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(&whole[..]), options);
    decoder.decode_headers().map_err(|error| error.to_string())?;
    // The page's tags say what the samples mean, so they are left as they are.
    if let Some(colours) = decoder.input_colorspace() {
        decoder.set_options(options.jpeg_set_out_colorspace(colours));
    }
    let samples = decoder.decode().map_err(|error| jpeg::cause(&error))?;
    match decoder.dimensions() {
        Some((_, rows)) if samples.len() == rows * row_bytes && samples.len() >= out.len() => {
            out.copy_from_slice(&samples[..out.len()]);
            Ok(())
        }
        _ => Err(WRONG_SIZE.to_owned()),
    }
}

fn webp(stored: &[u8], out: &mut [u8], (width, most_rows): (u32, u32), row_bytes: usize) -> Result<(), String> {
    if is_cut_short(stored) {
        return Err(SHORT.to_owned());
    }
    let decoder = WebPDecoder::new(Cursor::new(stored)).map_err(|error| error.to_string())?;
    let (found_width, rows) = decoder.dimensions();
    let (found, wanted) = (usize::from(decoder.color_type().channel_count()), row_bytes / width as usize);
    if found_width != width || !((out.len() / row_bytes) as u32..=most_rows).contains(&rows) || !matches!(wanted, 3 | 4)
    {
        return Err(WRONG_SIZE.to_owned());
    }
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(|error| error.to_string())?;
    // The encoder drops an opacity that is full everywhere.
    out.fill(u8::MAX);
    let shared = found.min(wanted);
    for (out, pixel) in out.chunks_exact_mut(wanted).zip(samples.chunks_exact(found)) {
        out[..shared].copy_from_slice(&pixel[..shared]);
    }
    Ok(())
}

/// Sets the bits of every second run of each row.
struct FaxRows<'a> {
    rows: std::slice::ChunksExactMut<'a, u8>,
    width: u32,
}

impl hayro_ccitt::Decoder for FaxRows<'_> {
    fn push_row(&mut self, changes: &[u32]) {
        let Some(row) = self.rows.next() else { return };
        row.fill(0);
        for run in changes.chunks(2) {
            let start = run[0] as usize;
            let end = run.get(1).map_or(self.width, |&end| end.min(self.width)) as usize;
            if start < end {
                // Every byte that it reaches is set, and then the bits before and after it are put back.
                let before = row[start / 8] | u8::MAX >> (start % 8);
                row[start / 8..end.div_ceil(8)].fill(u8::MAX);
                row[start / 8] = before;
                row[(end - 1) / 8] &= u8::MAX << (end.wrapping_neg() % 8);
            }
        }
    }
}

fn fax(kind: Fax, stored: &[u8], out: &mut [u8], width: u32, row_bytes: usize) -> Result<(), String> {
    let settings = DecodeSettings {
        columns: width,
        rows: (out.len() / row_bytes) as u32,
        end_of_block: false,
        end_of_line: matches!(kind, Fax::Group3 { .. }),
        rows_are_byte_aligned: kind == Fax::ModifiedHuffman,
        encoding: match kind {
            Fax::Group4 => EncodingMode::Group4,
            Fax::Group3 { is_2d: true } => EncodingMode::Group3_2D,
            _ => EncodingMode::Group3_1D,
        },
        strict: true,
        cancel: None,
    };
    let mut rows = FaxRows { rows: out.chunks_exact_mut(row_bytes), width };
    hayro_ccitt::decode(stored, &mut rows, &settings).map_err(|error| error.to_string())?;
    if rows.rows.len() == 0 { Ok(()) } else { Err(SHORT.to_owned()) }
}
