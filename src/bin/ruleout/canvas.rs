//! Rectangles, discs and labels on a PNG.

use image::{Rgb, RgbImage};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use ruleout::api::mark;

pub type Colour = [u8; 3];

const HEIGHT: RasterHeight = RasterHeight::Size24;

pub struct Canvas(pub RgbImage);

impl Canvas {
    /// The height of a line of text.
    pub const LINE: u32 = HEIGHT.val() as u32;

    pub fn new(width: u32, height: u32, paper: Colour) -> Self {
        Self(RgbImage::from_pixel(width, height, Rgb(paper)))
    }

    pub fn text_width(text: &str) -> u32 {
        (text.chars().count() * get_raster_width(FontWeight::Regular, HEIGHT)) as u32
    }

    pub fn fill(&mut self, [left, top, width, height]: [u32; 4], colour: Colour) {
        (top..top + height).for_each(|y| (left..left + width).for_each(|x| self.blend(x, y, colour, u8::MAX)));
    }

    pub fn fill_disc(&mut self, [x, y]: [u32; 2], radius: u32, colour: Colour) {
        for (column, row) in
            (y - radius..y + radius).flat_map(|row| (x - radius..x + radius).map(move |column| (column, row)))
        {
            let distance = (column as f32 + 0.5 - x as f32).hypot(row as f32 + 0.5 - y as f32);
            self.blend(column, row, colour, (255.0 * (radius as f32 + 0.5 - distance)) as u8);
        }
    }

    pub fn write(&mut self, mut left: u32, top: u32, text: &str, colour: Colour) {
        for glyph in text.chars().filter_map(|c| get_raster(c, FontWeight::Regular, HEIGHT)) {
            for (y, row) in (top..).zip(glyph.raster()) {
                (left..).zip(*row).for_each(|(x, &cover)| self.blend(x, y, colour, cover));
            }
            left += glyph.width() as u32;
        }
    }

    fn blend(&mut self, x: u32, y: u32, colour: Colour, cover: u8) {
        for (old, new) in self.0.get_pixel_mut_checked(x, y).into_iter().flat_map(|pixel| &mut pixel.0).zip(colour) {
            *old = ((u32::from(*old) * u32::from(!cover) + u32::from(new) * u32::from(cover)) / 255) as u8;
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        mark::write_png(self.0.dimensions(), &self.0, &mut bytes)
            .expect("memory takes any picture that it already holds");
        bytes
    }
}
