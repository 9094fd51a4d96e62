use std::io::{self, Seek, Write};

use tiff::encoder::colortype::Gray32;
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder};

use super::Page;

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
        self.0.write_image::<Gray32>(page.scan.width as u32, page.scan.height as u32, labels).map_err(io::Error::other)
    }
}

impl<W: Write + Seek> std::fmt::Debug for LabelFile<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LabelFile").finish_non_exhaustive()
    }
}
