//! The requests of [Glyphs](crate::glyphs). `Scan` also needs the feature `decode`.

#[cfg(feature = "decode")]
mod page;
#[cfg(feature = "decode")]
mod scan;
mod solve;
#[cfg(feature = "decode")]
mod values;

pub use solve::Solve;
#[cfg(feature = "decode")]
pub use {
    page::Page,
    scan::Scan,
    values::{Crop, Ink},
};
