//! Whether a picture's shapes are drawn by its opacity.

use super::raster::{Alpha, Raster};
use crate::glyphs::grid::Format;

/// Brightness from 0 to 1. Yellow is just below the second, so that shapes of many colours are still a cut-out.
const DARK: f64 = 0.5;
const NEARLY_WHITE: f64 = 0.9;
/// Fewer of the opaque pixels than this share are strays.
const LEAST_SHARE: f64 = 0.005;
/// Of a taller picture, only some rows are looked at.
const MOST_ROWS: usize = 256;

/// Whether the border is mostly transparent, and what is opaque is no drawing of its own in dark and white.
pub(super) fn is_cutout(raster: &Raster) -> bool {
    let pixels = &raster.pixels;
    let Format::Samples(kind) = pixels.format else { return false };
    if pixels.alpha == Alpha::Opaque {
        return false;
    }
    let (width, height) = (pixels.size.0 as usize, pixels.size.1 as usize);
    let pixel_bytes = pixels.sample_count() * kind.bytes();
    let mut samples = Vec::new();

    let across = (0..width).flat_map(|x| [x, (height - 1) * width + x]);
    let down = (0..height).flat_map(|y| [y * width, y * width + width - 1]);
    let transparent = across.chain(down).filter(|at| {
        kind.read(&raster.data[at * pixel_bytes..][..pixel_bytes], &mut samples);
        pixels.opacity(&samples) < 0.5
    });
    if transparent.count() <= width + height {
        return false;
    }

    let [black, white] = pixels.colour_shades();
    let (mut opaque, mut dark, mut light) = (0u64, 0u64, 0u64);
    for row in raster.data.chunks(width * pixel_bytes).step_by(height.div_ceil(MOST_ROWS)) {
        kind.read(row, &mut samples);
        for pixel in samples.chunks(pixels.sample_count()).filter(|pixel| pixels.opacity(pixel) >= 0.5) {
            let brightness = (pixels.brightness(pixel) - black) / (white - black);
            opaque += 1;
            dark += u64::from(brightness < DARK);
            light += u64::from(brightness > NEARLY_WHITE);
        }
    }
    dark.min(light) as f64 <= LEAST_SHARE * opaque as f64
}
