//! Names the contest's six signs by their holes.

use fearless_simd::Level;

use super::Picture;
use crate::glyphs::Connectivity;
use crate::glyphs::label::Census;
use crate::glyphs::shape::{CODES, codes};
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
