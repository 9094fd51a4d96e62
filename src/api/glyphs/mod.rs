//! The requests of [Glyphs](crate::glyphs). `Scan` also needs the feature `decode`.

#[cfg(feature = "decode")]
mod doubts;
#[cfg(feature = "decode")]
mod found;
#[cfg(feature = "decode")]
mod inking;
#[cfg(feature = "decode")]
mod input;
#[cfg(feature = "decode")]
mod label_file;
#[cfg(feature = "decode")]
mod page;
#[cfg(feature = "decode")]
mod pages;
#[cfg(feature = "decode")]
mod partner;
mod regions;
#[cfg(feature = "decode")]
pub(super) mod route;
#[cfg(feature = "decode")]
mod scan;
#[cfg(feature = "decode")]
mod sheet;
mod solve;
#[cfg(feature = "decode")]
mod table;
#[cfg(feature = "decode")]
mod values;
#[cfg(feature = "decode")]
mod volume;

pub use regions::Regions;
pub use solve::Solve;
#[cfg(feature = "decode")]
pub use {
    found::Found,
    input::Input,
    label_file::LabelFile,
    page::Page,
    scan::Scan,
    sheet::Sheet,
    table::{Column, Table},
    values::{Crop, Ink, Inking, Neighbours},
    volume::{Chunks, Recipe, VolumeScan},
};
