//! Draws the shapes in colours that tell their numbers of holes, with a legend.

use image::{Rgb, RgbImage};
use ruleout::glyphs::Scan;

use crate::canvas::{Canvas, Colour};

/// Okabe and Ito's palette, which suits colour-blind readers. The last is for six holes or more.
const COLOURS: [Colour; 7] =
    [[120, 120, 120], [0, 114, 178], [230, 159, 0], [0, 158, 115], [204, 121, 167], [86, 180, 233], [213, 94, 0]];
const PAPER: Colour = [255; 3];
/// A smaller picture is enlarged to about this.
const SMALLEST: u32 = 600;
const ROW: u32 = Canvas::LINE + 8;

/// `scan` has its shapes.
pub fn draw(scan: &Scan, labels: &[u32]) -> Vec<u8> {
    let kinds: Vec<usize> = scan.shapes.iter().flatten().map(|shape| shape.holes.min(COLOURS.len() - 1)).collect();
    let caption = |kind: usize| {
        let holes = ["0 holes", "1 hole", "2 holes", "3 holes", "4 holes", "5 holes", "6 or more"][kind];
        Some(kinds.iter().filter(|&&other| other == kind).count())
            .filter(|&shapes| shapes > 0)
            .map(|shapes| (COLOURS[kind], format!("{holes}: {shapes}")))
    };
    let legend: Vec<_> = (0..COLOURS.len()).filter_map(caption).collect();

    let zoom = (SMALLEST / scan.width.max(scan.height) as u32).max(1);
    let (width, height) = (zoom * scan.width as u32, zoom * scan.height as u32);
    let pixel = |x: u32, y: u32| match x < width && y < height {
        true => labels[(y / zoom) as usize * scan.width + (x / zoom) as usize]
            .checked_sub(1)
            .map_or(PAPER, |shape| COLOURS[kinds[shape as usize]]),
        false => [236; 3],
    };
    let mut canvas =
        Canvas(RgbImage::from_fn(width.max(SMALLEST / 2), height + ROW * legend.len() as u32 + 8, |x, y| {
            Rgb(pixel(x, y))
        }));
    for (top, (colour, caption)) in (height + 8..).step_by(ROW as usize).zip(legend) {
        canvas.fill([8, top, Canvas::LINE, Canvas::LINE], colour);
        canvas.write(ROW + 8, top, &caption, [0; 3]);
    }
    canvas.png()
}
