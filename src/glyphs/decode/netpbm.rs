//! The PBM family. A file may hold several pictures, one after another.
//!
//! A binary PBM's rows are already packed bits. They can be streamed, so that its size costs no memory.

#[cfg(feature = "api")]
use std::io::ErrorKind;
use std::io::{BufRead, Read};

use image::ImageDecoder;
use image::codecs::pnm::PnmDecoder;
use image::metadata::Orientation;

use super::Limits;
use super::error::{Decoded, Error, OrUnreadable};
use super::raster::{Alpha, Colours, Pixels, Raster};
#[cfg(feature = "api")]
use crate::glyphs::Bitmap;
use crate::glyphs::grid::Format;
use crate::glyphs::sample::Kind;

const PLAIN_PBM: u8 = b'1';
const BINARY_PBM: u8 = b'4';
const PAM: u8 = b'7';

pub(super) fn is_netpbm(start: &[u8]) -> bool {
    let [b'P', kind @ PLAIN_PBM..=PAM, rest @ ..] = start else { return false };
    match rest.trim_ascii_start() {
        [b'#', ..] | [] => true,
        [first, ..] => rest[0].is_ascii_whitespace() && (first.is_ascii_digit() || *kind == PAM),
    }
}

/// What becomes of the line end after a comment. The two differ only where a comment touches a number.
#[derive(Clone, Copy, PartialEq)]
enum CommentEnd {
    /// It is part of the comment, which can so stand inside a number, as in Pillow and the `image` crate.
    Vanishes,
    /// It is white space, as in Netpbm's own programs.
    Separates,
}

struct Header {
    kind: u8,
    size: (u32, u32),
    /// 1 for a PBM.
    most: u32,
}

impl Header {
    /// Reads up to the first row.
    fn read(rest: &mut &[u8], comment_end: CommentEnd) -> Decoded<Self> {
        let cut_short = || Error::unreadable("the PBM header is cut short");
        let [b'P', kind, ..] = **rest else { return Err(cut_short()) };
        *rest = &rest[2..];
        let wanted = if matches!(kind, PLAIN_PBM | BINARY_PBM) { 2 } else { 3 };
        let mut numbers = Vec::new();
        let mut number: Option<u32> = None;
        while numbers.len() < wanted {
            match *rest.split_off_first().ok_or_else(cut_short)? {
                digit @ b'0'..=b'9' => {
                    number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add((digit - b'0').into()));
                }
                b'#' => {
                    let length = memchr::memchr2(b'\n', b'\r', rest).ok_or_else(cut_short)?;
                    *rest = &rest[length + usize::from(comment_end == CommentEnd::Vanishes)..];
                }
                b' ' | b'\t'..=b'\r' => numbers.extend(number.take()),
                other => {
                    let found = format_args!("the byte 0x{other:02x} in the PBM header");
                    return Err(Error::unsupported(found, "its width and height"));
                }
            }
        }
        Ok(Self { kind, size: (numbers[0], numbers[1]), most: numbers.get(2).copied().unwrap_or(1) })
    }
}

fn cut_short_of(rows: impl std::fmt::Display) -> Error {
    Error::unreadable(format!("the PBM is cut short of its {rows} rows"))
}

/// Reads the picture at the start of `rest`.
pub(super) fn read(rest: &mut &[u8], limits: &Limits) -> Decoded<Raster<'static>> {
    if rest.get(1) == Some(&PAM) {
        return samples(rest, limits);
    }
    let start = *rest;
    let mut attempt = |comment_end| {
        *rest = start;
        let header = Header::read(rest, comment_end)?;
        if header.kind == BINARY_PBM {
            return bits(rest, header.size, limits);
        }
        let Header { kind, size: (width, height), most } = header;
        limits.admit(header.size, 0)?;
        let most = if kind == PLAIN_PBM { String::new() } else { format!("{most} ") };
        let plain_header = format!("P{} {width} {height} {most}", char::from(kind));
        samples(&mut plain_header.as_bytes().chain(&mut *rest), limits)
    };
    // Where the two differ, the first asks for more bytes than a file of the second kind has.
    attempt(CommentEnd::Vanishes).or_else(|_| attempt(CommentEnd::Separates))
}

