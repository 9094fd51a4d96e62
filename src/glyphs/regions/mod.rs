//! Labels and measures arrays by scikit-image's definitions, with the names of its `measure` module.
//!
//! They differ from a [`scan`](super::scan)'s. A region is every pixel of one label, axes are counted with the rows
//! first, and a hull is drawn in pixels.
//!
//! ```
//! use ruleout::Memory;
//! use ruleout::glyphs::Bitmap;
//! use ruleout::glyphs::regions::{Table, Values};
//!
//! let labels = Bitmap::grey(&[7, 7, 0, 3], 4, 1, 4)?;
//! let columns = Table::new(&["label", "area"]).of(&labels, &Memory::default())?;
//! assert_eq!((&columns[0].values, &columns[1].values), (&Values::Whole(vec![3, 7]), &Values::Real(vec![1.0, 2.0])));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod border;
mod error;
mod label;
mod property;
mod region;
mod solids;
mod table;

pub use error::Error;
pub use label::{Labelled, label, label_volume};
pub use table::{Column, IntensityImage, Table, Values};
