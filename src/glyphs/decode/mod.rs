//! Reads image files: PNG, JPEG, TIFF, BMP, GIF, WebP and the PBM family. Needs the feature `decode`.
//!
//! ```
//! use ruleout::glyphs::decode::{self, Channel, Limits};
//! use ruleout::glyphs::{self, Options};
//!
//! let ring = b"P1 3 3  1 1 1  1 0 1  1 1 1";
//! decode::for_each_page(ring, Channel::Grey, &Limits::default(), |page| {
//!     assert_eq!(glyphs::scan(&page.bitmap(), Options::default()).hole_count, 1);
//!     Ok::<(), decode::Error>(())
//! })?;
//! # Ok::<(), decode::Error>(())
//! ```

#[cfg(feature = "api")]
mod array;
mod assemble;
mod channels;
mod cutout;
mod error;
mod jpeg;
mod limits;
pub(crate) mod netpbm;
mod packed;
mod page;
mod pages;
mod png;
mod raster;
#[cfg(all(test, feature = "api"))]
mod tests;
mod tiff;
mod webp;

#[cfg(feature = "api")]
pub use array::Array;
pub use channels::{BadChannel, ChannelChoice, PageChannel};
pub use error::Error;
pub use limits::Limits;
pub use page::{Page, Position};
#[cfg(feature = "api")]
pub(crate) use pages::{Reading, Source, page_count};
pub use pages::{for_each_page, has_several_pages, is_image};
pub use raster::Channel;
