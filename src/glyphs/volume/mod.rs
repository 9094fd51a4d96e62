//! The shapes of a volume, each with its tunnels and cavities.
//!
//! A volume arrives a [`Slice`] at a time. Slices gather into [`Slab`]s, which are labelled apart, on any thread or
//! machine, and which a [`Joiner`] then joins in order along the slice that each shares with the one before. A [`Scanner`]
//! does both. Memory follows the size of a slab and the number of shapes.
//!
//! ```
//! use ruleout::glyphs::volume::{Scanner, Slice};
//! use ruleout::glyphs::{Bitmap, Ink, Options, Scale, Threshold};
//!
//! let (lid, wall) = ([1u8; 9], [1, 1, 1, 1, 0, 1, 1, 1, 1]);
//! let mut scanner = Scanner::new(Options::default(), false, &Default::default());
//! for pixels in [lid, wall, lid] {
//!     scanner.push(Slice::of(&Bitmap::grey(&pixels, 3, 3, 3)?.with_ink(Ink::NonZero, Threshold::default())))?;
//! }
//! let shell = &scanner.finish(&Scale::default())?.0.shapes[0];
//! assert_eq!((shell.volume, shell.tunnels, shell.cavities), (26, 0, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Connectivity::Eight`](super::Connectivity::Eight) joins a voxel to its 26 neighbours, and `Four` to 6.

mod components;
mod contacts;
mod cut;
mod fill;
mod gaps;
mod histogram;
mod joiner;
mod labeller;
mod scanner;
mod slab;
mod slice;
mod solid;
mod split;
mod sums;
mod surface;
#[cfg(test)]
mod tests;
mod tiles;

pub(super) use components::Components;
pub use cut::{Cut, Sampler};
pub(super) use fill::enclosed;
pub use joiner::{Joiner, Numbering};
pub use scanner::{Labels, Scanner, reshape};
pub use slab::Slab;
pub use slice::Slice;
pub use solid::{Solid, SolidMeasures, Volume};
