//! Names the contest's six signs by their holes.

use std::collections::BTreeMap;

use fearless_simd::Level;

use super::label::Census;
use super::shape::CODES;
use super::{Connectivity, Picture};
use crate::text::InputError;

/// The codes of a picture's signs, sorted, with repeats kept.
///
/// # Errors
/// If a shape has more than five holes, and so is no sign.
pub fn solve(picture: &Picture) -> Result<String, InputError> {
    let histogram = picture.label(Census::new(Level::new(), picture.width, Connectivity::Eight)).finish();
    if let Some(codes) = codes(&histogram) {
        return Ok(codes);
    }
    let shape = picture.shapes().into_iter().find(|shape| shape.holes >= CODES.len()).expect("the census saw one");
    let (x, y) = (shape.first_x as usize, shape.bounds[1] as usize);
    let found = format_args!("a shape with {} holes that starts at pixel x={x}, y={y}", shape.holes);
    Err(picture.error(x, y, found, "a sign, which has at most 5"))
}

/// The sorted codes for a count of shapes by their holes. `None` if one is no sign.
pub(super) fn codes(histogram: &BTreeMap<usize, u64>) -> Option<String> {
    let mut signs = Vec::new();
    for (&holes, &count) in histogram {
        signs.push((*CODES.get(holes)?, count));
    }
    signs.sort_unstable();
    Some(signs.into_iter().flat_map(|(code, count)| std::iter::repeat_n(code, count as usize)).collect())
}
