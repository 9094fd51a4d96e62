use std::io::{self, Seek, Write};

use tiff::encoder::colortype::Gray32;
use tiff::encoder::{Compression, DeflateLevel, Rational, TiffEncoder};
use tiff::tags::Tag;

use super::{Found, VolumeScan};
use crate::api::mark;
use crate::glyphs::Scale;

/// Writes the labels of pages or volumes as one TIFF, of 32 bits a pixel, with any pixel size as ImageJ writes it.
pub struct LabelFile<W: Write + Seek> {
    encoder: TiffEncoder<W>,
    is_empty: bool,
}

impl<W: Write + Seek> LabelFile<W> {
    /// # Errors
    /// If `out` fails.
    pub fn new(out: W) -> io::Result<Self> {
        let encoder = TiffEncoder::new(out).map_err(io::Error::other)?;
        Ok(Self { encoder: encoder.with_compression(Compression::Deflate(DeflateLevel::Fast)), is_empty: true })
    }

    /// # Errors
    /// If `out` fails, or what was found has no labels.
    pub fn add(&mut self, found: &Found) -> io::Result<()> {
        match found {
            Found::Page(page) => {
                let (labels, scale) = (page.labels.as_deref().unwrap_or_default(), page.pixel_size.as_ref());
                self.write([page.scan.width, page.scan.height], labels, scale, "")
            }
            Found::Volume(scan) => self.add_volume(scan),
        }
    }

    fn add_volume(&mut self, scan: &VolumeScan) -> io::Result<()> {
        let labels = scan.labels.as_ref().ok_or_else(|| io::Error::other("the volume has no labels"))?;
        let (size, depth) = ([scan.volume.width, scan.volume.height], scan.volume.depth);
        // ImageJ would take a spacing that is not stated for 1.
        let with_depth = |scale: &Scale| scale.clone().with_depth(scale.depth().unwrap_or(scale.sides()[0]));
        let scale = scan.voxel_size.as_ref().and_then(with_depth);
        let stack = scan.time_points.filter(|_| self.is_empty).map_or(String::new(), |frames| {
            format!("images={}\nslices={depth}\nframes={frames}\nhyperstack=true\n", depth * frames)
        });
        let mut slice = vec![0; size[0] * size[1]];
        for z in 0..depth {
            labels.paint(z, &mut slice);
            match (z, scan.time_points) {
                (0, _) if !stack.is_empty() => self.write(size, &slice, scale.as_ref(), &stack),
                // The first page's description is that of the whole stack.
                (_, Some(_)) => self.write(size, &slice, None, ""),
                (_, None) => self.write(size, &slice, scale.as_ref(), ""),
            }?;
        }
        Ok(())
    }

    /// `stack` has any lines of ImageJ's that count its planes.
    fn write(
        &mut self,
        [width, height]: [usize; 2],
        labels: &[u32],
        scale: Option<&Scale>,
        stack: &str,
    ) -> io::Result<()> {
        self.is_empty = false;
        let calibrated = scale.and_then(|scale| Some((calibration(scale), resolution(scale)?)));
        let (calibration, resolution) = calibrated.unzip();
        let lines = stack.to_owned() + &calibration.unwrap_or_default();
        let write = || {
            let mut image = self.encoder.new_image::<Gray32>(width as u32, height as u32)?;
            image.encoder().write_tag(Tag::Software, mark::SOFTWARE)?;
            if !lines.is_empty() {
                image.encoder().write_tag(Tag::ImageDescription, &*format!("ImageJ=1.11a\n{lines}"))?;
            }
            if let Some([across, down]) = resolution {
                image.x_resolution(across);
                image.y_resolution(down);
            }
            image.write_data(labels)
        };
        write().map_err(io::Error::other)
    }
}

fn calibration(scale: &Scale) -> String {
    let escaped = |unit: u16| if unit < 0x80 { char::from(unit as u8).into() } else { format!("\\u{unit:04X}") };
    let unit: String = scale.unit().encode_utf16().map(escaped).collect();
    let spacing = scale.depth().map_or(String::new(), |depth| format!("spacing={depth}\n"));
    format!("unit={unit}\n{spacing}")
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
