//! The compressions of a chunk.

use std::io::Read;

use hayro_ccitt::{DecodeSettings, EncodingMode};
use tiff::tags::Tag;
use weezl::{BitOrder, LzwStatus};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::tags::Tags;
use crate::glyphs::decode::error::{Decoded, Error};

const GROUP_3_OPTIONS: Tag = Tag::Unknown(292);
const SHORT: &str = "it ends too soon";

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
            6 => "old-style JPEG".to_owned(),
            33_003..=33_005 | 34_712 => "JPEG 2000".to_owned(),
            34_676 | 34_677 => "SGILog".to_owned(),
            34_887 => "LERC".to_owned(),
            34_925 => "LZMA".to_owned(),
            34_933 => "PNG".to_owned(),
            22_610 | 34_934 => "JPEG XR".to_owned(),
            34_927 | 50_001 => "WebP".to_owned(),
            50_002 | 52_546 => "JPEG XL".to_owned(),
            other => format!("number {other}"),
        };
        let expected = "none, PackBits, LZW, Deflate, Zstandard, JPEG or fax";
        Err(Error::unsupported(format_args!("the TIFF compression {name}"), expected))
    }

    /// A chunk's first rows: as many as `out` has room for, or `stored` itself if it is not compressed.
    pub fn expand<'a>(
        &self,
        stored: &'a mut [u8],
        out: &'a mut [u8],
        chunk_size: (u32, u32),
        row_bytes: usize,
    ) -> Decoded<&'a mut [u8]> {
        let (name, outcome) = match self {
            Self::None => return Ok(stored),
            Self::PackBits => ("PackBits", pack_bits(stored, out).ok_or_else(|| SHORT.to_owned())),
            Self::Lzw => ("LZW", lzw(stored, out)),
            Self::Deflate => ("Deflate", fill(flate2::bufread::ZlibDecoder::new(&*stored), out)),
            Self::Zstandard => ("Zstandard", zstandard(stored, out)),
            Self::Jpeg { tables } => ("JPEG", jpeg(tables, stored, out, chunk_size, row_bytes)),
            Self::Fax(kind) => ("fax", fax(*kind, stored, out, chunk_size.0, row_bytes)),
        };
        outcome.map_err(|cause| Error::unreadable(format!("the TIFF's {name} data is damaged: {cause}")))?;
        Ok(out)
    }
}

fn fill(mut reader: impl Read, out: &mut [u8]) -> Result<(), String> {
    reader.read_exact(out).map_err(|error| error.to_string())?;
    // Reaching the end checks the checksum.
    reader.read(&mut [0]).map(drop).map_err(|error| error.to_string())
}

fn zstandard(stored: &[u8], out: &mut [u8]) -> Result<(), String> {
    fill(ruzstd::decoding::StreamingDecoder::new(stored).map_err(|error| error.to_string())?, out)
}

fn pack_bits(mut stored: &[u8], mut out: &mut [u8]) -> Option<()> {
    while !out.is_empty() {
        let count = stored.split_off_first()?.cast_signed();
        if count == i8::MIN {
            continue;
        }
        let length = (usize::from(count.unsigned_abs()) + 1).min(out.len());
        let run = out.split_off_mut(..length)?;
        if count < 0 {
            run.fill(*stored.split_off_first()?);
        } else {
            run.copy_from_slice(stored.split_off(..length)?);
        }
    }
    Some(())
}

fn lzw(mut stored: &[u8], mut out: &mut [u8]) -> Result<(), String> {
    use weezl::decode::Configuration;
    // Before TIFF 6, codes ran from the lowest bit. The first code, which clears the table, tells which.
    let configuration = match stored {
        [0, second, ..] if second & 1 == 1 => Configuration::new(BitOrder::Lsb, 8),
        _ => Configuration::with_tiff_size_switch(BitOrder::Msb, 8),
    };
    let mut decoder = configuration.with_yield_on_full_buffer(true).build();
    let mut idle_calls = 0;
    while !out.is_empty() {
        let step = decoder.decode_bytes(stored, out);
        stored = &stored[step.consumed_in..];
        out = &mut out[step.consumed_out..];
        // The decoder may hold codes that it has read, and say that it made no progress when it turns to them.
        idle_calls = if step.consumed_in + step.consumed_out == 0 { idle_calls + 1 } else { 0 };
        match step.status {
            _ if out.is_empty() => {}
            Err(error) => return Err(error.to_string()),
            Ok(status) if matches!(status, LzwStatus::Done) || idle_calls > 2 => return Err(SHORT.to_owned()),
            Ok(_) => {}
        }
    }
    Ok(())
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
    // A last strip may be stored at its full height, which can pass the picture's.
    let options = DecoderOptions::default().set_max_width(width as usize).set_max_height(2 * height as usize + 16);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(&whole[..]), options);
    decoder.decode_headers().map_err(|error| error.to_string())?;
    // The page's tags say what the samples mean, so they are left as they are.
    if let Some(colours) = decoder.input_colorspace() {
        decoder.set_options(options.jpeg_set_out_colorspace(colours));
    }
    let samples = decoder.decode().map_err(|error| error.to_string())?;
    match decoder.dimensions() {
        Some((_, rows)) if samples.len() == rows * row_bytes && samples.len() >= out.len() => {
            out.copy_from_slice(&samples[..out.len()]);
            Ok(())
        }
        _ => Err("it is not of the size that the tags give".to_owned()),
    }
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
