use std::io::{self, Seek, Write};

use tiff::encoder::colortype::Gray32;
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder};
use tiff::tags::Tag;

use super::Page;
use crate::api::mark;

/// Writes the [`labels`](Page::labels) of pages as one TIFF, of 32 bits a pixel.
pub struct LabelFile<W: Write + Seek>(TiffEncoder<W>);

impl<W: Write + Seek> LabelFile<W> {
    /// # Errors
    /// If `out` fails.
    pub fn new(out: W) -> io::Result<Self> {
        let encoder = TiffEncoder::new(out).map_err(io::Error::other)?;
        Ok(Self(encoder.with_compression(Compression::Deflate(DeflateLevel::Fast))))
    }

    /// After each page, the file is whole.
    ///
    /// # Errors
    /// If `out` fails, or the page has no labels.
    pub fn add(&mut self, page: &Page) -> io::Result<()> {
        let labels = page.labels.as_deref().unwrap_or_default();
        let mut write = || {
            let mut image = self.0.new_image::<Gray32>(page.scan.width as u32, page.scan.height as u32)?;
            image.encoder().write_tag(Tag::Software, mark::SOFTWARE)?;
            image.write_data(labels)
        };
        write().map_err(io::Error::other)
    }
}

impl<W: Write + Seek> std::fmt::Debug for LabelFile<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LabelFile").finish_non_exhaustive()
    }
}
