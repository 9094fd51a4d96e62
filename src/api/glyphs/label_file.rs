use std::io::{self, Seek, Write};

use tiff::encoder::colortype::Gray32;
use tiff::encoder::{Compression, DeflateLevel, Rational, TiffEncoder};
use tiff::tags::Tag;

use super::Page;
use crate::api::mark;
use crate::glyphs::Scale;

/// Writes the [`labels`](Page::labels) of pages as one TIFF, of 32 bits a pixel, with any pixel size as ImageJ writes it.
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
            if let Some((scale, [across, down])) =
                page.pixel_size.as_ref().and_then(|scale| Some((scale, resolution(scale)?)))
            {
                image.encoder().write_tag(Tag::ImageDescription, &*description(scale))?;
                image.x_resolution(across);
                image.y_resolution(down);
            }
            image.write_data(labels)
        };
        write().map_err(io::Error::other)
    }
}

fn description(scale: &Scale) -> String {
    let escaped = |unit: u16| if unit < 0x80 { char::from(unit as u8).into() } else { format!("\\u{unit:04X}") };
    let unit: String = scale.unit().encode_utf16().map(escaped).collect();
    let spacing = scale.depth().map_or(String::new(), |depth| format!("spacing={depth}\n"));
    format!("ImageJ=1.11a\nunit={unit}\n{spacing}")
}

/// The pixels in one unit, across and down, if TIFF's fractions can hold them.
fn resolution(scale: &Scale) -> Option<[Rational; 2]> {
    let [across, down] = scale.sides().map(|side| fraction(1.0 / side));
    Some([across?, down?])
}

/// The last convergent of its continued fraction that has terms of 32 bits.
fn fraction(number: f64) -> Option<Rational> {
    let (mut before, mut last) = ([0.0, 1.0], [1.0, 0.0]);
    let mut rest = number;
    loop {
        let next = [0, 1].map(|term| rest.floor() * last[term] + before[term]);
        if !next.iter().all(|&term| term <= f64::from(u32::MAX)) {
            return (!last.contains(&0.0)).then(|| Rational { n: last[0] as u32, d: last[1] as u32 });
        }
        (before, last, rest) = (last, next, 1.0 / rest.fract());
    }
}

impl<W: Write + Seek> std::fmt::Debug for LabelFile<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LabelFile").finish_non_exhaustive()
    }
}
