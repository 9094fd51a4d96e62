//! One page of a picture, with its shapes.

use std::io::{Cursor, Write};
use std::num::NonZeroU32;

use serde::Serialize;

use super::view::show;
use crate::api::Error;
use crate::api::exchange::Exchange;
use crate::api::glyphs::{Page, Scan};
use crate::glyphs::{self, decode};
use crate::text::Text;

/// A larger picture is shown by every second pixel, or every third, and so on. It is measured whole.
const LONGEST_SIDE: usize = 1200;
const LISTED_SHAPES: usize = 2000;

#[derive(Default, Serialize)]
struct Scanned {
    /// The file is no picture, but a contest's input.
    is_contest: bool,
    pages: usize,
    /// With the first shapes only.
    scan: Option<glyphs::Scan>,
    /// The least and the greatest value.
    range: Option<[f64; 2]>,
    /// The width and the height of what follows the JSON.
    shown_size: [usize; 2],
}

/// After the line of JSON come each shown pixel's red, green, blue and opacity, and then each one's label, as four
/// bytes with the lowest first.
pub(in crate::api) fn scanned(exchange: &mut Exchange) -> Result<(), Error> {
    let mut pixels = Vec::new();
    show(exchange, |exchange, scanned: &mut Scanned| {
        let mut request: Scan = exchange.call.take_request()?;
        (request.picture, request.options.measure, request.skips_channels) = (true, true, true);
        request.page.get_or_insert(NonZeroU32::MIN);
        let file = exchange.input_bytes()?;
        scanned.is_contest = !decode::is_image(&file)
            && glyphs::read(&Text::new("contest", &file[..])).next().is_some_and(|picture| picture.is_ok());
        scanned.pages = decode::page_count(&file, &request.limits);
        request.run_on_file("picture", Cursor::new(&file[..]), |page| {
            let mut page = page.noting(&mut exchange.warnings);
            (scanned.shown_size, pixels) = thinned(&page);
            page.scan.shapes.iter_mut().for_each(|shapes| shapes.truncate(LISTED_SHAPES));
            (scanned.range, scanned.scan) = (page.range, Some(page.scan));
            Ok(())
        })
    })?;
    exchange.body.media_type = "application/octet-stream";
    exchange.write(|out| out.write_all(&pixels))
}

fn thinned(page: &Page) -> ([usize; 2], Vec<u8>) {
    let (width, height) = (page.scan.width, page.scan.height);
    let (picture, labels) = (page.picture.as_deref().unwrap_or_default(), page.labels.as_deref().unwrap_or_default());
    let step = width.max(height).div_ceil(LONGEST_SIDE).max(1);
    let shown = || (0..height).step_by(step).flat_map(|y| (0..width).step_by(step).map(move |x| y * width + x));
    let colours = shown().flat_map(|at| [picture[3 * at], picture[3 * at + 1], picture[3 * at + 2], u8::MAX]);
    let labels = shown().flat_map(|at| labels[at].to_le_bytes());
    ([width.div_ceil(step), height.div_ceil(step)], colours.chain(labels).collect())
}
