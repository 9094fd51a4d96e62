//! Which sign is where.

use std::fmt;

use serde::Serialize;

use super::{Picture, solve};
use crate::glyphs::Shape;
use crate::text::{InputError, counted};

/// By number of holes.
const NAMES: [&str; 6] = ["Was", "Ankh", "Akhet", "Wedjat", "Scarab", "Djed"];

/// A picture's answer with its proof. Displays as `glyphs solve --explain`, and serialises as `--json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evidence<'a> {
    /// The answer.
    pub codes: String,
    /// The signs, in reading order of their first pixels.
    pub shapes: Vec<Shape>,
    /// The name of each of `shapes`.
    pub names: Vec<&'static str>,
    #[serde(skip)]
    picture: Picture<'a>,
}

/// Like [`solve`], with the evidence.
///
/// # Errors
/// As for [`solve`].
pub fn explain<'a>(picture: &Picture<'a>) -> Result<Evidence<'a>, InputError> {
    let codes = solve(picture)?;
    let shapes = picture.shapes();
    Ok(Evidence {
        codes,
        names: shapes.iter().map(|shape| NAMES[shape.holes]).collect(),
        shapes,
        picture: picture.clone(),
    })
}

impl fmt::Display for Evidence<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol =
            |label: &u32| label.checked_sub(1).and_then(|shape| self.shapes[shape as usize].code()).unwrap_or('.');
        for row in self.picture.labels().chunks(self.picture.width) {
            writeln!(f, "  {}", row.iter().map(symbol).collect::<String>())?;
        }
        for (shape, name) in self.shapes.iter().zip(&self.names) {
            let [x, y, width, height] = shape.bounds;
            let holes = counted(shape.holes, "hole");
            writeln!(
                f,
                "{} is {name}: {holes}, {width}x{height} pixels at x={x}, y={y}.",
                shape.code().unwrap_or('?')
            )?;
        }
        Ok(())
    }
}
