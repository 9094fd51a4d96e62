//! Outlines and numbers the shapes over their picture, in colours that tell their numbers of holes.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use ruleout::api::glyphs::Page;
use ruleout::glyphs::Shape;

use crate::canvas::{Canvas, Colour};

/// Okabe and Ito's palette, which suits colour-blind readers. The last is for six holes or more.
const COLOURS: [Colour; 7] =
    [[0, 158, 115], [0, 114, 178], [230, 159, 0], [240, 228, 66], [204, 121, 167], [86, 180, 233], [213, 94, 0]];
const CAPTIONS: [&str; 7] = ["0 holes", "1 hole", "2 holes", "3 holes", "4 holes", "5 holes", "6 or more"];
const MARGIN_COLOUR: Colour = [236; 3];
/// A picture is enlarged until it is this long and its typical shape has room for a number, but not past the last.
const SMALLEST: u32 = 600;
const TYPICAL_SHAPE: u32 = 64;
const LARGEST: u32 = 4096;
/// Numbers grow in a picture that is too large to look at pixel for pixel, if its shapes have room.
const SCREEN: u32 = 1200;
const ROW: u32 = Canvas::LINE + 8;

/// The page has its picture, its labels and its shapes.
pub fn draw(page: &Page) -> Vec<u8> {
    let shapes = page.scan.shapes.as_deref().unwrap_or_default();
    let (width, height) = (page.scan.width as u32, page.scan.height as u32);
    let longest = width.max(height);
    let typical = typical_side(shapes);
    let zoom = (SMALLEST / longest).max(TYPICAL_SHAPE.div_ceil(typical)).min(LARGEST / longest).max(1);
    let boldness = (zoom * longest / SCREEN).min(zoom * typical / TYPICAL_SHAPE).max(1);
    let drawing = Drawing {
        shapes,
        picture: page.picture.as_deref().unwrap_or_default().as_chunks().0,
        labels: page.labels.as_deref().unwrap_or_default(),
        size: (width, height),
        zoom,
        outline: 2 * boldness,
    };

    let legend = legend(shapes);
    let whole = (SMALLEST / 2).max(zoom * width);
    let mut canvas = Canvas(RgbImage::from_fn(whole, zoom * height + ROW * legend.len() as u32 + 8, |x, y| {
        Rgb(drawing.colour(x, y))
    }));
    for (index, shape) in shapes.iter().enumerate() {
        let badge = badge(shape.label, boldness);
        let (x, y) = drawing.spot(index);
        let left = x.saturating_sub(badge.width() / 2).min(whole.saturating_sub(badge.width()));
        imageops::replace(&mut canvas.0, &badge, left.into(), y.saturating_sub(badge.height() / 2).into());
    }
    for (top, (colour, caption)) in (zoom * height + 8..).step_by(ROW as usize).zip(legend) {
        canvas.fill([8, top, Canvas::LINE, Canvas::LINE], colour);
        canvas.write(ROW + 8, top, &caption, [0; 3]);
    }
    canvas.png()
}

fn kind(shape: &Shape) -> usize {
    shape.holes.min(COLOURS.len() - 1)
}

/// The median of the boxes' longer sides.
fn typical_side(shapes: &[Shape]) -> u32 {
    let mut sides: Vec<u32> = shapes.iter().map(|shape| shape.bounds[2].max(shape.bounds[3])).collect();
    sides.sort_unstable();
    sides.get(sides.len() / 2).copied().unwrap_or(TYPICAL_SHAPE)
}

fn legend(shapes: &[Shape]) -> Vec<(Colour, String)> {
    let mut counts = [0; COLOURS.len()];
    for shape in shapes {
        counts[kind(shape)] += 1;
    }
    let kinds = (0..COLOURS.len()).filter(|&kind| counts[kind] > 0);
    kinds.map(|kind| (COLOURS[kind], format!("{}: {}", CAPTIONS[kind], counts[kind]))).collect()
}

/// A number in white on black, which reads on any picture.
fn badge(label: i64, boldness: u32) -> RgbImage {
    let text = label.to_string();
    let mut badge = Canvas::new(Canvas::text_width(&text) + 4, Canvas::LINE, [0; 3]);
    badge.write(2, 0, &text, [255; 3]);
    let (width, height) = badge.0.dimensions();
    imageops::resize(&badge.0, boldness * width, boldness * height, FilterType::Triangle)
}

struct Drawing<'a> {
    shapes: &'a [Shape],
    picture: &'a [Colour],
    labels: &'a [u32],
    size: (u32, u32),
    zoom: u32,
    /// An outline's width.
    outline: u32,
}

impl Drawing<'_> {
    /// The picture's pixel under a point of the drawing.
    fn pixel(&self, x: u32, y: u32) -> Option<usize> {
        let (x, y) = (x / self.zoom, y / self.zoom);
        (x < self.size.0 && y < self.size.1).then(|| y as usize * self.size.0 as usize + x as usize)
    }

    fn colour(&self, x: u32, y: u32) -> Colour {
        let Some(pixel) = self.pixel(x, y) else { return MARGIN_COLOUR };
        let label = self.labels[pixel];
        let reach = self.outline;
        let around = [(x.wrapping_sub(reach), y), (x + reach, y), (x, y.wrapping_sub(reach)), (x, y + reach)];
        let is_inner = || around.iter().all(|&(x, y)| self.pixel(x, y).is_some_and(|near| self.labels[near] == label));
        if label == 0 || is_inner() { self.picture[pixel] } else { COLOURS[kind(&self.shapes[label as usize - 1])] }
    }

    /// Where a shape's label goes: on its pixel that is nearest to its centroid in the nearest row that has any, and so
    /// never in a hole or between pieces.
    fn spot(&self, index: usize) -> (u32, u32) {
        let Shape { bounds: [left, top, width, height], centroid, .. } = self.shapes[index];
        let [across, down] = centroid.map(|mean| mean.round() as u32);
        let nearest_in = |y: u32| {
            let row = &self.labels[y as usize * self.size.0 as usize..];
            let own = (left..left + width).filter(|&x| row[x as usize] as usize == index + 1);
            own.min_by_key(|x| x.abs_diff(across)).map(|x| (x, y))
        };
        let rows = (0..height).flat_map(|step| [down + step, down.wrapping_sub(step)]);
        let (x, y) = rows.filter(|y| (top..top + height).contains(y)).find_map(nearest_in).unwrap_or((across, down));
        (x * self.zoom + self.zoom / 2, y * self.zoom + self.zoom / 2)
    }
}
