//! The first step for any photo: hot and dead pixels go, and the rest are blurred a little.

use crate::glyphs::grid::Grid;
use crate::glyphs::plane::{Plane, Scaling, greater, lesser, quantile};

/// What one blur leaves of independent noise.
pub(super) const BLURRED_NOISE: f32 = 0.375;

/// The picture after one blur, the standard deviation of its pixels' own noise, and how its values were scaled.
pub(super) fn smoothed(grid: &Grid) -> (Plane, f32, Scaling) {
    let (mut plane, scaling) = Plane::of(grid);
    let mut ripples: Vec<f32> = plane
        .samples()
        .map(|(x, y)| {
            (plane.at(x, y) - (plane.at(x - 1, y) + plane.at(x + 1, y) + plane.at(x, y - 1) + plane.at(x, y + 1)) / 4.0)
                .abs()
        })
        .collect();
    // Rounding to whole numbers is noise too, though it may leave most neighbours equal.
    let least = if grid.has_fractions() { 1e-4 } else { scaling.unit as f32 / 2.0 };
    // For normal noise, this turns the median ripple into a standard deviation.
    let grain = (1.326 * quantile(&mut ripples, 0.5)).max(least);
    plane.filter(
        #[inline(always)]
        |[a, b, c, d, own, f, g, h, i]| {
            let least = lesser(lesser(lesser(a, b), lesser(c, d)), lesser(lesser(f, g), lesser(h, i)));
            let most = greater(greater(greater(a, b), greater(c, d)), greater(greater(f, g), greater(h, i)));
            let nearest = lesser(greater(own, least), most);
            if (own - nearest).abs() > most - least + 3.0 * grain { nearest } else { own }
        },
    );
    plane.blur();
    (plane, grain, scaling)
}