fn bits(rest: &mut &[u8], size: (u32, u32), limits: &Limits) -> Decoded<Raster<'static>> {
    let mut claim = limits.admit(size, 0)?;
    let length = Format::BITS.row_bytes(size.0 as usize) * size.1 as usize;
    let data = rest.split_off(..length).ok_or_else(|| cut_short_of(size.1))?;
    claim.add(length as u64)?;
    let pixels = Pixels {
        size,
        format: Format::BITS,
        range: [0.0, 1.0],
        colours: Colours::WhiteIsZero,
        alpha: Alpha::Opaque,
        extras: 0,
        has_black_ink: true,
        orientation: Orientation::NoTransforms,
    };
    Ok(Raster { pixels, data: data.to_vec().into(), claim })
}

/// The decoder stretches samples to fill their type, and turns a PBM's over. Both are undone.
fn samples(source: &mut dyn Read, limits: &Limits) -> Decoded<Raster<'static>> {
    let decoder = PnmDecoder::new(source).or_unreadable()?;
    let most = f64::from(decoder.header().maximal_sample());
    let is_pbm = decoder.header().as_bitmap().is_some();
    let mut pixels = Pixels::of_image(decoder.dimensions(), decoder.color_type(), Orientation::NoTransforms);
    let claim = limits.admit(pixels.size, pixels.peak_bytes())?;
    let mut data = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut data).or_unreadable()?;

    let full = pixels.range[1];
    if most != full {
        let kind = if full > 255.0 { Kind::U16 } else { Kind::U8 };
        let mut values = Vec::new();
        for batch in data.chunks_mut(1 << 12) {
            kind.read(batch, &mut values);
            values.iter_mut().for_each(|value| *value = if is_pbm { full - *value } else { *value } * most / full);
            kind.write(&values, batch);
        }
        pixels.range[1] = most;
    }
    if is_pbm {
        pixels.colours = Colours::WhiteIsZero;
        pixels.has_black_ink = true;
    }
    Ok(Raster { pixels, data: data.into(), claim })
}

/// Whether another picture follows. Anything else after a picture is passed over.
pub(crate) fn has_more(source: &mut dyn BufRead) -> Decoded<bool> {
    loop {
        let ahead = source.fill_buf().map_err(Error::unread)?;
        match ahead.len() - ahead.trim_ascii_start().len() {
            0 => return Ok(matches!(ahead, [b'P'] | [b'P', PLAIN_PBM..=PAM, ..])),
            spaces => source.consume(spaces),
        }
    }
}

/// If a binary PBM comes next, whose header can be read in only one way, reads up to its rows and gives its size.
#[cfg(feature = "api")]
pub(crate) fn start_streaming(source: &mut dyn BufRead, limits: &Limits) -> Decoded<Option<(usize, usize)>> {
    let ahead = source.fill_buf().map_err(Error::unread)?;
    if !ahead.starts_with(&[b'P', BINARY_PBM]) || !is_netpbm(ahead) {
        return Ok(None);
    }
    let [one, other] = [CommentEnd::Vanishes, CommentEnd::Separates].map(|comment_end| {
        let mut rest = ahead;
        Header::read(&mut rest, comment_end).ok().map(|header| (header.size, ahead.len() - rest.len()))
    });
    let Some((size, length)) = one.filter(|_| one == other) else { return Ok(None) };
    limits.admit(size, 0)?;
    source.consume(length);
    Ok(Some((size.0 as usize, size.1 as usize)))
}

#[cfg(feature = "api")]
pub(crate) fn for_each_band(
    source: &mut dyn BufRead,
    (width, height): (usize, usize),
    mut visit: impl FnMut(Bitmap),
) -> Decoded<()> {
    /// Enough for a thread's strip, and little enough to stay in its cache.
    const BAND_BYTES: usize = 1 << 18;
    const MOST_BAND_BYTES: usize = 16 << 20;
    let (stride, threads) = (width.div_ceil(8), rayon::current_num_threads());
    let bytes = if threads == 1 { BAND_BYTES / 4 } else { MOST_BAND_BYTES.min(4 * BAND_BYTES * threads) };
    let band_rows = (bytes / stride).clamp(1, height);
    let mut band = vec![0; band_rows * stride];
    for top in (0..height).step_by(band_rows) {
        let rows = band_rows.min(height - top);
        match source.read_exact(&mut band[..rows * stride]) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Err(cut_short_of(height)),
            read => read.map_err(Error::unread)?,
        }
        visit(Bitmap::bits(&band, width, rows, stride).expect("the header's size was checked"));
    }
    Ok(())
}
