//! Glyphs: shapes told apart by their holes. (ICPC World Finals 2011, problem C)
//!
//! A picture holds signs stretched in any way that keeps their topology, so the number of holes names each one.
//! That holds for the contest's drawings only, not for real hieroglyphs.
//!
//! ```
//! use ruleout::{glyphs, text::Text};
//!
//! // A ring and a bar.
//! let text = Text::new("signs", "3 2\ne8\na8\ne8\n0 0\n");
//! let picture = glyphs::read(&text).next().unwrap()?;
//! assert_eq!(glyphs::solve(&picture)?, "AW");
//! assert_eq!(picture.shapes()[0].hole_areas, [1]);
//! # Ok::<(), ruleout::text::InputError>(())
//! ```

mod contest;
mod label;
mod shape;
#[cfg(test)]
mod tests;

pub use contest::{Picture, read, solve};
pub use shape::{Connectivity, Shape};
