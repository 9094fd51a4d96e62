//! From a chunk's stored rows to samples in the machine's own form.

use half::f16;

use super::layout::{Chunk, Layout, Number, Predictor};
use crate::glyphs::decode::packed::unpack;

/// Copies the kept samples of a chunk's `rows` to their places in `page`.
pub(super) fn place(layout: &Layout, chunk: &Chunk, rows: &mut [u8], page: &mut [u8]) {
    let page_width = layout.pixels.size.0 as usize;
    let width = (layout.chunk_size.0 as usize).min(page_width - chunk.left);
    let sample_bytes = layout.kind.bytes();
    let held = chunk.first_sample..chunk.first_sample + layout.chunk_samples();
    let is_whole_pixels = layout.kept.iter().copied().eq(held.clone());
    let mut spare = Vec::new();
    for (y, row) in (chunk.top..).zip(rows.chunks_exact_mut(layout.chunk_row_bytes())) {
        let row = decoded(layout, row, &mut spare);
        let out = &mut page[(y * page_width + chunk.left) * layout.pixel_bytes()..][..width * layout.pixel_bytes()];
        if is_whole_pixels {
            out.copy_from_slice(&row[..out.len()]);
            continue;
        }
        for (to, from) in layout.kept.iter().enumerate().filter(|(_, from)| held.contains(from)) {
            let from = from - held.start;
            let pixels = out.chunks_exact_mut(layout.pixel_bytes()).zip(row.chunks_exact(held.len() * sample_bytes));
            for (out, stored) in pixels {
                out[to * sample_bytes..][..sample_bytes]
                    .copy_from_slice(&stored[from * sample_bytes..][..sample_bytes]);
            }
        }
    }
}

/// A row's samples, each of the layout's kind, in `row` itself or in `spare`.
fn decoded<'a>(layout: &Layout, row: &'a mut [u8], spare: &'a mut Vec<u8>) -> &'a [u8] {
    let step = layout.chunk_samples();
    match (layout.predictor, layout.bits) {
        (Predictor::Float, _) => undo_float_predictor(row, step, layout.bits as usize / 8, spare),
        (_, 8) => undo_order_and_predictor::<1>(layout, row),
        (_, 16) => undo_order_and_predictor::<2>(layout, row),
        (_, 32) => undo_order_and_predictor::<4>(layout, row),
        (_, 64) => undo_order_and_predictor::<8>(layout, row),
        _ => {
            widen(layout, row, spare);
            return spare;
        }
    }
    if (layout.number, layout.bits) != (Number::Float, 16) {
        return row;
    }
    spare.clear();
    spare.extend(row.as_chunks().0.iter().flat_map(|&bytes| f16::from_ne_bytes(bytes).to_f32().to_ne_bytes()));
    spare
}

fn undo_order_and_predictor<const N: usize>(layout: &Layout, row: &mut [u8]) {
    let samples = row.as_chunks_mut::<N>().0;
    if layout.is_big_endian {
        samples.iter_mut().for_each(|sample| sample.reverse());
    }
    if layout.predictor == Predictor::Horizontal {
        let step = layout.chunk_samples();
        for channel in 0..step {
            let mut sum = 0u64;
            for pixel in samples.chunks_exact_mut(step) {
                let mut difference = [0; 8];
                difference[..N].copy_from_slice(&pixel[channel]);
                sum = sum.wrapping_add(u64::from_le_bytes(difference));
                pixel[channel].copy_from_slice(&sum.to_le_bytes()[..N]);
            }
        }
    }
    if cfg!(target_endian = "big") {
        samples.iter_mut().for_each(|sample| sample.reverse());
    }
}

fn undo_float_predictor(row: &mut [u8], step: usize, sample_bytes: usize, spare: &mut Vec<u8>) {
    for at in step..row.len() {
        row[at] = row[at].wrapping_add(row[at - step]);
    }
    spare.clear();
    spare.extend_from_slice(row);
    for (rank, bytes) in spare.chunks_exact(row.len() / sample_bytes).enumerate() {
        let place = if cfg!(target_endian = "big") { rank } else { sample_bytes - 1 - rank };
        for (sample, &byte) in row.chunks_exact_mut(sample_bytes).zip(bytes) {
            sample[place] = byte;
        }
    }
}

/// For integers of any other depth.
fn widen(layout: &Layout, row: &[u8], out: &mut Vec<u8>) {
    out.clear();
    if (layout.bits, layout.number) == (1, Number::Unsigned) {
        // A scanned document has little else. The product has a copy of the byte every 9 bits, which puts each of its
        // bits at the top of a byte, the highest first.
        let spread = |&byte: &u8| {
            (u64::from(byte).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101).to_le_bytes()
        };
        return out.extend(row.iter().flat_map(spread));
    }
    let unused = 32 - layout.bits;
    for mut value in unpack(row, layout.bits) {
        // Only samples of whole bytes follow the file's byte order.
        if layout.bits == 24 && !layout.is_big_endian {
            value = value.swap_bytes() >> 8;
        }
        if layout.number == Number::Signed {
            value = ((value << unused).cast_signed() >> unused).cast_unsigned();
        }
        match layout.kind.bytes() {
            1 => out.push(value as u8),
            2 => out.extend((value as u16).to_ne_bytes()),
            _ => out.extend(value.to_ne_bytes()),
        }
    }
}
