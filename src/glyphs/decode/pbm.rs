//! Streams a binary PBM, whose rows are already packed bits, so that its size costs no memory.

use std::io::{BufRead, ErrorKind};

use super::Limits;
use super::error::{Decoded, Error, OrUnreadable};
use crate::glyphs::Bitmap;

/// Enough for a thread's strip, and little enough to stay in its cache.
const BAND_BYTES: usize = 1 << 18;
const MOST_BAND_BYTES: usize = 16 << 20;

pub(crate) fn is_pbm(start: &[u8]) -> bool {
    matches!(start, [b'P', b'4', space, ..] if space.is_ascii_whitespace())
}

/// Reads the width and the height, up to the first row.
pub(crate) fn header(source: &mut impl BufRead, limits: &Limits) -> Decoded<(usize, usize)> {
    source.read_exact(&mut [0; 2]).or_unreadable()?;
    let (mut size, mut found, mut digits) = ([0u32; 2], 0, 0);
    while found < 2 {
        let mut byte = [0];
        source.read_exact(&mut byte).map_err(|_| Error::unreadable("the PBM header is cut short"))?;
        match byte[0] {
            digit @ b'0'..=b'9' => {
                size[found] = size[found].saturating_mul(10).saturating_add((digit - b'0').into());
                digits += 1;
                continue;
            }
            b'#' => drop(source.skip_until(b'\n').or_unreadable()?),
            space if space.is_ascii_whitespace() => {}
            other => {
                return Err(Error::unreadable(format!(
                    "found the byte 0x{other:02x} in the PBM header, expected its width and height"
                )));
            }
        }
        found += usize::from(std::mem::take(&mut digits) > 0);
    }
    limits.admit(size.into(), 0)?;
    Ok((size[0] as usize, size[1] as usize))
}

pub(crate) fn for_each_band(
    source: &mut impl BufRead,
    (width, height): (usize, usize),
    mut visit: impl FnMut(Bitmap),
) -> Decoded<()> {
    let (stride, threads) = (width.div_ceil(8), rayon::current_num_threads());
    let bytes = if threads == 1 { BAND_BYTES / 4 } else { MOST_BAND_BYTES.min(4 * BAND_BYTES * threads) };
    let band_rows = (bytes / stride).clamp(1, height);
    let mut band = vec![0; band_rows * stride];
    for top in (0..height).step_by(band_rows) {
        let rows = band_rows.min(height - top);
        match source.read_exact(&mut band[..rows * stride]) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                return Err(Error::unreadable(format!("the PBM is cut short of its {height} rows")));
            }
            read => read.or_unreadable()?,
        }
        visit(Bitmap::bits(&band, width, rows, stride).expect("the header's size was checked"));
    }
    Ok(())
}
