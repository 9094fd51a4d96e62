//! Names the contest's six signs by their holes.

use std::collections::BTreeMap;

use fearless_simd::Level;

use super::label::Census;
use super::{Connectivity, Picture};
use crate::text::InputError;

/// Each sign's code, by its number of holes.
pub(super) const CODES: [char; 6] = ['W', 'A', 'K', 'J', 'S', 'D'];

/// The codes of a picture's signs, sorted, with repeats kept.
///
/// # Errors
/// If a shape has more than five holes, and so is no sign.
pub fn solve(picture: &Picture) -> Result<String, InputError> {
    let histogram = picture.label(Census::new(Level::new(), picture.width, Connectivity::Eight)).finish();
    codes(&histogram).ok_or_else(|| {
        let shape = picture.shapes().into_iter().find(|shape| shape.holes >= CODES.len()).expect("the census saw one");
        let (x, y) = (shape.first_x as usize, shape.bounds[1] as usize);
        let found = format_args!("a shape with {} holes that starts at pixel x={x}, y={y}", shape.holes);
        picture.error(x, y, found, "a sign, which has at most 5")
    })
}

pub(super) fn codes(histogram: &BTreeMap<usize, u64>) -> Option<String> {
    let mut signs: Vec<_> =
        histogram.iter().map(|(&holes, &count)| Some((*CODES.get(holes)?, count))).collect::<Option<_>>()?;
    signs.sort_unstable();
    Some(signs.into_iter().flat_map(|(code, count)| std::iter::repeat_n(code, count as usize)).collect())
}
