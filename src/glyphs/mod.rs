//! Glyphs: shapes told apart by their holes. (ICPC World Finals 2011, problem C)
//!
//! [`scan`] finds every shape in a borrowed buffer of pixels, with its holes and nesting, and can clean,
//! split and measure them.
//!
//! ```
//! use ruleout::glyphs::{self, Bitmap, Options};
//!
//! let ring = [0b1110_0000, 0b1010_0000, 0b1110_0000];
//! let scan = glyphs::scan(&Bitmap::bits(&ring, 8, 3, 1)?, Options::default());
//! assert_eq!((scan.shape_count, scan.hole_count), (1, 1));
//! # Ok::<(), glyphs::Error>(())
//! ```
//!
//! In the contest, a picture holds signs stretched in any way that keeps their topology, so the number of holes names
//! each one. That holds for the contest's drawings only, not for real hieroglyphs.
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

mod adaptive;
mod bitmap;
mod contest;
#[cfg(feature = "decode")]
pub mod decode;
mod error;
mod forest;
mod genre;
mod grid;
mod ink;
mod label;
mod labelling;
mod measure;
mod measures;
mod options;
mod otsu;
mod pack;
mod packed_runs;
mod photo;
mod plane;
pub mod regions;
mod runs;
mod sample;
mod scale;
mod scan;
mod scanner;
mod shape;
mod split;
mod survey;
#[cfg(test)]
mod tests;
mod touching;
pub mod volume;

pub use bitmap::Bitmap;
pub(crate) use contest::Judge;
pub use contest::{Evidence, Picture, explain, read, solve};
pub use error::{Error, MAX_PIXELS};
pub use ink::{Ink, Threshold};
pub use measures::{Field, Intensity, Measures, Sizes};
pub use options::Options;
pub use sample::Sample;
pub use scale::{BadScale, Scale};
pub use scan::Scan;
pub use scanner::Scanner;
pub use shape::{Connectivity, Shape};
pub use survey::{scan, scan_scaled};
#[cfg(all(feature = "api", feature = "decode"))]
pub(crate) use {
    bitmap::PixelType, labelling::Labelling, measure::Measuring, measure::RUNS_FOR_THREADS,
    measures::whole_if_possible, survey::survey,
};
